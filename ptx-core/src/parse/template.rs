//! Matches text against a template. The macro compiles each template to a list of [`Piece`]s.

use core::mem::replace;

use super::any_order::continues_dotted;
use super::diagnosis::Expected;
use super::parser::in_word;
use super::slot::Slot;
use super::spelling::starts_with;
use super::{Mismatch, Parser};
use crate::reflect::{OpcodeInfo, Spellings};

/// One step of a template.
#[derive(Clone, Copy)]
pub enum Piece {
    /// The first word of an instruction.
    Mnemonic(&'static str),
    /// `<self>` of a format: the wrapping variant's mnemonic.
    OwnMnemonic,
    /// From here on, modifiers may come in any order, but for the spellings of the listed types.
    Stem(&'static [&'static Spellings]),
    /// The modifiers end here.
    HeadEnd,
    /// The instruction ends here.
    End,
    /// A word with no dot.
    Word(&'static str),
    /// A dot and a word.
    Dotted(&'static str),
    /// A character that may have blanks on either side.
    Punct(&'static str),
    /// Blanks, which only two words need between them.
    Space,
    /// `<f>`: the slot with this index.
    Field(u8),
    /// `<f>,` among an instruction's operands, with more to follow.
    Listed(u8),
    /// `.<f>`.
    DottedField(u8),
    /// The next field takes only the choices in this mask.
    OneOf(&'static u128),
    /// The next field was printed in this radix; 0 if with a prefix that tells; and padded to this width.
    Format(u8, u8),
    /// The next field must not be empty.
    NonEmpty,
    /// `<f?..>`: the condition's bit in [`Groups`], and how many pieces follow inside.
    Group(u8, u8),
    /// This many pieces are groups and required words that may come in any order.
    Named(u8),
    /// Among named bits: this many pieces that must be there.
    Required(u8),
}

/// Which conditions of a template held.
#[derive(Clone, Copy, Default)]
pub struct Groups {
    present: u64,
    decided: u64,
}

impl Groups {
    /// Whether the groups with this condition were there.
    #[inline]
    pub fn has(self, condition: u8) -> bool {
        self.present >> condition & 1 != 0
    }

    #[inline]
    pub(super) fn is_decided(self, condition: u8) -> bool {
        self.decided >> condition & 1 != 0
    }

    #[inline]
    pub(super) fn decide(self, condition: u8, is_present: bool) -> Self {
        Self {
            present: self.present | u64::from(is_present) << condition,
            decided: self.decided | 1 << condition,
        }
    }
}

pub(super) struct Matcher<'m, 'p, 's> {
    pub(super) parser: &'m mut Parser<'p>,
    pub(super) slots: &'m mut [&'s mut dyn Slot],
    opcode: &'m OpcodeInfo,
    /// Set when the modifiers have matched, so that a bad operand does not reopen their choices.
    pub(super) is_past_head: bool,
}

impl Parser<'_> {
    /// Matches a template, filling `slots`.
    #[doc(hidden)]
    pub fn __match(
        &mut self,
        pieces: &[Piece],
        opcode: &OpcodeInfo,
        slots: &mut [&mut dyn Slot],
    ) -> Option<Groups> {
        Matcher { parser: self, slots, opcode, is_past_head: false }
            .run(pieces, Groups::default())
            .ok()
    }

    /// Matches a [`Piece::Punct`] that `rest` follows.
    pub(super) fn punct(&mut self, text: &'static str, rest: &[Piece]) -> Result<(), Mismatch> {
        if !starts_with(self.rest(), text.as_bytes()) {
            self.skip_blanks();
            if !starts_with(self.rest(), text.as_bytes()) {
                return Err(self.missing(Expected::Text(text)));
            }
        }
        self.advance(text.len());
        // What follows a value, such as a trailing comment, is left to the caller.
        if !ends(rest) {
            self.skip_blanks();
        }
        Ok(())
    }
}

impl Matcher<'_, '_, '_> {
    /// Matches all of `pieces`. An optional group is taken if the rest then matches too.
    #[inline(always)]
    fn run(&mut self, mut pieces: &[Piece], mut groups: Groups) -> Result<Groups, Mismatch> {
        if self.parser.is_plain() {
            pieces = self.skim(pieces, &mut groups)?;
        }
        if pieces.is_empty() { Ok(groups) } else { self.run_fully(pieces, groups) }
    }

    /// [`run`](Self::run) as a call, so that the fast path is compiled only twice.
    #[inline(never)]
    fn run_on(&mut self, pieces: &[Piece], groups: Groups) -> Result<Groups, Mismatch> {
        self.run(pieces, groups)
    }

