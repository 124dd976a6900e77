//! Plain numbers that llvm-mc prints in ways of their own.

use super::takes::Takes;
use crate::amdgpu::cdna::{CdnaFlags, Type};
use crate::parse::{Mismatch, Parse, Parser};
use crate::print::{Print, Printer, TokenKind};
use crate::{Fit, ptx_instr};

/// Reads 16 bits, written with either sign.
pub(super) fn either_sign(parser: &mut Parser<'_>) -> Result<u16, Mismatch> {
    // Given the narrow range, a field in hexadecimal would take `0x12345` for a negative number.
    let (start, range) = (parser.position(), i16::MIN.into()..=u16::MAX.into());
    match parser.integer(i64::MIN.into()..=i64::MAX.into())? {
        value if range.contains(&value) => Ok(value as u16),
        _ => Err(parser.out_of_range(start..parser.position(), range)),
    }
}

impl Fit<u16, CdnaFlags> for Takes {
    fn parse(self, parser: &mut Parser<'_>, op: CdnaFlags) -> Result<u16, Mismatch> {
        if self.resolve(op).0 == Type::U16 { u16::parse(parser) } else { either_sign(parser) }
    }
}

/// A number that is printed in decimal up to `DECIMAL`, and from there in hexadecimal.
#[ptx_instr(operand, own_text)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Number<const DECIMAL: u16 = 64>(pub u16);

impl<const DECIMAL: u16> From<u16> for Number<DECIMAL> {
    fn from(value: u16) -> Self {
        Self(value)
    }
}

impl<const DECIMAL: u16> Print for Number<DECIMAL> {
    fn print(&self, printer: &mut Printer<'_>) {
        match self.0 {
            value if value <= DECIMAL => printer.unsigned(value.into()),
            value => printer.formatted(TokenKind::Immediate, format_args!("{value:#x}")),
        };
    }
}

impl<const DECIMAL: u16> Parse for Number<DECIMAL> {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        either_sign(parser).map(Self)
    }
}

/// A distance in bytes, printed in hexadecimal with its sign: `-0x10`.
#[ptx_instr(operand, own_text)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByteOffset(pub i32);

impl Print for ByteOffset {
    fn print(&self, printer: &mut Printer<'_>) {
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, self.0.unsigned_abs());
        printer.formatted(TokenKind::Immediate, format_args!("{sign}{size:#x}"));
    }
}

impl Parse for ByteOffset {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        i32::parse(parser).map(Self)
    }
}
