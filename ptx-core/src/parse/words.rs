//! The dotted words of a head, for modifiers that do not come in the template's order.
//!
//! The words after the stem are collected first. The template is then matched as usual, except
//! that a piece that starts with a dot may jump to any word that is still free.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::ops::Range;

use super::error::Mismatch;
use super::message::quoted;
use super::notes::{Fault, Notes, Progress};
use super::parser::Parser;
use crate::dialect::Case;
use crate::modifier::{Choices, Spellings};
use crate::word::{continues_dotted, in_word};

/// One for each bit of [`Words::taken`].
const MOST_WORDS: usize = 64;
/// How often the modifiers of one template may be tried in another way. Each optional one doubles
/// the ways, and hardly any is ever needed.
const MOST_RETRIES: u32 = 256;

pub struct Words {
    list: Vec<Word>,
    /// From the end of the stem to the end of the last word.
    span: Range<usize>,
    /// A bit for each word that a piece has read.
    pub(super) taken: Cell<u64>,
    retries: Cell<u32>,
    /// What each piece has tried to take, once that is wanted for a message.
    offers: RefCell<Option<Vec<Offer>>>,
}

struct Word {
    span: Range<usize>,
    /// The earlier words that must be read first.
    after: u64,
}

/// One piece's try at the words.
struct Offer {
    texts: Vec<&'static str>,
    /// The other spellings of its type, which `one_of` rules out.
    ruled_out: Vec<&'static str>,
    took: Option<&'static str>,
}

impl Words {
    /// Collects the words that come next. Those that spell values of one `ordered` type keep their
    /// order.
    pub(super) fn collect(
        parser: &mut Parser<'_>,
        ordered: &mut dyn Iterator<Item = &&Spellings>,
    ) -> Result<Self, Mismatch> {
        let start = parser.position();
        parser.take_while(in_word);
        let (mut list, mut span) = (Vec::with_capacity(8), parser.position()..parser.position());
        while let Some(word) = parser.attempt(dotted_word) {
            if list.len() == MOST_WORDS {
                return Err(parser.invalid(word, format_args!("more than {MOST_WORDS} modifiers")));
            }
            span.end = word.end;
            list.push(Word { span: word, after: 0 });
        }
        parser.seek(start);
        for spellings in ordered {
            let mut earlier = 0;
            for (index, word) in list.iter_mut().enumerate() {
                let text = &parser.source()[word.span.clone()];
                if spellings.chain_of(text).any(|spelling| is_same(parser, text, spelling.text)) {
                    word.after |= earlier;
                    earlier |= 1 << index;
                }
            }
        }
        let (taken, retries, offers) = Default::default();
        Ok(Self { list, span, taken, retries, offers })
    }

    /// The offset of the first word from `from` on that a piece may jump to.
    pub(super) fn next_free(&self, parser: &Parser<'_>, from: usize) -> Option<usize> {
        // A word that has been read halfway cannot be left.
        if continues_dotted(parser.rest()) {
            return None;
        }
        let taken = self.taken.get();
        let is_free = |&(index, word): &(usize, &Word)| {
            word.span.start >= from && taken >> index & 1 == 0 && word.after & !taken == 0
        };
        self.list.iter().enumerate().find(is_free).map(|(_, word)| word.span.start)
    }

    /// Marks the words that start in `span` as read, unless one of them has been.
    pub(super) fn take(&self, span: Range<usize>) -> bool {
        let inside =
            self.list.iter().enumerate().filter(|(_, word)| span.contains(&word.span.start));
        let bits = inside.fold(0, |bits, (index, _)| bits | 1 << index);
        let are_free = self.taken.get() & bits == 0;
        if are_free {
            self.taken.set(self.taken.get() | bits);
        }
        are_free
    }

    /// The offset after the last word.
    pub(super) fn end(&self) -> usize {
        self.span.end
    }

    /// Moves to the end of the modifiers, if all have been read. Words after a blank may be left
    /// to the operands, as in `b.eq .L1`.
    pub(super) fn close(&self, parser: &mut Parser<'_>) -> Result<(), Mismatch> {
        let (read, left) = self.list.split_at(self.taken.get().trailing_ones() as usize);
        let end = read.last().map_or(self.span.start, |word| word.span.end);
        let is_complete = read.len() == self.taken.get().count_ones() as usize
            && left.first().is_none_or(|word| word.span.start > end);
        if !is_complete || continues_dotted(parser.rest()) {
            return Err(Mismatch);
        }
        parser.seek(parser.position().max(end));
        Ok(())
    }

    /// Whether a piece that took a word may try to leave it to another.
    pub(super) fn may_retry(&self) -> bool {
        self.retries.replace(self.retries.get().saturating_add(1)) < MOST_RETRIES
    }
}

/// Explaining why the words do not fit.
impl Words {
    pub(super) fn start_offers(&self) {
        self.retries.set(0);
        self.offers.replace(Some(Vec::new()));
    }

    pub(super) fn offer_count(&self) -> usize {
        self.offers.borrow().as_ref().map_or(0, Vec::len)
    }

    /// Keeps only the first `count` offers.
    pub(super) fn withdraw_offers(&self, count: usize) {
        self.offers.borrow_mut().iter_mut().for_each(|offers| offers.truncate(count));
    }

