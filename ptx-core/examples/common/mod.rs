//! The front end that the example programs share: inputs, output, diagnostics and exit status.
//!
//! The status is 0 when done and 1 after bad input, whether or not anyone reads the output. clap
//! gives 2 for bad usage.

// Each program uses a part of it.
#![allow(dead_code)]

#[cfg(feature = "assembler")]
mod elf;
#[cfg(feature = "assembler")]
mod lines;
#[cfg(feature = "assembler")]
pub mod machine;
mod source;

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub use source::Source;

/// The inputs of a program, to `#[command(flatten)]` into its arguments.
#[derive(clap::Args)]
pub struct Inputs {
    /// The files to read; `-` or none is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
}

impl Inputs {
    /// Calls `work` on each input in turn, with standard output, and gives the exit status.
    pub fn run(&self, mut work: impl FnMut(&Source, &mut Output) -> io::Result<()>) -> ExitCode {
        with_output(|output| {
            let mut status = ExitCode::SUCCESS;
            for path in &self.files {
                if let Some(source) = read(path) {
                    work(&source, output)?;
                    output.flush()?;
                    if source.finish() {
                        continue;
                    }
                }
                status = ExitCode::FAILURE;
            }
            Ok(status)
        })
    }

    /// Calls `work` once with all inputs, if each can be read, and gives the exit status.
    pub fn run_together(
        &self,
        work: impl FnOnce(&[Source], &mut Output) -> io::Result<()>,
    ) -> ExitCode {
        with_output(|output| {
            let sources: Vec<_> = self.files.iter().filter_map(|path| read(path)).collect();
            if sources.len() == self.files.len() {
                work(&sources, output)?;
            }
            let good = sources.iter().filter(|source| source.finish()).count();
            Ok(if good == self.files.len() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
        })
    }
}

fn read(path: &Path) -> Option<Source> {
    Source::read(path)
        .inspect_err(|error| complain(format_args!("cannot read {}: {error}", path.display())))
        .ok()
}

/// Writes all the output of a program that has no inputs, and gives the exit status.
pub fn print(text: impl Display) -> ExitCode {
    with_output(|output| write!(output, "{text}").map(|()| ExitCode::SUCCESS))
}

fn with_output(work: impl FnOnce(&mut Output) -> io::Result<ExitCode>) -> ExitCode {
    let mut output = BufWriter::with_capacity(1 << 16, Stdout(io::stdout().lock()));
    work(&mut output).and_then(|status| output.flush().map(|()| status)).unwrap_or_else(|error| {
        complain(format_args!("cannot write the output: {error}"));
        ExitCode::FAILURE
    })
}

/// Standard output, buffered.
pub type Output = BufWriter<Stdout>;

/// Discards the text once its reader has gone, as in `ptxfmt *.ptx | head`. The program goes on,
/// since a later input may be bad.
pub struct Stdout(StdoutLock<'static>);

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}

fn unless_closed<T>(result: io::Result<T>, done: T) -> io::Result<T> {
    result
        .or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(done) } else { Err(error) })
}

/// Reports an error that has no place in an input.
pub fn complain(message: impl Display) {
    // Nothing is left to do if standard error is closed.
    let _ = writeln!(io::stderr(), "error: {message}");
}
