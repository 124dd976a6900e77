//! Puts the notes of a failure into words.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Write;
use core::ops::Range;

use super::error::Complaint;
use super::notes::{Expected, Fault, Notes};
use super::suggest::{nearest, shortlist};
use crate::dialect::Dialect;
use crate::text::join;
use crate::word::{hash_with, in_word, is_invisible, word_len};

/// The most alternatives that a message lists.
const MOST_LISTED: usize = 12;
/// The most characters of the input that a message quotes.
const MOST_QUOTED: usize = 60;

pub(super) fn complaint(mut notes: Notes, source: &[u8], dialect: &Dialect) -> Complaint {
    notes.expected = distinct(&notes.expected);
    let span = span_at_fault(&notes, source, dialect);
    let found = quoted(&source[span.clone()]);
    let is_mnemonic = |expected: &Expected| matches!(expected, Expected::Mnemonic(_));
    let wants_instruction = !notes.sets.is_empty() || notes.expected.iter().any(is_mnemonic);
    let expected = match wants_instruction {
        true => alloc::vec!["an instruction"],
        false => notes.expected.iter().copied().map(text_of).collect(),
    };
    let is_about_token = !matches!(notes.fault, Fault::Explained(_) | Fault::OutOfRange(_));
    if is_about_token && let Some((span, message)) = odd_character(source, &span) {
        return Complaint { span, message, expected, suggestion: None };
    }

    let spellings = notes.expected.iter().filter(|text| !matches!(text, Expected::Kind(_)));
    let spellings = spellings.copied().map(text_of).chain(notes.known.iter().copied());
    let suggestion = nearest(&found, &mut spellings.chain(shortlist(&found, &notes.sets)));
    let suggestion =
        suggestion.filter(|_| is_about_token && !matches!(notes.fault, Fault::RuledOutModifier));
    let (alternatives, rest) = (listed(&notes.expected), &source[span.start..]);
    let mut message = match notes.fault {
        Fault::Explained(message) => message,
        Fault::OutOfRange(ranges) => {
            let ranges = ranges.iter().map(|range| match (range.start(), range.end()) {
                (min, max) if min == max => min.to_string(),
                (min, max) => format!("from {min} to {max}"),
            });
            format!("this number must be {}", join(ranges, "or"))
        }
        Fault::UnknownModifier if suggestion.is_some() || alternatives.is_empty() => {
            format!("unexpected modifier `{found}`")
        }
        Fault::UnknownModifier | Fault::RuledOutModifier => {
            format!("unexpected modifier `{found}`; expected {alternatives}")
        }
        Fault::MissingModifier if !alternatives.is_empty() => {
            format!("a modifier is missing: expected {alternatives}")
        }
        Fault::Missing if is_never_closed(rest, dialect) => "this comment is never closed".into(),
        Fault::Missing if wants_instruction && found.bytes().next().is_some_and(in_word) => {
            format!("unknown instruction `{found}`")
        }
        Fault::Missing | Fault::MissingModifier => {
            let found = match rest {
                _ if !found.is_empty() => format!("`{found}`"),
                [] => "the end of the input".into(),
                [byte, ..] if dialect.ends_statement(*byte) => "the end of the line".into(),
                _ => "a blank".into(),
            };
            match alternatives.as_str() {
                _ if wants_instruction => format!("expected an instruction, found {found}"),
                "" => format!("did not expect {found}"),
                _ => format!("expected {alternatives}, found {found}"),
            }
        }
    };
    if let Some(suggestion) = suggestion {
        // Writing to a `String` cannot fail.
        let _ = write!(message, "; did you mean `{suggestion}`?");
    }
    Complaint { span, message, expected, suggestion }
}

/// The first of each, without those that have no text.
fn distinct(all: &[Expected]) -> Vec<Expected> {
    // Hundreds may be expected, so only those with the same hash are compared.
    let (mut kept, mut hashes) = (Vec::new(), Vec::new());
    for &expected in all.iter().filter(|&&expected| !text_of(expected).is_empty()) {
        let hash = text_of(expected).bytes().fold(0, hash_with);
        if !(hashes.contains(&hash) && kept.contains(&expected)) {
            kept.push(expected);
            hashes.push(hash);
        }
    }
    kept
}