    fn run_fully(&mut self, mut pieces: &[Piece], mut groups: Groups) -> Result<Groups, Mismatch> {
        while let [piece, rest @ ..] = pieces {
            let from_here = replace(&mut pieces, rest);
            match *piece {
                Piece::Mnemonic(text) => self.word(text, rest, Expected::Mnemonic(text))?,
                Piece::OwnMnemonic => {
                    let text = self.opcode.mnemonic();
                    self.word(text, rest, Expected::Mnemonic(text))?;
                }
                Piece::Word(text) => self.word(text, rest, Expected::Text(text))?,
                Piece::Stem(ordered) if self.parser.tries_any_order => {
                    return self.in_any_order(ordered, rest, groups);
                }
                Piece::Stem(_) | Piece::Required(_) => {}
                Piece::HeadEnd => self.head_end()?,
                Piece::End => self.end()?,
                Piece::Dotted(text) if self.parser.words.is_open => {
                    return self.dotted_anywhere(text, rest, groups);
                }
                Piece::Dotted(text) => self.dotted(text, rest)?,
                Piece::Punct(text) => self.parser.punct(text, rest)?,
                Piece::Space => self.space()?,
                Piece::Field(slot) => self.field(slot, rest)?,
                Piece::Listed(slot) => {
                    self.field(slot, &[Piece::Punct(",")])?;
                    self.parser.punct(",", rest)?;
                }
                Piece::DottedField(_) | Piece::OneOf(_) | Piece::Format(..) | Piece::NonEmpty => {
                    pieces = self.qualified_field(from_here)?;
                }
                Piece::Group(condition, len) => {
                    let after = &rest[usize::from(len)..];
                    if !groups.is_decided(condition) {
                        let (mark, was_past_head) = (self.parser.mark(), self.is_past_head);
                        let result = self.run_on(rest, groups.decide(condition, true));
                        if result.is_ok() || self.is_past_head != was_past_head {
                            return result;
                        }
                        self.parser.reset(mark);
                        return self.run_on(after, groups.decide(condition, false));
                    }
                    if !groups.has(condition) {
                        pieces = after;
                    }
                }
                Piece::Named(len) => {
                    let members;
                    (members, pieces) = rest.split_at(len.into());
                    groups = self.named(members, groups)?;
                }
            }
        }
        Ok(groups)
    }

    /// Whether what `pieces` print first can continue a word.
    fn continues_word(&self, pieces: &[Piece]) -> bool {
        match *pieces {
            [Piece::Word(_), ..] => true,
            [Piece::Field(slot) | Piece::Listed(slot), ..] => {
                !self.slots[usize::from(slot)].brings_dot()
            }
            [Piece::Group(_, len), ref rest @ ..] => {
                self.continues_word(rest) || self.continues_word(&rest[len.into()..])
            }
            [
                Piece::Stem(_) | Piece::OneOf(_) | Piece::Format(..) | Piece::NonEmpty,
                ref rest @ ..,
            ] => self.continues_word(rest),
            [] => self.parser.is_glued,
            _ => false,
        }
    }

    #[inline]
    fn word(&mut self, text: &str, rest: &[Piece], expected: Expected) -> Result<(), Mismatch> {
        let input = self.parser.rest();
        let word_goes_on = || {
            input.get(text.len()).copied().is_some_and(in_word)
                && text.bytes().last().is_some_and(in_word)
        };
        if !starts_with(input, text.as_bytes()) || word_goes_on() && !self.continues_word(rest) {
            return Err(self.parser.missing(expected));
        }
        self.parser.advance(text.len());
        Ok(())
    }

    #[inline]
    fn is_dotted_at(&self, start: usize, text: &str, rest: &[Piece]) -> bool {
        let input = &self.parser.source[start..];
        starts_with(input, text.as_bytes())
            && (!continues_dotted(&input[text.len()..]) || self.continues_word(rest))
    }

    #[inline]
    fn dotted(&mut self, text: &'static str, rest: &[Piece]) -> Result<(), Mismatch> {
        if self.parser.peek() != Some(b'.') {
            self.parser.skip_blanks();
        }
        if !self.is_dotted_at(self.parser.position(), text, rest) {
            return Err(self.parser.missing(Expected::Text(text)));
        }
        self.parser.advance(text.len());
        Ok(())
    }

    #[inline]
    fn space(&mut self) -> Result<(), Mismatch> {
        if self.parser.is_in_word() && self.parser.previous().is_some_and(in_word) {
            return Err(self.parser.expected("a space"));
        }
        self.parser.skip_blanks();
        Ok(())
    }

