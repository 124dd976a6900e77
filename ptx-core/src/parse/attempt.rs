//! What the alternatives of one attempt share. It travels with the cursor, since a hand-written
//! [`Parse`](super::Parse) may stand between any two of them.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::notes::Notes;

/// How deeply boxes and lists may nest in one value, so that no input can overflow the stack.
pub const MAX_DEPTH: u32 = 128;

#[derive(Default)]
pub(super) struct Attempt {
    pub(super) vagueness: Vagueness,
    /// The format that the field being read was printed in.
    pub(super) format: Option<NumberFormat>,
    pub(super) nesting: Nesting,
    /// The offsets, in order, of comment markers that a template has taken for its own text, as
    /// `svc #<0>` does where `#` starts comments.
    pub(super) markers_in_text: Vec<usize>,
    /// Present on the second run over a text that failed.
    pub(super) notes: Option<Box<Notes>>,
}

/// How loosely the text so far fits what was made of it. Of two readings, the lower wins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Vagueness(u64);

impl Vagueness {
    /// The text is not as it would be printed: it has other zeros in front, or other capitals.
    pub(super) const UNUSUAL: Self = Self(1);
    /// The text was taken for a name, which any register or keyword would pass for.
    pub(super) const NAME: Self = Self(1 << 16);

    #[inline]
    pub(super) fn add(&mut self, more: Self) {
        self.0 = self.0.saturating_add(more.0);
    }
}

/// How `<f:#x>` and its kin print a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct NumberFormat {
    /// 2, 8, 10 or 16.
    pub radix: u8,
    /// Whether the dialect's prefix or suffix shows the radix.
    pub has_prefix: bool,
    /// Whether a sign is always printed.
    pub has_sign: bool,
    /// How long zeros make the text, or 0.
    pub width: u8,
    /// Whether the number ends after `width` bytes, as the first of `<0:02x><1:02x>` does.
    pub ends_at_width: bool,
}

impl NumberFormat {
    /// A number that is part of a word, as in `r10`: decimal digits and no more.
    pub const IN_WORD: Self =
        Self { radix: 10, has_prefix: false, has_sign: false, width: 0, ends_at_width: false };
}

/// Which optional parts of a template were there: a bit for each condition, counted from the
/// lowest, and one for each field that is an `Option`, counted from the highest.
#[derive(Clone, Copy, Default)]
pub struct Groups {
    present: u64,
    decided: u64,
}

impl Groups {
    /// Whether the groups with this condition were there.
    #[inline]
    pub fn has(self, condition: u8) -> bool {
        self.present >> (condition % 64) & 1 != 0
    }

    #[inline]
    pub(super) fn is_decided(self, condition: u8) -> bool {
        self.decided >> (condition % 64) & 1 != 0
    }

    #[inline]
    pub(super) fn decide(&mut self, condition: u8, is_present: bool) {
        self.present |= u64::from(is_present) << (condition % 64);
        self.decided |= 1 << (condition % 64);
    }

    /// Leaves no choice to a second match of the same text.
    pub(super) fn settled(self) -> Self {
        Self { decided: u64::MAX, ..self }
    }
}

/// The state inside the outermost box or list.
#[derive(Default)]
pub(super) struct Nesting {
    pub(super) depth: u32,
    /// How many boxes and lists have been entered.
    pub(super) steps: u64,
    start: usize,
    furthest: usize,
    has_given_up: bool,
    /// How values were read that hold boxes or lists, in the order of their keys.
    ///
    /// `(<0> + <1>)` and `(<0> * <1>)` both read the same first operand. Without this, each level
    /// of brackets would multiply the work.
    outcomes: Vec<(Key, Option<Reading>)>,
}

/// An offset in the text, and what tells a type from others.
pub(super) type Key = (usize, usize);

/// A variant of an operand, and its groups.
pub(super) type Reading = (usize, Groups);

pub(super) enum Refusal {
    TooDeep,
    TooManyWays,
}

impl Nesting {
    /// Goes one level deeper at the offset `at`.
    #[inline]
    pub(super) fn enter(&mut self, at: usize) -> Result<(), Refusal> {
        if self.depth == 0 {
            (self.steps, self.start, self.furthest, self.has_given_up) = (0, at, at, false);
            self.outcomes.clear();
        }
        self.furthest = self.furthest.max(at);
        // Derived types stay far below this. Hand-written alternatives need not.
        let most_steps = 100_000 + 4096 * (self.furthest - self.start) as u64;
        self.has_given_up |= self.depth == MAX_DEPTH || self.steps > most_steps;
        if self.has_given_up {
            return Err(if self.depth == MAX_DEPTH {
                Refusal::TooDeep
            } else {
                Refusal::TooManyWays
            });
        }
        self.depth += 1;
        self.steps += 1;
        Ok(())
    }

    /// How the value was read before, if it was: `Some(None)` if that failed.
    pub(super) fn recall(&self, key: Key) -> Option<Option<Reading>> {
        let at = self.outcomes.binary_search_by_key(&key, |outcome| outcome.0).ok()?;
        Some(self.outcomes[at].1)
    }

    pub(super) fn remember(&mut self, key: Key, reading: Option<Reading>) {
        let at = self.outcomes.partition_point(|outcome| outcome.0 < key);
        self.outcomes.insert(at, (key, reading));
    }
}
