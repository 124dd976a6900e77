//! Operands in braces.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use super::any::{scalar, tagged_operand};
use super::register::{numbered, with_any_component};
use super::tag::{ELEMENT, NOT, OFFSET, RARE, Tag, VECTOR};
use super::{Operand, Reg};
use crate::bytes::{Decode, DecodeError, Decoder, Encode, Encoder};
use crate::parse::{Mismatch, Parse, Parser};
use crate::print::{Print, Printer};
use crate::registers::{Access, Registers, VisitPart, VisitPartMut};

/// Registers, constants or sinks in braces: `{%r1, _}`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Vector(Box<[Operand]>);

impl Deref for Vector {
    type Target = [Operand];

    #[inline]
    fn deref(&self) -> &[Operand] {
        &self.0
    }
}

impl<'a> IntoIterator for &'a Vector {
    type Item = &'a Operand;
    type IntoIter = core::slice::Iter<'a, Operand>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl DerefMut for Vector {
    fn deref_mut(&mut self) -> &mut [Operand] {
        &mut self.0
    }
}

impl<T: Into<Operand>> FromIterator<T> for Vector {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        Self(elements.into_iter().map(T::into).collect())
    }
}

impl<T: Into<Operand>, const N: usize> From<[T; N]> for Vector {
    fn from(elements: [T; N]) -> Self {
        elements.into_iter().collect()
    }
}

impl<T: Into<Operand>> From<Vec<T>> for Vector {
    fn from(elements: Vec<T>) -> Self {
        elements.into_iter().collect()
    }
}

impl Print for Vector {
    fn print(&self, printer: &mut Printer<'_>) {
        printer.text("{").list(self).text("}");
    }
}

impl Parse for Vector {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        parser.expect("{")?;
        // Pairs are the commonest, and shrinking a list costs as much as making one.
        let mut elements = Vec::with_capacity(2);
        loop {
            parser.skip_blanks();
            elements.push(match numbered(parser) {
                Some(reg) => Operand::Reg(with_any_component(parser, reg)),
                None => scalar(parser)?,
            });
            parser.skip_blanks();
            if parser.expect(",").is_err() {
                return parser.expect("}").map(|()| Self(elements.into()));
            }
        }
    }
}

pub(super) fn tagged_vector(tag: Tag, decoder: &mut Decoder<'_>) -> Result<Vector, DecodeError> {
    // The length is not trusted: a long vector earns its room as it is read.
    let mut elements = Vec::with_capacity(tag.number.min(8) as usize);
    for _ in 0..tag.number {
        let tag = Tag::read(decoder)?;
        let is_scalar =
            !matches!((tag.kind, tag.number), (VECTOR, _) | (RARE, NOT | OFFSET | ELEMENT));
        elements.push(if is_scalar {
            tagged_operand(tag, decoder)?
        } else {
            return Err(tag.invalid("element of a vector"));
        });
    }
    if elements.is_empty() { Err(tag.invalid("vector")) } else { Ok(Vector(elements.into())) }
}

impl Encode for Vector {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        Tag::write(encoder, VECTOR, self.len() as u64);
        self.iter().for_each(|element| element.encode(encoder));
    }
}

impl Decode for Vector {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let tag = Tag::read(decoder)?;
        if tag.kind == VECTOR { tagged_vector(tag, decoder) } else { Err(tag.invalid("vector")) }
    }
}

impl Registers<Reg> for Vector {
    fn visit_parts(&self, access: Access, visit: VisitPart<'_, Reg>) {
        self.0.visit_parts(access, visit);
    }

    fn visit_parts_mut(&mut self, access: Access, visit: VisitPartMut<'_, Reg>) {
        self.0.visit_parts_mut(access, visit);
    }
}
