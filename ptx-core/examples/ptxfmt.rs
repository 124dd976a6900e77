//! Reads PTX modules into typed instructions, and prints them from those in one canonical layout.

mod common;

use std::process::ExitCode;

use clap::Parser;
use ptx_core::nvptx::module::{ParseOptions, Place};
use ptx_core::print::{Print, Printer};

/// Prints PTX modules in one canonical layout, with their comments.
#[derive(Parser)]
#[command(name = "ptxfmt", version)]
struct Arguments {
    /// Keep instructions that are not known as they are written
    #[arg(long)]
    keep_unknown: bool,
    /// Print only this kernel, and what it refers to
    #[arg(long, value_name = "KERNEL")]
    only: Option<String>,
    #[command(flatten)]
    inputs: common::Inputs,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let options = ParseOptions::new().with_keep_unknown(arguments.keep_unknown);
    arguments.inputs.run(|source, output| {
        let Some(module) = source.module(options) else { return Ok(()) };
        let module = match arguments.only.as_ref().map(|kernel| module.extract(kernel)) {
            Some(Err(error)) => {
                source.error_at(Place::Unknown, error);
                return Ok(());
            }
            Some(Ok(extracted)) => extracted,
            None => module,
        };
        let mut printer = Printer::for_io(output);
        module.print(&mut printer);
        Ok(printer.finish()?)
    })
}
