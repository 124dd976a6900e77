//! Assembles and disassembles RISC-V: RV64GC with Zba, Zbb and Zbs.

#[path = "../../ptx-core/examples/common/mod.rs"]
mod common;

use std::process::ExitCode;

use clap::Parser;
use ptx_tests::riscv::{Cpu, Inst};

/// Assembles and disassembles RISC-V: RV64GC with Zba, Zbb and Zbs.
#[derive(Parser)]
#[command(name = "riscv")]
struct Arguments {
    #[command(flatten)]
    job: common::machine::Job,
    /// For a processor that lacks the 16-bit instructions
    #[arg(long)]
    no_compress: bool,
}

fn main() -> ExitCode {
    let Arguments { job, no_compress } = Arguments::parse();
    job.run::<Inst>(if no_compress { Cpu::G } else { Cpu::Gc }, Some(object::elf::EM_RISCV))
}
