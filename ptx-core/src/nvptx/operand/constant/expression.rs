//! Evaluates a constant expression while it is read.

use core::cmp::Ordering;

use super::{Value, WARP_SIZE, literal};
use crate::nvptx::operand::name::{continues_name, leading_name, starts_warp_size};
use crate::parse::{Mismatch, Parser};

#[derive(Clone, Copy, PartialEq)]
enum Operator {
    Mul,
    Div,
    Rem,
    Add,
    Sub,
    Shl,
    Shr,
    Lt,
    Le,
    Gt,
    Ge,
    Eq,
    Ne,
    BitAnd,
    BitXor,
    BitOr,
    And,
    Or,
    /// The `?` of `?:`.
    Choose,
}

#[allow(clippy::enum_glob_use)]
use Operator::*;

const NEEDS_INTEGER: &str = "this operator takes only integers";
const DIVIDES_BY_ZERO: &str = "this divides by zero";
const SINGLE_IN_ARITHMETIC: &str = "a `0f` literal cannot be part of an expression";

impl Operator {
    /// The operator that `text` starts with, and its length.
    fn leading(text: &[u8]) -> Option<(Self, usize)> {
        Some(match *text {
            [b'<', b'<', ..] => (Shl, 2),
            [b'>', b'>', ..] => (Shr, 2),
            [b'<', b'=', ..] => (Le, 2),
            [b'>', b'=', ..] => (Ge, 2),
            [b'=', b'=', ..] => (Eq, 2),
            [b'!', b'=', ..] => (Ne, 2),
            [b'&', b'&', ..] => (And, 2),
            [b'|', b'|', ..] => (Or, 2),
            // `%2` is an identifier.
            [b'%', next, ..] if continues_name(next) => return None,
            [b'*', ..] => (Mul, 1),
            [b'/', ..] => (Div, 1),
            [b'%', ..] => (Rem, 1),
            [b'+', ..] => (Add, 1),
            [b'-', ..] => (Sub, 1),
            [b'<', ..] => (Lt, 1),
            [b'>', ..] => (Gt, 1),
            [b'&', ..] => (BitAnd, 1),
            [b'^', ..] => (BitXor, 1),
            [b'|', ..] => (BitOr, 1),
            [b'?', ..] => (Choose, 1),
            _ => return None,
        })
    }

    fn precedence(self) -> u8 {
        match self {
            Choose => 0,
            Or => 1,
            And => 2,
            BitOr => 3,
            BitXor => 4,
            BitAnd => 5,
            Eq | Ne => 6,
            Lt | Le | Gt | Ge => 7,
            Shl | Shr => 8,
            Add | Sub => 9,
            Mul | Div | Rem => 10,
        }
    }

    /// The result of a comparison. `order` is `None` if an operand is NaN.
    fn compare(self, order: Option<Ordering>) -> Result<Value, &'static str> {
        Ok(Value::signed(match self {
            Lt => order.is_some_and(Ordering::is_lt),
            Le => order.is_some_and(Ordering::is_le),
            Gt => order.is_some_and(Ordering::is_gt),
            Ge => order.is_some_and(Ordering::is_ge),
            Eq => order.is_some_and(Ordering::is_eq),
            Ne => !order.is_some_and(Ordering::is_eq),
            _ => return Err(NEEDS_INTEGER),
        }))
    }

    fn apply(self, left: Value, right: Value) -> Result<Value, &'static str> {
        match (left, right) {
            (Value::Int { bits: a, is_unsigned }, Value::Int { bits: b, is_unsigned: other }) => {
                self.on_integers(a, b, is_unsigned || other && !matches!(self, Shl | Shr))
            }
            (Value::F64(a), Value::F64(b)) => self.on_floats(a, b),
            (Value::F32(_), _) | (_, Value::F32(_)) => Err(SINGLE_IN_ARITHMETIC),
            _ => Err("this mixes an integer and a float: write `2.0` for `2`"),
        }
    }

    fn on_integers(self, a: i64, b: i64, is_unsigned: bool) -> Result<Value, &'static str> {
        let (unsigned_a, unsigned_b) = (a.cast_unsigned(), b.cast_unsigned());
        let bits = match self {
            Div | Rem if b == 0 => return Err(DIVIDES_BY_ZERO),
            Div if is_unsigned => (unsigned_a / unsigned_b).cast_signed(),
            Div => a.checked_div(b).ok_or("this quotient does not fit in 64 bits")?,
            Rem => (unsigned_a % unsigned_b).cast_signed(),
            Mul => a.wrapping_mul(b),
            Add => a.wrapping_add(b),
            Sub => a.wrapping_sub(b),
            Shl => a.wrapping_shl(b as u32),
            Shr if is_unsigned => unsigned_a.wrapping_shr(b as u32).cast_signed(),
            Shr => a.wrapping_shr(b as u32),
            BitAnd => a & b,
            BitXor => a ^ b,
            BitOr => a | b,
            And => return Ok(Value::signed(a != 0 && b != 0)),
            Or => return Ok(Value::signed(a != 0 || b != 0)),
            _ if is_unsigned => return self.compare(Some(unsigned_a.cmp(&unsigned_b))),
            _ => return self.compare(Some(a.cmp(&b))),
        };
        Ok(Value::Int { bits, is_unsigned: is_unsigned || self == Rem })
    }

    fn on_floats(self, a: f64, b: f64) -> Result<Value, &'static str> {
        Ok(Value::F64(match self {
            Div if b == 0.0 => return Err(DIVIDES_BY_ZERO),
            Div => a / b,
            Mul => a * b,
            Add => a + b,
            Sub => a - b,
            _ => return self.compare(a.partial_cmp(&b)),
        }))
    }
}

