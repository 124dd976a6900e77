//! What validation returns.

use alloc::string::String;
use core::fmt;

use crate::nvptx::module::Place;
use crate::rules::ViolationKind;

/// Something in a module that the assembler would refuse.
///
/// It displays as `PLACE: message`, with its indexes in place of a place that is unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub(super) site: Site,
    pub(super) kind: FindingKind,
    pub(super) field: Option<&'static str>,
    pub(super) message: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Site {
    pub(super) place: Place,
    pub(super) item: Option<usize>,
    pub(super) statement: Option<usize>,
}

/// What a [`Finding`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// A modifier of an instruction, or a combination of them.
    Modifier,
    /// An operand or a guard.
    Operand,
    /// The module's version or target lacks a feature.
    Target,
    /// A name or an index in a directive is missing, taken, or of the wrong kind.
    Name,
    /// A directive, a declaration or an initial value is illegal, or a scope is not closed.
    Directive,
    /// A kernel or the module has more of something than the hardware allows.
    Limit,
}

impl From<ViolationKind> for FindingKind {
    fn from(kind: ViolationKind) -> Self {
        match kind {
            ViolationKind::Modifier => Self::Modifier,
            ViolationKind::Operand => Self::Operand,
            ViolationKind::Target => Self::Target,
        }
    }
}

impl Finding {
    /// One that belongs to no item.
    pub(in crate::nvptx) fn at(place: Place, kind: FindingKind, message: String) -> Self {
        Self { site: Site { place, ..Site::default() }, kind, field: None, message }
    }

    /// The place of the statement, parameter or directive at fault.
    pub fn place(&self) -> Place {
        self.site.place
    }

    /// Its item's index in [`Module::items`](crate::nvptx::module::Module::items). The header has
    /// none.
    pub fn item(&self) -> Option<usize> {
        self.site.item
    }

    /// Its index in that function's body, or in that section's lines.
    pub fn statement(&self) -> Option<usize> {
        self.site.statement
    }

    /// What it is about.
    pub fn kind(&self) -> FindingKind {
        self.kind
    }

    /// The operand at fault, by the name of its field.
    pub fn field(&self) -> Option<&'static str> {
        self.field
    }

    /// What is wrong and what would be legal, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.place(), self.item(), self.statement()) {
            (Place::Unknown, None, _) => formatter.write_str("header"),
            (Place::Unknown, Some(item), None) => write!(formatter, "item {item}"),
            (Place::Unknown, Some(item), Some(at)) => {
                write!(formatter, "item {item}, statement {at}")
            }
            (place, ..) => place.fmt(formatter),
        }?;
        write!(formatter, ": {}", self.message)
    }
}

impl core::error::Error for Finding {}
