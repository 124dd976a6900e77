//! The memory instructions of GCN.

mod api;
mod generate;
mod oracle;
mod program;
mod queries;
mod round_trip;
mod text;
mod vectors;

use ptx_core::amdgpu::{Cpu, Inst};
use ptx_core::prelude::*;

/// Each generation, and LLVM's name for one of its processors.
const CPUS: [(Cpu, &str); 2] = [(Cpu::Gfx7, "bonaire"), (Cpu::Gfx8, "tonga")];

fn cpu_named(llvm_name: &str) -> Cpu {
    CPUS.iter().find(|(_, name)| *name == llvm_name).expect("a processor").0
}

fn rows<const N: usize>(table: &str) -> impl Iterator<Item = [&str; N]> {
    table.lines().map(|row| row.split('\t').collect::<Vec<_>>().try_into().expect("N columns"))
}

fn parse(text: &str) -> Inst {
    text.parse().unwrap_or_else(|error| panic!("{text}\n{error}"))
}

/// The instruction as it prints and its word, or why the text has none.
fn assemble(text: &str, cpu: Cpu) -> Result<(String, u64), String> {
    let inst = text.parse::<Inst>().map_err(|error| error.to_string())?;
    let word = inst.assemble_for(cpu).map_err(|error| error.to_string())?;
    Ok((inst.to_string(), u64::from_le_bytes(word[..].try_into().unwrap())))
}

fn disassemble(word: u64, cpu: Cpu) -> Result<String, String> {
    let (inst, len) =
        Inst::disassemble_for(cpu, &word.to_le_bytes()).map_err(|error| error.to_string())?;
    assert_eq!(len, 8);
    Ok(inst.to_string())
}
