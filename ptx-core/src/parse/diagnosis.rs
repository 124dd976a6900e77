//! The notes of a second run over text that failed, and the message that is made from them.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;
use core::ops::Range;

use super::ParseError;
use super::any_order::Offer;
use super::parser::in_word;
use crate::text::join;

/// The most alternatives that a message lists.
const MOST_LISTED: usize = 12;
/// The most characters of the input that a message quotes.
const MOST_QUOTED: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Expected {
    Text(&'static str),
    Mnemonic(&'static str),
    /// A description, such as "a register".
    Kind(&'static str),
}

impl Expected {
    fn as_str(self) -> &'static str {
        let (Self::Text(text) | Self::Mnemonic(text) | Self::Kind(text)) = self;
        text
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Kind(kind) => formatter.write_str(kind),
            _ => write!(formatter, "`{}`", self.as_str()),
        }
    }
}

/// How far an alternative got: a position, and a tie-breaker.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Progress(pub usize, pub i32);

impl Progress {
    /// Above any failure among modifiers that got as far.
    const MISSING: i32 = 1;
    /// A complaint about a whole value says more than a guess at what could follow it.
    const INVALID: i32 = 2;
}

/// What is wrong at the furthest point.
pub(super) enum Fault {
    Missing,
    MissingModifier,
    UnknownModifier,
    Explained(String),
}

pub(super) struct Diagnosis {
    progress: Progress,
    span: Range<usize>,
    fault: Fault,
    expected: Vec<Expected>,
    /// Spellings to suggest besides the expected ones.
    known: Vec<&'static str>,
    /// What the instruction at hand has tried to take from its modifiers.
    pub(super) offers: Vec<Offer>,
}

impl Diagnosis {
    pub(super) fn new(start: usize) -> Self {
        Self {
            progress: Progress(0, i32::MIN),
            span: start..start,
            fault: Fault::Missing,
            expected: Vec::new(),
            known: Vec::new(),
            offers: Vec::new(),
        }
    }

    /// Keeps a failure if it is the furthest so far, and says whether its hints belong here.
    fn reach(
        &mut self,
        progress: Progress,
        span: Range<usize>,
        fault: impl FnOnce() -> Fault,
    ) -> bool {
        match progress.cmp(&self.progress) {
            Ordering::Less => false,
            Ordering::Equal => span.start == self.span.start,
            Ordering::Greater => {
                (self.progress, self.span, self.fault) = (progress, span, fault());
                self.expected.clear();
                self.known.clear();
                true
            }
        }
    }

    #[cold]
    pub(super) fn missing(&mut self, at: usize, expected: Expected) {
        if self.reach(Progress(at, Progress::MISSING), at..at, || Fault::Missing) {
            self.expected.push(expected);
        }
    }

    #[cold]
    pub(super) fn invalid(&mut self, span: Range<usize>, message: fmt::Arguments<'_>) {
        self.invalid_up_to(span.end, span, message);
    }

    pub(super) fn invalid_up_to(
        &mut self,
        reached: usize,
        span: Range<usize>,
        message: fmt::Arguments<'_>,
    ) {
        let progress = Progress(reached, Progress::INVALID);
        self.reach(progress, span, || Fault::Explained(message.to_string()));
    }

    /// Notes a failure that no other can outdo.
    pub(super) fn give_up(&mut self, at: usize, message: fmt::Arguments<'_>) {
        self.reach(Progress(usize::MAX, 0), at..at, || Fault::Explained(message.to_string()));
    }

    pub(super) fn modifiers(
        &mut self,
        progress: Progress,
        span: Range<usize>,
        fault: Fault,
        expected: &[&'static str],
        known: &[&'static str],
    ) {
        if self.reach(progress, span, || fault) {
            self.expected.extend(expected.iter().copied().map(Expected::Text));
            self.known.extend(known);
        }
    }

    pub(super) fn into_error(mut self, source: &[u8]) -> ParseError {
        let mut seen = BTreeSet::new();
        self.expected.retain(|expected| !expected.as_str().is_empty() && seen.insert(*expected));
        if self.span.is_empty() {
            self.span.end += token_len(source.get(self.span.start..).unwrap_or_default());
        }
        let found = quoted(source.get(self.span.clone()).unwrap_or_default());
        let spellings = self.expected.iter().filter(|text| !matches!(text, Expected::Kind(_)));
        let spellings = spellings.map(|text| text.as_str()).chain(self.known.iter().copied());
        let suggestion = nearest(&found, spellings);
        let is_mnemonic = |expected: &Expected| matches!(expected, Expected::Mnemonic(_));
        let wants_instruction = self.expected.iter().any(is_mnemonic);
        let alternatives = listed(&self.expected);
        let mut message = match self.fault {
            Fault::Explained(message) => message,
            Fault::UnknownModifier if suggestion.is_some() || alternatives.is_empty() => {
                format!("unexpected modifier `{found}`")
            }
            Fault::UnknownModifier => {
                format!("unexpected modifier `{found}`; expected {alternatives}")
            }
            Fault::MissingModifier if !alternatives.is_empty() => {
                format!("a modifier is missing: expected {alternatives}")
            }
            Fault::Missing if found == "/*" => "this comment is never closed".to_string(),
            Fault::Missing if wants_instruction && found.bytes().next().is_some_and(in_word) => {
                format!("unknown instruction `{found}`")
            }
            Fault::Missing | Fault::MissingModifier => {
                let found = match found.as_str() {
                    "" if self.span.start >= source.len() => "the end of the input".to_string(),
                    "" => "a blank".to_string(),
                    _ => format!("`{found}`"),
                };
                match alternatives.as_str() {
                    _ if wants_instruction => format!("expected an instruction, found {found}"),
                    "" => format!("did not expect {found}"),
                    _ => format!("expected {alternatives}, found {found}"),
                }
            }
        };
        if let Some(suggestion) = suggestion {
            message = format!("{message}; did you mean `{suggestion}`?");
        }
        let expected = self.expected.iter().map(|expected| expected.as_str()).collect();
        ParseError::new(source, self.span, message).with_hints(expected, suggestion)
    }
}

/// The length of the word or the character that `text` starts with.
fn token_len(text: &[u8]) -> usize {
    let word = |text: &[u8]| text.iter().take_while(|&&byte| in_word(byte) || byte == b'$').count();
    match text {
        [] | [b' ' | b'\t'..=b'\r', ..] => 0,
        [b'/', b'*', ..] => 2,
        [b'.' | b'%' | b'-', rest @ ..] => 1 + word(rest),
        _ => word(text).max(1),
    }
}

/// Input as a message may show it: short, and with no control characters.
pub(super) fn quoted(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text);
    let mut quoted = String::new();
    for (count, c) in text.chars().enumerate() {
        match c {
            _ if count == MOST_QUOTED => return quoted + "...",
            _ if c.is_control() => quoted.extend(c.escape_default()),
            _ => quoted.push(c),
        }
    }
    quoted
}

fn listed(expected: &[Expected]) -> String {
    let shown = expected.iter().take(MOST_LISTED).map(ToString::to_string);
    let rest = expected.len().checked_sub(MOST_LISTED).filter(|&rest| rest > 0);
    join(shown.chain(rest.map(|rest| format!("one of {rest} more"))), "or")
}

fn nearest(found: &str, spellings: impl Iterator<Item = &'static str>) -> Option<&'static str> {
    let lower = found.to_lowercase();
    let letters = found.bytes().filter(|&byte| in_word(byte)).count();
    // Of equally near words, one with the same letters is most likely meant.
    let strangers = |text: &str| text.chars().filter(|&c| !found.contains(c)).count();
    spellings
        .filter(|&text| text != found && text.bytes().any(in_word))
        .map(|text| (textdistance::str::levenshtein(&lower, &text.to_lowercase()), text))
        .filter(|&(distance, text)| {
            let is_swap = distance == 2 && text.len() == found.len() && strangers(text) == 0;
            letters > 1 && (distance <= letters.div_ceil(3) || is_swap)
        })
        .min_by_key(|&(distance, text)| (distance + strangers(text), distance))
        .map(|(_, text)| text)
}
