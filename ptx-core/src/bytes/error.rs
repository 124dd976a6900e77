use alloc::boxed::Box;
use core::fmt;

/// Why bytes are no value, and where.
// Boxed, so that a result is hardly larger than its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecodeError(Box<(usize, DecodeErrorKind)>);

/// The cause of a [`DecodeError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecodeErrorKind {
    /// The bytes end inside a value.
    Truncated,
    /// Bytes follow the value.
    TrailingBytes,
    /// The bytes are no value of the named type: corrupt, or written by a later version of it.
    Invalid(&'static str),
    /// A record has more fields than its type: corrupt, or written by a later version of it.
    UnknownField,
    /// A record lacks a field that has no default.
    MissingField,
    /// Values nest deeper than [`MAX_DEPTH`](super::MAX_DEPTH).
    TooDeep,
}

impl DecodeError {
    #[cold]
    pub(super) fn new(offset: usize, kind: DecodeErrorKind) -> Self {
        Self(Box::new((offset, kind)))
    }

    /// The bytes from `offset` on are no valid `what`.
    #[cold]
    pub fn invalid(offset: usize, what: &'static str) -> Self {
        Self::new(offset, DecodeErrorKind::Invalid(what))
    }

    /// The position in the input: of the bad value's first byte, or of the end if it came early.
    pub fn offset(&self) -> usize {
        self.0.0
    }

    /// The cause.
    pub fn kind(&self) -> DecodeErrorKind {
        self.0.1
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "at byte {}: ", self.offset())?;
        match self.kind() {
            DecodeErrorKind::Truncated => write!(formatter, "the input ends inside a value"),
            DecodeErrorKind::TrailingBytes => write!(formatter, "bytes follow the value"),
            DecodeErrorKind::Invalid(what) => write!(formatter, "not a valid {what}"),
            DecodeErrorKind::UnknownField => write!(formatter, "the record has an unknown field"),
            DecodeErrorKind::MissingField => write!(formatter, "the record lacks a required field"),
            DecodeErrorKind::TooDeep => {
                write!(formatter, "values nest more than {} deep", super::MAX_DEPTH)
            }
        }
    }
}

impl core::error::Error for DecodeError {}
