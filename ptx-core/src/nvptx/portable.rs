//! The portable bytes of registers and operands, as the manual's page on encodings defines them.
//!
//! Each starts with one varint: a tag in the low 4 bits, and a number in the rest.

use alloc::boxed::Box;
use alloc::vec::Vec;

#[cfg(feature = "nvptx-isa")]
use super::module::repeats::Repeats;
use super::name::leading_name;
use super::{
    Address, Base, Component, Constant, Element, Imm, Name, Operand, Reg, RegClass, RegKind,
    SpecialReg, Vector,
};
use crate::Spelled;
use crate::bytes::{Decode, DecodeError, Decoder, Encode, Encoder};

/// Without modules nothing is ever repeated.
#[cfg(not(feature = "nvptx-isa"))]
impl Name {
    fn repetition(&self, _: &mut Encoder<'_>) -> Option<u64> {
        None
    }

    fn remember(self, _: &mut Decoder<'_>) -> Self {
        self
    }

    fn repeated(_: u64, _: &mut Decoder<'_>) -> Option<Self> {
        None
    }
}

/// As the length of a name: it is a repetition.
const REPEATED: u64 = 0;

const NAMED: u64 = 9;
const COMPONENT: u64 = 10;
const SMALL_INT: u64 = 11;
const SYMBOL: u64 = 12;
const VECTOR: u64 = 13;
const RARE: u64 = 14;

const NOTHING: u64 = 0;
const NOT: u64 = 1;
const INT: u64 = 2;
const F32: u64 = 3;
const F64: u64 = 4;
const OFFSET: u64 = 5;
const ELEMENT: u64 = 6;

/// The first varint of a value.
#[derive(Clone, Copy)]
struct Head {
    tag: u64,
    number: u64,
    offset: usize,
}

#[inline]
fn put(encoder: &mut Encoder<'_>, tag: u64, number: u64) {
    encoder.unsigned(number << 4 | tag);
}

/// Writes the length of `name` with `put_length`, and its text.
fn spell(encoder: &mut Encoder<'_>, name: &Name, put_length: impl Fn(&mut Encoder<'_>, u64)) {
    match name.repetition(encoder) {
        Some(position) => {
            put_length(encoder, REPEATED);
            encoder.unsigned(position);
        }
        None => {
            put_length(encoder, name.len() as u64);
            encoder.raw(name.as_bytes());
        }
    }
}

fn put_name(encoder: &mut Encoder<'_>, tag: u64, name: &Name) {
    spell(encoder, name, |encoder, length| put(encoder, tag, length));
}

/// The name whose `length` was read from `start` on.
fn spelt(decoder: &mut Decoder<'_>, start: usize, length: u64) -> Result<Name, DecodeError> {
    if length == REPEATED {
        let name = Name::repeated(decoder.unsigned()?, decoder);
        return name.ok_or_else(|| DecodeError::invalid(start, "repeated name"));
    }
    let text = decoder.raw(length.try_into().unwrap_or(usize::MAX))?;
    let name = leading_name(text).filter(|name| name.len() == text.len()).map(Name::trusted);
    Ok(name.ok_or_else(|| DecodeError::invalid(start, "PTX identifier"))?.remember(decoder))
}

/// The fast path: a virtual register of up to three bytes.
#[inline(always)]
fn short_register(decoder: &mut Decoder<'_>) -> Option<Reg> {
    let (head, len) = decoder.peek_short()?;
    let class = *RegClass::ALL.get((head as usize & 0xF).wrapping_sub(1))?;
    decoder.advance(len);
    Some(Reg::numbered(class, head >> 4))
}

impl Head {
    #[inline]
    fn read(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let offset = decoder.offset();
        decoder.unsigned().map(|value| Self { tag: value & 0xF, number: value >> 4, offset })
    }

    fn invalid(self, what: &'static str) -> DecodeError {
        DecodeError::invalid(self.offset, what)
    }

    fn name(self, decoder: &mut Decoder<'_>) -> Result<Name, DecodeError> {
        spelt(decoder, self.offset, self.number)
    }

    fn whole_register(self, decoder: &mut Decoder<'_>) -> Result<Reg, DecodeError> {
        if self.tag == NAMED {
            return self.name(decoder).map(Reg::named);
        }
        let reg =
            self.number.try_into().ok().and_then(|number| Reg::from_parts(self.tag as u32, number));
        reg.ok_or_else(|| self.invalid("register"))
    }

    #[inline]
    fn register(self, decoder: &mut Decoder<'_>) -> Result<Reg, DecodeError> {
        if self.tag != COMPONENT {
            return self.whole_register(decoder);
        }
        let component =
            usize::try_from(self.number).ok().and_then(|position| Component::ALL.get(position));
        let component = *component.ok_or_else(|| self.invalid("component"))?;
        Ok(Self::read(decoder)?.whole_register(decoder)?.with_component(component))
    }

    fn vector(self, decoder: &mut Decoder<'_>) -> Result<Vector, DecodeError> {
        // The length is not trusted: a long vector earns its room as it is read.
        let mut elements = Vec::with_capacity(self.number.min(8) as usize);
        for _ in 0..self.number {
            let head = Self::read(decoder)?;
            let is_scalar =
                !matches!((head.tag, head.number), (VECTOR, _) | (RARE, NOT | OFFSET | ELEMENT));
            elements.push(if is_scalar {
                head.operand(decoder)?
            } else {
                return Err(head.invalid("element of a vector"));
            });
        }
        if elements.is_empty() { Err(self.invalid("vector")) } else { Ok(Vector(elements.into())) }
    }

