//! Modifiers that do not come in the template's order.
//!
//! The dotted words after the stem are collected first. The template is then matched as usual,
//! except that a piece that starts with a dot may jump to any word that is still free.

use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;

use super::diagnosis::{Fault, Progress, quoted};
use super::parser::in_word;
use super::{Mismatch, Parser};
use crate::reflect::Spellings;

/// One for each bit of [`Words::taken`].
const MOST_WORDS: usize = 64;

#[derive(Default)]
pub(super) struct Words {
    pub(super) is_open: bool,
    /// A bit for each word that a piece has read.
    pub(super) taken: u64,
    list: Vec<Word>,
    /// From the end of the stem to the end of the last word.
    span: Range<usize>,
}

struct Word {
    span: Range<usize>,
    /// The earlier words that must be read first.
    after: u64,
}

/// One piece's try at the words, noted for the error message.
pub(super) struct Offer {
    pub(super) texts: Vec<&'static str>,
    pub(super) took: Option<&'static str>,
}

/// Whether a dotted word goes on with `text`, as `.shared` does with `::cta`.
#[inline]
pub(super) fn continues_dotted(text: &[u8]) -> bool {
    match *text {
        [b':', next, ..] => next == b':' || in_word(next),
        [next, ..] => in_word(next),
        [] => false,
    }
}

impl Parser<'_> {
    /// Collects the dotted words. Those that spell values of one `ordered` type keep their order.
    pub(super) fn open_words(&mut self, ordered: &[&Spellings]) -> Result<(), Mismatch> {
        let start = self.position();
        self.take_while(in_word);
        self.words.list.clear();
        self.words.span = self.position()..self.position();
        while let Some(span) = self.attempt(Self::dotted_word) {
            if self.words.list.len() == MOST_WORDS {
                return Err(self.invalid(span, format_args!("more than {MOST_WORDS} modifiers")));
            }
            self.words.span.end = span.end;
            self.words.list.push(Word { span, after: 0 });
        }
        for spellings in ordered {
            let mut earlier = 0;
            for (index, word) in self.words.list.iter_mut().enumerate() {
                if spellings.iter().any(|text| text.as_bytes() == &self.source[word.span.clone()]) {
                    word.after |= earlier;
                    earlier |= 1 << index;
                }
            }
        }
        self.seek(start);
        (self.words.taken, self.words.is_open) = (0, true);
        Ok(())
    }

    fn dotted_word(&mut self) -> Result<Range<usize>, Mismatch> {
        self.skip_blanks();
        let start = self.position();
        if !(self.eat(".") && self.is_in_word()) {
            return Err(Mismatch);
        }
        while continues_dotted(self.rest()) {
            self.advance(1);
        }
        Ok(start..self.position())
    }

    /// Ends the modifiers if every word has been read.
    pub(super) fn close_words(&mut self) -> Result<(), Mismatch> {
        let is_complete = self.words.taken.count_ones() as usize == self.words.list.len();
        if !is_complete || continues_dotted(self.rest()) {
            return Err(Mismatch);
        }
        self.seek(self.position().max(self.words.span.end));
        self.words.is_open = false;
        Ok(())
    }

    /// The offset of the first word from `from` on that a piece may jump to.
    pub(super) fn next_free_word(&self, from: usize) -> Option<usize> {
        // A word that has been read halfway cannot be left.
        if continues_dotted(self.rest()) {
            return None;
        }
        let taken = self.words.taken;
        let is_free = |&(index, word): &(usize, &Word)| {
            word.span.start >= from && taken >> index & 1 == 0 && word.after & !taken == 0
        };
        self.words.list.iter().enumerate().find(is_free).map(|(_, word)| word.span.start)
    }

    /// Marks the words that start in `span` as read, and moves to its end.
    pub(super) fn take_words(&mut self, span: Range<usize>) {
        for (index, word) in self.words.list.iter().enumerate() {
            self.words.taken |= u64::from(span.contains(&word.span.start)) << index;
        }
        self.seek(span.end);
    }

    pub(super) fn note_offer(
        &mut self,
        texts: impl Iterator<Item = &'static str>,
        took: Option<&'static str>,
    ) {
        if let Some(diagnosis) = &mut self.diagnosis {
            diagnosis.offers.push(Offer { texts: texts.collect(), took });
        }
    }

    /// Explains why the words do not fit, once every piece has had its try.
    ///
    /// `missing` are the offers of the required pieces that found nothing.
    pub(super) fn note_modifiers(&mut self, missing: &[usize]) {
        let suffix = Some(self.position()..self.words.span.start).filter(|span| !span.is_empty());
        let Some(diagnosis) = &mut self.diagnosis else { return };
        let offers = core::mem::take(&mut diagnosis.offers);
        let words = &self.words;
        // A composite that lacks one part gives back the words of its others, which are no fault.
        let was_given_back = |word: &Word| {
            let text = Some(&self.source[word.span.clone()]);
            let takers = offers.iter().filter(|offer| offer.took.map(str::as_bytes) == text);
            let copies =
                words.list.iter().filter(|other| self.source.get(other.span.clone()) == text);
            !missing.is_empty() && takers.count() >= copies.count()
        };
        let is_left = |&(index, word): &(usize, &Word)| {
            words.taken >> index & 1 == 0 && !was_given_back(word)
        };
        let left =
            || words.list.iter().enumerate().filter(is_left).map(|(_, word)| word.span.clone());
        // As far as it would have got had the words that it read come first.
        let read = words.list[..words.list.len() - left().count()].last();
        let reached = read.map_or(words.span.start, |word| word.span.end);
        let reached = suffix.as_ref().map_or(reached, |suffix| suffix.start);
        let progress = Progress(reached, -(missing.len() as i32));
        let open = offers.iter().filter(|offer| offer.took.is_none());
        let open: Vec<_> = open.flat_map(|offer| offer.texts.iter().copied()).collect();
        let expected = missing
            .first()
            .and_then(|&first| offers.get(first))
            .map_or(&open, |offer| &offer.texts);
        let Some(span) = suffix.or_else(|| left().next()) else {
            let end = words.span.end;
            return diagnosis.modifiers(progress, end..end, Fault::MissingModifier, expected, &[]);
        };
        let word = quoted(&self.source[span.clone()]);
        let mut owners = offers.iter().filter(|offer| offer.texts.contains(&word.as_str()));
        let is_repeated = words
            .list
            .iter()
            .filter(|other| self.source[other.span.clone()] == *word.as_bytes())
            .count()
            > 1;
        let explanation = match owners.next_back().map(|offer| offer.took) {
            None => {
                return diagnosis.modifiers(
                    progress,
                    span,
                    Fault::UnknownModifier,
                    expected,
                    &open,
                );
            }
            Some(Some(taken)) if taken == word && is_repeated => format!("`{word}` is repeated"),
            Some(Some(taken)) if taken == word => {
                format!("`{word}` needs another modifier with it")
            }
            Some(Some(taken)) => format!("`{word}` conflicts with `{taken}`"),
            Some(None) => format!("`{word}` is out of order"),
        };
        diagnosis.modifiers(progress, span, Fault::Explained(explanation), &[], &[]);
    }
}
