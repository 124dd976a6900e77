//! What can go wrong in a build.

use alloc::vec::Vec;
use core::fmt;

use crate::nvptx::module::Finding;

/// Why a built module is not legal. It displays as one `FILE:LINE:COLUMN: message` on each line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildError(pub(super) Vec<Finding>);

impl BuildError {
    /// The faults: one or more.
    pub fn findings(&self) -> &[Finding] {
        &self.0
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for finding in &self.0 {
            write!(formatter, "{separator}{finding}")?;
            separator = "\n";
        }
        Ok(())
    }
}

impl core::error::Error for BuildError {}
