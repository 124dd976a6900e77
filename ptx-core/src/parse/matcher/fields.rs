//! The fields of a template.

use super::state::{Matcher, Step};
use crate::modifier::{Choices, Spellings};
use crate::parse::attempt::NumberFormat;
use crate::parse::error::Mismatch;
use crate::parse::field::{Around, Shape};
use crate::parse::piece::{Piece, any_first, continues_word};
use crate::parse::spelling::starts_with;
use crate::word::in_word;

impl Matcher<'_, '_, '_> {
    #[inline(never)]
    pub(super) fn field<'t>(
        &mut self,
        slot: u8,
        shape: &Shape,
        choices: Choices,
        rest: &'t [Piece],
    ) -> Step<'t> {
        let left = match shape.spellings {
            Some(spellings) if self.is_surely_not(spellings) => None,
            _ => self.filled_field(slot, shape, choices, rest)?,
        };
        match left {
            Some(left) => Ok(left),
            None => self.empty_field(slot, shape, choices).map(|()| rest),
        }
    }

    /// Most modifiers are absent, which the next word's chain shows. This only saves trying them.
    #[inline]
    fn is_surely_not(&self, spellings: &Spellings) -> bool {
        spellings.first_in_chain(self.parser.rest()) >= spellings.list.len()
            && self.parser.is_at_token()
            && self.around.words.is_none()
            && !self.parser.takes_notes()
    }

    /// Reads a field that has some text, and returns what is left to match. `None` if it has no
    /// text here, or the rest only matches without that.
    #[inline]
    fn filled_field<'t>(
        &mut self,
        slot: u8,
        shape: &Shape,
        choices: Choices,
        rest: &'t [Piece],
    ) -> Result<Option<&'t [Piece]>, Mismatch> {
        match shape.spellings {
            Some(spellings) => self.spelled(slot, shape.is_option, spellings, choices, rest),
            None => self.value(slot, shape, rest),
        }
    }

    /// Gives a field the value that has no text, if it has one.
    #[inline]
    fn empty_field(&mut self, slot: u8, shape: &Shape, choices: Choices) -> Result<(), Mismatch> {
        match shape.spellings {
            _ if shape.is_option => {}
            Some(spellings) if spellings.empty.is_some() && choices.has(0) => {}
            Some(_) => return Err(Mismatch),
            None => return self.read_nothing(slot),
        }
        self.slots[usize::from(slot)].set(None);
        Ok(())
    }

    /// Reads a field that must not take any text.
    #[inline(never)]
    fn read_nothing(&mut self, slot: u8) -> Result<(), Mismatch> {
        let (start, around) = (self.fork(), Around::NOTHING);
        // Here the next word may be one that has been taken.
        self.around.words.inspect(|words| self.parser.seek(words.end()));
        let at = self.parser.position();
        let is_empty = self.read_slot(slot, around).is_ok() && self.parser.position() == at;
        self.go_back(start);
        if is_empty { Ok(()) } else { Err(Mismatch) }
    }

    #[inline(never)]
    fn spelled<'t>(
        &mut self,
        slot: u8,
        is_option: bool,
        spellings: &Spellings,
        choices: Choices,
        rest: &'t [Piece],
    ) -> Result<Option<&'t [Piece]>, Mismatch> {
        let (fork, mut after) = (self.fork(), None);
        let may_be_empty = is_option || spellings.empty.is_some() && choices.has(0);
        while let Some(position) = self.next_spelling(spellings, choices, after, rest) {
            self.slots[usize::from(slot)].set(Some(position));
            // `.row` lies in the chain of `.row.col`, so the last of a chain leaves no choice.
            let is_last = usize::from(spellings.list[position].next) >= spellings.list.len();
            if is_last && !may_be_empty {
                return Ok(Some(rest));
            }
            if self.run(rest).is_ok() {
                return Ok(Some(&[]));
            }
            self.retry(fork)?;
            after = Some(position);
        }
        self.go_back(fork);
        Ok(None)
    }

    /// Moves past the longest spelling that fits, of those that follow `after` in its chain.
    #[inline]
    fn next_spelling(
        &mut self,
        spellings: &Spellings,
        choices: Choices,
        after: Option<usize>,
        rest: &[Piece],
    ) -> Option<usize> {
        let is_glued_outside = self.around.is_glued;
        let is_glued = || continues_word(rest, is_glued_outside);
        if let Some(words) = self.around.words {
            return self.spelling_among(words, spellings, choices, after, &is_glued);
        }
        if spellings.dotted {
            self.parser.skip_blanks();
        }
        let from = match after {
            Some(after) => spellings.list[after].next.into(),
            None => spellings.first_in_chain(self.parser.rest()),
        };
        let found = self.parser.spelling(spellings, choices, from, is_glued);
        if found.is_none() && after.is_none() {
            self.parser.expected_one_of(spellings.under(choices));
        }
        found
    }

    /// A field that reads itself.
    #[inline(never)]
    fn value<'t>(
        &mut self,
        slot: u8,
        shape: &Shape,
        rest: &'t [Piece],
    ) -> Result<Option<&'t [Piece]>, Mismatch> {
        // Conditions have the low bits, and a template has at most 64 placeholders.
        let (fork, bit) = (self.fork(), 63 - slot);
        if shape.is_option && self.groups.is_decided(bit) && !self.groups.has(bit) {
            return Ok(None);
        }
        match self.around.words {
            Some(words) if !shape.is_derived && !self.parser.is_in_word() => {
                if !self.value_anywhere(words, slot, fork) {
                    return Ok(None);
                }
            }
            _ => self.value_here(slot, rest)?,
        }
        if !shape.is_option || !self.around.has_read_since(self.parser, fork.point) {
            return Ok(Some(rest));
        }
        self.groups.decide(bit, true);
        if self.run(rest).is_ok() {
            return Ok(Some(&[]));
        }
        self.retry(fork).map(|()| None)
    }

    fn value_here(&mut self, slot: u8, rest: &[Piece]) -> Result<(), Mismatch> {
        let around = Around { is_glued: continues_word(rest, self.around.is_glued), ..self.around };
        if around.is_glued && self.has_word_after_digits(rest) {
            return self.read_in_format(slot, NumberFormat::IN_WORD, around);
        }
        self.read_slot(slot, around)
    }

    /// Whether digits come next and then fixed text of `rest`. In `<0>x<1>`, `0x5` is two numbers.
    fn has_word_after_digits(&self, rest: &[Piece]) -> bool {
        let text = self.parser.rest();
        let text = text.strip_prefix(b"-").unwrap_or(text);
        let (digits, after) =
            text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let is_next = |own: &str| !own.is_empty() && starts_with(after, own.as_bytes());
        !digits.is_empty()
            && after.first().copied().is_some_and(in_word)
            && any_first(rest, false, &|piece| match *piece {
                Piece::Word(own) | Piece::HeadWord(own) => is_next(own),
                Piece::Field(_, Shape { spellings: Some(all), .. }, _) => all.iter().any(is_next),
                _ => false,
            })
    }

    #[inline(never)]
    pub(super) fn formatted(&mut self, slot: u8, format: NumberFormat) -> Result<(), Mismatch> {
        self.read_in_format(slot, format, self.around)
    }

    fn read_in_format(
        &mut self,
        slot: u8,
        format: NumberFormat,
        around: Around<'_>,
    ) -> Result<(), Mismatch> {
        let outer = self.parser.attempt.format.replace(format);
        let result = self.read_slot(slot, around);
        self.parser.attempt.format = outer;
        result
    }

    /// `.<f>` for a field that brings no dot of its own. If it is empty, so is the dot.
    #[inline(never)]
    pub(super) fn field_after_dot<'t>(
        &mut self,
        slot: u8,
        shape: &Shape,
        choices: Choices,
        rest: &'t [Piece],
    ) -> Step<'t> {
        let (fork, mut from) = (self.fork(), 0);
        // A word that the template cannot finish is left: `.<sign><width>` leaves `.sat`.
        while let Some(after_dot) = self.next_dot(from) {
            let left = self.filled_field(slot, shape, choices, rest);
            let has_text = self.parser.position() != after_dot;
            if left.is_ok_and(|left| has_text && left.is_some_and(|left| self.run(left).is_ok())) {
                return Ok(&[]);
            }
            self.retry(fork)?;
            from = after_dot;
        }
        self.go_back(fork);
        self.empty_field(slot, shape, choices).map(|()| rest)
    }

    /// Moves past a dot at or after `from`, and returns the offset after it.
    fn next_dot(&mut self, from: usize) -> Option<usize> {
        if let Some(words) = self.around.words {
            let dot = words.next_free(self.parser, from)?;
            words.take(dot..dot + 1);
            self.parser.seek(dot + 1);
        } else {
            self.parser.skip_blanks();
            (from == 0).then(|| self.parser.expect(".").ok())??;
        }
        Some(self.parser.position())
    }

    /// A list takes every item that it can, but for up to `spare` that the rest needs.
    #[inline(never)]
    pub(super) fn list<'t>(&mut self, slot: u8, spare: u8, rest: &'t [Piece]) -> Step<'t> {
        let fork = self.fork();
        for _ in 0..spare {
            self.read_slot(slot, Around::NOTHING)?;
            if self.run(rest).is_ok() {
                return Ok(&[]);
            }
            self.go_back(fork);
            self.slots[usize::from(slot)].set(None);
        }
        self.read_slot(slot, Around::NOTHING).map(|()| rest)
    }
}
