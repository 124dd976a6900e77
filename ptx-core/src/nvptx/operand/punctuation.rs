//! What stands around an operand.

use crate::parse::Parser;

/// Whether nothing can continue the operand that ends here.
#[inline]
pub(super) fn is_at_delimiter(parser: &Parser<'_>) -> bool {
    matches!(parser.peek(), Some(b',' | b';' | b']' | b'}'))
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
