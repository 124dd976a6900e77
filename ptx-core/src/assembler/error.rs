//! Why a program has no machine code.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;

use super::symbols::{Cause, Fault, Names};
use crate::machine::{AssembleError, Label};
use crate::parse::ParseError;

/// Why a statement has no machine code.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    fault: Option<Fault>,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An instruction does not assemble, wherever it stands.
    Instruction,
    /// A target is too far away.
    OutOfReach,
    /// A target is at an address that its instruction cannot name.
    Misaligned,
    /// A label or a name has no definition.
    Undefined,
    /// A label or a name has two.
    Repeated,
    /// A name is defined by way of itself.
    Circular,
    /// The code would be longer than [the limit](super::Assembler::with_max_len).
    TooLong,
    /// The sizes of statements depend on each other, and go on changing.
    Unsettled,
    /// Anything else, such as data that does not fit.
    Other,
}

impl Error {
    /// An error of a language's own, for [`Language::expand`](super::Language::expand) to return.
    pub fn new(message: impl fmt::Display) -> Self {
        Self::of(ErrorKind::Other, format_args!("{message}"))
    }

    /// What it is about.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    #[cold]
    pub(super) fn of(kind: ErrorKind, message: fmt::Arguments<'_>) -> Self {
        Self(Box::new(Details { kind, message: message.to_string(), fault: None }))
    }

    /// `error` is about the target of an instruction that has no other fault.
    #[cold]
    pub(super) fn of_target(error: &AssembleError) -> Self {
        match is_out_of_reach(error) {
            true => {
                Self::of(ErrorKind::OutOfReach, format_args!("the target is out of reach: {error}"))
            }
            false => {
                Self::of(ErrorKind::Misaligned, format_args!("the target is misaligned: {error}"))
            }
        }
    }

    #[cold]
    pub(super) fn too_long(max_len: usize) -> Self {
        let message = format_args!("the code would be longer than the limit of {max_len} bytes");
        Self::of(ErrorKind::TooLong, message)
    }

    #[cold]
    pub(super) fn repeated(label: Label, names: &Names) -> Self {
        Self::of(ErrorKind::Repeated, format_args!("`{}` is already defined", name(label, names)))
    }

    #[cold]
    pub(super) fn of_fault(fault: Fault, names: &Names) -> Self {
        let (kind, message) = match fault.cause {
            Cause::Undefined(label) => (ErrorKind::Undefined, undefined(&name(label, names))),
            Cause::Circular(label) => (
                ErrorKind::Circular,
                format!("`{}` is defined by way of itself", name(label, names)),
            ),
            Cause::Unpaired => (
                ErrorKind::Other,
                "this is not the label of a statement that has the other half".into(),
            ),
            Cause::NoAddress => (ErrorKind::Other, "the target is a number, not an address".into()),
            Cause::Arithmetic(why) => (ErrorKind::Other, why.into()),
        };
        Self(Box::new(Details { kind, message, fault: Some(fault) }))
    }

    pub(super) fn fault(&self) -> Option<Fault> {
        self.0.fault
    }

    /// Says which statement it is about, where there is no text to point into.
    pub(super) fn about(mut self, statement: &str, address: u64) -> Self {
        self.0.message = format!("`{statement}` at {address:#x}: {}", self.0.message);
        self
    }
}

pub(super) fn field_of(error: &AssembleError) -> Option<&'static str> {
    match error {
        AssembleError::OutOfRange { field, .. }
        | AssembleError::Excluded { field, .. }
        | AssembleError::BadValue { field, .. } => Some(field),
        _ => None,
    }
}

pub(super) fn is_out_of_reach(error: &AssembleError) -> bool {
    match error {
        AssembleError::OutOfRange { value, min, max, .. } => !(min..=max).contains(&value),
        _ => matches!(error, AssembleError::Excluded { .. }),
    }
}

/// `name` may be that of a label that recurs, such as `1f` or `:+`.
pub(super) fn undefined(name: &str) -> String {
    let side = if name.ends_with(['f', '+']) { "after" } else { "before" };
    match name.as_bytes() {
        [b'0'..=b'9', .., b'b' | b'f'] => {
            format!("there is no `{}:` {side} this", &name[..name.len() - 1])
        }
        [b':', ..] => format!("there are too few `:` {side} this"),
        _ => format!("`{name}` is not defined"),
    }
}

fn name(label: Label, names: &Names) -> String {
    names.name_of(label).map_or_else(|| label.to_string(), String::from)
}

impl From<AssembleError> for Error {
    #[cold]
    fn from(error: AssembleError) -> Self {
        Self::of(ErrorKind::Instruction, format_args!("{error}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.message)
    }
}

impl core::error::Error for Error {}

/// Every error of a text, in its order. It dereferences to a slice that is never empty, and
/// displays as a `LINE:COLUMN: message` for each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Errors(pub(super) Vec<ParseError>);

impl Deref for Errors {
    type Target = [ParseError];

    fn deref(&self) -> &[ParseError] {
        &self.0
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().enumerate().try_for_each(|(at, error)| {
            write!(formatter, "{}{error}", if at == 0 { "" } else { "\n" })
        })
    }
}

impl core::error::Error for Errors {}
