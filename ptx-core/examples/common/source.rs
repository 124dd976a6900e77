//! An input, and the diagnostics about it.

use std::cell::{Cell, OnceCell};
use std::fmt::Display;
use std::io::{self, Read, Write};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
#[cfg(feature = "nvptx-isa")]
use ptx_core::nvptx::module::{Module, ParseErrors, ParseOptions, Place};
use ptx_core::parse::ParseError;

use super::complain;

/// The most diagnostics that one input gets. The rest are counted.
const MOST_SHOWN: usize = 25;
/// The most characters of a message.
const LONGEST_MESSAGE: usize = 600;
/// The most characters of a source line that are kept before the place of an error.
const CONTEXT: usize = 200;

/// One input. Reporting an error in it makes the exit status 1.
pub struct Source {
    /// The path, or `<stdin>`.
    pub name: String,
    /// The contents, which need not be UTF-8.
    pub bytes: Vec<u8>,
    errors: Cell<usize>,
    /// The number of the syntax error at which reading stopped, if it did.
    stopped_at: Cell<Option<usize>>,
    /// Whether a CR alone ends a line. It does, unless the text is PTX.
    cr_ends_line: OnceCell<bool>,
}

impl Source {
    pub(super) fn read(path: &Path) -> io::Result<Self> {
        let (name, bytes) = if path == Path::new("-") {
            let mut bytes = Vec::new();
            io::stdin().lock().read_to_end(&mut bytes)?;
            ("<stdin>".to_owned(), bytes)
        } else {
            (path.display().to_string(), std::fs::read(path)?)
        };
        Ok(Self {
            name,
            bytes,
            errors: 0.into(),
            stopped_at: None.into(),
            cr_ends_line: OnceCell::new(),
        })
    }

    /// Tells of the errors that were not shown, and says whether the input was good.
    pub(super) fn finish(&self) -> bool {
        let (name, errors) = (&self.name, self.errors.get());
        match errors.saturating_sub(MOST_SHOWN) {
            0 => {}
            1 => complain(format_args!("1 more error in {name} is not shown")),
            hidden => complain(format_args!("{hidden} more errors in {name} are not shown")),
        }
        if let Some(count) = self.stopped_at.get() {
            complain(format_args!("reading {name} stopped at error {count}: more may follow"));
        }
        errors == 0
    }

    /// The input as a PTX module. If it is none, that is reported.
    #[cfg(feature = "nvptx-isa")]
    pub fn module(&self, options: ParseOptions) -> Option<Module> {
        Module::parse_with(&self.bytes, options)
            .inspect_err(|errors| self.parse_errors(errors))
            .ok()
    }

    /// Reports the syntax errors of a PTX module.
    #[cfg(feature = "nvptx-isa")]
    pub fn parse_errors(&self, errors: &ParseErrors) {
        self.cr_ends_line.get_or_init(|| has_cr_line_ends(&self.bytes));
        errors.iter().for_each(|error| self.parse_error(error));
        self.stopped_at.set(errors.is_cut_short().then_some(errors.len()));
    }

    /// Reports an error that has no line.
    pub fn fail(&self, message: impl Display) {
        self.errors.set(self.errors.get() + 1);
        complain(format_args!("{}: {message}", self.name));
    }

    /// Reports an error whose place is in the whole input.
    pub fn parse_error(&self, error: &ParseError) {
        self.error(error.line(), error.column(), error.span().len(), error.message());
    }

    /// Reports an error at a place of a PTX module, or about the input as a whole.
    #[cfg(feature = "nvptx-isa")]
    pub fn error_at(&self, place: Place, message: impl Display) {
        self.cr_ends_line.get_or_init(|| has_cr_line_ends(&self.bytes));
        if let Place::Text { line, column } = place {
            return self.error(line as usize, column as usize, 1, message);
        }
        self.errors.set(self.errors.get() + 1);
        complain(format_args!("{}: {message}", self.name));
    }

    /// Reports an error about `width` characters, from a line and a column that count from 1.
    pub fn error(&self, line: usize, column: usize, width: usize, message: impl Display) {
        if self.errors.replace(self.errors.get() + 1) >= MOST_SHOWN {
            return;
        }
        let bytes = self.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.bytes);
        let text =
            lines(bytes, self.cr_ends_line.get() != Some(&false)).nth(line.saturating_sub(1));
        let text = String::from_utf8_lossy(text.unwrap_or_default());
        // The renderer shortens a long line, but takes its time over every character.
        let skipped = column.saturating_sub(1 + CONTEXT);
        let text: String = text.chars().skip(skipped).take(3 * CONTEXT).collect();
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

/// The lines of a text, without their ends: LF, CRLF, and a CR alone if `cr_ends_line`.
fn lines(text: &[u8], cr_ends_line: bool) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n').flat_map(move |line| {
        line.strip_suffix(b"\r").unwrap_or(line).split(move |&byte| cr_ends_line && byte == b'\r')
    })
}

/// Whether most lines end in a CR alone. Only then does PTX count it as a line end.
#[cfg(feature = "nvptx-isa")]
fn has_cr_line_ends(text: &[u8]) -> bool {
    let is_lone_cr = |pair: &&[u8]| matches!(pair, [b'\r', next] if !b"\r\n".contains(next));
    text.windows(2).filter(is_lone_cr).count() >= text.split(|&byte| byte == b'\n').count()
}
