//! The portable bytes of registers and operands.
//!
//! Each starts with one varint: a tag in the low 4 bits, and a number in the rest.
//!
//! | tag | number | then |
//! |---|---|---|
//! | 0 | a physical or special register, as in [`Reg::to_bits`] | |
//! | 1 to 8 | a virtual register of that class | |
//! | 9 | the length of a register's name | the name |
//! | 10 | a component, from 0 | a register with the tag 0 to 9 |
//! | 11 | an integer of up to 60 bits, its sign in the lowest bit | |
//! | 12 | the length of a symbol | the symbol |
//! | 13 | the length of a vector | its elements |
//! | 14 | 0: `_`, or the base of an absolute address | |
//! | 14 | 1: `!`; 2: any integer | a register; a signed varint |
//! | 14 | 3: `0f`; 4: `0d` | 4 or 8 bytes, lowest first |
//! | 14 | 5: a sum; 6: an element | an address; a name and an address |
//!
//! An address is its base and a signed varint. A name is its length and its text.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{
    Address, Base, Component, Constant, Element, Imm, Name, Operand, Reg, RegKind, Vector,
};
use crate::Spelled;
use crate::bytes::{Decode, DecodeError, Decoder, Encode, Encoder};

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

fn put_name(encoder: &mut Encoder<'_>, tag: u64, name: &Name) {
    put(encoder, tag, name.len() as u64);
    encoder.raw(name.as_bytes());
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
        let text = core::str::from_utf8(decoder.raw(self.number.try_into().unwrap_or(usize::MAX))?);
        text.ok()
            .and_then(|text| Name::new(text).ok())
            .ok_or_else(|| self.invalid("PTX identifier"))
    }

    #[inline]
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
        decoder.nested(|decoder| {
            // The length is not trusted: a long vector earns its room as it is read.
            let mut elements = Vec::with_capacity(self.number.min(8) as usize);
            for _ in 0..self.number {
                elements.push(Operand::decode(decoder)?);
            }
            Ok(Vector(elements.into()))
        })
    }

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
            (RARE, NOT) => Operand::negated(Reg::decode(decoder)?),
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
        self.as_str().encode(encoder);
    }
}

impl Decode for Name {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let start = decoder.offset();
        Self::new(decoder.text()?).map_err(|_| DecodeError::invalid(start, "PTX identifier"))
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
        Head::read(decoder)?.register(decoder)
    }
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
        let head = Head::read(decoder)?;
        match head.tag {
            ..=COMPONENT => head.register(decoder).map(Self::Reg),
            SMALL_INT => {
                Ok(Self::Int((head.number >> 1).cast_signed() ^ -(head.number & 1).cast_signed()))
            }
            _ => head.rare_operand(decoder),
        }
    }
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
        let head = Head::read(decoder)?;
        match (head.tag, head.number) {
            (SYMBOL, _) => head.name(decoder).map(Self::Symbol),
            (RARE, NOTHING) => Ok(Self::Absolute),
            _ => head.register(decoder).map(Self::Reg),
        }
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
