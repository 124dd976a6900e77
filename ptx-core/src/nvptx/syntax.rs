//! Reads names, registers, operands and addresses. Most of a module's bytes pass through here.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::constant::operator_follows;
use super::name::{Quoted, continues_name, leading_name};
#[cfg(feature = "nvptx-isa")]
use super::names::{intern, is_register, may_hide_numbered};
use super::{
    Address, Base, Component, Constant, Element, Imm, MmaCode, Name, Operand, Reg, RegClass,
    SpecialReg, Vector,
};
use crate::parse::{Mismatch, Parse, ParseError, Parser};

/// Without modules nothing is ever declared.
#[cfg(not(feature = "nvptx-isa"))]
mod undeclared {
    use super::{Name, Parser};

    pub(super) fn intern(_: &mut Parser<'_>, text: &str) -> Name {
        Name::trusted(text)
    }

    pub(super) fn is_register(_: &mut Parser<'_>, _: &str) -> Option<bool> {
        None
    }

    pub(super) fn may_hide_numbered(_: &mut Parser<'_>) -> bool {
        false
    }
}
#[cfg(not(feature = "nvptx-isa"))]
use undeclared::{intern, is_register, may_hide_numbered};

#[inline]
fn identifier<'a>(parser: &mut Parser<'a>, what: &'static str) -> Result<&'a str, Mismatch> {
    let text = leading_name(parser.rest()).ok_or_else(|| parser.expected(what))?;
    parser.advance(text.len());
    Ok(text)
}

/// The fast path: a register such as `%r1`, when no declaration makes a symbol of such a name.
#[inline(always)]
fn numbered(parser: &mut Parser<'_>) -> Option<Reg> {
    let (class, number, len) = RegClass::leading(parser.rest())?;
    if may_hide_numbered(parser) {
        return None;
    }
    parser.advance(len);
    Some(Reg::numbered(class, number))
}

fn register_called(parser: &mut Parser<'_>, text: &str) -> Reg {
    Reg::well_known(text).unwrap_or_else(|| Reg::other(intern(parser, text)))
}

/// A register without its component, or a symbol.
fn register_or_symbol(parser: &mut Parser<'_>, what: &'static str) -> Result<Base, Mismatch> {
    let text = identifier(parser, what)?;
    if is_register(parser, text).unwrap_or(text.starts_with('%') || text == "WARP_SZ") {
        Ok(Base::Reg(register_called(parser, text)))
    } else {
        Ok(Base::Symbol(intern(parser, text)))
    }
}

/// Whether nothing can continue the operand that ends here.
#[inline]
fn is_at_delimiter(parser: &Parser<'_>) -> bool {
    matches!(parser.peek(), Some(b',' | b';' | b']' | b'}'))
}

/// Moves past `text` and the blanks around it, or stays put.
#[inline]
fn eat_spaced(parser: &mut Parser<'_>, text: &str) -> bool {
    let start = parser.position();
    parser.skip_blanks();
    let is_next = parser.eat(text);
    if is_next {
        parser.skip_blanks()
    } else {
        parser.seek(start)
    }
    is_next
}

/// Reads a component, and leaves any other suffix, such as `.b0`, to the template.
fn component(parser: &mut Parser<'_>) -> Option<Component> {
    let start = parser.position();
    parser.skip_blanks();
    let suffix = if parser.eat(".") { parser.take_while(continues_name) } else { b"" };
    match suffix {
        b"x" | b"r" => Some(Component::X),
        b"y" | b"g" => Some(Component::Y),
        b"z" | b"b" => Some(Component::Z),
        b"w" | b"a" => Some(Component::W),
        _ => {
            parser.seek(start);
            None
        }
    }
}

#[inline]
fn with_any_component(parser: &mut Parser<'_>, reg: Reg) -> Reg {
    if is_at_delimiter(parser) {
        return reg;
    }
    match component(parser) {
        Some(component) => reg.with_component(component),
        None => reg,
    }
}

impl Parse for Name {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        let text = identifier(parser, "a name")?;
        Ok(intern(parser, text))
    }
}

/// Any identifier that is not declared as something else.
impl Parse for Reg {
    #[inline(always)]
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        match numbered(parser) {
            Some(reg) if is_at_delimiter(parser) => Ok(reg),
            numbered => any_register(parser, numbered),
        }
    }
}

