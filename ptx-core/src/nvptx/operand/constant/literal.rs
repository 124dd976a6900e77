//! Numbers in each of PTX's notations.

use super::Value;
use crate::nvptx::operand::continues_name;
use crate::nvptx::operand::punctuation::is_delimiter;
use crate::parse::{Mismatch, Parser};

const MALFORMED: &str = "this is not a number: PTX has `42`, `42U`, `0x2A`, `052`, `0b101`, `1.5e3`, \
                         `0f` with 8 hex digits and `0d` with 16";

/// The fast path: a decimal integer that is all of its expression.
#[inline]
pub(crate) fn plain_integer(parser: &mut Parser<'_>) -> Option<i64> {
    let text = parser.rest();
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    let (mut value, mut rest) = (0_i64, digits);
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        (value, rest) = (value.wrapping_mul(10).wrapping_add((digit - b'0').into()), after);
    }
    let len = digits.len() - rest.len();
    let is_decimal = len == 1 || (2..19).contains(&len) && digits[0] != b'0';
    (is_decimal && rest.first().copied().is_some_and(is_delimiter)).then(|| {
        parser.advance(text.len() - rest.len());
        if text.len() > digits.len() { -value } else { value }
    })
}

/// Reads an integer where a directive takes no sign and no expression.
#[cfg(feature = "nvptx-isa")]
pub(crate) fn unsigned_literal(parser: &mut Parser<'_>) -> Result<u64, Mismatch> {
    let (start, text) = (parser.position(), parser.rest());
    // Debug data is mostly short decimal numbers.
    let digits = &text[..digits_end(text, 0)];
    let goes_on = text.get(digits.len()).is_some_and(|&next| continues_name(next));
    if matches!(digits, [_] | [b'1'..=b'9', ..]) && digits.len() < 20 && !goes_on {
        parser.advance(digits.len());
        return Ok(digits.iter().fold(0, |value, digit| 10 * value + u64::from(digit - b'0')));
    }
    if crate::nvptx::operand::starts_warp_size(text) {
        return parser.expect("WARP_SZ").map(|()| super::WARP_SIZE.cast_unsigned());
    }
    // With no dot, so that in `.align 0x10.u32` and `010.u32` the number ends before the type.
    if !digits.is_empty()
        && let Value::Int { bits, .. } =
            parse_in(parser, &text[..crate::nvptx::operand::name_len(text)])?
    {
        return Ok(bits.cast_unsigned());
    }
    parser.seek(start);
    Err(parser.expected("an integer"))
}

/// Reads the number that starts here, with a digit or with a dot and a digit.
#[inline]
pub(super) fn parse(parser: &mut Parser<'_>) -> Result<Value, Mismatch> {
    parse_in(parser, parser.rest())
}

/// As [`parse`], looking no further than `text`, with which the parser's text starts.
#[inline]
fn parse_in(parser: &mut Parser<'_>, text: &[u8]) -> Result<Value, Mismatch> {
    let start = parser.position();
    let (value, len) = match text {
        [b'0', b'x' | b'X', ..] => integer(text, 2, 16),
        [b'0', b'b' | b'B', ..] => integer(text, 2, 2),
        [b'0', b'f' | b'F', ..] => exact_float(text, 8, |bits| Value::F32(bits as u32)),
        [b'0', b'd' | b'D', ..] => exact_float(text, 16, |bits| Value::F64(f64::from_bits(bits))),
        _ => match text.get(digits_end(text, 0)) {
            Some(b'.' | b'e' | b'E') => decimal_float(text),
            _ if text.starts_with(b"0") => integer(text, 0, 8),
            _ => integer(text, 0, 10),
        },
    };
    parser.seek(start + len);
    let value = if parser.take_while(continues_name).is_empty() { value } else { Err(MALFORMED) };
    value.map_err(|reason| parser.invalid(start..parser.position(), format_args!("{reason}")))
}

/// A value or what is wrong with it, and the length of its text.
type Reading = (Result<Value, &'static str>, usize);

#[inline]
fn digits_end(text: &[u8], from: usize) -> usize {
    from + text.iter().skip(from).take_while(|byte| byte.is_ascii_digit()).count()
}

/// The number whose digits start at `from`, unless it overflows, and where they end.
#[inline]
fn magnitude(text: &[u8], from: usize, radix: u32) -> (Option<u64>, usize) {
    let (mut value, mut end) = (Some(0_u64), from);
    while let Some(digit) = text.get(end).and_then(|&byte| char::from(byte).to_digit(radix)) {
        value = value.and_then(|value| value.checked_mul(radix.into())?.checked_add(digit.into()));
        end += 1;
    }
    (value, end)
}

#[inline]
fn integer(text: &[u8], from: usize, radix: u32) -> Reading {
    let (value, end) = magnitude(text, from, radix);
    let has_suffix = text.get(end) == Some(&b'U');
    let value = match value.map(u64::cast_signed) {
        _ if end == from => Err(MALFORMED),
        Some(bits) => Ok(Value::Int { bits, is_unsigned: has_suffix || bits < 0 }),
        None => Err("this integer does not fit in 64 bits"),
    };
    (value, end + usize::from(has_suffix))
}

fn exact_float(text: &[u8], digits: usize, from_bits: fn(u64) -> Value) -> Reading {
    let (bits, end) = magnitude(text, 2, 16);
    (bits.filter(|_| end == 2 + digits).map(from_bits).ok_or(MALFORMED), end)
}

fn decimal_float(text: &[u8]) -> Reading {
    let mut mantissa_end = digits_end(text, 0);
    if text.get(mantissa_end) == Some(&b'.') {
        mantissa_end = digits_end(text, mantissa_end + 1);
    }
    let end = match text[mantissa_end..] {
        [b'e' | b'E', b'+' | b'-', ..] => digits_end(text, mantissa_end + 2),
        [b'e' | b'E', ..] => digits_end(text, mantissa_end + 1),
        _ => mantissa_end,
    };
    let is_zero = text[..mantissa_end].iter().all(|byte| matches!(byte, b'0' | b'.'));
    let value = match core::str::from_utf8(&text[..end]).map(str::parse::<f64>) {
        Ok(Ok(value)) if is_zero || value.is_normal() => Ok(Value::F64(value)),
        Ok(Ok(_)) => {
            Err("this number is outside the normal range of `.f64`: write its bits after `0d`")
        }
        _ => Err(MALFORMED),
    };
    (value, end)
}
