use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use super::parser::BYTE_ORDER_MARK;

/// Why a text could not be read, and where. It displays as `LINE:COLUMN: message`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    line: usize,
    column: usize,
    span: Range<usize>,
    message: String,
    expected: Vec<&'static str>,
    suggestion: Option<&'static str>,
}

impl ParseError {
    pub(super) fn new(source: &[u8], span: Range<usize>, message: String) -> Self {
        let end = span.end.min(source.len());
        let span = span.start.min(end)..end;
        let before = &source[..span.start];
        let before = before.strip_prefix(BYTE_ORDER_MARK).unwrap_or(before);
        let in_line = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        Self(Box::new(Details {
            line: 1 + before.iter().filter(|&&byte| byte == b'\n').count(),
            column: 1 + String::from_utf8_lossy(in_line).chars().count(),
            span,
            message,
            expected: Vec::new(),
            suggestion: None,
        }))
    }

    pub(super) fn with_hints(
        mut self,
        expected: Vec<&'static str>,
        suggestion: Option<&'static str>,
    ) -> Self {
        self.0.expected = expected;
        self.0.suggestion = suggestion;
        self
    }

    /// Places an error about one line in its file, where `lines` lines of `bytes` bytes precede it.
    pub(super) fn after(mut self, lines: usize, bytes: usize) -> Self {
        self.0.line += lines;
        self.0.span = self.0.span.start + bytes..self.0.span.end + bytes;
        self
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// The bytes at fault.
    pub fn span(&self) -> Range<usize> {
        self.0.span.clone()
    }

    /// What is wrong, with any suggestion and without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What could have stood here: texts, and kinds such as "a register".
    pub fn expected(&self) -> &[&'static str] {
        &self.0.expected
    }

    /// The nearest spelling, if one is near.
    pub fn suggestion(&self) -> Option<&'static str> {
        self.0.suggestion
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}: {}", self.line(), self.column(), self.message())
    }
}

impl core::error::Error for ParseError {}