    #[inline]
    fn head_end(&mut self) -> Result<(), Mismatch> {
        if self.parser.words.is_open {
            self.parser.close_words()?;
        } else if self.parser.peek() == Some(b'.') {
            return Err(Mismatch);
        }
        self.is_past_head = true;
        Ok(())
    }

    #[inline]
    fn end(&mut self) -> Result<(), Mismatch> {
        let end = self.parser.position();
        // A template may have its own `;`.
        if self.parser.peek() != Some(b';') && self.parser.previous() != Some(b';') {
            self.parser.skip_blanks();
            if !matches!(self.parser.peek(), None | Some(b';')) {
                return Err(self.parser.expected("the end of the instruction"));
            }
            self.parser.seek(end);
        }
        Ok(())
    }

    #[inline]
    fn field(&mut self, slot: u8, rest: &[Piece]) -> Result<(), Mismatch> {
        let mark = self.parser.mark();
        self.parser.near_miss = false;
        let result = self.slots[usize::from(slot)].read(self.parser);
        if self.parser.near_miss && self.continues_word(rest) {
            self.parser.reset(mark);
            let was_glued = replace(&mut self.parser.is_glued, true);
            let result = self.slots[usize::from(slot)].read(self.parser);
            self.parser.is_glued = was_glued;
            return result;
        }
        result
    }

