//! What can go wrong in a build.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt;

use crate::nvptx::Name;
use crate::nvptx::module::{Finding, FindingKind, Place};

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

/// The name `text`. For an invalid one, a finding and a stand-in that causes no further ones.
#[track_caller]
pub(super) fn name(text: &str, findings: &mut Vec<Finding>) -> Name {
    let place = Place::caller();
    Name::new(text).unwrap_or_else(|invalid| {
        findings.push(Finding::at(place, FindingKind::Name, invalid.to_string()));
        Name::trusted(&alloc::format!("$invalid{}", findings.len()))
    })
}
