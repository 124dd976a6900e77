//! Where a field lies, and how its number becomes the bits there.

use alloc::string::String;

use super::AssembleError;
use super::bits::{Places, Range, applies, gather, on_cpu, scatter, sign_extend, width_of};
use super::numbers::{Code, Interval, Numbers, narrow, reaches};
use crate::text::fail;

/// The options of a field. In an optimised build its methods inline, and these constants fold away.
#[derive(Clone, Copy)]
pub struct FieldBits {
    /// The field's name.
    pub name: &'static str,
    /// Its pieces: at most 64 bits. A processor that is not listed lacks the field.
    pub places: Places,
    /// Whether they are read as two's complement.
    pub signed: bool,
    /// Whether they are written from a signed or an unsigned number, such as -1 or 255 in a byte.
    pub either_sign: bool,
    /// What is taken from the number before it is divided by `scale`.
    pub bias: i128,
    /// What the number is divided by.
    pub scale: u32,
    /// The number that stands for `None`.
    pub none: Option<i128>,
    /// Whether its pieces are those of bytes after the word.
    pub trailing: Trailing,
    /// What a `Target` counts from.
    pub origin: Origin,
    /// How many bytes a `Target` counts as one.
    pub unit: u32,
    /// Whether a distance goes round the end of an address space that the field just spans.
    pub is_modular: bool,
    /// The numbers that it takes. Empty for all.
    pub range: &'static [Interval],
    /// Those that its type has.
    pub numbers: &'static Numbers,
}

/// Whether a field lies after the word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trailing {
    /// It lies in the word.
    No,
    /// It has bytes of its own.
    Own,
    /// It has the same bytes as the instruction's other fields that are `shared`.
    Shared,
}

/// The values of the option `relative`.
#[derive(Clone, Copy)]
pub enum Origin {
    /// Address 0.
    Zero,
    /// The instruction's first byte.
    Start,
    /// The byte after the word and after the trailing fields so far.
    End,
    /// What this makes of the address of the instruction's first byte.
    Computed(fn(u64) -> u64),
}

/// `$body` with the field's pieces on `$cpu`. The first two places get a copy each, in which the
/// pieces are constants.
macro_rules! with_ranges {
    ($field:expr, $cpu:expr, |$ranges:ident| $body:expr) => {
        match *$field.places {
            [(entry, $ranges), ..] if applies(entry, $cpu) => $body,
            [_, (entry, $ranges), ..] if applies(entry, $cpu) => $body,
            _ => {
                let $ranges = on_cpu($field.places.get(2..).unwrap_or_default(), $cpu);
                $body
            }
        }
    };
}

impl FieldBits {
    /// A field with no options.
    pub const PLAIN: Self = Self {
        name: "",
        places: &[],
        signed: false,
        either_sign: false,
        bias: 0,
        scale: 1,
        none: None,
        trailing: Trailing::No,
        origin: Origin::Zero,
        unit: 1,
        is_modular: false,
        range: &[],
        numbers: &Numbers::UNKNOWN,
    };

    /// Gives it its type and its range, and stops the compiler if they do not suit it.
    ///
    /// `is_narrowed` says that `one_of` leaves out some of an enum's values.
    #[track_caller]
    pub const fn of(
        self,
        numbers: &'static Numbers,
        range: &'static [Interval],
        is_narrowed: bool,
    ) -> Self {
        let field = Self { numbers, range, ..self };
        if let Some(fault) = field.fault(is_narrowed) {
            fail(&["`", self.name, "` ", fault]);
        }
        field
    }