    /// Reads the field that `pieces` start with, under its qualifiers, and returns what follows.
    fn qualified_field<'t>(&mut self, pieces: &'t [Piece]) -> Result<&'t [Piece], Mismatch> {
        let [piece, rest @ ..] = pieces else { return Err(Mismatch) };
        match *piece {
            Piece::OneOf(mask) => {
                let outer = replace(&mut self.parser.one_of, mask);
                let result = self.qualified_field(rest);
                self.parser.one_of = outer;
                result
            }
            Piece::Format(radix, width) => {
                let (outer, text) = (self.parser.radix.replace(radix.into()), self.parser.rest());
                let result = self.qualified_field(rest);
                self.parser.radix = outer;
                // `$0010` is first offered to a form of four digits, and only then to one of two.
                let len = text.len() - self.parser.rest().len();
                let is_padded_otherwise = width > 0 && len != width.into();
                if is_padded_otherwise && self.parser.wants_printed_form {
                    Err(Mismatch)
                } else {
                    result
                }
            }
            Piece::NonEmpty => {
                let mark = self.parser.mark();
                let rest = self.qualified_field(rest)?;
                if self.parser.mark() == mark { Err(Mismatch) } else { Ok(rest) }
            }
            Piece::DottedField(slot) if !self.slots[usize::from(slot)].brings_dot() => {
                self.field_after_dot(slot, rest).map(|()| rest)
            }
            Piece::Field(slot) | Piece::DottedField(slot) => self.field(slot, rest).map(|()| rest),
            _ => Err(Mismatch),
        }
    }

    /// `.<f>` for a field that brings no dot of its own. If it is empty, so is the dot.
    fn field_after_dot(&mut self, slot: u8, rest: &[Piece]) -> Result<(), Mismatch> {
        let (mark, mut from) = (self.parser.mark(), 0);
        loop {
            let dot = if self.parser.words.is_open {
                self.parser.next_free_word(from)
            } else {
                self.parser.skip_blanks();
                let is_first_try = from == 0;
                (is_first_try && self.parser.expect(".").is_ok())
                    .then(|| self.parser.position() - 1)
            };
            let Some(dot) = dot else { break };
            from = dot + 1;
            if self.parser.words.is_open {
                self.parser.take_words(dot..from);
            }
            if self.field(slot, rest).is_ok()
                && self.parser.position() > from
                && self.word_can_end(rest)
            {
                return Ok(());
            }
            self.parser.reset(mark);
        }
        self.parser.reset(mark);
        self.field(slot, rest)?;
        if self.parser.mark() == mark { Ok(()) } else { Err(Mismatch) }
    }

    /// Among modifiers in any order: whether the field that comes next can finish this word, so
    /// that `.<sign><width>` does not take the `s` of `.sat`.
    fn word_can_end(&mut self, rest: &[Piece]) -> bool {
        match *rest {
            [Piece::Field(slot), ref rest @ ..]
                if self.parser.words.is_open && self.parser.is_in_word() =>
            {
                let mark = self.parser.mark();
                let can_end = self.field(slot, rest).is_ok();
                self.parser.reset(mark);
                can_end
            }
            _ => true,
        }
    }

    fn dotted_anywhere(
        &mut self,
        text: &'static str,
        rest: &[Piece],
        groups: Groups,
    ) -> Result<Groups, Mismatch> {
        let (mark, mut from) = (self.parser.mark(), 0);
        while let Some(start) = self.parser.next_free_word(from) {
            if self.is_dotted_at(start, text, rest) {
                self.parser.take_words(start..start + text.len());
                if self.word_can_end(rest) {
                    self.parser.note_offer([text].into_iter(), Some(text));
                    return self.run_on(rest, groups);
                }
                self.parser.reset(mark);
            }
            from = start + 1;
        }
        self.parser.note_offer([text].into_iter(), None);
        Err(Mismatch)
    }

    fn in_any_order(
        &mut self,
        ordered: &[&Spellings],
        pieces: &[Piece],
        groups: Groups,
    ) -> Result<Groups, Mismatch> {
        self.parser.open_words(ordered)?;
        let mark = self.parser.mark();
        let result = self.run_on(pieces, groups);
        if !self.is_past_head && self.parser.diagnosis.is_some() {
            self.parser.reset(mark);
            self.diagnose_head(pieces);
        }
        self.parser.words.is_open = false;
        result
    }

    /// Gives every modifier of the template one try, going on past those that are missing.
    #[cold]
    fn diagnose_head(&mut self, mut pieces: &[Piece]) {
        let offers =
            |parser: &Parser<'_>| parser.diagnosis.as_ref().map_or(0, |notes| notes.offers.len());
        self.parser.diagnosis.iter_mut().for_each(|notes| notes.offers.clear());
        let mut missing = alloc::vec::Vec::new();
        while !matches!(pieces, [] | [Piece::HeadEnd, ..]) {
            let mut len = step_len(pieces);
            while self.continues_word(&pieces[len..]) && len < pieces.len() {
                len += step_len(&pieces[len..]);
            }
            let mark = self.parser.mark();
            let first_offer = offers(self.parser);
            if self.run_on(&pieces[..len], Groups::default()).is_err() {
                missing.push(offers(self.parser).saturating_sub(1).max(first_offer));
                // The words that a part of a composite took are not the fault.
                let taken = self.parser.words.taken;
                self.parser.reset(mark);
                self.parser.words.taken = taken;
            }
            pieces = &pieces[len..];
        }
        self.parser.note_modifiers(&missing);
    }

    /// Matches named bits, such as ` glc` and ` offset:4`, in any order.
    fn named(&mut self, members: &[Piece], mut groups: Groups) -> Result<Groups, Mismatch> {
        let mut taken = 0_u64;
        loop {
            let (taken_before, mut lacks_required) = (taken, false);
            let (mut rest, mut bit) = (members, 1_u64);
            while let [header, ..] = rest {
                let member;
                (member, rest) = rest.split_at(step_len(rest));
                let (inner, is_wanted) = match *header {
                    Piece::Group(condition, _) if !groups.is_decided(condition) => {
                        (groups.decide(condition, true), None)
                    }
                    Piece::Group(condition, _) => (groups, Some(groups.has(condition))),
                    _ => (groups, Some(true)),
                };
                if taken & bit == 0 && is_wanted != Some(false) {
                    let mark = self.parser.mark();
                    if let Ok(found) = self.run_on(&member[1..], inner) {
                        (groups, taken) = (found, taken | bit);
                    } else {
                        self.parser.reset(mark);
                        lacks_required |= is_wanted == Some(true);
                    }
                } else if taken & bit != 0 && self.parser.diagnosis.is_some() {
                    self.note_repetition(&member[1..]);
                }
                bit <<= 1;
            }
            if taken == taken_before {
                return if lacks_required { Err(Mismatch) } else { Ok(groups) };
            }
        }
    }

    #[cold]
    fn note_repetition(&mut self, member: &[Piece]) {
        let [Piece::Space, Piece::Word(name), rest @ ..] = member else { return };
        let (mark, diagnosis) = (self.parser.mark(), self.parser.diagnosis.take());
        let is_repeated =
            self.space().and_then(|()| self.word(name, rest, Expected::Text(name))).is_ok();
        self.parser.diagnosis = diagnosis;
        if is_repeated {
            let end = self.parser.position();
            self.parser.invalid(end - name.len()..end, format_args!("`{name}` is repeated"));
        }
        self.parser.reset(mark);
    }
}

/// How many pieces make up the first group, qualified field or other step.
fn step_len(pieces: &[Piece]) -> usize {
    match *pieces {
        [Piece::Group(_, len) | Piece::Required(len), ..] => 1 + usize::from(len),
        [Piece::OneOf(_) | Piece::Format(..) | Piece::NonEmpty, ref rest @ ..] => {
            1 + step_len(rest)
        }
        _ => 1,
    }
}

/// Whether nothing follows, so that blanks are left to the caller.
#[inline]
pub(super) fn ends(pieces: &[Piece]) -> bool {
    matches!(pieces, [] | [Piece::End])
}
