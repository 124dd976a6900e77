//! What generated code calls. Not public API: it changes together with `ptx-macros`.

pub use alloc::boxed::Box;
pub use alloc::string::String;
pub use core::convert::{From, Into, TryFrom};
pub use core::default::Default;
pub use core::ops::{FnMut, Not};
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, i128, str, u8, u16, u32, u64, u128, usize};
pub use core::result::Result::{self, Err, Ok};
pub use core::str::FromStr;
pub use core::{assert, clone, cmp, fmt, format_args, hash, marker, panic};

pub use ptx_macros::PtxInstr;

pub use crate::bytes::values::one_of;
pub use crate::bytes::{Decode, DecodeError, Decoder, Encode, Encoder};
pub use crate::dialect::Dialect;
pub use crate::fit::{Fit, FitSlot, misfit};
pub use crate::flags::{FlagField, FlagFields, same_flags};
pub use crate::machine::private::*;
pub use crate::machine::{
    AssembleError, BitField, Cpu, DisassembleError, MachineCode, Place, Word,
};
pub use crate::member::{Form, HasFlags, NoOpcode, suits_variant};
pub use crate::modifier::{Choice, Choices, Spelling, Spellings, is_one_of, is_set};
pub use crate::parse::private::{
    Around, Groups, Index, IsInstruction, List, ListSlot, NoInstruction, NumberFormat, Overloads,
    Parts, Piece, Search, Shape, Slot, Start, Trial, chains, from_str, is_no_comment,
    parts_are_printed, shape_of, shape_of_field, sketches, stay_apart, word_lengths,
};
pub use crate::parse::{Mismatch, Parse, ParseError, Parser, value};
pub use crate::passes::marks::{Jump, Targets};
pub use crate::passes::meaning::{Meaning, Transfer};
pub use crate::passes::space::{AddressSpace, HoldsSpace, SpaceFlag, space_with_bits};
pub use crate::passes::volatile::{MayBeVolatile, NeverVolatile, Operands};
pub use crate::print::{Print, Printer, TokenKind, display, display_in};
pub use crate::reflect::{FieldInfo, OpcodeInfo, Role};
pub use crate::registers::{Access, FieldAccess, Registers, VisitPart, VisitPartMut, read_too};
pub use crate::rules::condition::{Condition, Rule, Rules, Subject, Test};
pub use crate::rules::probe::{HasNoRules, HasRules, Probe};
pub use crate::rules::{Checker, Validate};
pub use crate::{Flags, Instruction, InstructionSet, Isa, Modifier, Opcode, Spelled};

/// The destination and the source of an instruction that has no other operand.
pub type Copied<'a, R> = Option<(&'a dyn Registers<R>, &'a dyn Registers<R>)>;

/// `value.clone()`, for a value whose type is yet to be inferred.
#[inline]
pub fn copy_of<T: Clone>(value: &T) -> T {
    value.clone()
}
