//! Links PTX modules into one.

mod common;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use ptx_core::nvptx::module::ParseOptions;

/// Prints PTX modules as one, with their .extern and .weak names resolved.
#[derive(Parser)]
#[command(name = "ptxlink", version)]
struct Arguments {
    /// Keep instructions that are not known as they are written
    #[arg(long)]
    keep_unknown: bool,
    #[command(flatten)]
    inputs: common::Inputs,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let options = ParseOptions::new().with_keep_unknown(arguments.keep_unknown);
    arguments.inputs.run_together(|sources, output| {
        // Each input is read, so that one run reports the errors of all.
        let mut modules: Vec<_> = sources.iter().filter_map(|it| it.module(options)).collect();
        if modules.len() < sources.len() {
            return Ok(());
        }
        let error = match modules.remove(0).link(modules) {
            Ok(linked) => return write!(output, "{linked}"),
            Err(error) => error,
        };
        for conflict in error.conflicts() {
            let (here, message) = (conflict.place(), conflict.message());
            let other = conflict
                .other()
                .map(|it| format!("; the other is at {}:{}", sources[it.module].name, it.place));
            sources[here.module]
                .error_at(here.place, format_args!("{message}{}", other.unwrap_or_default()));
        }
        Ok(())
    })
}
