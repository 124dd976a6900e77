//! What comes of reading a text.

use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;

use super::doubts::Doubts;
use crate::nvptx::isa::Inst;
use crate::nvptx::module::{Module, Place};
use crate::parse::ParseError;

/// All that [`Module::read`] found in a text, for a tool that reports every fault in one run.
///
/// ```
/// use ptx_core::nvptx::module::{Module, ParseOptions};
///
/// let text = ".version 8.0 .target sm_80 .entry k() {
///     .reg .b23 x;
///     mov.b32 x, 0;
///     bra nowhere;
/// }";
/// let reading = <Module>::read(text, ParseOptions::new());
/// assert_eq!(reading.errors[0].line(), 2);
///
/// // `x` is not declared either, but only because of that error.
/// let mut findings = reading.module.as_ref().unwrap().validate();
/// findings.retain(|finding| !reading.is_in_doubt(finding.place()));
/// assert_eq!(findings.len(), 1);
/// assert!(findings[0].message().contains("`nowhere`"));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading<I = Inst> {
    /// The module without the statements and items that have errors. `None` if its header has one.
    pub module: Option<Module<I>>,
    /// The syntax errors, if there are any.
    pub errors: ParseErrors,
    /// Faults in how the file was saved, which the assembler would not forgive: a byte-order mark,
    /// or a comment that ends in a bare CR. The module is that of the clean file.
    pub forgiven: Vec<ParseError>,
    pub(super) doubts: Doubts,
}

impl<I> Reading<I> {
    /// Whether what stands at `place` uses a name that text with an error may have declared, so
    /// that a finding there may be a mere consequence of the error.
    pub fn is_in_doubt(&self, place: Place) -> bool {
        self.doubts.cover(place)
    }

    /// The module, if all of it was read.
    ///
    /// # Errors
    /// The syntax errors.
    pub fn into_module(self) -> Result<Module<I>, ParseErrors> {
        self.module.filter(|_| self.errors.is_empty()).ok_or(self.errors)
    }
}

/// Why a text is no module: its errors, in the order of the text.
///
/// It dereferences to a slice of them, and displays one on each line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ParseErrors {
    pub(super) errors: Vec<ParseError>,
    pub(super) is_cut_short: bool,
}

impl ParseErrors {
    /// Whether reading stopped before the end of the text, which may hold further errors.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }
}

impl Deref for ParseErrors {
    type Target = [ParseError];

    fn deref(&self) -> &[ParseError] {
        &self.errors
    }
}

impl<'a> IntoIterator for &'a ParseErrors {
    type Item = &'a ParseError;
    type IntoIter = core::slice::Iter<'a, ParseError>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for ParseErrors {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, error) in self.errors.iter().enumerate() {
            write!(formatter, "{}{error}", if position > 0 { "\n" } else { "" })?;
        }
        if self.is_cut_short {
            write!(formatter, "\nreading stopped at error {}: more may follow", self.len())?;
        }
        Ok(())
    }
}

impl core::error::Error for ParseErrors {}