    #[inline]
    fn operand(self, decoder: &mut Decoder<'_>) -> Result<Operand, DecodeError> {
        match self.tag {
            ..=COMPONENT => self.register(decoder).map(Operand::Reg),
            SMALL_INT => Ok(Operand::Int(
                (self.number >> 1).cast_signed() ^ -(self.number & 1).cast_signed(),
            )),
            _ => self.rare_operand(decoder),
        }
    }

    #[inline(never)]
    fn rare_operand(self, decoder: &mut Decoder<'_>) -> Result<Operand, DecodeError> {
        let mut bits = |len| {
            decoder
                .raw(len)
                .map(|bytes| bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)))
        };
        Ok(match (self.tag, self.number) {
            (SYMBOL, _) => Operand::Symbol(self.name(decoder)?),
            (VECTOR, _) => self.vector(decoder)?.into(),
            (RARE, NOTHING) => Operand::Sink,
            (RARE, NOT) => match Reg::decode(decoder)? {
                reg if is_warp_size(&reg) => return Err(self.invalid("predicate")),
                reg => Operand::negated(reg),
            },
            (RARE, INT) => Operand::Int(decoder.signed()?),
            (RARE, F32) => Operand::F32(bits(4)? as u32),
            (RARE, F64) => Operand::F64(bits(8)?),
            (RARE, OFFSET) => Operand::Offset(Box::new(Address::decode(decoder)?)),
            (RARE, ELEMENT) => {
                Element { array: Name::decode(decoder)?, index: Address::decode(decoder)? }.into()
            }
            _ => return Err(self.invalid("operand")),
        })
    }
}

impl Encode for Name {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        spell(encoder, self, |encoder, length| encoder.unsigned(length));
    }
}

impl Decode for Name {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let start = decoder.offset();
        let length = decoder.unsigned()?;
        spelt(decoder, start, length)
    }
}

impl Encode for Reg {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        if let Some(component) = self.component() {
            put(encoder, COMPONENT, component as u64);
        }
        match (self.kind(), self.parts()) {
            (RegKind::Named(name), _) => put_name(encoder, NAMED, name),
            (_, (class, number)) => put(encoder, class.into(), number.into()),
        }
    }
}

impl Decode for Reg {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        short_register(decoder).map_or_else(|| any_register(decoder), Ok)
    }
}

#[inline(never)]
fn any_register(decoder: &mut Decoder<'_>) -> Result<Reg, DecodeError> {
    Head::read(decoder)?.register(decoder)
}

impl Encode for Operand {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        match self {
            Self::Reg(reg) => reg.encode(encoder),
            Self::Int(value) if (-1 << 59..1 << 59).contains(value) => {
                put(encoder, SMALL_INT, (value << 1 ^ value >> 63).cast_unsigned());
            }
            Self::Symbol(name) => put_name(encoder, SYMBOL, name),
            Self::Vector(vector) => vector.encode(encoder),
            Self::Sink => put(encoder, RARE, NOTHING),
            Self::Not(predicate) => {
                put(encoder, RARE, NOT);
                predicate.encode(encoder);
            }
            Self::Int(value) => {
                put(encoder, RARE, INT);
                encoder.signed(*value);
            }
            Self::F32(bits) => {
                put(encoder, RARE, F32);
                encoder.raw(&bits.to_le_bytes());
            }
            Self::F64(bits) => {
                put(encoder, RARE, F64);
                encoder.raw(&bits.to_le_bytes());
            }
            Self::Offset(sum) => {
                put(encoder, RARE, OFFSET);
                sum.encode(encoder);
            }
            Self::Element(element) => {
                put(encoder, RARE, ELEMENT);
                element.array.encode(encoder);
                element.index.encode(encoder);
            }
        }
    }
}

impl Decode for Operand {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        short_register(decoder).map_or_else(|| any_operand(decoder), |reg| Ok(Self::Reg(reg)))
    }
}

#[inline(never)]
fn any_operand(decoder: &mut Decoder<'_>) -> Result<Operand, DecodeError> {
    Head::read(decoder)?.operand(decoder)
}

impl Encode for Vector {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        put(encoder, VECTOR, self.len() as u64);
        self.iter().for_each(|element| element.encode(encoder));
    }
}

impl Decode for Vector {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let head = Head::read(decoder)?;
        if head.tag == VECTOR { head.vector(decoder) } else { Err(head.invalid("vector")) }
    }
}

impl Encode for Base {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        match self {
            Self::Reg(reg) => reg.encode(encoder),
            Self::Symbol(name) => put_name(encoder, SYMBOL, name),
            Self::Absolute => put(encoder, RARE, NOTHING),
        }
    }
}

impl Decode for Base {
    #[inline]
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        if let Some(reg) = short_register(decoder) {
            return Ok(Self::Reg(reg));
        }
        let head = Head::read(decoder)?;
        match (head.tag, head.number) {
            (SYMBOL, _) => head.name(decoder).map(Self::Symbol),
            (RARE, NOTHING) => Ok(Self::Absolute),
            _ => head.register(decoder).map(Self::Reg),
        }
        .and_then(|base| base.checked(head.offset))
    }
}

impl Base {
    /// Refuses a base that has no text: a component, or `WARP_SZ`, which would read as a number.
    #[inline]
    pub(super) fn checked(self, offset: usize) -> Result<Self, DecodeError> {
        let is_base = match &self {
            Self::Reg(reg) => reg.component().is_none() && !is_warp_size(reg),
            Self::Symbol(name) => *name != "WARP_SZ",
            Self::Absolute => true,
        };
        if is_base { Ok(self) } else { Err(DecodeError::invalid(offset, "base of an address")) }
    }
}

#[inline]
fn is_warp_size(reg: &Reg) -> bool {
    reg.special() == Some(SpecialReg::WarpSz)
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
    pub(super) fn decode_after(base: Base, decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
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
