//! Labels in literals, such as `name@rel32@lo+4`, by which compilers call functions.

use crate::assembler::Value;
use crate::machine::Target;
use crate::parse::{Mismatch, Parse, Parser};

/// A literal follows the word of its instruction.
const LITERAL_AT: i64 = 4;

/// The literal for `value`, which was read from `start` on, if it is worked out from a label.
///
/// An address stands for its distance from the literal, since code does not know where it is loaded.
#[inline]
pub(super) fn from_labels(parser: &mut Parser<'_>, start: usize, value: i64) -> Option<i64> {
    let is_number = match &parser.source()[start..parser.position()] {
        [b'0', b'x', digits @ ..] => digits.iter().all(u8::is_ascii_hexdigit),
        digits => digits.iter().all(|&digit| digit.is_ascii_digit() || digit == b'-'),
    };
    if is_number || again::<Value>(parser, start)?.number().is_some() {
        return None;
    }
    Some(match again(parser, start)? {
        Target::Address(_) => value.wrapping_sub(current_address(parser)?).wrapping_sub(LITERAL_AT),
        _ => value,
    })
}

/// Reads the text from `start` on once more, as a `T`.
#[cold]
fn again<T: Parse>(parser: &mut Parser<'_>, start: usize) -> Option<T> {
    let end = parser.position();
    parser.seek(start);
    let value = T::parse(parser).ok();
    parser.seek(end);
    value
}

/// Reads from the `@` after a name that stands for `address`, and gives the literal's bits.
#[cold]
pub(super) fn half_of_distance(parser: &mut Parser<'_>, address: i64) -> Result<u32, Mismatch> {
    let start = parser.position();
    let shift = match parser.take_while(|byte| byte == b'@' || byte.is_ascii_alphanumeric()) {
        b"@rel32@lo" | b"@rel32" => 0,
        b"@rel32@hi" => 32,
        _ => {
            let why = format_args!("this needs a linker: only `@rel32@lo` and `@rel32@hi` do not");
            return Err(parser.invalid(start..parser.position(), why));
        }
    };
    let span = start..parser.position();
    let addend = if let [b'+' | b'-', ..] = parser.ahead() {
        parser.skip_blanks();
        let sign = if parser.eat("-") { -1 } else { i64::from(parser.eat("+")) };
        parser.skip_blanks();
        i64::from(u32::parse(parser)?) * sign
    } else {
        0
    };
    let here = current_address(parser).ok_or_else(|| {
        parser.invalid(span, format_args!("this needs a place: use an assembler"))
    })?;
    Ok((address.wrapping_add(addend - LITERAL_AT).wrapping_sub(here) >> shift) as u32)
}

/// What the assembler makes of `.`.
fn current_address(parser: &mut Parser<'_>) -> Option<i64> {
    let evaluator = parser.take_evaluator()?;
    let here = evaluator.evaluate(&mut Parser::new("."), i64::MIN.into()..=i64::MAX.into());
    parser.set_evaluator(evaluator);
    // Its value may be a guess as yet.
    parser.note_name();
    here.ok().map(|here| here as i64)
}
