//! The head of an instruction as compilers print it, read in one tight loop.
//!
//! Most modifiers of a template are absent, and the matcher spends several times as long on each
//! as this does. It takes only the steps that the matcher would try first, and stops at anything
//! else: a blank before a dot, a word of several fields, a composite. So it changes no answer,
//! which `tests/tests/nvptx/parser_paths.rs` holds it to.

use super::attempt::Groups;
use super::error::Mismatch;
use super::field::Shape;
use super::parser::Parser;
use super::piece::Piece;
use super::slot::Slot;
use super::spelling::{is_next, starts_with};
use crate::modifier::{Choices, Spellings, initial_bit};
use crate::word::continues_dotted;

/// What the shortcut has done.
#[derive(Default)]
pub(super) struct Taken {
    pub(super) groups: Groups,
    /// Whether it has passed the stem of a template with modifiers.
    pub(super) has_modifiers: bool,
    /// The [`initial_bit`] of each word that the matcher could also have left to a later piece.
    chosen: u64,
    /// Whether it has read the whole head.
    is_complete: bool,
    /// A bit for the slot of each modifier that is absent.
    absent: u64,
}

impl Taken {
    /// After a failure: whether the matcher could read the head of `pieces` in another way.
    pub(super) fn has_alternative(&self, pieces: &[Piece]) -> bool {
        if self.chosen == 0 || !self.is_complete {
            return self.chosen != 0;
        }
        // Every word has been read, so one would have to suit two pieces.
        let head = pieces.iter().take_while(|piece| !matches!(piece, Piece::HeadEnd));
        let initials = head.map(|piece| match piece {
            Piece::Dotted(own) => initial_bit(own.as_bytes()),
            Piece::Field(_, shape, _) | Piece::DottedField(_, shape, _) => {
                shape.spellings.map_or(u64::MAX, |all| all.initials)
            }
            _ => 0,
        });
        let (_, twice) =
            initials.fold((0, 0), |(once, twice), own| (once | own, twice | once & own));
        twice & self.chosen != 0
    }
}

/// What the text has where a piece is expected.
enum Seen {
    /// The piece, with this length.
    Present(usize),
    Absent,
    /// Only the matcher can tell.
    Unclear,
}

/// Matches the start of `pieces`, in a dialect whose case is exact, and returns the others.
#[inline]
pub(super) fn printed_head<'t>(
    parser: &mut Parser<'_>,
    pieces: &'t [Piece],
    own_mnemonic: &str,
    slots: &mut [&mut dyn Slot],
    taken: &mut Taken,
) -> Result<&'t [Piece], Mismatch> {
    let (mnemonic, rest) = match pieces {
        [Piece::Mnemonic(mnemonic), rest @ ..] => (*mnemonic, rest),
        [Piece::OwnMnemonic, rest @ ..] => (own_mnemonic, rest),
        _ => return Ok(pieces),
    };
    let Seen::Present(len) = word(parser.rest(), mnemonic) else { return Ok(pieces) };
    parser.advance(len);
    let rest = match modifiers(parser, rest, slots, taken)? {
        [Piece::HeadEnd, ..] if parser.peek() == Some(b'.') => return Err(Mismatch),
        [Piece::HeadEnd, rest @ ..] => {
            taken.is_complete = true;
            rest
        }
        rest => rest,
    };
    while taken.absent != 0 {
        slots[taken.absent.trailing_zeros() as usize].set(None);
        taken.absent &= taken.absent - 1;
    }
    Ok(rest)
}

