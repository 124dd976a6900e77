//! What the steps of one match share.

use alloc::vec::Vec;
use core::cell::Cell;

use crate::modifier::Spellings;
use crate::parse::attempt::{Groups, Vagueness};
use crate::parse::error::Mismatch;
use crate::parse::field::{Around, Point};
use crate::parse::parser::Parser;
use crate::parse::piece::Piece;
use crate::parse::slot::Slot;

pub(in crate::parse) struct Matcher<'m, 'p, 's> {
    pub(in crate::parse) parser: &'m mut Parser<'p>,
    pub(in crate::parse) slots: &'m mut [&'s mut dyn Slot],
    pub(in crate::parse) around: Around<'m>,
    pub(in crate::parse) groups: Groups,
    /// For the template of an instruction: what all its overloads share, and its mnemonic.
    pub(in crate::parse) statement: Option<(&'m Statement, &'static str)>,
}

/// What holds for all the syntaxes that are tried on one statement.
pub(in crate::parse) struct Statement {
    /// Whether modifiers may come in any order. At first they must come as they are printed.
    pub(in crate::parse) is_any_order: bool,
    /// The types that the sets around the syntax list in `ordered`, if that matters.
    pub(in crate::parse) ordered: Vec<&'static Spellings>,
    /// Set by a syntax that might fit if the order were free.
    pub(in crate::parse) has_modifiers: Cell<bool>,
    /// That of the best syntax so far. Only a lower one is of use.
    pub(in crate::parse) to_beat: Option<Vagueness>,
}

/// The pieces that are still to be matched.
pub(super) type Step<'t> = Result<&'t [Piece], Mismatch>;

/// Where a choice was made.
#[derive(Clone, Copy)]
pub(super) struct Fork {
    pub(super) point: Point,
    groups: Groups,
}

impl Matcher<'_, '_, '_> {
    #[inline]
    pub(super) fn fork(&self) -> Fork {
        Fork { point: self.around.point(self.parser), groups: self.groups }
    }

    #[inline]
    pub(super) fn go_back(&mut self, fork: Fork) {
        self.around.go_to(self.parser, fork.point);
        self.groups = fork.groups;
    }

    /// Goes back to take another choice. Among modifiers in any order, that is rationed.
    #[inline]
    pub(super) fn retry(&mut self, fork: Fork) -> Result<(), Mismatch> {
        let took_words = |taken| taken != fork.point.taken;
        if self
            .around
            .words
            .is_some_and(|words| took_words(words.taken.get()) && !words.may_retry())
        {
            return Err(Mismatch);
        }
        self.go_back(fork);
        Ok(())
    }

    #[inline]
    pub(super) fn read_slot(&mut self, slot: u8, around: Around<'_>) -> Result<(), Mismatch> {
        self.slots[usize::from(slot)].read(self.parser, around)
    }
}
