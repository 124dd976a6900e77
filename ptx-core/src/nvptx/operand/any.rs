//! The operand that can be anything.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::address::register_or_symbol;
use super::constant::{WARP_SIZE, operator_follows, plain_integer};
use super::lookup::is_no_array;
use super::name::{continues_name, leading_name, put_name, starts_warp_size, tagged_name};
use super::punctuation::{eat_spaced, explain_minus, is_at_delimiter};
use super::register::{
    component, lone_numbered, not_a_symbol, numbered, short_register, tagged_register,
    with_any_component,
};
use super::tag::{
    COMPONENT, ELEMENT, F32, F64, INT, NOT, NOTHING, OFFSET, RARE, SMALL_INT, SYMBOL, Tag, VECTOR,
};
use super::vector::tagged_vector;
use super::{Address, Base, Constant, Element, Imm, Name, Reg, SpecialReg, Vector};
use crate::bytes::{Decode, DecodeError, Decoder, Encode, Encoder};
use crate::parse::{Mismatch, Parse, Parser};
use crate::print::{Print, Printer};
use crate::registers::{Access, Registers, VisitPart, VisitPartMut};

/// A source or a destination.
///
/// ```
/// use ptx_core::nvptx::{Operand, Reg};
///
/// assert_eq!(Operand::from(-0.0_f32).to_string(), "0f80000000");
/// assert_eq!(Operand::from([Reg::f(1), Reg::f(2)]).to_string(), "{%f1, %f2}");
/// assert_eq!("(1 << 5) | 2".parse(), Ok(Operand::Int(34)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operand {
    /// A register.
    Reg(Reg),
    /// A negated predicate: `!%p1`.
    Not(Box<Reg>),
    /// An integer. One above `i64::MAX` has the same bits as a negative one.
    Int(i64),
    /// The bits of a single-precision float: `0f3F800000`.
    F32(u32),
    /// The bits of a double-precision float: `0d3FF0000000000000`, or a decimal number.
    F64(u64),
    /// The address of a variable or a function.
    Symbol(Name),
    /// A symbol or a register plus a constant: `table+4`.
    Offset(Box<Address>),
    /// The address of an element: `table[3]`.
    Element(Box<Element>),
    /// A result that is thrown away: `_`.
    Sink,
    /// Several operands in braces.
    Vector(Box<Vector>),
}

/// An instruction boxes an operand that it rarely has.
impl From<Reg> for Box<Operand> {
    fn from(reg: Reg) -> Self {
        Box::new(Operand::Reg(reg))
    }
}

impl Operand {
    /// `!predicate`.
    pub fn negated(predicate: impl Into<Reg>) -> Self {
        Self::Not(Box::new(predicate.into()))
    }

    /// The register, if it is one and nothing more.
    #[inline]
    pub fn as_reg(&self) -> Option<&Reg> {
        match self {
            Self::Reg(reg) => Some(reg),
            _ => None,
        }
    }

    /// The value of an integer, or of `WARP_SZ`.
    #[inline]
    pub fn as_int(&self) -> Option<i64> {
        match self {
            Self::Int(value) => Some(*value),
            Self::Reg(reg) if reg.is_warp_size() => Some(WARP_SIZE),
            _ => None,
        }
    }

    /// The elements, if it is a vector in braces.
    #[inline]
    pub fn as_vector(&self) -> Option<&[Self]> {
        match self {
            Self::Vector(vector) => Some(vector),
            _ => None,
        }
    }

    /// Whether it is `_`.
    #[inline]
    pub fn is_sink(&self) -> bool {
        matches!(self, Self::Sink)
    }

