//! Text that the printer is given whole: a template's fixed text, and an annotation.

use core::fmt::{self, Write};

use super::output::TokenKind;

/// Cuts `ld.global [` into `ld`, `.global`, ` ` and `[`. The first word with no dot is of the kind
/// `first_word`, and any other a keyword.
pub(super) fn tokens(
    mut text: &str,
    mut first_word: TokenKind,
) -> impl Iterator<Item = (TokenKind, &str)> {
    let in_word = |c: char| c.is_alphanumeric() || "_%$".contains(c);
    core::iter::from_fn(move || {
        let first = text.chars().next()?;
        let rest = &text[first.len_utf8()..];
        let (kind, rest) = match first {
            '.' => (TokenKind::Modifier, rest.trim_start_matches(|c| in_word(c) || c == ':')),
            _ if first.is_whitespace() => (TokenKind::Whitespace, rest.trim_start()),
            _ if in_word(first) => {
                let kind = core::mem::replace(&mut first_word, TokenKind::Keyword);
                (kind, rest.trim_start_matches(in_word))
            }
            _ => (TokenKind::Punctuation, rest),
        };
        let token = &text[..text.len() - rest.len()];
        text = rest;
        Some((kind, token))
    })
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
