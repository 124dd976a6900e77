//! The instructions of CDNA.

mod compiled;
mod damage;
mod kernels;
mod llc;
mod llvm_mc;
mod oracle;
mod passes;
mod text;
mod vectors;

use std::sync::LazyLock;

use ptx_core::amdgpu::cdna::{Cpu, Inst};
use ptx_core::assembler::Assembler;
use ptx_core::prelude::*;

const CPUS: [Cpu; 3] = [Cpu::Gfx90a, Cpu::Gfx942, Cpu::Gfx950];

/// One form of one opcode, as llvm-mc prints and assembles it.
struct Vector {
    cpu: Cpu,
    text: &'static str,
    code: Vec<u8>,
    portable: Vec<u8>,
}

static VECTORS: LazyLock<Vec<Vector>> = LazyLock::new(|| {
    let vector = |[cpu, text, code, portable]: [&'static str; 4]| Vector {
        cpu: cpu_named(cpu),
        text,
        code: unhex(code),
        portable: unhex(portable),
    };
    rows(include_str!("../../data/cdna/vectors.tsv")).map(vector).collect()
});

fn cpu_named(name: &str) -> Cpu {
    CPUS.into_iter().find(|cpu| cpu.to_string() == name).expect("a processor")
}

fn rows<const N: usize>(table: &str) -> impl Iterator<Item = [&str; N]> {
    table.lines().map(|row| row.split('\t').collect::<Vec<_>>().try_into().expect("N columns"))
}

fn unhex(digits: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap();
    (0..digits.len()).step_by(2).map(byte).collect()
}

fn parse(text: &str) -> Inst {
    text.parse().unwrap_or_else(|error| panic!("{text}\n{error}"))
}

/// The code of a program, or its first error.
fn build(text: &str, cpu: Cpu) -> Result<Vec<u8>, String> {
    let program = Assembler::<Inst>::new(cpu).build(text);
    program.map(|program| program.code().to_vec()).map_err(|errors| errors[0].message().into())
}

/// The text of the one instruction that `code` is.
fn disassemble(code: &[u8], cpu: Cpu) -> Result<String, String> {
    match Inst::disassemble_for(cpu, code) {
        Ok((inst, len)) if len == code.len() => Ok(inst.to_string()),
        Ok((inst, _)) => Err(format!("`{inst}` and more")),
        Err(error) => Err(error.to_string()),
    }
}