    #[inline(never)]
    fn print_rare(&self, printer: &mut Printer<'_>) {
        match self {
            Self::Reg(reg) => reg.print(printer),
            Self::Not(predicate) => predicate.print(printer.text("!")),
            Self::Int(value) => Constant::Int(*value).print(printer),
            Self::F32(bits) => Constant::F32(*bits).print(printer),
            Self::F64(bits) => Constant::F64(*bits).print(printer),
            Self::Symbol(name) => name.print(printer),
            // `table+0` is legal where a bare `table` is not.
            Self::Offset(sum) => sum.print_sum(printer),
            Self::Element(element) => element.print(printer),
            Self::Sink => _ = printer.text("_"),
            Self::Vector(vector) => vector.print(printer),
        }
    }
}

impl Print for Operand {
    fn print(&self, printer: &mut Printer<'_>) {
        match self {
            Self::Reg(reg) => reg.print(printer),
            Self::Int(value) => _ = printer.signed(*value),
            _ => self.print_rare(printer),
        }
    }
}

impl Parse for Operand {
    #[inline(always)]
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        Ok(match lone_numbered(parser) {
            Some(reg) => Self::Reg(reg),
            None => integer_or_other(parser)?,
        })
    }
}

#[inline(never)]
fn integer_or_other(parser: &mut Parser<'_>) -> Result<Operand, Mismatch> {
    plain_integer(parser).map_or_else(|| any_operand(parser), |value| Ok(Operand::Int(value)))
}

#[inline(never)]
fn any_operand(parser: &mut Parser<'_>) -> Result<Operand, Mismatch> {
    let operand = match (numbered(parser), parser.peek()) {
        (Some(reg), _) => suffixed(parser, Base::Reg(reg)),
        (None, Some(b'{')) => return Vector::parse(parser).map(Operand::from),
        (None, Some(b'!')) => return negation(parser),
        (None, _) => scalar(parser)?,
    };
    if is_at_delimiter(parser) { Ok(operand) } else { with_any_offset(parser, operand) }
}

/// What may stand in a vector: a register, a symbol, a constant or `_`.
pub(super) fn scalar(parser: &mut Parser<'_>) -> Result<Operand, Mismatch> {
    let start = parser.position();
    match *parser.rest() {
        [b'0'..=b'9' | b'+' | b'-' | b'~' | b'!' | b'(', ..] | [b'.', b'0'..=b'9', ..] => {
            return Constant::parse(parser).map(Operand::from);
        }
        [b'_', ref rest @ ..] if !rest.first().copied().is_some_and(continues_name) => {
            return parser.expect("_").map(|()| Operand::Sink);
        }
        _ => {}
    }
    match register_or_symbol(parser, "an operand")? {
        Base::Reg(reg) if reg.is_warp_size() && operator_follows(parser) => {
            parser.seek(start);
            Constant::parse(parser).map(Operand::from)
        }
        base => Ok(suffixed(parser, base)),
    }
}

/// The operand that `base` is, with any component. Only a register can have one.
fn suffixed(parser: &mut Parser<'_>, base: Base) -> Operand {
    match base {
        Base::Reg(reg) => Operand::Reg(with_any_component(parser, reg)),
        Base::Symbol(name) if is_at_delimiter(parser) => Operand::Symbol(name),
        Base::Symbol(name) => match component(parser) {
            Some(component) => Operand::Reg(Reg::named(name).with_component(component)),
            None => Operand::Symbol(name),
        },
        Base::Absolute => Operand::Int(0),
    }
}

/// Reads the `+4` or `[3]` that may follow a name.
fn with_any_offset(parser: &mut Parser<'_>, operand: Operand) -> Result<Operand, Mismatch> {
    let base = match operand {
        Operand::Reg(reg) if reg.component().is_none() && eat_spaced(parser, "+") => Base::Reg(reg),
        Operand::Symbol(name) if eat_spaced(parser, "+") => Base::Symbol(name),
        Operand::Symbol(array) if eat_spaced(parser, "[") => {
            let index = Address::parse(parser)?;
            parser.skip_blanks();
            return parser.expect("]").map(|()| Element { array, index }.into());
        }
        Operand::Reg(_) | Operand::Symbol(_) => {
            explain_minus(parser);
            return Ok(operand);
        }
        _ => return Ok(operand),
    };
    Ok(Operand::Offset(Box::new(Address::new(base, Imm::parse(parser)?.0))))
}

