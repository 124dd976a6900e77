//! Modifiers that do not come in the template's order. [`Words`] has the idea.

use alloc::vec::Vec;

use super::state::{Fork, Matcher, Statement, Step};
use crate::dialect::Case;
use crate::modifier::{Choices, Spellings};
use crate::parse::attempt::Groups;
use crate::parse::error::Mismatch;
use crate::parse::field::Around;
use crate::parse::piece::{Piece, continues_word, step_len};
use crate::parse::words::Words;
use crate::word::continues_dotted;

impl Matcher<'_, '_, '_> {
    /// Matches the `modifiers` of a head, and leaves the `operands`.
    #[inline(never)]
    pub(super) fn in_any_order<'t>(
        &mut self,
        statement: &Statement,
        ordered: &[&Spellings],
        (modifiers, operands): (&[Piece], &'t [Piece]),
    ) -> Step<'t> {
        let words = Words::collect(self.parser, &mut ordered.iter().chain(&statement.ordered))?;
        // The pieces jump about, so what they miss says nothing of how far they got.
        let outer = self.parser.takes_notes().then(|| self.parser.start_notes());
        let around = Around { words: Some(&words), is_glued: false };
        let mut head = Matcher { parser: self.parser, slots: self.slots, around, ..*self };
        let start = head.fork();
        let result = head.run(modifiers);
        self.groups = head.groups;
        if let Some(outer) = outer {
            let missing = result.is_err().then(|| head.try_each(&words, start, modifiers));
            let noted = self.parser.end_notes(outer);
            if let Some(mut notes) = self.parser.attempt.notes.take() {
                missing.inspect(|missing| words.explain(self.parser, missing, &noted, &mut notes));
                notes.add_invalid(noted);
                self.parser.attempt.notes = Some(notes);
            }
        }
        result.map(|()| operands)
    }

    /// Gives every modifier of the template one try, going on past those that are missing.
    /// Returns the offers of those.
    #[cold]
    fn try_each(&mut self, words: &Words, start: Fork, mut pieces: &[Piece]) -> Vec<usize> {
        self.go_back(start);
        words.start_offers();
        let mut missing = Vec::new();
        let mut keeps_words_apart = false;
        while !matches!(pieces, [] | [Piece::HeadEnd, ..]) {
            // The parts of one word are tried together.
            let mut len = step_len(pieces);
            while !keeps_words_apart && continues_word(&pieces[len..], false) {
                len += step_len(&pieces[len..]);
            }
            self.groups = Groups::default();
            let (fork, first_offer) = (self.fork(), words.offer_count());
            let is_read = self.run(&pieces[..len]).is_ok();
            // `<space><bank>` has read the start of `.globals`, which `<space>` alone refuses.
            keeps_words_apart = is_read && len > step_len(pieces) && self.is_inside_new_word(fork);
            if keeps_words_apart {
                self.go_back(fork);
                words.withdraw_offers(first_offer);
                continue;
            }
            if !is_read {
                missing.push(words.offer_count().saturating_sub(1).max(first_offer));
                // The words that a part of a composite took stay taken: they are not the fault.
                self.parser.reset(fork.point.mark);
            }
            pieces = &pieces[len..];
        }
        missing
    }

    /// Whether the parser has stopped inside a word that was taken after `fork`.
    fn is_inside_new_word(&self, fork: Fork) -> bool {
        self.fork().point.taken != fork.point.taken && continues_dotted(self.parser.rest())
    }

    #[inline(never)]
    pub(super) fn dotted_anywhere<'t>(
        &mut self,
        words: &Words,
        text: &'static str,
        rest: &'t [Piece],
    ) -> Step<'t> {
        let (fork, mut from) = (self.fork(), 0);
        while let Some(start) = words.next_free(self.parser, from) {
            self.parser.seek(start);
            if self.eat_word(text, Case::AnyInMnemonics, rest)
                && words.take(start..self.parser.position())
            {
                // A word that the template cannot finish is left: `.m<0>` leaves `.max`.
                let is_whole = !self.parser.is_in_word();
                if is_whole || self.run(rest).is_ok() {
                    words.offer(&mut [text].into_iter(), Some(text));
                    return Ok(if is_whole { rest } else { &[] });
                }
                self.retry(fork)?;
            }
            self.go_back(fork);
            from = start + 1;
        }
        words.offer(&mut [text].into_iter(), None);
        Err(Mismatch)
    }

    /// Takes the first free word that is one of `spellings`. One with no dot is read here.
    #[inline(never)]
    pub(super) fn spelling_among(
        &mut self,
        words: &Words,
        spellings: &Spellings,
        choices: Choices,
        after: Option<usize>,
        is_glued: &dyn Fn() -> bool,
    ) -> Option<usize> {
        let read = |this: &mut Self| {
            let from = match after {
                Some(after) => spellings.list[after].next.into(),
                None => spellings.first_in_chain(this.parser.rest()),
            };
            let start = this.parser.position();
            let position = this.parser.spelling(spellings, choices, from, is_glued)?;
            words.take(start..this.parser.position()).then_some(position)
        };
        let (fork, mut from) = (self.fork(), 0);
        let mut found = if spellings.dotted { None } else { read(self) };
        while spellings.dotted && found.is_none() {
            self.go_back(fork);
            let Some(start) = words.next_free(self.parser, from) else { break };
            self.parser.seek(start);
            (found, from) = (read(self), start + 1);
        }
        if after.is_none() && !spellings.dotted && found.is_none() {
            self.parser.expected_one_of(spellings.under(choices));
        }
        if after.is_none() && (spellings.dotted || found.is_none()) {
            let took = found.map(|position| spellings.list[position].text);
            words.offer_some(spellings, choices, took);
        }
        found
    }

    /// Lets a hand-written type try each free word, and says whether it took one.
    pub(super) fn value_anywhere(&mut self, words: &Words, slot: u8, fork: Fork) -> bool {
        let mut from = 0;
        while let Some(start) = words.next_free(self.parser, from) {
            self.parser.seek(start);
            if self.read_slot(slot, Around::NOTHING).is_ok()
                && self.parser.position() > start
                && words.take(start..self.parser.position())
            {
                return true;
            }
            self.go_back(fork);
            from = start + 1;
        }
        false
    }
}
