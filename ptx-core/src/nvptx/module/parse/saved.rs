//! What editors and other tools add to a file, and which of it the assembler refuses.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use memchr::{memchr, memchr_iter, memchr2};

use super::reading::ParseErrors;
use super::recovery::tokens;
use super::words::DIALECT;
use crate::parse::encoding::wrong_encoding;
use crate::parse::{ParseError, Parser};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const VERTICAL_TAB: u8 = 0x0B;

/// `text` as if it had been saved cleanly, with every offset unchanged, and what the assembler
/// would hold against it.
pub(super) fn cleaned(mut text: &[u8]) -> Result<(Cow<'_, [u8]>, Vec<ParseError>), ParseErrors> {
    if let Some((span, why)) = wrong_encoding(text) {
        let error = Parser::new(text).error(span, why);
        return Err(ParseErrors { errors: alloc::vec![error], is_cut_short: false });
    }
    // C ends a string with NUL, and DOS a file with Ctrl-Z.
    while let [rest @ .., 0 | 0x1A] = text {
        text = rest;
    }
    if !text.starts_with(BYTE_ORDER_MARK) && memchr2(b'\r', VERTICAL_TAB, text).is_none() {
        return Ok((text.into(), Vec::new()));
    }
    let ends_in_cr = has_cr_line_ends(text);
    let clean: Cow<'_, _> = if ends_in_cr { with_lf_line_ends(text).into() } else { text.into() };
    let faults = faults(text, &clean, ends_in_cr);
    Ok((clean, faults))
}

/// Whether most lines end in a bare CR. A stray one is a blank, as it is to the assembler.
fn has_cr_line_ends(text: &[u8]) -> bool {
    let ends_line = |at: &usize| !matches!(text.get(at + 1), Some(b'\r' | b'\n'));
    let count = memchr_iter(b'\r', text).filter(ends_line).count();
    count > 0 && count > memchr_iter(b'\n', text).count()
}

fn with_lf_line_ends(text: &[u8]) -> Vec<u8> {
    let mut clean = text.to_vec();
    for at in memchr_iter(b'\r', text).filter(|at| text.get(at + 1) != Some(&b'\n')) {
        clean[at] = b'\n';
    }
    clean
}

/// The first fault of each kind.
fn faults(saved: &[u8], clean: &[u8], ends_in_cr: bool) -> Vec<ParseError> {
    let mut faults = Vec::new();
    let mut parser = Parser::new(clean);
    parser.set_dialect(&DIALECT);
    let mut add = |span, message| faults.push(parser.error(span, message));
    if saved.starts_with(BYTE_ORDER_MARK) {
        add(0..0, "the assembler refuses a byte-order mark; save the file without one");
    }
    if ends_in_cr
        && let Some((start, comment)) = tokens(clean).find(|&(start, token)| {
            matches!(token, [b'/', b'/', ..] | [b'#', _, ..])
                && matches!(&saved[start + token.len()..], [b'\r', rest @ ..] if !is_blank(rest))
        })
    {
        let message = "a bare CR ends this line, so to the assembler the comment goes on; \
                       save the file with LF or CRLF line ends";
        add(start..start + comment.len(), message);
    }
    if memchr(VERTICAL_TAB, clean).is_some()
        && let Some((start, _)) = tokens(clean).find(|&(_, token)| token == [VERTICAL_TAB])
    {
        add(start..start + 1, "the assembler refuses a vertical tab, U+000B");
    }
    faults
}

/// Whether nothing stands before the next LF.
fn is_blank(text: &[u8]) -> bool {
    text.iter().take_while(|&&byte| byte != b'\n').all(u8::is_ascii_whitespace)
}
