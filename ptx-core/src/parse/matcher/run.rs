//! The loop over the pieces, and the groups.

use super::state::{Matcher, Step};
use crate::dialect::Case;
use crate::parse::error::Mismatch;
use crate::parse::field::Around;
use crate::parse::notes::Expected;
use crate::parse::piece::Piece;

impl Matcher<'_, '_, '_> {
    /// Matches all of `pieces`.
    pub(in crate::parse) fn run(&mut self, mut pieces: &[Piece]) -> Result<(), Mismatch> {
        while let [piece, rest @ ..] = pieces {
            pieces = match *piece {
                Piece::Mnemonic(text) => self.mnemonic(text, rest)?,
                Piece::OwnMnemonic => {
                    self.mnemonic(self.statement.map_or("", |(_, own)| own), rest)?
                }
                Piece::Modifiers(len, ordered) => match self.statement {
                    Some((statement, _)) if statement.is_any_order => {
                        self.in_any_order(statement, ordered, rest.split_at(len.into()))?
                    }
                    statement => {
                        statement.inspect(|(statement, _)| statement.has_modifiers.set(true));
                        rest
                    }
                },
                Piece::HeadEnd => self.head_end(rest)?,
                Piece::End => self.end()?,

                Piece::Word(text) => self.word(text, Case::Any, Expected::Text, rest)?,
                Piece::HeadWord(text) => {
                    self.word(text, Case::AnyInMnemonics, Expected::Text, rest)?
                }
                Piece::Dotted(text) => self.dotted(text, rest)?,
                Piece::Punct(text, is_spaced) => self.punct(text, is_spaced, rest)?,
                Piece::Space => self.space(rest)?,

                Piece::Operand(slot) => self.read_slot(slot, Around::NOTHING).map(|()| rest)?,
                Piece::Listed(slot) => {
                    self.read_slot(slot, Around::NOTHING)?;
                    self.comma(rest)?
                }
                Piece::DottedField(slot, ref shape, choices) if !shape.brings_dot => {
                    self.field_after_dot(slot, shape, choices, rest)?
                }
                Piece::Field(slot, ref shape, choices)
                | Piece::DottedField(slot, ref shape, choices) => {
                    self.field(slot, shape, choices, rest)?
                }
                Piece::Formatted(slot, format) => self.formatted(slot, format).map(|()| rest)?,
                Piece::List(slot, spare) => self.list(slot, spare, rest)?,
                Piece::NonEmpty => self.non_empty(rest)?,

                Piece::Group(condition, len) => self.group(condition, len, rest)?,
                Piece::Named(len) => self.named(rest.split_at(len.into()))?,
                Piece::Required(_) => rest,
            };
        }
        Ok(())
    }

    /// A group is there if its text is, and what follows then matches too.
    #[inline]
    fn group<'t>(&mut self, condition: u8, len: u8, pieces: &'t [Piece]) -> Step<'t> {
        if !self.groups.is_decided(condition) {
            if !self.surely_lacks(pieces) && self.matches_with(condition, pieces)? {
                return Ok(&[]);
            }
            self.groups.decide(condition, false);
        }
        Ok(if self.groups.has(condition) { pieces } else { &pieces[len.into()..] })
    }

    /// Whether `pieces` match with a condition set. If not, nothing has changed.
    #[inline(never)]
    fn matches_with(&mut self, condition: u8, pieces: &[Piece]) -> Result<bool, Mismatch> {
        let fork = self.fork();
        self.groups.decide(condition, true);
        if self.run(pieces).is_ok() { Ok(true) } else { self.retry(fork).map(|()| false) }
    }

    #[inline(never)]
    fn non_empty<'t>(&mut self, pieces: &'t [Piece]) -> Step<'t> {
        let ((first, rest), start) = (pieces.split_at(1), self.fork());
        self.run(first)?;
        if self.around.has_read_since(self.parser, start.point) { Ok(rest) } else { Err(Mismatch) }
    }
}