/// `!%p1`, or an expression such as `!0`.
fn negation(parser: &mut Parser<'_>) -> Result<Operand, Mismatch> {
    let start = parser.position();
    eat_spaced(parser, "!");
    if leading_name(parser.rest()).is_some() && !starts_warp_size(parser.rest()) {
        return Reg::parse(parser).map(Operand::negated);
    }
    parser.seek(start);
    Constant::parse(parser).map(Operand::from)
}

#[inline]
pub(super) fn tagged_operand(tag: Tag, decoder: &mut Decoder<'_>) -> Result<Operand, DecodeError> {
    match tag.kind {
        ..COMPONENT => not_a_symbol(tagged_register(tag, decoder)?, tag, decoder).map(Operand::Reg),
        // `g.x` is read as a register even if `g` is a vector in memory.
        COMPONENT => tagged_register(tag, decoder).map(Operand::Reg),
        SMALL_INT => {
            Ok(Operand::Int((tag.number >> 1).cast_signed() ^ -(tag.number & 1).cast_signed()))
        }
        _ => rare_operand(tag, decoder),
    }
}

#[inline(never)]
fn rare_operand(tag: Tag, decoder: &mut Decoder<'_>) -> Result<Operand, DecodeError> {
    let mut bits = |len| {
        decoder
            .raw(len)
            .map(|bytes| bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)))
    };
    Ok(match (tag.kind, tag.number) {
        (SYMBOL, _) => Operand::Symbol(tagged_name(tag, decoder)?),
        (VECTOR, _) => tagged_vector(tag, decoder)?.into(),
        (RARE, NOTHING) => Operand::Sink,
        (RARE, NOT) => match Reg::decode(decoder)? {
            reg if reg.is_warp_size() => return Err(tag.invalid("predicate")),
            reg => Operand::negated(reg),
        },
        (RARE, INT) => Operand::Int(decoder.signed()?),
        (RARE, F32) => Operand::F32(bits(4)? as u32),
        (RARE, F64) => Operand::F64(bits(8)?),
        (RARE, OFFSET) => Operand::Offset(Box::new(Address::decode(decoder)?)),
        (RARE, ELEMENT) => {
            Element { array: Name::decode(decoder)?, index: Address::decode(decoder)? }.into()
        }
        _ => return Err(tag.invalid("operand")),
    })
}

impl Encode for Operand {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        match self {
            Self::Reg(reg) => reg.encode(encoder),
            Self::Int(value) if (-1 << 59..1 << 59).contains(value) => {
                Tag::write(encoder, SMALL_INT, (value << 1 ^ value >> 63).cast_unsigned());
            }
            Self::Symbol(name) => put_name(encoder, SYMBOL, name),
            Self::Vector(vector) => vector.encode(encoder),
            Self::Sink => Tag::write(encoder, RARE, NOTHING),
            Self::Not(predicate) => {
                Tag::write(encoder, RARE, NOT);
                predicate.encode(encoder);
            }
            Self::Int(value) => {
                Tag::write(encoder, RARE, INT);
                encoder.signed(*value);
            }
            Self::F32(bits) => {
                Tag::write(encoder, RARE, F32);
                encoder.raw(&bits.to_le_bytes());
            }
            Self::F64(bits) => {
                Tag::write(encoder, RARE, F64);
                encoder.raw(&bits.to_le_bytes());
            }
            Self::Offset(sum) => {
                Tag::write(encoder, RARE, OFFSET);
                sum.encode(encoder);
            }
            Self::Element(element) => {
                Tag::write(encoder, RARE, ELEMENT);
                element.array.encode(encoder);
                element.index.encode(encoder);
            }
        }
    }
}

