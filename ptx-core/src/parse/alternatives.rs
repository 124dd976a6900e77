//! Reading an operand, a modifier or a register that has templates of its own.

use alloc::format;
use alloc::string::String;
use core::cmp::Reverse;

use super::attempt::{Groups, Reading};
use super::error::Mismatch;
use super::field::{Around, Parse, Point};
use super::matcher::Matcher;
use super::parser::Parser;
use super::piece::Piece;
use super::slot::Slot;
use crate::modifier::Spellings;

/// One try at one variant.
pub struct Trial<'w> {
    around: Around<'w>,
    /// Those that are decided beforehand; afterwards, those that matched.
    groups: Groups,
}

impl<'w> Trial<'w> {
    /// A try with nothing decided.
    #[inline]
    fn new(around: Around<'w>) -> Self {
        Self { around, groups: Groups::default() }
    }
}

/// The variants of one type, as the search for the best sees them.
trait Variants {
    /// Reads a variant, and holds on to its value for the moment.
    fn read(&mut self, variant: usize, parser: &mut Parser<'_>, trial: &mut Trial<'_>) -> bool;

    /// Keeps the value that was read last.
    fn keep(&mut self);
}

/// What reads the variant with a given number.
type Reader<T> = fn(usize, &mut Parser<'_>, &mut Trial<'_>) -> Option<T>;

struct Values<T> {
    reader: Reader<T>,
    last: Option<T>,
    best: Option<T>,
}

impl<T> Variants for Values<T> {
    fn read(&mut self, variant: usize, parser: &mut Parser<'_>, trial: &mut Trial<'_>) -> bool {
        self.last = (self.reader)(variant, parser, trial);
        self.last.is_some()
    }

    fn keep(&mut self) {
        self.best = self.last.take();
    }
}

#[doc(hidden)]
impl Parser<'_> {
    /// Matches the template of one variant, filling `slots`.
    pub fn __operand(
        &mut self,
        pieces: &[Piece],
        trial: &mut Trial<'_>,
        slots: &mut [&mut dyn Slot],
    ) -> Option<Groups> {
        let Trial { around, groups } = *trial;
        let mut matcher = Matcher { parser: self, slots, around, groups, statement: None };
        matcher.run(pieces).ok()?;
        trial.groups = matcher.groups;
        Some(trial.groups)
    }

    /// Reads an enum of spellings.
    #[inline]
    pub fn __spelled<T: Parse>(&mut self, spellings: &Spellings) -> Result<T, Mismatch> {
        T::__spelled(self.lone_spelling(spellings)).ok_or(Mismatch)
    }

    /// Reads a type that has one template, with nothing optional in it.
    #[inline]
    pub fn __only<T>(
        &mut self,
        around: Around<'_>,
        read: impl FnOnce(&mut Parser<'_>, &mut Trial<'_>) -> Option<T>,
    ) -> Result<T, Mismatch> {
        read(self, &mut Trial::new(around)).ok_or(Mismatch)
    }

    /// Reads the variant that takes the most text. Of those, the least vague wins, then the one
    /// with the most fixed text, which `ranks` has for each, and then the first.
    #[inline]
    pub fn __longest<T>(
        &mut self,
        ranks: &[u8],
        around: Around<'_>,
        reader: Reader<T>,
    ) -> Result<T, Mismatch> {
        let mut values = Values { reader, last: None, best: None };
        self.best_variant(ranks, around, reader as usize, &mut values);
        values.best.ok_or(Mismatch)
    }

    /// `ty` tells the type from others that may be read at the same offset.
    fn best_variant(
        &mut self,
        ranks: &[u8],
        around: Around<'_>,
        ty: usize,
        all: &mut dyn Variants,
    ) {
        let nesting = &self.attempt.nesting;
        if nesting.depth == 0 || around.words.is_some() || around.is_glued {
            self.try_variants(ranks, around, all);
            return;
        }
        let (key, steps) = ((self.position(), ty), nesting.steps);
        match nesting.recall(key) {
            Some(None) => {}
            Some(Some((variant, groups))) => {
                if all.read(variant, self, &mut Trial { around, groups }) {
                    all.keep();
                }
            }
            None => {
                let reading = self.try_variants(ranks, around, all);
                // What holds no box or list is as quick to read again as to look up.
                if self.attempt.nesting.steps != steps {
                    self.attempt.nesting.remember(key, reading);
                }
            }
        }
    }

    fn try_variants(
        &mut self,
        ranks: &[u8],
        around: Around<'_>,
        all: &mut dyn Variants,
    ) -> Option<Reading> {
        let merit = |end: Point, variant: usize| {
            (end.taken.count_ones(), end.mark.position, Reverse(end.mark.vagueness), ranks[variant])
        };
        let (start, mut best) = (around.point(self), None::<(Point, Reading)>);
        for variant in 0..ranks.len() {
            let mut trial = Trial::new(around);
            if all.read(variant, self, &mut trial) {
                let end = around.point(self);
                if best.is_none_or(|(best, (other, _))| merit(end, variant) > merit(best, other)) {
                    all.keep();
                    best = Some((end, (variant, trial.groups.settled())));
                }
            }
            around.go_to(self, start);
        }
        let (end, reading) = best?;
        around.go_to(self, end);
        Some(reading)
    }

    /// Fails with the verdict of an `ensure` function on the text from `start` to here.
    pub fn __ensure(&mut self, start: usize, verdict: Result<(), String>) -> bool {
        let Err(message) = verdict else { return true };
        // What could have followed is expected after the blanks, and must not outrank this.
        let (end, reached) = (self.position(), self.source().len() - self.ahead().len());
        if let Some(notes) = &mut self.attempt.notes {
            notes.refused(reached, start..end, message);
        }
        false
    }

    /// Fails unless a field that the template prints twice was the same both times.
    pub fn __same(&mut self, start: usize, field: &str, is_same: bool) -> bool {
        is_same || self.__ensure(start, Err(format!("`{field}` must be the same in each place")))
    }
}
