//! The front end that the example programs share: inputs, output, diagnostics and exit status.
//!
//! The status is 0 when done and 1 after bad input. clap gives 2 for bad usage.

// Each program uses a part of it.
#![allow(dead_code)]

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Read, StdoutLock, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use ptx_core::parse::ParseError;

/// The most diagnostics that one input gets. The rest are counted.
const MOST_SHOWN: usize = 25;
/// The most characters of a message.
const LONGEST_MESSAGE: usize = 600;
/// The most characters of a source line that are kept before the place of an error.
const CONTEXT: usize = 200;

/// The inputs of a program, to `#[command(flatten)]` into its arguments.
#[derive(clap::Args)]
pub struct Inputs {
    /// The files to read; `-` or none is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
}

impl Inputs {
    /// Calls `work` on each input in turn, with standard output, and gives the exit status.
    pub fn run(
        &self,
        mut work: impl FnMut(&Source, &mut BufWriter<StdoutLock<'_>>) -> io::Result<()>,
    ) -> ExitCode {
        let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let mut status = ExitCode::SUCCESS;
        for path in &self.files {
            let source = match Source::read(path) {
                Ok(source) => source,
                Err(error) => {
                    complain(format_args!("cannot read {}: {error}", path.display()));
                    status = ExitCode::FAILURE;
                    continue;
                }
            };
            let written = work(&source, &mut output).and_then(|()| output.flush());
            let errors = source.errors.get();
            if errors > MOST_SHOWN {
                let hidden = errors - MOST_SHOWN;
                complain(format_args!("{hidden} more errors in {} are not shown", source.name));
            }
            if errors > 0 {
                status = ExitCode::FAILURE;
            }
            match written {
                Ok(()) => {}
                Err(error) if error.kind() == ErrorKind::BrokenPipe => break,
                Err(error) => {
                    complain(format_args!("cannot write the output: {error}"));
                    return ExitCode::FAILURE;
                }
            }
        }
        status
    }
}

/// One input. Reporting an error in it makes the exit status 1.
pub struct Source {
    /// The path, or `<stdin>`.
    pub name: String,
    /// The contents, which need not be UTF-8.
    pub bytes: Vec<u8>,
    errors: std::cell::Cell<usize>,
}

impl Source {
    fn read(path: &Path) -> io::Result<Self> {
        let (name, bytes) = if path == Path::new("-") {
            let mut bytes = Vec::new();
            io::stdin().lock().read_to_end(&mut bytes)?;
            ("<stdin>".to_owned(), bytes)
        } else {
            (path.display().to_string(), std::fs::read(path)?)
        };
        Ok(Self { name, bytes, errors: 0.into() })
    }

    /// Reports an error whose place is in the whole input.
    pub fn parse_error(&self, error: &ParseError) {
        self.error(error.line(), error.column(), error.span().len(), error.message());
    }

    /// Reports an error about `width` characters, from a line and a column that count from 1.
    pub fn error(&self, line: usize, column: usize, width: usize, message: impl Display) {
        if self.errors.replace(self.errors.get() + 1) >= MOST_SHOWN {
            return;
        }
        let bytes = self.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.bytes);
        let text = bytes.split(|&byte| byte == b'\n').nth(line.saturating_sub(1));
        let text = String::from_utf8_lossy(text.unwrap_or_default());
        // The renderer shortens a long line, but takes its time over every character.
        let skipped = column.saturating_sub(1 + CONTEXT);
        let text: String =
            text.trim_end_matches('\r').chars().skip(skipped).take(3 * CONTEXT).collect();
        let offset = |column| text.char_indices().nth(column).map_or(text.len(), |(at, _)| at);
        let start = column.saturating_sub(1) - skipped;
        let message = message.to_string();
        let title = match message.char_indices().nth(LONGEST_MESSAGE) {
            Some((end, _)) => format!("{}...", &message[..end]),
            None => message,
        };
        let mark = AnnotationKind::Primary.span(offset(start)..offset(start + width));
        let snippet = Snippet::source(&text).line_start(line).annotation(mark);
        let title = Level::ERROR.primary_title(title);
        let report = if skipped == 0 {
            title.element(snippet.path(&self.name))
        } else {
            title.element(Origin::path(&self.name).line(line).char_column(column)).element(snippet)
        };
        // Nothing is left to do if standard error is closed.
        let _ = writeln!(anstream::stderr(), "{}\n", Renderer::styled().render(&[report]));
    }
}

fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "error: {message}");
}
