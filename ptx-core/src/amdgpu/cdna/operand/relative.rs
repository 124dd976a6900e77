//! `name@rel32@lo+4`: half the distance from a literal to a label, by which compilers call
//! functions.

use crate::parse::{Mismatch, Parse, Parser};

/// A literal follows the word of its instruction.
const LITERAL_AT: i64 = 4;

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
