//! An error, and its place in the text.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

/// The text is not what was asked for. [`Parser::expected`] and [`Parser::invalid`] make one.
///
/// It holds nothing, so trying an alternative costs nothing. [`Parser::read`] finds the reason
/// once all alternatives have failed.
///
/// [`Parser::expected`]: super::Parser::expected
/// [`Parser::invalid`]: super::Parser::invalid
/// [`Parser::read`]: super::Parser::read
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch;

/// Why a text could not be read, and where. It displays as `LINE:COLUMN: message`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    line: usize,
    column: usize,
    complaint: Complaint,
}

/// An error that has no line and column yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Complaint {
    pub(super) span: Range<usize>,
    pub(super) message: String,
    pub(super) expected: Vec<&'static str>,
    pub(super) suggestion: Option<&'static str>,
}

impl ParseError {
    pub(super) fn new((line, column): (usize, usize), complaint: Complaint) -> Self {
        Self(Box::new(Details { line, column, complaint }))
    }

    /// An error about a part of a text, which starts at `offset`, as one about the whole.
    #[cfg(feature = "assembler")]
    pub(crate) fn moved(self, offset: usize, place: (usize, usize)) -> Self {
        let Range { start, end } = self.span();
        Self::new(place, Complaint { span: offset + start..offset + end, ..self.0.complaint })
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
        self.0.complaint.span.clone()
    }

    /// What is wrong, with any suggestion and without the place.
    pub fn message(&self) -> &str {
        &self.0.complaint.message
    }

    /// What could have stood here: texts, and kinds such as "a register" or "an instruction".
    pub fn expected(&self) -> &[&'static str] {
        &self.0.complaint.expected
    }

    /// The nearest spelling, if one is near.
    pub fn suggestion(&self) -> Option<&'static str> {
        self.0.complaint.suggestion
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}: {}", self.line(), self.column(), self.message())
    }
}

impl core::error::Error for ParseError {}
