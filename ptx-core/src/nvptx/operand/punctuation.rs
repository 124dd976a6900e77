//! What stands around an operand.

use super::name::continues_name;
use crate::parse::Parser;

/// Whether nothing can continue the operand that ends here.
#[inline]
pub(super) fn is_at_delimiter(parser: &Parser<'_>) -> bool {
    parser.peek().is_some_and(is_delimiter)
}

#[inline]
pub(super) fn is_delimiter(byte: u8) -> bool {
    static DELIMITERS: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0_u8;
        while byte.is_ascii() {
            table[byte as usize] = matches!(byte, b',' | b';' | b']' | b'}');
            byte += 1;
        }
        table
    };
    DELIMITERS[usize::from(byte)]
}

/// Moves past `text` and the blanks around it, or stays put.
#[inline]
pub(super) fn eat_spaced(parser: &mut Parser<'_>, text: &str) -> bool {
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

/// Gives the reason for any error at a `-` after a name, which other assemblers take.
#[cold]
pub(in crate::nvptx) fn explain_minus(parser: &mut Parser<'_>) {
    let end = parser.position();
    parser.skip_blanks();
    let minus = parser.position();
    if eat_spaced(parser, "-") {
        let digits = parser.take_while(continues_name);
        let number = str::from_utf8(digits).ok().filter(|digits| {
            digits.len() <= 20 && digits.starts_with(|first: char| first.is_ascii_digit())
        });
        let (span, number) = (minus..parser.position(), number.unwrap_or("4"));
        parser.invalid(
            span,
            format_args!("an offset is always added: write `+-{number}` for `-{number}`"),
        );
    }
    parser.seek(end);
}