    pub(super) fn offer(
        &self,
        texts: &mut dyn Iterator<Item = &'static str>,
        took: Option<&'static str>,
    ) {
        if let Some(offers) = &mut *self.offers.borrow_mut() {
            offers.push(Offer { texts: texts.collect(), ruled_out: Vec::new(), took });
        }
    }

    /// As [`offer`](Self::offer), for a field that takes `choices` of its type's `spellings`.
    pub(super) fn offer_some(
        &self,
        spellings: &Spellings,
        choices: Choices,
        took: Option<&'static str>,
    ) {
        if let Some(offers) = &mut *self.offers.borrow_mut() {
            let texts: Vec<_> = spellings.under(choices).collect();
            let ruled_out = spellings.iter().filter(|text| !texts.contains(text)).collect();
            offers.push(Offer { texts, ruled_out, took });
        }
    }

    /// Notes the fault once every piece has had its try. `missing` are the offers of the required
    /// pieces that found nothing, and `noted` is the furthest point in the text where any failed.
    pub(super) fn explain(
        &self,
        parser: &Parser<'_>,
        missing: &[usize],
        noted: &Notes,
        notes: &mut Notes,
    ) {
        let offers = self.offers.take().unwrap_or_default();
        let text = |word: &Word| &parser.source()[word.span.clone()];
        let copies = |of: &[u8]| self.list.iter().filter(|other| text(other) == of).count();
        // A composite that lacks one part gives back the words of its others, which are no fault.
        let was_given_back = |word: &Word| {
            let took = offers.iter().filter_map(|offer| offer.took);
            let takers = took.filter(|took| is_same(parser, text(word), took));
            !missing.is_empty() && takers.count() >= copies(text(word))
        };
        let is_left = |&(index, word): &(usize, &Word)| {
            self.taken.get() >> index & 1 == 0 && !was_given_back(word)
        };
        let left: Vec<_> = self.list.iter().enumerate().filter(is_left).collect();
        // What no piece has read of the mnemonic, such as the `xx` of `bxx`.
        let suffix = Some(parser.position()..self.span.start).filter(|span| !span.is_empty());
        // As far as it would have got had the words that it read come first.
        let read = self.list[..self.list.len() - left.len()].last();
        let reached = read.map_or(self.span.start, |word| word.span.end);
        let reached = suffix.as_ref().map_or(reached, |suffix| suffix.start);
        let progress = Progress(reached, -(missing.len() as i32));

        let open = offers.iter().filter(|offer| offer.took.is_none());
        let open: Vec<_> = open.flat_map(|offer| offer.texts.iter().copied()).collect();
        let first_missing = missing.first().and_then(|&first| offers.get(first));
        let expected = first_missing.map_or(&open, |offer| &offer.texts);
        let Some(span) = suffix.or_else(|| Some(left.first()?.1.span.clone())) else {
            let end = self.span.end;
            return notes.modifiers(progress, end..end, &|| Fault::MissingModifier, expected, &[]);
        };
        // A word of several fields, such as `.m64n7`, is wrong where they stopped.
        let stop = noted.span.start;
        if !missing.is_empty()
            && span.start >= self.span.start
            && span.start + 1 < stop
            && stop <= span.end
        {
            return notes.missing_as(progress, noted);
        }
        let word = &parser.source()[span.clone()];
        let is_word = |text: &&str| is_same(parser, word, text);
        let Some(owner) = offers.iter().rfind(|offer| offer.texts.iter().any(is_word)) else {
            let rules_out =
                |offer: &&Offer| offer.took.is_none() && offer.ruled_out.iter().any(is_word);
            return match offers.iter().find(rules_out) {
                Some(offer) => {
                    notes.modifiers(progress, span, &|| Fault::RuledOutModifier, &offer.texts, &[])
                }
                None => {
                    notes.modifiers(progress, span, &|| Fault::UnknownModifier, expected, &open)
                }
            };
        };
        let shown = quoted(word);
        let why = || -> String {
            match owner.took {
                Some(taken) if !is_word(&taken) => format!("`{shown}` conflicts with `{taken}`"),
                Some(_) if copies(word) > 1 => format!("`{shown}` is repeated"),
                Some(_) => format!("`{shown}` needs another modifier with it"),
                None => format!("`{shown}` is out of order"),
            }
        };
        notes.modifiers(progress, span, &|| Fault::Explained(why()), &[], &[]);
    }
}

/// Whether `word` is `spelling`, in the capitals that the dialect allows.
fn is_same(parser: &Parser<'_>, word: &[u8], spelling: &str) -> bool {
    match parser.dialect().case() {
        Case::Exact => word == spelling.as_bytes(),
        _ => word.eq_ignore_ascii_case(spelling.as_bytes()),
    }
}

fn dotted_word(parser: &mut Parser<'_>) -> Result<Range<usize>, Mismatch> {
    parser.skip_blanks();
    let start = parser.position();
    if !(parser.eat(".") && parser.is_in_word()) {
        return Err(Mismatch);
    }
    while continues_dotted(parser.rest()) {
        parser.advance(1);
    }
    Ok(start..parser.position())
}