/// Takes one word after the other, and returns the pieces that it could not deal with.
#[inline(always)]
fn modifiers<'t>(
    parser: &mut Parser<'_>,
    mut pieces: &'t [Piece],
    slots: &mut [&mut dyn Slot],
    taken: &mut Taken,
) -> Result<&'t [Piece], Mismatch> {
    loop {
        let text = parser.rest();
        if let [Piece::HeadEnd, ..] = pieces {
            return Ok(pieces);
        }
        // A modifier after blanks is left to the matcher.
        if !text.starts_with(b".") && parser.ahead().starts_with(b".") {
            return Ok(pieces);
        }
        let next = initial_bit(text);
        pieces = past_absent(pieces, next, taken);
        let (seen, rest) = match *pieces {
            [Piece::Dotted(own), ref rest @ ..] => match word(text, own) {
                Seen::Absent => return Err(Mismatch),
                seen => (seen, rest),
            },
            [Piece::Group(condition, 1), Piece::Dotted(own), ref rest @ ..]
                if !taken.groups.is_decided(condition) =>
            {
                let seen = word(text, own);
                if !matches!(seen, Seen::Unclear) {
                    taken.groups.decide(condition, matches!(seen, Seen::Present(_)));
                    taken.chosen |= if matches!(seen, Seen::Present(_)) { next } else { 0 };
                }
                (seen, rest)
            }
            [Piece::DottedField(_, Shape { brings_dot: false, .. }, _), ..] => return Ok(pieces),
            [
                Piece::Field(slot, ref shape, choices)
                | Piece::DottedField(slot, ref shape, choices),
                ref rest @ ..,
            ] => {
                let Some(all) = shape.spellings else { return Ok(pieces) };
                let is_optional = may_be_absent(shape, all, choices);
                let (seen, position) = spelling(text, all, choices);
                match seen {
                    Seen::Present(_) => {
                        slots[usize::from(slot)].set(Some(position));
                        // `.row` lies in the chain of `.row.col`.
                        let has_shorter = all.list[position].next != u16::MAX;
                        taken.chosen |= if is_optional | has_shorter { next } else { 0 };
                    }
                    Seen::Absent if is_optional => taken.absent |= 1 << (slot % 64),
                    Seen::Absent => return Err(Mismatch),
                    Seen::Unclear => {}
                }
                (seen, rest)
            }
            _ => return Ok(pieces),
        };
        match seen {
            Seen::Present(len) => parser.advance(len),
            Seen::Absent => {}
            Seen::Unclear => return Ok(pieces),
        }
        pieces = rest;
    }
}

/// Passes the optional modifiers that cannot be the next word, whose [`initial_bit`] is `next`.
#[inline(always)]
fn past_absent<'t>(mut pieces: &'t [Piece], next: u64, taken: &mut Taken) -> &'t [Piece] {
    loop {
        pieces = match *pieces {
            [
                Piece::Field(slot, ref shape @ Shape { spellings: Some(all), .. }, choices),
                ref rest @ ..,
            ] if all.initials & next == 0 && may_be_absent(shape, all, choices) => {
                taken.absent |= 1 << (slot % 64);
                rest
            }
            [Piece::Group(condition, 1), Piece::Dotted(own), ref rest @ ..]
                if initial_bit(own.as_bytes()) & next == 0 && !taken.groups.has(condition) =>
            {
                taken.groups.decide(condition, false);
                rest
            }
            [Piece::Modifiers(..), ref rest @ ..] => {
                taken.has_modifiers = true;
                rest
            }
            _ => return pieces,
        };
    }
}

#[inline(always)]
fn may_be_absent(shape: &Shape, all: &Spellings, choices: Choices) -> bool {
    shape.is_option || all.empty.is_some() && choices.has(0)
}

#[inline(always)]
fn word(text: &[u8], own: &str) -> Seen {
    match starts_with(text, own.as_bytes()) {
        false => Seen::Absent,
        true if continues_dotted(&text[own.len()..]) => Seen::Unclear,
        true => Seen::Present(own.len()),
    }
}

/// The longest spelling that `text` starts with, and its position.
#[inline(always)]
fn spelling(text: &[u8], all: &Spellings, choices: Choices) -> (Seen, usize) {
    let mut position = all.first_in_chain(text);
    while let Some(own) = all.list.get(position) {
        if is_next(text, own) && choices.has(own.choice) {
            let goes_on = text.get(own.text.len()..).is_some_and(continues_dotted);
            return (if goes_on { Seen::Unclear } else { Seen::Present(own.text.len()) }, position);
        }
        position = own.next.into();
    }
    (Seen::Absent, position)
}
