//! A source: a register or a constant.

use alloc::format;
use alloc::string::String;

use super::constant::{Written, read};
use super::relative::{from_labels, half_of_distance};
use super::takes::{ACCUMULATOR, INLINE, Kinds, LITERAL, Takes, UNIFORM};
use super::takes::{ensure_run, is_run, refuse_kind};
use crate::amdgpu::cdna::{CdnaFlags, Cpu, Literal, Type};
use crate::amdgpu::{InlineFloat, Reg, SpecialReg};
use crate::parse::{Mismatch, Parse, Parser};
use crate::{Fit, ptx_instr};

/// A register or a constant.
///
/// Which bits a number in the text stands for depends on the [`Type`] of its operand. Read alone,
/// it has 32.
#[ptx_instr(operand, no_parse, cpu = Cpu, register = Reg)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Source {
    /// As many registers as the operand's type takes.
    #[ptx_instr(codes(0..=127, 235..=239, 251..=253, 256..=511))]
    Reg(Reg),
    /// An inline integer from 0 to 64.
    #[ptx_instr(codes = 128..=192)]
    Integer(u8),
    /// An inline integer from -1 to -16, without its sign.
    #[ptx_instr("-<0>", codes = 193..=208)]
    Negative(#[ptx_instr(bias = 1)] u8),
    /// An inline float.
    #[ptx_instr(codes = 240..=248)]
    Float(InlineFloat),
    /// Any other constant. An instruction has room for one.
    #[ptx_instr(code = 255)]
    Literal(#[ptx_instr(trailing = 32, shared)] Literal),
}

impl Source {
    /// The source with these bits in an operand of 32: an inline constant if it can be.
    pub fn of_bits(bits: u32) -> Self {
        Type::B32.inline(bits.into()).unwrap_or(Self::Literal(Literal::Plain(bits)))
    }

    #[inline]
    pub(super) const fn inline_integer(value: i64) -> Option<Self> {
        match value {
            0..=64 => Some(Self::Integer(value as u8)),
            -16..0 => Some(Self::Negative(-value as u8)),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn parse_as(parser: &mut Parser<'_>, ty: Type) -> Result<Self, Mismatch> {
        match Reg::parse_plain(parser) {
            Some(register) => Ok(Self::Reg(register)),
            None => Self::parse_other(parser, ty),
        }
    }

    fn parse_other(parser: &mut Parser<'_>, ty: Type) -> Result<Self, Mismatch> {
        if Reg::starts(parser.rest(), parser.dialect()) {
            return Reg::parse(parser).map(Self::Reg);
        }
        if is_at_modifier(parser) {
            let (at, why) = (parser.position(), "this operand takes no modifier in this form");
            return Err(parser.invalid(at..at + 1, format_args!("{why}")));
        }
        if open_call(parser, "lit") {
            let literal = read(parser, |number| ty.source(number, true))?;
            return close(parser, ")").map(|()| literal);
        }
        parser.expected("a register");
        let start = parser.position();
        let source = match (Written::parse(parser)?, parser.peek()) {
            (Written::Integer(address), Some(b'@')) => {
                Ok(Self::Literal(ty.literal(half_of_distance(parser, address)?)))
            }
            (Written::Integer(value), _) => match from_labels(parser, start, value) {
                Some(literal) => ty.source(Written::Integer(literal), true),
                None => ty.source(Written::Integer(value), false),
            },
            (real, _) => ty.source(real, false),
        };
        source.map_err(|why| parser.invalid(start..parser.position(), format_args!("{why}")))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn complete(&mut self, ty: Type) {
        match self {
            Self::Reg(register) => *register = register.with_count(ty.registers()),
            Self::Float(float) => *float = ty.own_float(*float),
            Self::Literal(literal) => *literal = ty.literal(literal.bits()),
            Self::Integer(_) | Self::Negative(_) => {}
        }
    }

    /// The commonest sources are passed here, and all others judged out of line.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn ensure(&self, ty: Type, kinds: Kinds) -> Result<(), String> {
        let is_legal = match self {
            Self::Reg(vectors @ Reg::Vector { .. }) => is_run(vectors, kinds, ty.registers()),
            _ if ty.needs_vectors() => false,
            Self::Reg(register) => is_run(register, kinds, ty.registers()),
            Self::Integer(_) | Self::Negative(_) => kinds & INLINE != 0,
            _ => false,
        };
        if is_legal { Ok(()) } else { self.judge(ty, kinds) }
    }

    #[inline(never)]
    fn judge(&self, ty: Type, kinds: Kinds) -> Result<(), String> {
        // Only the addend of a matrix product, which can be an accumulator, spreads a constant.
        let is_too_wide = kinds & ACCUMULATOR == 0 && ty.needs_vectors();
        let kinds = if is_too_wide { kinds & !(UNIFORM | LITERAL) } else { kinds };
        let usual = match *self {
            Self::Reg(register) => return ensure_run(&register, kinds, ty.registers()),
            Self::Integer(_) | Self::Negative(_) if kinds & INLINE != 0 => return Ok(()),
            Self::Float(float) if kinds & INLINE != 0 => Self::Float(ty.own_float(float)),
            Self::Literal(literal) if kinds & LITERAL != 0 => {
                Self::Literal(ty.literal(literal.bits()))
            }
            _ => return Err(refuse_kind(self, kinds, ty.registers())),
        };
        match usual == *self {
            true => Ok(()),
            false => Err(format!("is `{self}`, whose bits are written `{usual}` in this operand")),
        }
    }
}

/// Whether `-v1`, `|v1|` or the like comes next, which an assembler would take for an expression.
fn is_at_modifier(parser: &Parser<'_>) -> bool {
    match parser.rest() {
        [b'-', rest @ ..] => Reg::starts(rest, parser.dialect()) || rest.starts_with(b"|"),
        text => ["|", "neg(", "abs(", "sext("].iter().any(|it| text.starts_with(it.as_bytes())),
    }
}

/// Moves past `name(` and the blanks after it, if they come next.
pub(super) fn open_call(parser: &mut Parser<'_>, name: &'static str) -> bool {
    let start = parser.position();
    let is_call = parser.eat(name) && parser.ahead().starts_with(b"(");
    if is_call {
        parser.skip_blanks();
        parser.advance(1);
        parser.skip_blanks();
    } else {
        parser.seek(start);
    }
    is_call
}

pub(super) fn close(parser: &mut Parser<'_>, bracket: &'static str) -> Result<(), Mismatch> {
    parser.skip_blanks();
    parser.expect(bracket)
}

impl Parse for Source {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        Self::parse_as(parser, Type::B32)
    }
}

impl Fit<Source, CdnaFlags> for Takes {
    #[inline]
    fn parse(self, parser: &mut Parser<'_>, op: CdnaFlags) -> Result<Source, Mismatch> {
        Source::parse_as(parser, self.resolve(op).0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn complete(self, source: &mut Source, op: CdnaFlags) {
        source.complete(self.resolve(op).0);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ensure(self, source: &Source, op: CdnaFlags) -> Result<(), String> {
        let (ty, kinds) = self.resolve(op);
        source.ensure(ty, kinds)
    }
}

impl From<Reg> for Source {
    fn from(register: Reg) -> Self {
        Self::Reg(register)
    }
}

impl From<SpecialReg> for Source {
    fn from(register: SpecialReg) -> Self {
        Self::Reg(register.into())
    }
}

/// For an operand of 32 bits.
impl From<i32> for Source {
    fn from(value: i32) -> Self {
        Self::of_bits(value as u32)
    }
}

/// For an operand of 32 bits.
impl From<f32> for Source {
    fn from(value: f32) -> Self {
        Self::of_bits(value.to_bits())
    }
}

/// A vector instruction reads scalar registers and literals over one bus, which carries one value.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn ensure_bus<const N: usize>(sources: [Source; N]) -> Result<(), String> {
    let is_on_bus = |source: &Source| match source {
        Source::Reg(register) => !matches!(register, Reg::Vector { .. } | Reg::Accumulator { .. }),
        other => matches!(other, Source::Literal(_)),
    };
    match sources.iter().filter(|source| is_on_bus(source)).count() {
        0 | 1 => Ok(()),
        _ => ensure_one_value(&mut sources.into_iter().filter(is_on_bus)),
    }
}

#[inline(never)]
fn ensure_one_value(mut values: &mut dyn Iterator<Item = Source>) -> Result<(), String> {
    let Some(first) = values.next() else { return Ok(()) };
    let differs = |other: &Source| match (first, *other) {
        (Source::Literal(first), Source::Literal(other)) => first.bits() != other.bits(),
        (first, other) => first != other,
    };
    match Iterator::find(&mut values, differs) {
        None => Ok(()),
        Some(other) => Err(format!(
            "it reads `{first}` and `{other}`, but the constant bus carries one scalar register \
             or literal: move the other to a vector register"
        )),
    }
}

/// A scalar instruction has room for one literal, which both sources may read.
#[inline]
pub(crate) fn ensure_one_literal(first: Source, second: Source) -> Result<(), String> {
    match (first, second) {
        (Source::Literal(a), Source::Literal(b)) if a.bits() != b.bits() => Err(format!(
            "it has the literals `{a}` and `{b}`, but room for one: move the other to a register"
        )),
        _ => Ok(()),
    }
}
