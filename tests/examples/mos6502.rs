//! An assembler and a disassembler for the 6502.

#[path = "../../ptx-core/examples/common/mod.rs"]
mod common;

use std::process::ExitCode;

use clap::Parser;

/// Translates the 6502's instructions between ca65's syntax and machine code.
#[derive(Parser)]
#[command(name = "mos6502", version)]
struct Arguments {
    #[command(flatten)]
    job: common::machine::Job,
}

fn main() -> ExitCode {
    Arguments::parse().job.run::<ptx_tests::mos6502::Inst>((), None)
}
