//! Modifiers: enums of spellings and structs packed into an integer.

use alloc::vec::Vec;

use crate::print::{Print, Printer, TokenKind};

/// A value that packs into an integer: an enum of spellings, or a struct of parts with `bits`.
///
/// Derived types have the same functions as inherent `const` ones.
pub trait Modifier: Sized {
    /// An enum's discriminant, or a struct's parts in their places.
    fn to_bits(&self) -> u64;

    /// Reads [`to_bits`](Self::to_bits) back. `None` for a reserved value or a stray bit.
    fn from_bits(bits: u64) -> Option<Self>;
}

/// An enum in which each variant is one fixed text.
///
/// Only the attribute implements it, so it may gain items.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an enum of spellings",
    note = "put `#[ptx_instr(modifier)]` on an enum of unit variants"
)]
pub trait Spelled: Sized + 'static {
    /// Every value in the order of declaration.
    const ALL: &'static [Self];

    /// Their texts, in the same order.
    const SPELLINGS: &'static Spellings;

    /// The text of this value, with its dot if it has one.
    fn spelling(&self) -> &'static str;
}

/// One variant of a [`Spelled`] enum.
#[derive(Debug)]
pub struct Spelling {
    /// What is printed.
    pub text: &'static str,
    /// `text` as the printer copies it: padded, with the length last.
    pub padded: &'static [u8; 16],
    /// Its [`Choice`].
    pub choice: u16,
}

impl Printer<'_> {
    /// Prints a variant of a [`Spelled`] enum.
    #[doc(hidden)]
    #[inline]
    pub fn __spelling(&mut self, kind: TokenKind, spelling: &Spelling) {
        self.padded_token(kind, spelling.padded, spelling.text);
    }
}

/// The texts of a [`Spelled`] enum.
#[derive(Debug)]
pub struct Spellings {
    pub(crate) list: &'static [Spelling],
    /// For each [`bucket`], a bit for each position whose text can lie in it. The top bit stands
    /// for all positions that have none of their own.
    pub(crate) buckets: [u64; BUCKETS],
    /// The position of the value that is spelt as nothing.
    pub(crate) empty: Option<usize>,
    pub(crate) dotted: bool,
    /// Bytes that surely end a spelling: a space and a dot, or 0 for one that a text has inside.
    pub(crate) ends: [u8; 2],
}

impl Spellings {
    #[doc(hidden)]
    pub const fn new(list: &'static [Spelling], ends: [u8; 2]) -> Self {
        let mut spellings = Self { list, buckets: [0; BUCKETS], empty: None, dotted: true, ends };
        let (mut at, mut short) = (0, 0);
        while at < list.len() {
            let (text, bit) = (list[at].text.as_bytes(), 1 << if at < 63 { at } else { 63 });
            match *text {
                [] => spellings.empty = Some(at),
                [_, second, third, ..] => spellings.buckets[bucket(second, third)] |= bit,
                _ => short |= bit,
            }
            spellings.dotted &= matches!(text, [] | [b'.', ..]);
            at += 1;
        }
        at = 0;
        while short != 0 && at < BUCKETS {
            spellings.buckets[at] |= short;
            at += 1;
        }
        spellings
    }

    /// The texts in the order of declaration.
    pub fn iter(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.list.iter().map(|spelling| spelling.text)
    }

    /// The texts whose [`Choice`] has its bit in `mask`.
    pub(crate) fn under(&self, mask: u128) -> impl Iterator<Item = &'static str> + use<> {
        let allowed = move |spelling: &&Spelling| has_choice(mask, spelling.choice);
        self.list.iter().filter(allowed).map(|spelling| spelling.text)
    }

    #[doc(hidden)]
    #[inline]
    pub const fn get(&self, position: usize) -> &'static Spelling {
        &self.list[position]
    }

    /// The bit of a variant in the masks that `one_of` and rules compile to.
    #[doc(hidden)]
    #[track_caller]
    pub const fn bit(&self, position: usize) -> u128 {
        let choice = self.list[position].choice;
        assert!(choice < 127, "`one_of` and rules can name only the first 126 variants of an enum");
        1 << choice
    }
}

const BUCKETS: usize = 64;

/// A hash of a text's second and third byte. The first is mostly a dot.
#[inline]
pub(crate) const fn bucket(second: u8, third: u8) -> usize {
    (second as usize * 9 + third as usize) % BUCKETS
}

/// Whether `mask` has `choice`. Its top bit stands for all choices that have none of their own.
#[inline]
pub(crate) fn has_choice(mask: u128, choice: u16) -> bool {
    mask >> choice.min(127) & 1 != 0
}

/// A field as a rule sees it: 0 if it is absent, otherwise a number for its value.
#[diagnostic::on_unimplemented(
    message = "a rule cannot test a field of type `{Self}`",
    note = "rules test bools, options, lists, integers and `#[ptx_instr(modifier)]` enums"
)]
pub trait Choice {
    /// That number.
    fn choice(&self) -> u16;
}

impl<T: Print> Choice for Option<T> {
    #[inline]
    fn choice(&self) -> u16 {
        self.as_ref().map_or(0, T::choice_in_option)
    }
}

impl<T> Choice for Vec<T> {
    fn choice(&self) -> u16 {
        (!self.is_empty()).into()
    }
}

macro_rules! choice_by_default {
    ($($ty:ty),*) => {$(
        impl Choice for $ty {
            #[inline]
            fn choice(&self) -> u16 {
                is_set(self).into()
            }
        }
    )*};
}
choice_by_default!(bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

/// The test of `<f?..>` for a field that is neither a `bool` nor an `Option`.
#[inline]
pub fn is_set<T: Default + PartialEq>(value: &T) -> bool {
    *value != T::default()
}
