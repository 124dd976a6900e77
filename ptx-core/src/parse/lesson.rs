//! Finding out how a new head is read, for [`Heads`](super::heads::Heads) to keep.

use super::attempt::Groups;
use super::error::Mismatch;
use super::field::{Around, Shape};
use super::heads::{Fields, Head, MOST_SLOTS, Reading, Rivals, Route, Template};
use super::index::Index;
use super::matcher::{Matcher, Statement};
use super::parser::Parser;
use super::piece::Piece;
use super::slot::Slot;
use crate::reflect::OpcodeInfo;

/// What the syntaxes that a search has tried so far made of the head alone.
pub(super) struct Lesson {
    head: Head,
    route: Option<Route>,
    /// How many of them read it, or might with other operands.
    readers: usize,
    /// The reading of the first of those.
    first: Option<Reading>,
}

/// What one syntax makes of a head.
pub(super) enum Outcome {
    Refused,
    /// It is the first to read it, as [`Lesson::first`] says.
    First,
    /// It reads it too, or only a match of the whole statement can tell.
    Open,
}

/// Stands in for a field, and notes what the matcher does to it.
#[derive(Clone, Copy)]
enum Watcher {
    Untouched,
    Set(Option<u8>),
    /// The field would have read itself, and might look at any text; or it has too many spellings.
    Asked,
}

impl Slot for Watcher {
    fn read(&mut self, _: &mut Parser<'_>, _: Around<'_>) -> Result<(), Mismatch> {
        *self = Self::Asked;
        Err(Mismatch)
    }

    fn set(&mut self, position: Option<usize>) {
        *self = match (*self, position.map(u8::try_from).transpose()) {
            (Self::Asked, _) | (_, Err(_)) => Self::Asked,
            (_, Ok(position)) => Self::Set(position),
        };
    }
}

impl Lesson {
    pub(super) fn new(head: Head) -> Self {
        Self { head, route: None, readers: 0, first: None }
    }

    /// Notes the syntax that `set` is about to try.
    pub(super) fn approach(&mut self, set: &'static Index, syntax: usize, key: (usize, u32)) {
        if self.route.is_none_or(|outermost| core::ptr::eq(outermost.set, set)) {
            // An index numbers its syntaxes in 16 bits, and the key is part of a short head.
            self.route =
                Some(Route { set, syntax: syntax as u16, key_len: key.0 as u8, key_hash: key.1 });
        }
    }

    pub(super) fn first(&self) -> Option<&Reading> {
        self.first.as_ref()
    }

    /// Matches the head of a template that has `slots` fields. The parser stays where it is.
    pub(super) fn try_syntax(
        &mut self,
        parser: &mut Parser<'_>,
        (pieces, slots): (&[Piece], usize),
        statement: &Statement,
        opcode: &OpcodeInfo,
    ) -> Outcome {
        let Some(head) = closed_head(pieces, opcode).filter(|_| slots <= MOST_SLOTS) else {
            self.readers += 1;
            return Outcome::Open;
        };
        let (start, mut watchers) = (parser.mark(), [Watcher::Untouched; MOST_SLOTS]);
        let mut matcher = Matcher {
            parser,
            slots: &mut watchers.each_mut().map(|watcher| watcher as &mut dyn Slot),
            around: Around::NOTHING,
            groups: Groups::default(),
            statement: Some((statement, opcode.mnemonic())),
        };
        let (is_read, groups, end) = (matcher.run(head).is_ok(), matcher.groups, parser.mark());
        parser.reset(start);
        let (mut fields, mut was_asked) = (Some(Fields::NONE), false);
        for (slot, watcher) in (0..).zip(&watchers[..slots]) {
            match *watcher {
                Watcher::Untouched => {}
                Watcher::Set(position) => fields = fields.and_then(|it| it.with(slot, position)),
                Watcher::Asked => was_asked = true,
            }
        }
        if !(is_read || was_asked) {
            return Outcome::Refused;
        }
        self.readers += 1;
        let is_first = self.readers == 1 && !was_asked && end.vagueness == start.vagueness;
        let (Some(route), Some(fields), Ok(bytes), Ok(taken)) = (
            self.route.filter(|_| is_first),
            fields,
            (end.position - start.position).try_into(),
            head.len().try_into(),
        ) else {
            return Outcome::Open;
        };
        self.first = Some(Reading {
            route,
            template: Template::new(pieces, opcode),
            bytes,
            pieces: taken,
            groups,
            fields,
            rivals: Rivals::Unknown,
        });
        Outcome::First
    }

    /// Keeps what a search that found its instruction has shown. One that `has_tried_all` the
    /// syntaxes also knows the rivals.
    pub(super) fn finish(&self, parser: &mut Parser<'_>, has_tried_all: bool) {
        let rivals = match self.readers {
            2.. => Rivals::Some,
            _ if has_tried_all => Rivals::None,
            _ => Rivals::Unknown,
        };
        let (source, dialect) = (parser.source(), parser.dialect());
        // Behind a comment, as in `ld/* */.u32`, more of the head may follow.
        let is_whole = source[self.head.span.clone()].iter().all(|&byte| dialect.opens_token(byte));
        let reading = self.first.filter(|_| is_whole).map(|first| Reading { rivals, ..first });
        if let Some(heads) = &mut parser.heads {
            heads.keep(self.head.clone(), source, reading);
        }
    }
}

/// The pieces of the head, if they start the template and have no text with a blank in it.
fn closed_head<'t>(pieces: &'t [Piece], opcode: &OpcodeInfo) -> Option<&'t [Piece]> {
    match pieces.first()? {
        Piece::Mnemonic(_) => {}
        Piece::OwnMnemonic if !opcode.mnemonic().bytes().any(|byte| byte <= b' ') => {}
        _ => return None,
    }
    for (at, piece) in pieces.iter().enumerate() {
        match piece {
            Piece::HeadEnd => return Some(&pieces[..=at]),
            Piece::Field(_, Shape { spellings: Some(all), .. }, _)
            | Piece::DottedField(_, Shape { spellings: Some(all), .. }, _)
                if all.has_blank =>
            {
                return None;
            }
            _ => {}
        }
    }
    None
}
