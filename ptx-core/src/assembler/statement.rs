//! The statements that a program keeps until its addresses are known.

use super::output::{Choice, Output};
use super::{Error, Language};

/// The offset in the text of a statement that came from Rust.
pub const NO_TEXT: u32 = u32::MAX;

pub enum Statement<I: Language> {
    Instruction(I),
    Directive(I::Directive),
    Alignment(u64),
    /// A plain integer in it names a label, so it is read again each time.
    Text,
}

impl<I: Language> Statement<I> {
    #[inline]
    pub fn run(&self, out: &mut Output<'_, I>) -> Result<(), Error> {
        match self {
            Self::Instruction(instruction) => out.instruction(instruction),
            Self::Directive(directive) => I::expand(directive, out),
            Self::Alignment(boundary) => out.align(*boundary),
            Self::Text => Err(Error::new("this statement cannot be read")),
        }
    }
}

/// A statement whose bytes depend on an address.
pub struct Late<I: Language> {
    pub statement: Statement<I>,
    pub choice: Choice,
    /// Where it starts in the text, or [`NO_TEXT`].
    pub offset: u32,
}
