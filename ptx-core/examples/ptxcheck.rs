//! Reports what the assembler would refuse in PTX modules, with no CUDA toolkit.

mod common;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use ptx_core::nvptx::module::{Module, ParseOptions};

/// Checks PTX modules, and prints nothing if they are legal.
#[derive(Parser)]
#[command(name = "ptxcheck", version)]
struct Arguments {
    /// Pass over instructions that are not known
    #[arg(long)]
    keep_unknown: bool,
    /// Also print the lowest .version and .target that each module needs
    #[arg(long)]
    lowest: bool,
    /// Also print each kernel's parameters as OFFSET:SIZE and its static shared memory, in bytes
    #[arg(long)]
    layout: bool,
    #[command(flatten)]
    inputs: common::Inputs,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let options = ParseOptions::new().with_keep_unknown(arguments.keep_unknown);
    arguments.inputs.run(|source, output| {
        let reading = <Module>::read(&source.bytes, options);
        reading.forgiven.iter().for_each(|error| source.parse_error(error));
        source.parse_errors(&reading.errors);
        let Some(module) = &reading.module else { return Ok(()) };
        let mut findings = module.validate();
        findings.retain(|finding| !reading.is_in_doubt(finding.place()));
        findings.iter().for_each(|finding| source.error_at(finding.place(), finding.message()));
        if !reading.errors.is_empty() {
            return Ok(());
        }
        if arguments.layout {
            for kernel in module.launch_layouts(module.target.arch) {
                write!(output, "{} params", kernel.name)?;
                kernel
                    .params
                    .iter()
                    .try_for_each(|it| write!(output, " {}:{}", it.offset, it.size))?;
                writeln!(output, " shared {}", kernel.shared_bytes)?;
            }
        }
        if arguments.lowest {
            let name = &source.name;
            match module.lowest_version_and_target() {
                Some((version, target)) => {
                    writeln!(output, "{name}: .version {version} .target {target}")?
                }
                None => writeln!(output, "{name}: no .version and .target have all that it uses")?,
            }
        }
        Ok(())
    })
}