    const fn fault(&self, is_narrowed: bool) -> Option<&'static str> {
        let numbers = self.numbers;
        if self.places.is_empty() {
            return match numbers.own_bits {
                None => Some("has no place in the word: add `#[ptx_instr(bits(..))]`"),
                Some(_) => None,
            };
        } else if numbers.is_optional && self.none.is_none() {
            return Some(
                "is an `Option`: give the number that stands for `None`, as in `none = 0`",
            );
        } else if !numbers.is_address && (self.unit != 1 || self.is_relative()) {
            return Some("has `relative` or `unit`, so its type must be a `Target`");
        }
        let Some((least, most)) = numbers.limits() else { return None };
        let (least, most) = narrow(least, most, self.range);
        let (mut places, mut fits, mut is_as_wide) = (self.places, false, false);
        while let [(_, ranges), rest @ ..] = places {
            let (min, max) = self.limits(ranges);
            is_as_wide |= most - least + 1 == 1 << width_of(ranges) && self.scale == 1;
            (fits, places) = (fits || min <= least && most <= max, rest);
        }
        let is_signed = self.signed || self.either_sign;
        match () {
            () if self.either_sign && is_as_wide => {
                Some("takes `either_sign`, but its type holds only one: make that wider and signed")
            }
            () if least < 0 && self.bias >= 0 && !is_signed => {
                Some("can be negative: add `signed`, or give it an unsigned type or `range(0..)`")
            }
            () if least >= 0 && self.signed && self.bias <= 0 && self.range.is_empty() => {
                Some("is `signed`, but its type has no negative value: change one of them")
            }
            () if numbers.is_enum && !fits && !is_narrowed && self.bias == 0 => Some(
                "has values that do not fit its bits: widen them, or leave those out with `range(..)`",
            ),
            () => None,
        }
    }

    #[inline]
    pub(super) const fn is_relative(&self) -> bool {
        !matches!(self.origin, Origin::Zero)
    }

    /// The bits that it takes in the word.
    pub(super) const fn mask(&self, cpu: usize) -> u128 {
        match (self.trailing, self.places, self.numbers.own_bits) {
            (Trailing::No, [], Some(own)) => own,
            (Trailing::No, ..) => scatter(on_cpu(self.places, cpu), u128::MAX),
            _ => 0,
        }
    }

    /// How many bytes it is, if it is trailing.
    #[inline]
    pub(super) const fn len(&self) -> u8 {
        match (self.trailing, self.places) {
            (Trailing::No, _) | (_, []) => 0,
            (_, [(_, ranges), ..]) => (width_of(ranges) / 8) as u8,
        }
    }

    /// Whether it refuses every word that has `bits` under `mask`.
    pub(super) const fn refuses(&self, cpu: usize, mask: u128, bits: u128) -> bool {
        let own = self.mask(cpu);
        let (mask, bits) = (mask & own, bits & mask & own);
        let ranges = on_cpu(self.places, cpu);
        let wanted = match self.places {
            _ if mask == 0 || self.signed && mask != own => return false,
            [] => Code { least: bits as i128, most: (bits | own & !mask) as i128, mask, bits },
            _ => {
                let least = self.number_in(bits, ranges);
                let code = Code::between(least, self.number_in(bits | own & !mask, ranges));
                match self.bias == 0 && self.scale == 1 {
                    true => Code { mask: gather(ranges, mask), bits: gather(ranges, bits), ..code },
                    false => code,
                }
            }
        };
        !matches!(self.none, Some(none) if wanted.least <= none && none <= wanted.most)
            && (!reaches(self.range, wanted.least, wanted.most) || self.numbers.exclude(&wanted))
    }

    /// Whether its `range` has `number`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn allows(&self, number: i128) -> bool {
        reaches(self.range, number, number) || self.none == Some(number)
    }

    /// `number`, if it is in the `range` of the type that holds it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn within(&self, number: i128, range: &'static [Interval]) -> Result<i128, AssembleError> {
        match reaches(range, number, number) {
            true => Ok(number),
            false => {
                Err(AssembleError::Excluded { field: self.name, value: number, allowed: range })
            }
        }
    }

    /// The error for a value that the field's type refuses.
    #[cold]
    pub fn refusal(&self, reason: String) -> AssembleError {
        AssembleError::BadValue { field: self.name, reason }
    }

    /// The bits for `number`, if it fits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn bits(&self, number: i128, cpu: usize) -> Option<u128> {
        match self.places {
            _ if !self.allows(number) => None,
            [] => Some(number as u128),
            _ => with_ranges!(self, cpu, |ranges| self.bits_in(number, ranges)),
        }
    }

    /// A number that fits: 0, or else the least.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn any_number(&self, cpu: usize) -> i128 {
        if self.bits(0, cpu).is_some() {
            return 0;
        }
        let (min, max) = self.limits(on_cpu(self.places, cpu));
        let (least, _) = narrow(min, max, self.range);
        least + (min - least).rem_euclid(self.scale.into())
    }

    /// The number that `word` holds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn number(&self, word: u128, cpu: usize) -> i128 {
        match (self.places, self.numbers.own_bits) {
            ([], Some(own)) => (word & own) as i128,
            _ => with_ranges!(self, cpu, |ranges| self.number_in(word, ranges)),
        }
    }

    /// The least and the most that `ranges` hold.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn limits(&self, ranges: &[Range]) -> (i128, i128) {
        let (count, scale) = (1_i128 << width_of(ranges), self.scale as i128);
        let least = if self.signed || self.either_sign { -(count >> 1) } else { 0 };
        let most = if self.either_sign { count - 1 } else { least + count - 1 };
        (least * scale + self.bias, most * scale + self.bias)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bits_in(&self, number: i128, ranges: &[Range]) -> Option<u128> {
        let ((min, max), scale) = (self.limits(ranges), i128::from(self.scale));
        let fits = min <= number && number <= max && (number - self.bias) % scale == 0;
        if fits { Some(scatter(ranges, ((number - self.bias) / scale) as u128)) } else { None }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn number_in(&self, word: u128, ranges: &[Range]) -> i128 {
        let bits = gather(ranges, word) as i128;
        let stored = if self.signed { sign_extend(bits, width_of(ranges)) } else { bits };
        stored * self.scale as i128 + self.bias
    }

    /// Why [`bits`](Self::bits) has none for `value`.
    #[cold]
    pub(super) fn misfit(&self, value: i128, cpu: usize, names: &[&'static str]) -> AssembleError {
        let (field, ranges) = (self.name, on_cpu(self.places, cpu));
        if !self.allows(value) {
            return AssembleError::Excluded { field, value, allowed: self.range };
        } else if ranges.is_empty() {
            return AssembleError::Unavailable { what: field, cpu: names[cpu] };
        }
        let (min, max) = self.limits(ranges);
        let (min, max) = narrow(min, max, self.range);
        AssembleError::OutOfRange { field, value, min, max, scale: self.scale }
    }
}
