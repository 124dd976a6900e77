//! Finding blanks, comments, names and numbers by the rules of a dialect.

use memchr::{memchr, memchr2, memmem};

use super::notation::Notation;
use super::rules::{BLANK, CONTINUES_NAME, Dialect, ENDS_STATEMENT, STARTS_COMMENT, STARTS_NAME};
use crate::word::is_invisible;

impl Dialect {
    /// Whether `byte` can start neither a blank nor a comment.
    #[inline]
    pub const fn opens_token(&self, byte: u8) -> bool {
        !self.is(byte, BLANK | STARTS_COMMENT)
    }

    /// Whether `byte` is white space that does not end a statement.
    #[inline]
    pub(crate) const fn is_blank(&self, byte: u8) -> bool {
        self.is(byte, BLANK)
    }

    /// Whether `byte` is the separator, or a line end that ends statements.
    #[inline]
    pub const fn ends_statement(&self, byte: u8) -> bool {
        self.is(byte, ENDS_STATEMENT)
    }

    /// Whether the line ends where `text` starts. Of CR LF, the LF does.
    pub(crate) fn ends_line(&self, text: &[u8]) -> bool {
        match text {
            [b'\r', b'\n', ..] => false,
            [b'\r', ..] => self.has_lone_cr,
            _ => text.starts_with(b"\n"),
        }
    }

    /// The marker of the line comment that `text` starts with.
    #[inline]
    pub(crate) fn line_marker(&self, text: &[u8]) -> Option<&'static str> {
        let first = text.first()?;
        let is_next = |marker: &&str| {
            marker.as_bytes().first() == Some(first) && text.starts_with(marker.as_bytes())
        };
        self.markers.into_iter().find(is_next).filter(|_| self.block_opening(text).is_none())
    }

    /// What opens the block comment that `text` starts with, be it closed or not.
    #[inline]
    pub(crate) fn block_opening(&self, text: &[u8]) -> Option<&'static str> {
        let (opening, _) = self.block_comment?;
        text.starts_with(opening.as_bytes()).then_some(opening)
    }

    /// The length of the comment that `text` starts with, with its markers and without its line
    /// end. `None` also for a block comment that is never closed.
    pub fn comment_len(&self, text: &[u8]) -> Option<usize> {
        if self.line_marker(text).is_some() {
            let end = match self.has_lone_cr {
                true => memchr2(b'\n', b'\r', text),
                false => memchr(b'\n', text),
            };
            return Some(end.unwrap_or(text.len()));
        }
        let (opening, closing) = self.block_comment?;
        let body = text.strip_prefix(opening.as_bytes())?;
        Some(opening.len() + memmem::find(body, closing.as_bytes())? + closing.len())
    }

    /// The length of the blanks and comments that `text` starts with.
    #[inline]
    pub fn blanks_len(&self, text: &[u8]) -> usize {
        let len = text.iter().take_while(|&&byte| self.is_blank(byte)).count();
        match text.get(len) {
            Some(&byte) if !self.opens_token(byte) => self.end_of_comments(text, len),
            _ => len,
        }
    }

    /// Where the comments and blanks end that start `len` bytes into `text`.
    fn end_of_comments(&self, text: &[u8], mut len: usize) -> usize {
        while let Some(&byte) = text.get(len).filter(|&&byte| !self.opens_token(byte)) {
            let step = if self.is_blank(byte) { Some(1) } else { self.comment_len(&text[len..]) };
            let Some(step) = step else { break };
            len += step;
        }
        len
    }

    /// How far a name or a number at the start of `text` could reach. It is quicker than
    /// [`leading_name`](Self::leading_name).
    #[cfg(feature = "assembler")]
    #[inline]
    pub(crate) fn name_characters_len(&self, text: &[u8]) -> usize {
        let first = text.first().is_some_and(|&first| self.is(first, STARTS_NAME | CONTINUES_NAME));
        let later = text.iter().skip(1).take_while(|&&byte| self.is(byte, CONTINUES_NAME));
        if first { 1 + later.count() } else { 0 }
    }

    /// The name that `text` starts with. A number such as `$FF` is none.
    pub fn leading_name<'t>(&self, text: &'t [u8]) -> Option<&'t str> {
        let (_, later) = text.split_first().filter(|&(&first, _)| self.is(first, STARTS_NAME))?;
        let len = 1 + later.iter().take_while(|&&byte| self.is(byte, CONTINUES_NAME)).count();
        let mut name = text[..len].utf8_chunks().next()?.valid();
        if !name.is_ascii() {
            name = name.split(is_invisible).next()?;
        }
        let is_number = !text[0].is_ascii_alphabetic() && self.notation_of(text).is_some();
        (!name.is_empty() && !is_number).then_some(name)
    }

    /// The notation of the number that `text` starts with, unless that is plain decimal.
    pub(crate) fn notation_of(&self, text: &[u8]) -> Option<&'static Notation> {
        // A suffix decides, since it takes the whole word: `0b1h` is hexadecimal. Then the longest
        // prefix does.
        let fitting = self.notations.iter().rev().filter(|notation| notation.fits(text));
        fitting.max_by_key(|notation| (notation.suffix.len(), notation.prefix.len()))
    }
}