/// Reads an expression and stops after its last character.
#[inline]
pub(super) fn parse(parser: &mut Parser<'_>) -> Result<Value, Mismatch> {
    binary(parser, 0)
}

/// Whether an expression that ends here goes on.
pub(crate) fn operator_follows(parser: &mut Parser<'_>) -> bool {
    let start = parser.position();
    let follows = operator(parser, 0).is_some();
    parser.seek(start);
    follows
}

/// Moves past an operator of at least this precedence, and the blanks around it.
#[inline]
fn operator(parser: &mut Parser<'_>, lowest: u8) -> Option<Operator> {
    if matches!(parser.peek(), Some(b',' | b';' | b']')) {
        return None;
    }
    let start = parser.position();
    parser.skip_blanks();
    match Operator::leading(parser.rest()) {
        Some((operator, len)) if operator.precedence() >= lowest => {
            parser.advance(len);
            parser.skip_blanks();
            Some(operator)
        }
        _ => {
            parser.seek(start);
            None
        }
    }
}

/// A chain of one precedence is a loop, so only the few levels of precedence recurse.
fn binary(parser: &mut Parser<'_>, lowest: u8) -> Result<Value, Mismatch> {
    let start = parser.position();
    let mut left = unary(parser)?;
    while let Some(operator) = operator(parser, lowest) {
        let result = match operator {
            Choose => parser.nested(|parser| choice(parser, left))?,
            _ => operator.apply(left, binary(parser, operator.precedence() + 1)?),
        };
        left = located(parser, start, result)?;
    }
    Ok(left)
}

/// What follows the `?` of `?:`.
fn choice(
    parser: &mut Parser<'_>,
    condition: Value,
) -> Result<Result<Value, &'static str>, Mismatch> {
    let chosen = parse(parser)?;
    punctuation(parser, ":")?;
    parser.skip_blanks();
    Ok(match (condition, chosen, parse(parser)?) {
        (Value::Int { bits, .. }, Value::Int { .. }, other @ Value::Int { .. }) => {
            Ok(if bits != 0 { chosen } else { other })
        }
        _ => Err(NEEDS_INTEGER),
    })
}

#[inline]
fn unary(parser: &mut Parser<'_>) -> Result<Value, Mismatch> {
    match *parser.rest() {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => literal::parse(parser),
        [sign @ (b'+' | b'-' | b'!' | b'~'), ..] => parser.nested(|parser| prefixed(parser, sign)),
        [b'(', ..] => parser.nested(parenthesised),
        _ if starts_warp_size(parser.rest()) => {
            parser.expect("WARP_SZ").map(|()| Value::signed(WARP_SIZE))
        }
        _ => Err(parser.expected("a number")),
    }
}

fn prefixed(parser: &mut Parser<'_>, sign: u8) -> Result<Value, Mismatch> {
    let start = parser.position();
    parser.seek(start + 1);
    parser.skip_blanks();
    let result = match (sign, unary(parser)?) {
        (_, Value::F32(_)) => Err(SINGLE_IN_ARITHMETIC),
        (b'+', value) => Ok(value),
        (b'-', Value::F64(value)) => Ok(Value::F64(-value)),
        (_, Value::F64(_)) => Err(NEEDS_INTEGER),
        (b'-', Value::Int { bits, is_unsigned }) => {
            Ok(Value::Int { bits: bits.wrapping_neg(), is_unsigned })
        }
        (b'!', Value::Int { bits, .. }) => Ok(Value::signed(bits == 0)),
        (_, Value::Int { bits, .. }) => Ok(Value::Int { bits: !bits, is_unsigned: true }),
    };
    located(parser, start, result)
}

/// `(expression)`, or a cast and its operand.
fn parenthesised(parser: &mut Parser<'_>) -> Result<Value, Mismatch> {
    let start = parser.position();
    parser.expect("(")?;
    parser.skip_blanks();
    if let Some(name) = leading_name(parser.rest()).filter(|name| !starts_warp_size(name)) {
        let span = parser.position()..parser.position() + name.len();
        return Err(parser.invalid(
            span,
            format_args!("only numbers can stand in parentheses here: write the name without them"),
        ));
    }
    if !matches!(parser.rest(), [b'.', b'a'..=b'z', ..]) {
        let value = parse(parser)?;
        return punctuation(parser, ")").map(|()| value);
    }
    let is_unsigned = parser.eat(".u64");
    if !is_unsigned && !parser.eat(".s64") {
        return Err(parser.expected_one_of([".s64", ".u64"]));
    }
    punctuation(parser, ")")?;
    parser.skip_blanks();
    match unary(parser)? {
        Value::Int { bits, .. } => Ok(Value::Int { bits, is_unsigned }),
        _ => located(parser, start, Err(NEEDS_INTEGER)),
    }
}

fn punctuation(parser: &mut Parser<'_>, text: &'static str) -> Result<(), Mismatch> {
    parser.skip_blanks();
    parser.expect(text)
}

/// Blames a failed operation on the text from `start` to here.
fn located(
    parser: &mut Parser<'_>,
    start: usize,
    result: Result<Value, &str>,
) -> Result<Value, Mismatch> {
    result.map_err(|reason| parser.invalid(start..parser.position(), format_args!("{reason}")))
}
