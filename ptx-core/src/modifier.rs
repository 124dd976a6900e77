//! Modifiers: enums of spellings and structs packed into an integer.

use alloc::vec::Vec;

use crate::dialect::Case;
use crate::machine::private::Numbers;
use crate::print::{Print, Printer, TokenKind};
use crate::word::{BUCKETS, bucket};

/// A value that packs into an integer: an enum of spellings, or a struct of parts with `bits`.
///
/// Derived types have the same functions as inherent `const` ones.
pub trait Modifier: Sized {
    /// An enum's discriminant, or a struct's parts in their places.
    fn to_bits(&self) -> u64;

    /// Reads [`to_bits`](Self::to_bits) back. `None` for a reserved value or a stray bit.
    fn from_bits(bits: u64) -> Option<Self>;

    #[doc(hidden)]
    const __VALUES: &'static Numbers = &Numbers::UNKNOWN;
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

/// One text of a [`Spelled`] enum.
#[derive(Debug)]
pub struct Spelling {
    /// What is printed.
    pub text: &'static str,
    /// `text` as the printer copies it: padded, with the length last.
    pub padded: &'static [u8; 16],
    /// Its [`Choice`].
    pub choice: u16,
    /// The next in its chain, which is no longer; or a number past the end of the list.
    pub next: u16,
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
    /// One for each variant, in the order of declaration, and then those that are only read.
    pub(crate) list: &'static [Spelling],
    /// The first of those two parts.
    pub(crate) printed: &'static [Spelling],
    /// The first of each chain. Two bytes of a text choose its chain.
    chains: [u16; BUCKETS],
    /// Where those bytes are: after what all texts start with. They are the same byte if some text
    /// has only one.
    telling: [u8; 2],
    /// Whether any text has a blank in it.
    pub(crate) has_blank: bool,
    /// The position of the value that is spelt as nothing.
    pub(crate) empty: Option<u16>,
    /// Whether all texts are empty or start with a dot.
    pub(crate) dotted: bool,
    /// What a dialect's [`Case`] must be for other capitals to do.
    pub(crate) case: Case,
}

impl Spellings {
    #[doc(hidden)]
    pub const fn new(
        list: &'static [Spelling],
        printed: usize,
        mut firsts: &[u16],
        telling: [u8; 2],
        empty: Option<u16>,
        [dotted, has_blank, is_modifier]: [bool; 3],
    ) -> Self {
        let mut chains = [u16::MAX; BUCKETS];
        while let [first, rest @ ..] = firsts {
            let text = list[*first as usize].text.as_bytes();
            chains[bucket(text[telling[0] as usize], text[telling[1] as usize])] = *first;
            firsts = rest;
        }
        let case = if is_modifier || dotted { Case::AnyInMnemonics } else { Case::Any };
        Self {
            list,
            printed: list.split_at(printed).0,
            chains,
            telling,
            has_blank,
            empty,
            dotted,
            case,
        }
    }

    /// The texts in the order of declaration.
    pub fn iter(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.printed.iter().map(|spelling| spelling.text)
    }

    /// The texts that are among `choices`.
    pub(crate) fn under(&self, choices: Choices) -> impl Iterator<Item = &'static str> + use<> {
        let allowed = move |spelling: &&Spelling| choices.has(spelling.choice);
        self.printed.iter().filter(allowed).map(|spelling| spelling.text)
    }

    /// The position of the longest spelling that `text` could start with, in any case. It is past
    /// the end of the list if there is none.
    #[inline]
    pub(crate) fn first_in_chain(&self, text: &[u8]) -> usize {
        match (text.get(usize::from(self.telling[0])), text.get(usize::from(self.telling[1]))) {
            (Some(&first), Some(&second)) => self.chains[bucket(first, second)].into(),
            _ => usize::MAX,
        }
    }

    /// The spellings that `text` could start with, the longest first.
    pub(crate) fn chain_of(&self, text: &[u8]) -> impl Iterator<Item = &'static Spelling> + use<> {
        let (list, first) = (self.list, self.first_in_chain(text));
        core::iter::successors(list.get(first), move |spelling| {
            list.get(usize::from(spelling.next))
        })
    }

    /// The position in [`Spelled::ALL`] of the value that prints as `text`.
    pub fn position(&self, text: &[u8]) -> Option<usize> {
        let next = |&at: &usize| self.list.get(at).map(|spelling| spelling.next.into());
        let is_text =
            |&at: &usize| self.printed.get(at).is_some_and(|it| it.text.as_bytes() == text);
        match text {
            [] => self.empty.map(usize::from),
            _ => core::iter::successors(Some(self.first_in_chain(text)), next).find(is_text),
        }
    }

    #[doc(hidden)]
    #[inline]
    pub const fn get(&self, position: usize) -> &'static Spelling {
        &self.list[position]
    }

    /// Adds a variant to the bits of a [`Choices`].
    #[doc(hidden)]
    pub const fn add_choice(&self, position: usize, bits: &mut [u64]) {
        let choice = self.list[position].choice as usize;
        bits[choice / 64] |= 1 << (choice % 64);
    }
}

/// A set of [`Choice`]s, as `one_of` and rules compile to: a bit for each. The last bit also
/// stands for all choices after it.
#[derive(Clone, Copy, Debug)]
pub struct Choices(pub &'static [u64]);

impl Choices {
    /// No limit.
    pub const ALL: Self = Self(&[u64::MAX]);
    /// All but "absent".
    pub const SET: Self = Self(&[!1]);
    /// Only "absent".
    pub const UNSET: Self = Self(&[1]);

    /// Whether `choice` is among them.
    #[inline]
    pub(crate) fn has(self, choice: u16) -> bool {
        match self.0.get(usize::from(choice / 64)) {
            Some(bits) => bits >> (choice % 64) & 1 != 0,
            None => self.0.last().is_some_and(|bits| bits >> 63 != 0),
        }
    }

    /// `bits` with the choice "absent" added if `or_absent`, and then inverted if `is_negated`.
    pub const fn finish<const N: usize>(
        mut bits: [u64; N],
        or_absent: bool,
        is_negated: bool,
    ) -> [u64; N] {
        bits[0] |= or_absent as u64;
        let mut at = 0;
        while is_negated && at < N {
            bits[at] = !bits[at];
            at += 1;
        }
        bits
    }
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

/// Whether `value` is among those of a `one_of`.
#[inline]
pub fn is_one_of(value: &impl Choice, choices: Choices) -> bool {
    choices.has(value.choice())
}

/// The test of `<f?..>` for a field that is neither a `bool` nor an `Option`.
#[inline]
pub fn is_set<T: Default + PartialEq>(value: &T) -> bool {
    *value != T::default()
}
