//! Which statements depend on text that could not be read.
//!
//! After `.reg .b23 x;` has been refused, each use of `x` would be a finding too. So the names in
//! refused text are noted, and a statement that mentions one is in doubt.

use alloc::vec::Vec;
use core::ops::Range;

use hashbrown::HashSet;

use super::recovery::tokens;
use crate::nvptx::module::{Module, Node, Place};
use crate::nvptx::operand::leading_name;
use crate::parse::Parser;

/// Directives that others depend on with no name between them, and a word of those others.
const DEPENDENTS: [(&str, &str); 4] = [
    (".loc", "inlined_at"),
    (".file", ".code_block"),
    (".section", "function_name"),
    (".section", "debug"),
];

type Words<'a> = HashSet<&'a [u8]>;

/// What text with errors may have declared.
#[derive(Default)]
pub(super) struct Unread<'a> {
    in_module: Words<'a>,
    /// In the body that is being read.
    in_body: Words<'a>,
    /// The offsets at which earlier bodies mention what they may have declared.
    mentions: Vec<usize>,
    /// The offset of each text with an error.
    starts: Vec<usize>,
    /// The offset from which on nothing was read.
    rest: Option<usize>,
}

impl<'a> Unread<'a> {
    /// Notes the statement or the item at `span`, which has an error.
    pub(super) fn add(&mut self, source: &'a [u8], span: Range<usize>, is_in_body: bool) {
        let text = &source[span.clone()];
        self.starts.push(span.start);
        self.in_module.extend(tokens(text).flat_map(|(_, token)| dependents(token)));
        // A function outlives the body that declares it.
        if !is_in_body || tokens(text).any(|(_, token)| token == b".func") {
            self.in_module.extend(outermost_names(text));
        } else if tokens(text).any(|(_, token)| token == b"call") {
            // Its results can be loaded only after it.
            self.in_body.extend(names_before(text, b")"));
        } else if has_directive(text) {
            self.in_body.extend(outermost_names(text));
        } else {
            // The first word may be a label that lacks its `:`.
            self.in_body.extend(outermost_names(text).take(1).chain(names_before(text, b":")));
        }
        if let Some((start, [b'/', b'*', ..])) = tokens(text).last() {
            self.add_rest(span.start + start + "/*".len());
        }
    }

    /// Notes that nothing is read from `start` on.
    pub(super) fn add_rest(&mut self, start: usize) {
        self.starts.push(start);
        self.rest.get_or_insert(start);
    }

    /// Ends the body that lies at `span`, and with it the scope of what it may have declared.
    pub(super) fn end_body(&mut self, source: &[u8], span: Range<usize>) {
        let words = core::mem::take(&mut self.in_body);
        let read = source.get(span.start..self.rest.unwrap_or(span.end)).unwrap_or_default();
        self.mentions.extend(mentions(read, &words).map(|at| span.start + at));
    }

    /// Ends the module, and notes what the text that was not read may have declared.
    fn end_module(&mut self, source: &'a [u8]) {
        let (read, rest) = source.split_at(self.rest.unwrap_or(source.len()));
        for (start, token) in tokens(rest) {
            if token[0] == b'.' {
                self.in_module.extend(dependents(token));
            } else if is_name_before(token, &rest[start + token.len()..], b":({") {
                // Only labels and functions can be used before they are defined.
                self.in_module.insert(token);
            }
        }
        self.mentions.extend(mentions(read, &self.in_module));
    }
}

fn dependents(directive: &[u8]) -> impl Iterator<Item = &[u8]> {
    let rows = DEPENDENTS.iter().filter(move |(word, _)| word.as_bytes() == directive);
    rows.map(|(_, dependent)| dependent.as_bytes())
}

fn is_name(token: &[u8]) -> bool {
    leading_name(token).is_some()
}

/// Whether a word starts with a dot, as `.reg` does and the modifier in `ld.global` does not.
fn has_directive(text: &[u8]) -> bool {
    tokens(text).any(|(start, token)| {
        token.starts_with(b".") && text[..start].last().is_none_or(u8::is_ascii_whitespace)
    })
}

/// The names outside braces and parentheses: a function's own, and not those of its parameters.
fn outermost_names(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut depth = 0_usize;
    tokens(text).map(|(_, token)| token).filter(move |&token| {
        match token {
            b"{" | b"(" => depth += 1,
            b"}" | b")" => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && is_name(token)
    })
}

/// The names that one of `marks` follows.
fn names_before<'t>(text: &'t [u8], marks: &'t [u8]) -> impl Iterator<Item = &'t [u8]> {
    tokens(text).filter_map(move |(start, token)| {
        is_name_before(token, &text[start + token.len()..], marks).then_some(token)
    })
}

fn is_name_before(token: &[u8], after: &[u8], marks: &[u8]) -> bool {
    after.trim_ascii_start().first().is_some_and(|next| marks.contains(next)) && is_name(token)
}

/// The offsets in `text` of `words`, and of their numbered forms: `%r` may stand for `%r<8>`.
fn mentions<'t>(text: &'t [u8], words: &'t Words<'_>) -> impl Iterator<Item = usize> + 't {
    let text = if words.is_empty() { &[] } else { text };
    tokens(text).filter_map(|(start, token)| {
        let digits = token.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        (words.contains(token) || words.contains(&token[..token.len() - digits])).then_some(start)
    })
}

/// A line and a column.
type Position = (u32, u32);

fn position(place: Place) -> Option<Position> {
    match place {
        Place::Text { line, column } => Some((line, column)),
        _ => None,
    }
}

fn places(parser: &mut Parser<'_>, mut offsets: Vec<usize>) -> Vec<Place> {
    // A place costs as much as its distance from the one before.
    offsets.sort_unstable();
    offsets.into_iter().map(|offset| Place::in_text(parser.place(offset))).collect()
}

/// Where each statement and item starts, in order, and whether it is in doubt.
#[derive(Clone, Debug, Default)]
pub(super) struct Doubts(Vec<(Position, bool)>);

impl Doubts {
    pub(super) fn new<'a, I>(
        module: &Module<I>,
        mut parser: Parser<'a>,
        mut unread: Unread<'a>,
    ) -> Self {
        unread.end_module(parser.source());
        if unread.mentions.is_empty() {
            return Self::default();
        }
        let mut starts: Vec<_> = places(&mut parser, unread.starts);
        starts.extend([module.version.place(), module.target.place()]);
        starts.extend(module.items.iter().map(Node::place));
        starts.extend(module.functions().flat_map(|function| &function.body).map(Node::place));
        let mut doubts =
            Self(starts.into_iter().filter_map(position).map(|at| (at, false)).collect());
        doubts.0.sort_unstable();
        for mention in places(&mut parser, unread.mentions) {
            // The first word of a statement is a mnemonic or a label, and uses nothing.
            if let Some(index) = doubts.around(mention)
                && position(mention) != Some(doubts.0[index].0)
            {
                doubts.0[index].1 = true;
            }
        }
        doubts
    }

    /// The index of the statement or item that `place` lies in.
    fn around(&self, place: Place) -> Option<usize> {
        let place = position(place)?;
        self.0.partition_point(|&(start, _)| start <= place).checked_sub(1)
    }

    pub(super) fn cover(&self, place: Place) -> bool {
        self.around(place).is_some_and(|index| self.0[index].1)
    }
}
