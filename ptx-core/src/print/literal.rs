//! Text that the printer is given whole: a template's fixed text, and an annotation.

use core::fmt::{self, Write};

use super::output::TokenKind;
use crate::word::{Token, first_token};

/// Cuts `ld.global [` into `ld`, `.global`, ` ` and `[`. The first word with no dot is of the kind
/// `first_word`, and any other a keyword.
pub(super) fn tokens(
    mut text: &str,
    mut first_word: TokenKind,
) -> impl Iterator<Item = (TokenKind, &str)> {
    core::iter::from_fn(move || {
        let (kind, len) = first_token(text)?;
        let token;
        (token, text) = text.split_at(len);
        let kind = match kind {
            Token::Word => core::mem::replace(&mut first_word, TokenKind::Keyword),
            Token::Dotted => TokenKind::Modifier,
            Token::Space => TokenKind::Whitespace,
            Token::Punct => TokenKind::Punctuation,
        };
        Some((kind, token))
    })
}

/// Digits with a 0 in front if the first is a letter, so that `0ffh` is not taken for a name.
pub(super) struct AfterDigit<'a>(pub fmt::Arguments<'a>);

impl fmt::Display for AfterDigit<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Where the digits go, and whether none has gone there yet.
        struct Digits<'f>(&'f mut dyn Write, bool);

        impl Write for Digits<'_> {
            fn write_str(&mut self, digits: &str) -> fmt::Result {
                if core::mem::take(&mut self.1) && digits.starts_with(char::is_alphabetic) {
                    self.0.write_char('0')?;
                }
                self.0.write_str(digits)
            }
        }
        Digits(formatter, true).write_fmt(self.0)
    }
}

/// One line of an annotation, in printable ASCII.
pub(super) struct CommentLine<'a>(pub &'a str);

impl fmt::Display for CommentLine<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.0.trim_end_matches([' ', '\t']);
        for (at, c) in line.char_indices() {
            // To a preprocessor, a final backslash pulls the next line into the comment.
            let continues_line = c == '\\' && at + 1 == line.len();
            if (c == '\t' || (' '..='~').contains(&c)) && !continues_line {
                formatter.write_char(c)?;
            } else {
                write!(formatter, "{}", c.escape_unicode())?;
            }
        }
        Ok(())
    }
}
