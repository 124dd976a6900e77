//! What can be told of text that has an error: where it ends, and what went wrong.

use memchr::memchr2;

use super::words::{DIALECT, is_among, leading_word};
use crate::nvptx::module::Comment;
use crate::nvptx::operand::{Unnameable, continues_name};
use crate::parse::{ParseError, Parser};

pub(super) const NO_LINE_MARKER: &str =
    "`#` can only start a line marker; for `#include` or `#define`, run a C preprocessor first";

/// The directives that no `;` ends.
const ONE_LINE: &[&str] =
    &[".loc", ".loc_intermediate", ".file", ".version", ".target", ".address_size"];

/// Cuts text that may have errors into comments, strings, words such as `.reg` and `%r1`, and single
/// bytes. Each comes with its offset.
pub(super) fn tokens(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut start = 0;
    core::iter::from_fn(move || {
        let rest = &text[start..];
        let may_be_comment = !DIALECT.opens_token(*rest.first()?);
        let len = match (rest, may_be_comment.then(|| DIALECT.comment_len(rest)).flatten()) {
            (_, Some(len)) => len,
            ([b'/', b'*', ..], None) => rest.len(),
            // A string that its line does not close most likely lacks its quote.
            ([b'"', inside @ ..], _) => match memchr2(b'"', b'\n', inside) {
                Some(len) => 1 + len + usize::from(inside[len] == b'"'),
                None => rest.len(),
            },
            _ => leading_word(rest).len().max(1),
        };
        start += len;
        Some((start - len, &rest[..len]))
    })
}

/// A guess at the length of the broken statement or item that `text` starts with.
pub(super) fn statement_len(text: &[u8], is_in_body: bool) -> usize {
    let (is_one_line, mut depth) = (is_among(ONE_LINE, leading_word(text)), 0_usize);
    for (start, token) in tokens(text) {
        let end = start + token.len();
        match token {
            b"\n" if is_one_line => return end,
            b";" if is_in_body || depth == 0 => return end,
            // After a statement that lacks its `;`, a brace on a line of its own opens a scope.
            b"{" if is_in_body && start > 0 && stands_alone(text, start) => return start,
            b"{" => depth += 1,
            b"}" if is_in_body && depth == 0 => return start.max(1),
            b"}" if is_in_body || depth > 1 => depth -= 1,
            b"}" => return end + usize::from(text.get(end) == Some(&b';')),
            _ => {}
        }
    }
    text.len()
}

/// Whether the byte at `at` is all that its line has, but for a comment.
fn stands_alone(text: &[u8], at: usize) -> bool {
    let is_filled = |byte: &&u8| !matches!(byte, b' ' | b'\t' | b'\r');
    text[..at].iter().rfind(is_filled) == Some(&b'\n')
        && matches!(text[at + 1..].iter().find(is_filled), Some(b'\n' | b'/'))
}

/// A better error than `error` for the statement that began at `start`, if the parser only saw the
/// effect of the fault.
pub(super) fn cause(parser: &Parser<'_>, start: usize, error: &ParseError) -> Option<ParseError> {
    let (source, at) = (parser.source(), error.span().start);
    let before = source.get(start..at)?;
    // In `mov.u32 %r1, #5;` the parser skipped the operand and the `;`.
    let is_stray = |token: &[u8]| token.starts_with(b"#") && Comment::written(token).is_none();
    if let Some((offset, _)) = tokens(before).find(|(_, token)| is_stray(token)) {
        return Some(parser.error(start + offset..start + offset + 1, NO_LINE_MARKER));
    }
    // `.LBB0_1:` passes for a directive, and `loop.1:` for an instruction.
    let dotted = source[start..].iter().take_while(|&&byte| continues_name(byte) || byte == b'.');
    let (label, after) = source[start..].split_at(dotted.count());
    if label.contains(&b'.') && after.starts_with(b":") && !after.starts_with(b"::") {
        return Some(parser.error(start..start + label.len(), Unnameable('.')));
    }
    // A name was read up to the dot in `.func core..fmt`, which is no directive that is misspelt.
    let name_len = before.iter().rev().take_while(|&&byte| continues_name(byte)).count();
    let (other, name) = before.split_at(before.len() - name_len);
    let is_name = name.first().is_some_and(|first| !first.is_ascii_digit())
        && other.last().is_some_and(|&byte| byte != b'.' && byte != b'%' && byte != b':');
    let stray = *source.get(at).filter(|byte| b".@?".contains(byte))?;
    (is_name && source[start] == b'.' && error.suggestion().is_none())
        .then(|| parser.error(at - name_len..at + 1, Unnameable(stray.into())))
}
