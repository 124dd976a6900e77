//! The result of assembling.

use alloc::vec::Vec;
use core::fmt;

use super::symbols::Names;
use crate::machine::Label;

/// Machine code, and its symbol table.
#[derive(Clone)]
pub struct Program {
    pub(super) code: Vec<u8>,
    pub(super) origin: u64,
    pub(super) names: Names,
    /// The value of each label.
    pub(super) values: Vec<Option<u64>>,
}

impl Program {
    /// Its bytes.
    pub fn code(&self) -> &[u8] {
        &self.code
    }

    /// Its bytes, without a copy.
    pub fn into_code(self) -> Vec<u8> {
        self.code
    }

    /// The address of its first byte.
    pub fn origin(&self) -> u64 {
        self.origin
    }

    /// The address of `label`, unless it was never bound.
    pub fn address(&self, label: Label) -> Option<u64> {
        *self.values.get(label.0 as usize)?
    }

    /// The address of a label, or the value of a constant in two's complement.
    pub fn symbol(&self, name: &str) -> Option<u64> {
        self.address(self.names.get(name)?)
    }

    /// Each name and its [value](Self::symbol), in the order of their first mention.
    pub fn symbols(&self) -> impl Iterator<Item = (&str, u64)> {
        self.names.iter().filter_map(|(name, label)| Some((name, self.address(label)?)))
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("Program").field("origin", &self.origin))
            .field("code", &self.code)
            .finish_non_exhaustive()
    }
}
