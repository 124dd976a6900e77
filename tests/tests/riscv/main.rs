//! The RISC-V declaration of `ptx_tests::riscv`.

mod oracle;
mod passes;
mod programs;
mod vectors;

use std::fmt::Debug;

use ptx_core::assembler::Assembler;
use ptx_core::prelude::*;
use ptx_core::print::{Options, Printer};
use ptx_tests::riscv::{Cpu, Inst};

fn build(text: &str, cpu: Cpu) -> Result<Vec<u8>, String> {
    let program = Assembler::<Inst>::new(cpu).build(text);
    program.map(|program| program.into_code()).map_err(|errors| errors[0].message().into())
}

/// The text of the instruction that is all of `bytes`.
fn disassemble(bytes: &[u8], no_aliases: bool) -> Option<String> {
    let (inst, len) = Inst::disassemble_for(Cpu::Gc, bytes).ok()?;
    let mut text = String::new();
    Printer::new(&mut text).options(Options::new().with_no_aliases(no_aliases)).instruction(&inst);
    (len == bytes.len()).then_some(text)
}

fn bytes(hex: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    (0..hex.len()).step_by(2).map(byte).collect()
}

/// Holds that in each case, which is an input with our answer and the right one, the two agree.
#[track_caller]
fn assert_agree<I: Debug, A: Debug + PartialEq>(cases: impl Iterator<Item = (I, A, A)>) {
    let mut count = 0;
    let wrong = cases.inspect(|_| count += 1).filter(|(_, ours, right)| ours != right);
    let wrong: Vec<_> = wrong.map(|case| format!("{case:02x?}")).collect();
    let shown = wrong[..wrong.len().min(20)].join("\n");
    assert!(count > 0 && wrong.is_empty(), "{} of {count} differ:\n{shown}", wrong.len());
}