fn text_of(expected: Expected) -> &'static str {
    let (Expected::Text(text) | Expected::Mnemonic(text) | Expected::Kind(text)) = expected;
    text
}

fn is_never_closed(text: &[u8], dialect: &Dialect) -> bool {
    dialect.block_opening(text).is_some() && dialect.comment_len(text).is_none()
}

/// The span of the notes, or the token that starts there if it is empty.
fn span_at_fault(notes: &Notes, source: &[u8], dialect: &Dialect) -> Range<usize> {
    let end = notes.span.end.min(source.len());
    let start = notes.span.start.min(end);
    if start < end {
        return start..end;
    }
    let rest = &source[start..];
    let mut len = dialect.block_opening(rest).map_or_else(|| token_len(rest), str::len);
    // Where `fadd.s` is a mnemonic, all of `fadd.x` is unknown, not just `fadd`.
    let starts_mnemonic = |expected: &Expected| match expected {
        Expected::Mnemonic(text) => text.as_bytes().get(len) == Some(&b'.'),
        _ => false,
    };
    if notes.expected.iter().any(starts_mnemonic) {
        len = rest.iter().take_while(|&&byte| in_word(byte) || byte == b'.').count().max(len);
    }
    start..start + len
}

/// The length of the word or the character that `text` starts with.
fn token_len(text: &[u8]) -> usize {
    let word = |text: &[u8]| text.iter().take_while(|&&byte| in_word(byte) || byte == b'$').count();
    match text {
        [] | [b' ' | b'\t'..=b'\r', ..] => 0,
        [b'.' | b'%' | b'-', rest @ ..] => 1 + word(rest),
        _ => word(text).max(1),
    }
}

/// The first character of the word at fault that is invisible or only looks like ASCII, such as a
/// no-break space or a curly quote, with a message that names it.
fn odd_character(source: &[u8], span: &Range<usize>) -> Option<(Range<usize>, String)> {
    let word = &source[span.start..span.end + word_len(&source[span.end..])];
    let looks_like_ascii =
        |c: char| matches!(c, '\u{2010}'..='\u{201F}' | '\u{2212}' | '\u{FF01}'..='\u{FF5E}');
    let mut characters = word.utf8_chunks().next()?.valid().char_indices();
    let (at, c) = characters.find(|&(_, c)| is_invisible(c) || looks_like_ascii(c))?;
    let code = u32::from(c);
    let message = match c {
        '\u{A0}' => "unexpected no-break space U+00A0; write a plain space".into(),
        '\u{FEFF}' => "unexpected byte-order mark U+FEFF".into(),
        _ if is_invisible(c) => format!("unexpected invisible character U+{code:04X}"),
        _ => format!("unexpected `{c}`, which is U+{code:04X} and not ASCII"),
    };
    Some((span.start + at..span.start + at + c.len_utf8(), message))
}

/// Input as a message may show it: short, and with nothing invisible.
pub(super) fn quoted(text: &[u8]) -> String {
    // No character has more than four bytes.
    let text = String::from_utf8_lossy(&text[..text.len().min(4 * (MOST_QUOTED + 1))]);
    let mut quoted = String::new();
    for (count, c) in text.chars().enumerate() {
        match c {
            _ if count == MOST_QUOTED => return quoted + "...",
            _ if c.is_control() || !c.is_ascii() && is_invisible(c) => {
                quoted.extend(c.escape_default());
            }
            _ => quoted.push(c),
        }
    }
    quoted
}

fn listed(expected: &[Expected]) -> String {
    let shown = expected.iter().take(MOST_LISTED).map(|&expected| match expected {
        Expected::Kind(kind) => kind.into(),
        _ => format!("`{}`", text_of(expected)),
    });
    let rest = expected.len().checked_sub(MOST_LISTED).filter(|&rest| rest > 0);
    let shown: Vec<_> = shown.chain(rest.map(|rest| format!("one of {rest} more"))).collect();
    join(shown, "or")
}
