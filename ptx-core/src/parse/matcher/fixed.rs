//! The fixed text of a template, and the blanks around it.

use super::state::{Matcher, Step};
use crate::dialect::Case;
use crate::parse::attempt::Vagueness;
use crate::parse::error::Mismatch;
use crate::parse::notes::{Expected, Fault, Progress};
use crate::parse::piece::{Piece, continues_word, ends};
use crate::parse::spelling::{starts_with, word_goes_on};
use crate::word::{fold, in_word};

impl Matcher<'_, '_, '_> {
    /// Moves past `text`, which must end its word unless `rest` goes on with that.
    #[inline]
    pub(super) fn eat_word(&mut self, text: &str, case: Case, rest: &[Piece]) -> bool {
        let input = self.parser.rest();
        let Some(after) = input.get(text.len()..) else { return false };
        let ends_well = |is_glued| !word_goes_on(text, after) || continues_word(rest, is_glued);
        if !starts_with(input, text.as_bytes()) {
            return self.parser.dialect().case() >= case
                && ends_well(self.around.is_glued)
                && self.parser.eat_in_other_case(text, case);
        }
        let is_next = ends_well(self.around.is_glued);
        if is_next {
            self.parser.advance(text.len());
        }
        is_next
    }

    #[inline]
    pub(super) fn mnemonic<'t>(&mut self, text: &'static str, rest: &'t [Piece]) -> Step<'t> {
        self.word(text, Case::AnyInMnemonics, Expected::Mnemonic, rest)
    }

    #[inline]
    pub(super) fn word<'t>(
        &mut self,
        text: &'static str,
        case: Case,
        expected: fn(&'static str) -> Expected,
        rest: &'t [Piece],
    ) -> Step<'t> {
        if self.eat_word(text, case, rest) {
            Ok(rest)
        } else {
            Err(self.parser.missing(expected(text)))
        }
    }

    #[inline]
    pub(super) fn dotted<'t>(&mut self, text: &'static str, rest: &'t [Piece]) -> Step<'t> {
        if let Some(words) = self.around.words {
            return self.dotted_anywhere(words, text, rest);
        }
        self.parser.skip_blanks();
        self.word(text, Case::AnyInMnemonics, Expected::Text, rest)
    }

    #[inline]
    pub(super) fn punct<'t>(
        &mut self,
        text: &'static str,
        is_spaced: bool,
        rest: &'t [Piece],
    ) -> Step<'t> {
        let dialect = self.parser.dialect();
        let is_plain = |own: u8, byte: u8| own == byte && dialect.opens_token(byte);
        match (text.as_bytes(), self.parser.rest()) {
            (&[own], &[byte, b' ', next, ..])
                if is_plain(own, byte) && dialect.opens_token(next) && !ends(rest) =>
            {
                self.parser.advance(2);
            }
            (&[own], &[byte, next, ..]) if is_plain(own, byte) && dialect.opens_token(next) => {
                self.parser.advance(1);
            }
            _ => self.punct_among_blanks(text, is_spaced, rest)?,
        }
        Ok(rest)
    }

    /// [`punct`](Self::punct) for the comma between two operands.
    #[inline]
    pub(super) fn comma<'t>(&mut self, rest: &'t [Piece]) -> Step<'t> {
        match *self.parser.rest() {
            [b',', b' ', next, ..] if self.parser.dialect().opens_token(next) => {
                self.parser.advance(2)
            }
            _ => self.punct_among_blanks(",", true, rest)?,
        }
        Ok(rest)
    }

    #[inline(never)]
    fn punct_among_blanks(
        &mut self,
        text: &'static str,
        is_spaced: bool,
        rest: &[Piece],
    ) -> Result<(), Mismatch> {
        if !self.parser.is_at_token() {
            self.gap(&mut |this| {
                this.punct(text, is_spaced, rest).and_then(|rest| this.run(rest)).is_ok()
            });
        }
        // In `svc # 5`, the `#` of `svc #<0>` starts a comment after all.
        let is_comment = self.parser.is_marker_in_text()
            && !(is_spaced || ends(rest) || self.parser.is_at_glued_comment());
        if is_comment || !self.parser.eat(text) {
            return Err(self.parser.missing(Expected::Text(text)));
        }
        if !ends(rest) {
            self.gap_before(rest);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn space<'t>(&mut self, rest: &'t [Piece]) -> Step<'t> {
        let dialect = self.parser.dialect();
        match *self.parser.rest() {
            [b' ', b'\t', next, ..] if dialect.opens_token(next) => self.parser.advance(2),
            [b' ' | b'\t', next, ..] if dialect.opens_token(next) => self.parser.advance(1),
            [next, ..] if in_word(next) && self.parser.previous().is_some_and(in_word) => {
                return Err(self.parser.expected("a space"));
            }
            _ => self.gap_before(rest),
        }
        Ok(rest)
    }

    #[inline(never)]
    fn gap_before(&mut self, rest: &[Piece]) {
        self.parser.skip_white_space();
        if !self.parser.is_at_token() {
            self.gap(&mut |this| this.run(rest).is_ok());
        }
    }

    /// Skips blanks and comments, but no comment marker that `next` reads as text.
    fn gap(&mut self, next: &mut dyn FnMut(&mut Matcher<'_, '_, '_>) -> bool) {
        let Self { parser, slots, around, groups, statement } = self;
        let (around, groups, statement) = (*around, *groups, *statement);
        parser.skip_blanks_before(&mut |parser| {
            next(&mut Matcher { parser, slots, around, groups, statement })
        });
    }

    /// Whether the text surely does not start as `pieces` do. This only saves trying them.
    #[inline]
    pub(super) fn surely_lacks(&self, pieces: &[Piece]) -> bool {
        let [Piece::Dotted(own) | Piece::Punct(own, _), ..] = pieces else { return false };
        let differs = match (own.as_bytes(), self.parser.rest()) {
            ([a, ..], [b, ..]) if a != b => self.parser.dialect().opens_token(*b),
            ([b'.', a, ..], [_, b, ..]) => fold(*a) != fold(*b),
            _ => false,
        };
        differs && self.around.words.is_none() && !self.parser.takes_notes()
    }

    #[inline]
    pub(super) fn head_end<'t>(&mut self, rest: &'t [Piece]) -> Step<'t> {
        match self.around.words {
            Some(words) => words.close(self.parser).map(|()| rest),
            None if self.parser.peek() == Some(b'.') => {
                let at = self.parser.position();
                if let Some(notes) = &mut self.parser.attempt.notes {
                    notes.modifiers(Progress(at, 0), at..at, &|| Fault::UnknownModifier, &[], &[]);
                }
                Err(Mismatch)
            }
            None => Ok(rest),
        }
    }

    #[inline]
    pub(super) fn end<'t>(&mut self) -> Step<'t> {
        if !(self.parser.is_at_token() && self.parser.is_at_statement_end()) {
            self.end_after_blanks()?;
        }
        let to_beat = self.statement.and_then(|(statement, _)| statement.to_beat);
        match to_beat {
            Some(to_beat) if to_beat <= self.parser.attempt.vagueness => Err(Mismatch),
            _ => Ok(&[]),
        }
    }

    #[inline(never)]
    fn end_after_blanks(&mut self) -> Result<(), Mismatch> {
        let (end, separator) = (self.parser.position(), self.parser.dialect().separator());
        // A template may have the separator as its own last character.
        if separator.is_some() && self.parser.previous() == separator {
            return Ok(());
        }
        self.parser.skip_white_space();
        // `svc #5` is `svc` and a comment only if no other syntax reads the `#`.
        if self.parser.is_at_glued_comment() {
            self.parser.attempt.vagueness.add(Vagueness::NAME);
        }
        self.parser.skip_blanks();
        if !self.parser.is_at_statement_end() {
            return Err(self.parser.expected("the end of the instruction"));
        }
        self.parser.seek(end);
        Ok(())
    }
}
