//! The directives of AMD's assembly language.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Note, OtherSection};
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
    /// So many copies of an integer of so many bytes.
    #[ptx_instr(".fill <0>, <1>, <2>")]
    Fill(u16, #[ptx_instr(range(1..=4))] u8, Value),
    /// Pads with `s_nop 0` until this many low bits of the address are zero.
    #[ptx_instr(".p2align <0>")]
    Align(u8),
    /// The same with copies of a byte.
    #[ptx_instr(".p2align <0>, <1>")]
    AlignWithByte(u8, u8),
    /// The same with copies of a word.
    #[ptx_instr(".p2alignl <0>, <1>")]
    AlignWith(u8, u32),
    /// Pads with `s_nop 0` up to a multiple of this many bytes.
    #[ptx_instr(".balign <0>", reads(".align <0>"))]
    AlignBytes(u32),
    /// What only an object file can hold. It comes before `Set`, some of whose names it takes.
    #[ptx_instr("<0>")]
    Note(Note),
    /// A section that is not code. A program is its code alone.
    #[ptx_instr("<0>")]
    OtherSection(OtherSection),
    /// Gives a name a value.
    #[ptx_instr(".set <0>, <1>", reads(".equ <0>, <1>"))]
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
            Self::Fill(count, size, value) => {
                (0..*count).try_for_each(|_| out.integers((*size).into(), &[*value]))
            }
            Self::Align(bits @ ..32) => out.align_with(1 << bits, &NOP),
            Self::AlignWith(bits @ ..32, word) => out.align_with(1 << bits, &word.to_le_bytes()),
            Self::AlignWithByte(bits @ ..32, byte) => out.align_with(1 << bits, &[*byte]),
            Self::AlignBytes(boundary) => out.align_with((*boundary).into(), &NOP),
            Self::Align(_) | Self::AlignWith(..) | Self::AlignWithByte(..) => {
                Err(Error::new("the power must be from 0 to 31"))
            }
            Self::Set(name, value) => out.define(name, *value),
            Self::Note(note) => note.ensure_for(out.cpu()),
            Self::OtherSection(section) => section.ensure_no_code(),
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

/// Gives a set of either generation these directives.
macro_rules! impl_language {
    ($set:ty) => {
        const _: () = {
            use $crate::amdgpu::Directive;
            use $crate::assembler::{Error, Language, Output, Syntax};

            impl Language for $set {
                type Directive = Directive;
                const SYNTAX: Syntax = Syntax::DEFAULT.with_assignments();
                const UNIT: usize = 4;

                fn expand(directive: &Directive, out: &mut Output<'_, Self>) -> Result<(), Error> {
                    directive.expand(out)
                }

                fn data(bytes: &[u8]) -> Directive {
                    Directive::data(bytes)
                }
            }
        };
    };
}
pub(super) use impl_language;