#[inline(never)]
fn any_register(parser: &mut Parser<'_>, numbered: Option<Reg>) -> Result<Reg, Mismatch> {
    let reg = match numbered {
        Some(reg) => reg,
        None => named_register(parser)?,
    };
    Ok(with_any_component(parser, reg))
}

fn named_register(parser: &mut Parser<'_>) -> Result<Reg, Mismatch> {
    let start = parser.position();
    let text = identifier(parser, "a register")?;
    if is_register(parser, text) == Some(false) {
        let span = start..parser.position();
        return Err(
            parser.invalid(span, format_args!("{} is not declared as a register", Quoted(&text)))
        );
    }
    Ok(register_called(parser, text))
}

impl Parse for Operand {
    #[inline(always)]
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        match numbered(parser) {
            Some(reg) if is_at_delimiter(parser) => Ok(Self::Reg(reg)),
            None => match plain_integer(parser) {
                Some(value) => Ok(Self::Int(value)),
                None => any_operand(parser, None),
            },
            numbered => any_operand(parser, numbered),
        }
    }
}

#[inline(never)]
fn any_operand(parser: &mut Parser<'_>, numbered: Option<Reg>) -> Result<Operand, Mismatch> {
    let operand = match (numbered, parser.peek()) {
        (Some(reg), _) => suffixed(parser, Base::Reg(reg)),
        (None, Some(b'{')) => return Vector::parse(parser).map(Operand::from),
        (None, Some(b'!')) => return negation(parser),
        (None, _) => scalar(parser)?,
    };
    if is_at_delimiter(parser) { Ok(operand) } else { with_any_offset(parser, operand) }
}

/// The fast path: a decimal integer that is all of its expression.
#[inline]
fn plain_integer(parser: &mut Parser<'_>) -> Option<i64> {
    let text = parser.rest();
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    let (mut value, mut rest) = (0_i64, digits);
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        (value, rest) = (value.wrapping_mul(10).wrapping_add((digit - b'0').into()), after);
    }
    let len = digits.len() - rest.len();
    let is_decimal = len == 1 || (2..19).contains(&len) && digits[0] != b'0';
    (is_decimal && matches!(rest, [b',' | b';' | b']' | b'}', ..])).then(|| {
        parser.advance(text.len() - rest.len());
        if text.len() > digits.len() { -value } else { value }
    })
}

/// What may stand in a vector: a register, a symbol, a constant or `_`.
fn scalar(parser: &mut Parser<'_>) -> Result<Operand, Mismatch> {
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
        Base::Reg(reg) if reg.special() == Some(SpecialReg::WarpSz) && operator_follows(parser) => {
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
        _ => return Ok(operand),
    };
    Ok(Operand::Offset(Box::new(Address::new(base, Imm::parse(parser)?.0))))
}

/// `!%p1`, or an expression such as `!0`.
fn negation(parser: &mut Parser<'_>) -> Result<Operand, Mismatch> {
    let start = parser.position();
    eat_spaced(parser, "!");
    if leading_name(parser.rest()).is_some_and(|name| name != "WARP_SZ") {
        return Reg::parse(parser).map(Operand::negated);
    }
    parser.seek(start);
    Constant::parse(parser).map(Operand::from)
}

impl Parse for Vector {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        parser.expect("{")?;
        let mut elements = Vec::new();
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
        if is_at_delimiter(parser) || !eat_spaced(parser, "+") {
            return Ok(Self::new(base, 0));
        }
        let offset = match plain_integer(parser) {
            Some(offset) => offset,
            None => Imm::parse(parser)?.0,
        };
        Ok(Self { base, offset, shows_zero: offset == 0 })
    }
}

fn starts_constant(text: &[u8]) -> bool {
    match text.first() {
        Some(b'W') => leading_name(text) == Some("WARP_SZ"),
        first => matches!(first, Some(b'0'..=b'9' | b'+' | b'-' | b'~' | b'!' | b'(')),
    }
}

macro_rules! standard_traits {
    ($($ty:ty),*) => {$(
        impl fmt::Display for $ty {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                crate::print::display(self, formatter)
            }
        }

        impl FromStr for $ty {
            type Err = ParseError;

            fn from_str(text: &str) -> Result<Self, ParseError> {
                crate::parse::value(text)
            }
        }
    )*};
}
standard_traits!(Name, Reg, Operand, Vector, Base, Address, Constant, Imm, MmaCode);
