//! Memory operands.

use super::constant::plain_integer;
use super::lookup::reads_as_register;
use super::name::{explain_dot, identifier, put_name, starts_warp_size, tagged_name};
use super::punctuation::{eat_spaced, explain_minus, is_at_delimiter};
use super::register::{not_a_symbol, numbered, short_register, tagged_register};
use super::tag::{NOTHING, RARE, SYMBOL, Tag};
use super::{Imm, Name, Reg};
use crate::bytes::{Decode, DecodeError, Decoder, Encode, Encoder};
use crate::parse::{Mismatch, Parse, Parser};
use crate::print::{Print, Printer};
use crate::ptx_instr;
use crate::registers::{Access, Registers, VisitPart, VisitPartMut};

/// What stands between `[` and `]`: `%rd1`, `table+4`, `%rd1+-4` or `16`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Address {
    /// What the offset is added to.
    pub base: Base,
    /// The offset in bytes.
    pub offset: i64,
    /// Whether an offset of 0 is written out, as in `%rd1+0`. In debug code ptxas adds it.
    pub shows_zero: bool,
}

/// What the offset of an [`Address`] is added to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Base {
    /// The value of a register.
    Reg(Reg),
    /// The address of a variable.
    Symbol(Name),
    /// Zero.
    Absolute,
}

/// An address as the two sources of an `add`: `%rd1, 4`, and `%rd1, 0` too.
#[ptx_instr(operand, "<base>, <offset>")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AddressPair {
    /// What the offset is added to.
    pub base: Base,
    /// The offset in bytes.
    pub offset: i64,
}

/// An element of an array: `table[3]` or `table[%r1+1]`.
#[ptx_instr(operand, "<array>[<index>]")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Element {
    /// The variable.
    pub array: Name,
    /// The position, counted in elements.
    pub index: Address,
}

impl Address {
    /// `base+offset`.
    #[inline]
    pub fn new(base: impl Into<Base>, offset: i64) -> Self {
        Self { base: base.into(), offset, shows_zero: false }
    }

    /// The address `offset` bytes further on. Addresses wrap around.
    #[must_use]
    pub fn plus(self, offset: i64) -> Self {
        Self::new(self.base, self.offset.wrapping_add(offset))
    }

    /// Prints `base+offset`. ptxas reads `base+-4`, and refuses `base-4`.
    pub(super) fn print_sum(&self, printer: &mut Printer<'_>) {
        if !matches!(self.base, Base::Absolute) {
            self.base.print(printer);
            printer.text("+");
        }
        printer.signed(self.offset);
    }
}

impl Print for Address {
    fn print(&self, printer: &mut Printer<'_>) {
        if self.offset == 0 && !self.shows_zero {
            self.base.print(printer)
        } else {
            self.print_sum(printer)
        }
    }
}

impl Print for Base {
    #[inline]
    fn print(&self, printer: &mut Printer<'_>) {
        match self {
            Self::Reg(reg) => reg.print(printer),
            Self::Symbol(name) => name.print(printer),
            Self::Absolute => _ = printer.signed(0),
        }
    }
}

/// A register without its component, or a symbol.
pub(super) fn register_or_symbol(
    parser: &mut Parser<'_>,
    what: &'static str,
) -> Result<Base, Mismatch> {
    let name = identifier(parser, what)?;
    if reads_as_register(parser, &name) {
        return Ok(Base::Reg(Reg::named(name)));
    }
    explain_dot(parser, &name);
    Ok(Base::Symbol(name))
}

impl Parse for Base {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        match numbered(parser) {
            Some(reg) => Ok(Self::Reg(reg)),
            None if parser.eat("0x0") || parser.eat("0") => Ok(Self::Absolute),
            None => register_or_symbol(parser, "an address"),
        }
    }
}

impl Parse for Address {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        let base = match numbered(parser) {
            Some(reg) => Base::Reg(reg),
            None if starts_constant(parser.rest()) => {
                return Ok(Self::new(Base::Absolute, Imm::parse(parser)?.0));
            }
            None => register_or_symbol(parser, "an address")?,
        };
        if is_at_delimiter(parser) {
            return Ok(Self::new(base, 0));
        }
        if !parser.eat("+") && !eat_spaced(parser, "+") {
            explain_minus(parser);
            return Ok(Self::new(base, 0));
        }
        parser.skip_blanks();
        let offset = match plain_integer(parser) {
            Some(offset) => offset,
            None => Imm::parse(parser)?.0,
        };
        Ok(Self { base, offset, shows_zero: offset == 0 })
    }
}

