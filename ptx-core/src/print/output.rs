//! Where printed text goes.

use core::fmt;

/// What a piece of printed text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TokenKind {
    /// The first word of an instruction.
    Mnemonic,
    /// A modifier, such as `.ftz`.
    Modifier,
    /// A fixed word among the operands, such as `glc`.
    Keyword,
    /// A register's name.
    Register,
    /// A number.
    Immediate,
    /// The name of a label, a variable or a function.
    Symbol,
    /// A directive, such as `.version`.
    Directive,
    /// A comma, a bracket or the like.
    Punctuation,
    /// Spaces, tabs and line ends.
    Whitespace,
    /// A comment with its marker.
    Comment,
}

/// An output that is told each token's kind, for colouring. A closure is one.
pub trait TokenSink {
    /// Takes the next token.
    ///
    /// # Errors
    /// An error ends the output and comes back from [`Printer::finish`](super::Printer::finish).
    fn write(&mut self, text: &str, kind: TokenKind) -> fmt::Result;
}

impl<F: FnMut(&str, TokenKind) -> fmt::Result> TokenSink for F {
    fn write(&mut self, text: &str, kind: TokenKind) -> fmt::Result {
        self(text, kind)
    }
}

/// The output of a [`Printer`](super::Printer) failed.
#[derive(Debug)]
#[non_exhaustive]
pub enum PrintError {
    /// A `fmt::Write`, a [`TokenSink`] or a value's own formatting gave an error.
    Format,
    /// An `io::Write` gave this error.
    #[cfg(feature = "std")]
    Io(std::io::Error),
}

impl fmt::Display for PrintError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Format => formatter.write_str("the output refused the text"),
            #[cfg(feature = "std")]
            Self::Io(error) => error.fmt(formatter),
        }
    }
}

impl core::error::Error for PrintError {}

#[cfg(feature = "std")]
impl From<PrintError> for std::io::Error {
    fn from(error: PrintError) -> Self {
        match error {
            PrintError::Io(error) => error,
            PrintError::Format => Self::other(error),
        }
    }
}

pub(super) enum Output<'a> {
    Text(&'a mut dyn fmt::Write),
    Tokens(&'a mut dyn TokenSink),
    #[cfg(feature = "std")]
    Io(&'a mut dyn std::io::Write),
}

impl Output<'_> {
    #[inline]
    pub(super) fn wants_tokens(&self) -> bool {
        matches!(self, Self::Tokens(_))
    }

    /// Writes whole tokens. `kind` counts only for a sink, which is given one at a time.
    pub(super) fn write(&mut self, bytes: &[u8], kind: TokenKind) -> Result<(), PrintError> {
        let text = || core::str::from_utf8(bytes).map_err(|_| fmt::Error);
        let written = match self {
            Self::Text(output) => text().and_then(|text| output.write_str(text)),
            Self::Tokens(sink) => text().and_then(|text| sink.write(text, kind)),
            #[cfg(feature = "std")]
            Self::Io(output) => return output.write_all(bytes).map_err(PrintError::Io),
        };
        written.map_err(|_| PrintError::Format)
    }
}