impl Decode for Operand {
    #[inline]
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        Ok(match short_register(decoder) {
            Some(reg) => Self::Reg(reg),
            None => decode_any(decoder)?,
        })
    }
}

#[inline(never)]
fn decode_any(decoder: &mut Decoder<'_>) -> Result<Operand, DecodeError> {
    let tag = Tag::read(decoder)?;
    let operand = tagged_operand(tag, decoder)?;
    // In an operand, no `[` can follow a register.
    if let Operand::Element(element) = &operand
        && is_no_array(decoder, &element.array)
    {
        return Err(tag.invalid("array"));
    }
    Ok(operand)
}

#[cfg(feature = "nvptx-isa")]
impl Operand {
    /// As [`decode`](Decode::decode), for where a load or a store goes. There any name is an array.
    #[inline]
    pub(in crate::nvptx) fn decode_location(
        decoder: &mut Decoder<'_>,
    ) -> Result<Self, DecodeError> {
        match short_register(decoder) {
            Some(reg) => Ok(Self::Reg(reg)),
            None => tagged_operand(Tag::read(decoder)?, decoder),
        }
    }
}

impl Registers<Reg> for Operand {
    fn visit_parts(&self, access: Access, visit: VisitPart<'_, Reg>) {
        match self {
            Self::Reg(reg) => visit(reg, access),
            Self::Not(predicate) => visit(predicate, Access::Use),
            Self::Symbol(name) => visit(name, access),
            Self::Offset(sum) => visit(sum, access),
            Self::Element(element) => visit(element, Access::Use),
            Self::Vector(vector) => visit(vector, access),
            Self::Int(_) | Self::F32(_) | Self::F64(_) | Self::Sink => {}
        }
    }

    fn visit_parts_mut(&mut self, access: Access, visit: VisitPartMut<'_, Reg>) {
        match self {
            Self::Reg(reg) => visit(reg, access),
            Self::Not(predicate) => visit(predicate, Access::Use),
            Self::Symbol(name) => visit(name, access),
            Self::Offset(sum) => visit(sum, access),
            Self::Element(element) => visit(element, Access::Use),
            Self::Vector(vector) => visit(vector, access),
            Self::Int(_) | Self::F32(_) | Self::F64(_) | Self::Sink => {}
        }
    }

    fn as_plain_register(&self) -> Option<&Reg> {
        self.as_reg()?.as_plain_register()
    }
}

macro_rules! operand_from {
    ($($($ty:ty),* => |$value:ident| $operand:expr;)*) => {$($(
        impl From<$ty> for Operand {
            #[inline]
            fn from($value: $ty) -> Self {
                $operand
            }
        }
    )*)*};
}
operand_from! {
    Reg => |reg| Self::Reg(reg);
    &Reg, SpecialReg => |reg| Self::Reg(reg.into());
    i64 => |value| Self::Int(value);
    i8, i16, i32, u8, u16, u32 => |value| Self::Int(value.into());
    u64 => |value| Self::Int(value.cast_signed());
    Imm => |value| Self::Int(value.0);
    f32 => |value| Self::F32(value.to_bits());
    f64 => |value| Self::F64(value.to_bits());
    Name => |name| Self::Symbol(name);
    &Name => |name| Self::Symbol(name.clone());
    Element => |element| Self::Element(Box::new(element));
    Vector => |vector| Self::Vector(Box::new(vector));
    Constant => |constant| match constant {
        Constant::Int(value) => Self::Int(value),
        Constant::F32(bits) => Self::F32(bits),
        Constant::F64(bits) => Self::F64(bits),
    };
}

impl<T: Into<Self>, const N: usize> From<[T; N]> for Operand {
    fn from(elements: [T; N]) -> Self {
        Vector::from(elements).into()
    }
}

impl<T: Into<Self>> From<Vec<T>> for Operand {
    fn from(elements: Vec<T>) -> Self {
        Vector::from(elements).into()
    }
}
