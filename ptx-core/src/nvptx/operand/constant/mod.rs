//! Constants, and the expressions that they are read from.

mod expression;
mod literal;

use super::{Operand, Reg};
use crate::bytes::{Decode, DecodeError, Decoder, Encode, Encoder};
use crate::parse::{Mismatch, Parse, Parser};
use crate::print::{Print, Printer, TokenKind};
use crate::registers::Registers;

/// The value of `WARP_SZ`.
pub(crate) const WARP_SIZE: i64 = 32;

pub(super) use expression::operator_follows;
pub(super) use literal::plain_integer;
#[cfg(feature = "nvptx-isa")]
pub(crate) use literal::unsigned_literal;

/// The value of a constant expression.
///
/// Parsing evaluates C's operators, `?:`, `WARP_SZ` and the casts `(.s64)` and `(.u64)` as ptxas
/// does: in 64 bits that wrap, with `%` and `~` unsigned and a shift count taken modulo 64.
/// Parentheses, unary operators and `?:` nest up to [`MAX_DEPTH`](crate::parse::MAX_DEPTH) deep.
///
/// It refuses two things that ptxas takes and gets wrong: an integer of more than 64 bits, and
/// arithmetic on a `0f` literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Constant {
    /// An integer. One above `i64::MAX` has the same bits as a negative one.
    Int(i64),
    /// The bits of a `0f` literal.
    F32(u32),
    /// The bits of a `0d` literal or of a decimal number.
    F64(u64),
}

/// An integer, read from a [constant expression](Constant).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Imm(pub i64);

/// A value during evaluation, where the sign of an integer's type still matters.
#[derive(Clone, Copy)]
enum Value {
    Int { bits: i64, is_unsigned: bool },
    F32(u32),
    F64(f64),
}

impl Value {
    fn signed(bits: impl Into<i64>) -> Self {
        Self::Int { bits: bits.into(), is_unsigned: false }
    }
}

impl Parse for Constant {
    #[inline]
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        Ok(match expression::parse(parser)? {
            Value::Int { bits, .. } => Self::Int(bits),
            Value::F32(bits) => Self::F32(bits),
            Value::F64(value) => Self::F64(value.to_bits()),
        })
    }
}

impl Parse for Imm {
    #[inline]
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        let start = parser.position();
        match expression::parse(parser)? {
            Value::Int { bits, .. } => Ok(Self(bits)),
            _ => Err(parser.invalid(
                start..parser.position(),
                format_args!("expected an integer, not a float"),
            )),
        }
    }
}

impl Print for Constant {
    fn print(&self, printer: &mut Printer<'_>) {
        match *self {
            Self::Int(value) => printer.signed(value),
            Self::F32(bits) => {
                printer.formatted(TokenKind::Immediate, format_args!("0f{bits:08X}"))
            }
            Self::F64(bits) => {
                printer.formatted(TokenKind::Immediate, format_args!("0d{bits:016X}"))
            }
        };
    }
}

impl Print for Imm {
    #[inline]
    fn print(&self, printer: &mut Printer<'_>) {
        printer.signed(self.0);
    }
}

// Constants have the bytes of the same operand, so that a field can later widen to `Operand`.

impl Encode for Constant {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        Operand::from(*self).encode(encoder);
    }
}

impl Decode for Constant {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let start = decoder.offset();
        match Operand::decode(decoder)? {
            Operand::Int(value) => Ok(Self::Int(value)),
            Operand::F32(bits) => Ok(Self::F32(bits)),
            Operand::F64(bits) => Ok(Self::F64(bits)),
            _ => Err(DecodeError::invalid(start, "constant")),
        }
    }
}

impl Encode for Imm {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        Operand::from(*self).encode(encoder);
    }
}

impl Decode for Imm {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let start = decoder.offset();
        match Operand::decode(decoder)? {
            Operand::Int(value) => Ok(Self(value)),
            _ => Err(DecodeError::invalid(start, "integer")),
        }
    }
}

macro_rules! holds_no_register {
    ($($ty:ty),*) => {$(
        impl Registers<Reg> for $ty {}
    )*};
}
holds_no_register!(Constant, Imm);

macro_rules! from_integers {
    ($($ty:ty),*) => {$(
        impl From<$ty> for Imm {
            #[inline]
            fn from(value: $ty) -> Self {
                Self(value.into())
            }
        }

        impl From<$ty> for Constant {
            fn from(value: $ty) -> Self {
                Self::Int(value.into())
            }
        }
    )*};
}
from_integers!(i32, u32, i64);

impl From<f32> for Constant {
    fn from(value: f32) -> Self {
        Self::F32(value.to_bits())
    }
}

impl From<f64> for Constant {
    fn from(value: f64) -> Self {
        Self::F64(value.to_bits())
    }
}