fn starts_constant(text: &[u8]) -> bool {
    match text.first() {
        Some(b'W') => starts_warp_size(text),
        first => matches!(first, Some(b'0'..=b'9' | b'+' | b'-' | b'~' | b'!' | b'(')),
    }
}

impl Encode for Base {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        match self {
            Self::Reg(reg) => reg.encode(encoder),
            Self::Symbol(name) => put_name(encoder, SYMBOL, name),
            Self::Absolute => Tag::write(encoder, RARE, NOTHING),
        }
    }
}

impl Decode for Base {
    #[inline]
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        if let Some(reg) = short_register(decoder) {
            return Ok(Self::Reg(reg));
        }
        let tag = Tag::read(decoder)?;
        match (tag.kind, tag.number) {
            (SYMBOL, _) => tagged_name(tag, decoder).map(Self::Symbol),
            (RARE, NOTHING) => Ok(Self::Absolute),
            _ => not_a_symbol(tagged_register(tag, decoder)?, tag, decoder).map(Self::Reg),
        }
        .and_then(|base| base.checked(tag.offset))
    }
}

impl Base {
    /// Refuses a base that has no text: a component, or `WARP_SZ`, which would read as a number.
    #[inline]
    pub(crate) fn checked(self, offset: usize) -> Result<Self, DecodeError> {
        let is_base = match &self {
            Self::Reg(reg) => reg.component().is_none() && !reg.is_warp_size(),
            Self::Symbol(name) => *name != "WARP_SZ",
            Self::Absolute => true,
        };
        if is_base { Ok(self) } else { Err(DecodeError::invalid(offset, "base of an address")) }
    }
}

impl Encode for Address {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        self.base.encode(encoder);
        let is_shown_zero = self.shows_zero && self.offset == 0;
        if is_shown_zero || self.offset == ESCAPED_OFFSET {
            encoder.signed(ESCAPED_OFFSET);
            is_shown_zero.encode(encoder);
        } else {
            encoder.signed(self.offset);
        }
    }
}

/// A short and rare offset. A `bool` follows it, which is true if it stands for a written `+0`.
const ESCAPED_OFFSET: i64 = -1;

impl Address {
    /// Decodes what follows the base.
    #[inline]
    pub(crate) fn decode_after(base: Base, decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let offset = decoder.signed()?;
        let shows_zero = offset == ESCAPED_OFFSET && bool::decode(decoder)?;
        Ok(Self { base, offset: if shows_zero { 0 } else { offset }, shows_zero })
    }
}

impl Decode for Address {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        Self::decode_after(Base::decode(decoder)?, decoder)
    }
}

/// The register is read, whatever happens to the memory.
impl Registers<Reg> for Base {
    fn visit_parts(&self, _: Access, visit: VisitPart<'_, Reg>) {
        match self {
            Self::Reg(reg) => visit(reg, Access::Use),
            Self::Symbol(name) => visit(name, Access::Use),
            Self::Absolute => {}
        }
    }

    fn visit_parts_mut(&mut self, _: Access, visit: VisitPartMut<'_, Reg>) {
        match self {
            Self::Reg(reg) => visit(reg, Access::Use),
            Self::Symbol(name) => visit(name, Access::Use),
            Self::Absolute => {}
        }
    }
}

impl Registers<Reg> for Address {
    fn visit_parts(&self, access: Access, visit: VisitPart<'_, Reg>) {
        self.base.visit_parts(access, visit);
    }

    fn visit_parts_mut(&mut self, access: Access, visit: VisitPartMut<'_, Reg>) {
        self.base.visit_parts_mut(access, visit);
    }
}

macro_rules! bases {
    ($($ty:ty => $variant:ident),*) => {$(
        impl From<$ty> for Base {
            #[inline]
            fn from(base: $ty) -> Self {
                Self::$variant(base)
            }
        }

        impl From<&$ty> for Base {
            fn from(base: &$ty) -> Self {
                Self::$variant(base.clone())
            }
        }

        impl From<$ty> for Address {
            #[inline]
            fn from(base: $ty) -> Self {
                Self::new(base, 0)
            }
        }

        impl From<&$ty> for Address {
            fn from(base: &$ty) -> Self {
                Self::new(base, 0)
            }
        }
    )*};
}
bases!(Reg => Reg, Name => Symbol);

impl From<Address> for AddressPair {
    fn from(Address { base, offset, .. }: Address) -> Self {
        Self { base, offset }
    }
}

impl From<AddressPair> for Address {
    fn from(AddressPair { base, offset }: AddressPair) -> Self {
        Self::new(base, offset)
    }
}
