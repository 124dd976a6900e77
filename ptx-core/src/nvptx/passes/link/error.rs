//! Why modules cannot be one.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use crate::nvptx::module::Place;

/// A place in one of the modules that are linked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LinkPlace {
    /// Which module it is in. They are counted from 0, in the order in which they were given.
    pub module: usize,
    /// Where in that module.
    pub place: Place,
}

impl fmt::Display for LinkPlace {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "module {}, {}", self.module, self.place)
    }
}

/// One reason why modules cannot be linked. It displays with its places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    place: LinkPlace,
    other: Option<LinkPlace>,
    message: String,
}

impl Conflict {
    pub(super) fn between(place: LinkPlace, other: LinkPlace, message: impl fmt::Display) -> Self {
        Self { other: Some(other), ..Self::at(place, message) }
    }

    pub(super) fn at(place: LinkPlace, message: impl fmt::Display) -> Self {
        Self { place, other: None, message: message.to_string() }
    }

    /// What cannot be added.
    pub fn place(&self) -> LinkPlace {
        self.place
    }

    /// What it conflicts with. `None` if that is all the modules together, as for a limit on memory.
    pub fn other(&self) -> Option<LinkPlace> {
        self.other
    }

    /// What is wrong, without the places.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.place, self.message)?;
        self.other.map_or(Ok(()), |other| write!(formatter, "; the other is at {other}"))
    }
}

/// The conflicts between modules, of which there is at least one. It displays one on each line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LinkError(Vec<Conflict>);

impl LinkError {
    pub(super) fn unless_empty(conflicts: Vec<Conflict>) -> Result<(), Self> {
        if conflicts.is_empty() { Ok(()) } else { Err(Self(conflicts)) }
    }

    /// Each of them.
    pub fn conflicts(&self) -> &[Conflict] {
        &self.0
    }
}

impl From<Conflict> for LinkError {
    fn from(conflict: Conflict) -> Self {
        Self(alloc::vec![conflict])
    }
}

impl fmt::Display for LinkError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, conflict) in self.0.iter().enumerate() {
            write!(formatter, "{}{conflict}", if position > 0 { "\n" } else { "" })?;
        }
        Ok(())
    }
}

impl core::error::Error for LinkError {}
