//! The directives of AMD's assembly language.

use alloc::string::String;
use alloc::vec::Vec;

use crate::assembler::{Error, Language, Output, Value};
use crate::ptx_instr;

/// `s_nop 0`, which is the same word in every generation.
const NOP: [u8; 4] = 0xBF80_0000_u32.to_le_bytes();

/// A statement of a [program](crate::assembler) that is no instruction.
#[ptx_instr(".<self> <0*>", comment = ";", no_encode)]
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Directive {
    /// Integers of one byte.
    Byte(Vec<Value>),
    /// Integers of two bytes.
    Short(Vec<Value>),
    /// Integers of four bytes.
    Long(Vec<Value>),
    /// Integers of eight bytes.
    Quad(Vec<Value>),
    /// This many zero bytes.
    #[ptx_instr(".zero <0>")]
    Zero(u64),
    /// Pads with `s_nop 0` until this many low bits of the address are zero.
    #[ptx_instr(".p2align <0>")]
    Align(u8),
    /// Gives a name a value.
    #[ptx_instr(".set <0>, <1>")]
    Set(String, Value),
    /// Starts the code, which is the only section.
    #[ptx_instr(".text")]
    Text,
}

impl Directive {
    /// The body of [`Language::expand`].
    pub(super) fn expand<I: Language>(&self, out: &mut Output<'_, I>) -> Result<(), Error> {
        match self {
            Self::Byte(values) => out.integers(1, values),
            Self::Short(values) => out.integers(2, values),
            Self::Long(values) => out.integers(4, values),
            Self::Quad(values) => out.integers(8, values),
            Self::Zero(count) => out.fill(*count, 0),
            Self::Align(bits @ ..32) => out.align_with(1 << bits, &NOP),
            Self::Align(_) => Err(Error::new("the power must be from 0 to 31")),
            Self::Set(name, value) => out.define(name, *value),
            Self::Text => Ok(()),
        }
    }

    /// The body of [`Language::data`].
    pub(super) fn data(bytes: &[u8]) -> Self {
        match bytes.as_chunks() {
            (words, []) => Self::Long(
                words.iter().map(|&word| i64::from(u32::from_le_bytes(word)).into()).collect(),
            ),
            _ => Self::Byte(Value::of_bytes(bytes)),
        }
    }
}
