//! Which numbers a type can give a field. With that the compiler finds a field that is too narrow
//! for its type, and the codes that are left for other instructions.

use alloc::format;
use alloc::string::String;
use core::fmt::Display;
use core::ops::RangeInclusive;

use crate::text::join;

/// One entry of `range(..)`. An open end is the least or the most `i128`.
pub type Interval = RangeInclusive<i128>;

/// The numbers from `least` to `most` that have `bits` under `mask`.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Code {
    pub least: i128,
    pub most: i128,
    pub mask: u128,
    pub bits: u128,
}

impl Code {
    /// All numbers from `least` to `most`.
    pub const fn between(least: i128, most: i128) -> Self {
        Self { least, most, mask: 0, bits: 0 }
    }

    /// Whether some number can be both.
    const fn meets(&self, other: &Self) -> bool {
        self.least <= other.most
            && other.least <= self.most
            && (self.bits ^ other.bits) & self.mask & other.mask == 0
    }
}

/// What is known of a type's numbers. With no `codes` and no `values`, that is nothing.
#[derive(Clone, Copy)]
pub struct Numbers {
    /// Runs of them.
    pub codes: &'static [Code],
    /// The discriminants of an enum of spellings.
    pub values: &'static [u64],
    /// The `range` of a type that only wraps a number.
    pub range: &'static [Interval],
    /// Whether each number is a case that someone declared, so that a field must hold them all.
    pub is_enum: bool,
    /// The bits of the word that the type takes if its field states none.
    pub own_bits: Option<u128>,
    /// Whether it is a `Target`, which can be `relative`.
    pub is_address: bool,
    /// Whether it is an `Option`, which needs `none`.
    pub is_optional: bool,
}

impl Numbers {
    /// Those of a hand-written `BitField`.
    pub const UNKNOWN: Self = Self {
        codes: &[],
        values: &[],
        range: &[],
        is_enum: false,
        own_bits: None,
        is_address: false,
        is_optional: false,
    };

    /// Those of a type parameter, which no constant can ask.
    pub const GENERIC: Self = Self { is_address: true, ..Self::UNKNOWN };

    /// Those of an enum of spellings.
    pub const fn of_values(values: &'static [u64]) -> Self {
        Self { values, is_enum: true, ..Self::UNKNOWN }
    }

    /// The least and the most, if they are known.
    pub const fn limits(&self) -> Option<(i128, i128)> {
        let (mut least, mut most, mut at) = (i128::MAX, i128::MIN, 0);
        while at < self.codes.len() + self.values.len() {
            let code = self.code(at);
            least = if code.least < least { code.least } else { least };
            most = if code.most > most { code.most } else { most };
            at += 1;
        }
        if at == 0 { None } else { Some(narrow(least, most, self.range)) }
    }

    /// Whether all are known to fit in `width` bits, as a part of a packed modifier must.
    pub const fn fit_in(&self, width: u32) -> bool {
        matches!(self.limits(), Some((_, most)) if most >> width == 0)
    }

    /// Whether no number of the type is among `wanted`.
    pub(super) const fn exclude(&self, wanted: &Code) -> bool {
        let (count, mut at) = (self.codes.len() + self.values.len(), 0);
        while at < count && !self.code(at).meets(wanted) {
            at += 1;
        }
        count > 0 && at == count || !reaches(self.range, wanted.least, wanted.most)
    }

    const fn code(&self, at: usize) -> Code {
        match at.checked_sub(self.codes.len()) {
            Some(at) => Code::between(self.values[at] as i128, self.values[at] as i128),
            None => self.codes[at],
        }
    }
}

/// Whether `range` has a number from `least` to `most`. An empty one has all.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) const fn reaches(mut range: &[Interval], least: i128, most: i128) -> bool {
    let mut is_reached = range.is_empty();
    while let [interval, rest @ ..] = range {
        is_reached |= *interval.start() <= most && least <= *interval.end();
        range = rest;
    }
    is_reached
}

/// `least` and `most`, moved in to the ends of `range`, whose intervals are in rising order.
pub(super) const fn narrow(least: i128, most: i128, range: &[Interval]) -> (i128, i128) {
    let (Some(first), Some(last)) = (range.first(), range.last()) else { return (least, most) };
    let (start, end) = (*first.start(), *last.end());
    (if start > least { start } else { least }, if end < most { end } else { most })
}

/// "1 or from 3 to 31", with each number as `show` gives it.
pub(super) fn describe<T: Display>(range: &[Interval], show: impl Fn(i128) -> T) -> String {
    let describe = |interval: &Interval| match (*interval.start(), *interval.end()) {
        (least, most) if least == most => format!("{}", show(least)),
        (i128::MIN, most) => format!("at most {}", show(most)),
        (least, i128::MAX) => format!("at least {}", show(least)),
        (least, most) => format!("from {} to {}", show(least), show(most)),
    };
    join(range.iter().map(describe), "or")
}
