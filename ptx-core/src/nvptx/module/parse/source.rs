//! What can be told from the bytes alone: comments, lines, and where a broken statement ends.

use alloc::string::String;

use memchr::{memchr, memchr2, memchr2_iter, memmem};

use crate::nvptx::module::comment::is_line_marker;
use crate::nvptx::module::{CommentStyle, Place};
use crate::nvptx::operand::name_len;

/// The offset of the next line end, or of the end.
#[inline]
pub(super) fn line_end(source: &[u8], from: usize) -> usize {
    memchr(b'\n', &source[from..]).map_or(source.len(), |len| from + len)
}

/// About how many statements the body that `text` starts in has, and how many bytes.
pub(super) fn body_size(text: &[u8]) -> (usize, usize) {
    let (mut depth, mut scopes) = (1_usize, 0);
    let end = memchr2_iter(b'{', b'}', text).find(|&at| {
        depth = if text[at] == b'{' { depth + 1 } else { depth - 1 };
        scopes += usize::from(text[at] == b'{' && text.get(at + 1) != Some(&b'%'));
        depth == 0
    });
    let body = &text[..end.unwrap_or(text.len())];
    // A statement ends in `;`, or is a label, a `.loc` or one of a scope's two braces.
    let ends = count_pairs(body, |byte, next| (byte | 1 == b';') & (next <= b' '));
    let locs = count_pairs(body, |byte, next| (byte == b'c') & (next == b'\t'));
    // A text of nothing but `;` must not reserve a hundred times its size.
    ((ends + locs + 2 * scopes).min(body.len() / 8) + 1, body.len())
}

/// For how many bytes of `text`, each with the next, `holds` does.
#[inline]
fn count_pairs(text: &[u8], holds: impl Fn(u8, u8) -> bool) -> usize {
    // A sum that fits a byte is made for sixteen bytes at a time.
    let count = |firsts: &[u8], seconds: &[u8]| {
        usize::from(firsts.iter().zip(seconds).map(|(&a, &b)| u8::from(holds(a, b))).sum::<u8>())
    };
    let (Some((_, firsts)), Some((_, seconds))) = (text.split_last(), text.split_first()) else {
        return 0;
    };
    let ((firsts, first_tail), (seconds, second_tail)) =
        (firsts.as_chunks::<192>(), seconds.as_chunks::<192>());
    firsts.iter().zip(seconds).map(|(a, b)| count(a, b)).sum::<usize>()
        + count(first_tail, second_tail)
}

/// The comment that starts at `at`: its style, its text without markers, and its end.
pub(super) fn comment_at(source: &[u8], at: usize) -> Option<(CommentStyle, &[u8], usize)> {
    match &source[at..] {
        [b'/', b'/', ..] => {
            let end = line_end(source, at);
            Some((CommentStyle::Line, &source[at + 2..end], end))
        }
        [b'/', b'*', rest @ ..] => {
            let len = memmem::find(rest, b"*/")?;
            Some((CommentStyle::Block, &rest[..len], at + len + "/**/".len()))
        }
        [b'#', ..] => {
            let end = line_end(source, at);
            let text = &source[at + 1..end];
            is_line_marker(&String::from_utf8_lossy(text)).then_some((
                CommentStyle::LineMarker,
                text,
                end,
            ))
        }
        _ => None,
    }
}

/// The first offset from `at` on that is neither a blank nor in a comment.
#[inline]
pub(super) fn after_blanks(source: &[u8], at: usize) -> usize {
    match *source.get(at..).unwrap_or_default() {
        [next, ..] if opens_token(next) => at,
        [b' ', next, ..] if opens_token(next) => at + 1,
        _ => after_any_blanks(source, at),
    }
}

/// Whether `byte` can start neither a blank nor a comment.
#[inline]
pub(super) fn opens_token(byte: u8) -> bool {
    byte > b' ' && byte != b'/' && byte != b'#'
}

#[inline(never)]
fn after_any_blanks(source: &[u8], mut at: usize) -> usize {
    loop {
        match source.get(at) {
            Some(b' ' | b'\t'..=b'\r') => at += 1,
            Some(b'/' | b'#') => match comment_at(source, at) {
                Some((.., end)) => at = end,
                None => return at,
            },
            _ => return at,
        }
    }
}

/// Cuts text that may have errors into comments, strings, words such as `.reg` and `%r1`, and single
/// bytes. Each comes with its offset.
pub(super) fn tokens(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut end = 0;
    core::iter::from_fn(move || {
        let start = end;
        end = match (&text[start..], comment_at(text, start)) {
            ([], _) => return None,
            (_, Some((.., end))) => end,
            ([b'/', b'*', ..], None) => text.len(),
            // A string that its line does not close most likely lacks its quote.
            ([b'"', rest @ ..], _) => match memchr2(b'"', b'\n', rest) {
                Some(len) => start + 1 + len + usize::from(rest[len] == b'"'),
                None => text.len(),
            },
            ([b'.' | b'%', rest @ ..], _) => start + 1 + name_len(rest),
            (rest, _) => start + name_len(rest).max(1),
        };
        Some((start, &text[start..end]))
    })
}

/// A guess at the end of the broken statement or item that starts at `start`, and past it.
pub(super) fn statement_end(
    source: &[u8],
    start: usize,
    is_one_line: bool,
    is_in_body: bool,
) -> usize {
    let mut depth = 0_usize;
    for (offset, token) in tokens(&source[start..]) {
        let end = start + offset + token.len();
        match token {
            b"\n" if is_one_line => return end,
            b";" if is_in_body || depth == 0 => return end,
            b"{" => depth += 1,
            b"}" if is_in_body && depth == 0 => return (end - 1).max(start + 1),
            b"}" if is_in_body || depth > 1 => depth -= 1,
            b"}" => return end + usize::from(source.get(end) == Some(&b';')),
            _ => {}
        }
    }
    source.len()
}

/// Turns offsets that only grow into lines and columns.
pub(super) struct Lines {
    line: u32,
    line_end: usize,
    /// The last offset that was asked for, or the start of its line, and the column there.
    known: (usize, usize),
}

impl Lines {
    pub(super) fn new(source: &[u8], start: usize) -> Self {
        Self { line: 1, line_end: line_end(source, start), known: (start, 1) }
    }

    #[inline]
    pub(super) fn place(&mut self, source: &[u8], at: usize) -> Place {
        while self.line_end < at {
            self.line = self.line.saturating_add(1);
            self.known = (self.line_end + 1, 1);
            self.line_end = line_end(source, self.line_end + 1);
        }
        let (from, mut column) = self.known;
        column += match source.get(from..at).unwrap_or_default() {
            [b'\t'] => 1,
            before => before.iter().filter(|&&byte| byte & 0xC0 != 0x80).count(),
        };
        self.known = (at, column);
        Place::Text { line: self.line, column: column.try_into().unwrap_or(u32::MAX) }
    }
}
