//! What a second run over a text that failed writes down: the failure that got furthest.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;
use core::ops::{Range, RangeInclusive};

use super::index::Index;

/// Something that could have stood where an alternative failed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Expected {
    Text(&'static str),
    Mnemonic(&'static str),
    /// A description, such as "a register".
    Kind(&'static str),
}

/// How far an alternative got: a position, and a tie-breaker.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Progress(pub usize, pub i32);

impl Progress {
    /// Above any failure among modifiers that got as far.
    const MISSING: i32 = 1;
    /// An operand that does not suit one form says less than what refuses a form that it suits.
    const MISFIT: i32 = 2;
    /// A complaint about a whole value says more than a guess at what could follow it.
    const INVALID: i32 = 3;
}

/// What is wrong at the furthest point.
pub(super) enum Fault {
    Missing,
    MissingModifier,
    UnknownModifier,
    /// A real spelling that this field does not take, as in `atom.local`. It is no typo.
    RuledOutModifier,
    /// A number that is in none of the ranges that the alternatives take.
    OutOfRange(Vec<RangeInclusive<i128>>),
    Explained(String),
}

pub(super) struct Notes {
    pub(super) progress: Progress,
    pub(super) span: Range<usize>,
    pub(super) fault: Fault,
    pub(super) expected: Vec<Expected>,
    /// The sets that an instruction was expected from.
    pub(super) sets: Vec<&'static Index>,
    /// Spellings to suggest besides the expected ones.
    pub(super) known: Vec<&'static str>,
    /// Operands that are well formed, and why each does not fit its field.
    pub(super) misfits: Vec<(Range<usize>, String)>,
}

impl Notes {
    pub(super) fn new(start: usize) -> Self {
        Self {
            progress: Progress(0, i32::MIN),
            span: start..start,
            fault: Fault::Missing,
            expected: Vec::new(),
            sets: Vec::new(),
            known: Vec::new(),
            misfits: Vec::new(),
        }
    }

    /// Keeps a failure if it is the furthest so far, and says whether its hints belong here.
    fn reach(&mut self, progress: Progress, span: Range<usize>, fault: &dyn Fn() -> Fault) -> bool {
        match progress.cmp(&self.progress) {
            Ordering::Less => false,
            Ordering::Equal => span.start == self.span.start,
            Ordering::Greater => {
                (self.progress, self.span, self.fault) = (progress, span, fault());
                self.expected.clear();
                self.sets.clear();
                self.known.clear();
                true
            }
        }
    }

    fn reach_missing(&mut self, at: usize) -> bool {
        self.reach(Progress(at, Progress::MISSING), at..at, &|| Fault::Missing)
    }

    #[cold]
    pub(super) fn missing(&mut self, at: usize, expected: Expected) {
        if self.reach_missing(at) {
            self.expected.push(expected);
        }
    }

    #[cold]
    pub(super) fn missing_instruction(&mut self, at: usize, set: &'static Index) {
        if self.reach_missing(at) {
            self.sets.push(set);
        }
    }

    /// Notes that `span` is wrong, which was found on reaching the offset `reached`.
    #[cold]
    pub(super) fn invalid(&mut self, reached: usize, span: Range<usize>, why: fmt::Arguments<'_>) {
        self.reach(Progress(reached, Progress::INVALID), span, &|| {
            Fault::Explained(why.to_string())
        });
    }

    /// Notes that the limits of a syntax refuse `span`, all of which it has matched. If that is
    /// because of one of its [`misfits`](Self::misfits), the fault lies there.
    #[cold]
    pub(super) fn refused(&mut self, reached: usize, span: Range<usize>, why: String) {
        let Some((operand, _)) = self.misfits.iter().rfind(|(_, own)| *own == why) else {
            return self.invalid(reached, span, format_args!("{why}"));
        };
        let (operand, progress) = (operand.clone(), Progress(reached, Progress::MISFIT));
        // The syntax that took the most operands is the nearest.
        if self.progress == progress && self.span.start < operand.start {
            self.progress.1 -= 1;
        }
        self.reach(progress, operand, &|| Fault::Explained(why.clone()));
    }

    /// Ranges add up, so that `jmp 70000` quotes what the widest `jmp` takes.
    #[cold]
    pub(super) fn out_of_range(&mut self, span: Range<usize>, range: RangeInclusive<i128>) {
        let progress = Progress(span.end, Progress::INVALID);
        if self.reach(progress, span, &|| Fault::OutOfRange(Vec::new()))
            && let Fault::OutOfRange(ranges) = &mut self.fault
        {
            let (mut min, mut max) = range.into_inner();
            ranges.retain(|other| {
                let is_apart =
                    other.end().saturating_add(1) < min || max.saturating_add(1) < *other.start();
                if !is_apart {
                    (min, max) = (min.min(*other.start()), max.max(*other.end()));
                }
                is_apart
            });
            ranges.insert(ranges.partition_point(|other| *other.end() < min), min..=max);
        }
    }

    /// Notes a failure that no other can outdo.
    #[cold]
    pub(super) fn give_up(&mut self, at: usize, why: fmt::Arguments<'_>) {
        self.invalid(usize::MAX, at..at, why);
    }

    /// Notes why the modifiers of an instruction do not fit.
    pub(super) fn modifiers(
        &mut self,
        progress: Progress,
        span: Range<usize>,
        fault: &dyn Fn() -> Fault,
        expected: &[&'static str],
        known: &[&'static str],
    ) {
        if self.reach(progress, span, fault) {
            self.expected.extend(expected.iter().copied().map(Expected::Text));
            self.known.extend(known);
        }
    }

    /// Takes over what `other` missed, as if that had got as far as `progress`.
    pub(super) fn missing_as(&mut self, progress: Progress, other: &Self) {
        if self.reach(progress, other.span.clone(), &|| Fault::Missing) {
            self.expected.extend(&other.expected);
        }
    }

    /// Takes over what `other` found wrong with a value, but not what it missed.
    pub(super) fn add_invalid(&mut self, other: Self) {
        match other.fault {
            Fault::Explained(why) => {
                self.invalid(other.progress.0, other.span, format_args!("{why}"))
            }
            Fault::OutOfRange(ranges) => {
                ranges.into_iter().for_each(|range| self.out_of_range(other.span.clone(), range));
            }
            _ => {}
        }
    }
}
