//! The tokens of directives. Each method passes the blanks before its token, and none after it.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use crate::dialect::Dialect;
use crate::nvptx::Imm;
use crate::nvptx::operand::{continues_name, name_len, unsigned_literal};
use crate::parse::{Evaluate, Mismatch, Parse, Parser};

/// `#` starts a comment so that a line marker can stand anywhere; the reader refuses any other.
pub(super) static DIALECT: Dialect = Dialect::DEFAULT.with_comment("#").with_lone_cr(false);

/// What can open an item.
#[rustfmt::skip]
pub(super) const ITEMS: &[&str] = &[
    ".entry", ".func", ".visible", ".extern", ".weak", ".common", ".global", ".const", ".shared",
    ".alias", ".pragma", ".file", ".section", ".nv_intermediate_source_section", ".metadata_section",
];

/// The directives that can open a statement.
#[rustfmt::skip]
pub(super) const STATEMENTS: &[&str] = &[
    ".reg", ".param", ".local", ".shared", ".global", ".const", ".loc", ".loc_intermediate",
    ".pragma", ".extern", ".func", ".alias",
];

/// The word, such as `.reg`, `%r1` or `name`, that `text` starts with.
#[inline]
pub(super) fn leading_word(text: &[u8]) -> &[u8] {
    let len = match text {
        // A directive is short, unlike a name.
        [b'.', rest @ ..] => 1 + rest.iter().take_while(|&&byte| continues_name(byte)).count(),
        [b'%' | b'$', rest @ ..] => 1 + name_len(rest),
        _ => name_len(text),
    };
    &text[..len]
}

/// The text after the word that `text` starts with, and after the blanks that follow that.
pub(super) fn after_word(text: &[u8]) -> &[u8] {
    let rest = &text[leading_word(text).len()..];
    &rest[DIALECT.blanks_len(rest)..]
}

pub(super) fn is_among(words: &[&str], word: &[u8]) -> bool {
    words.iter().any(|known| known.as_bytes() == word)
}

type Parsed<T> = Result<T, Mismatch>;

pub(super) trait Words<'a>: Sized {
    /// The next word, without moving.
    fn next_word(&self) -> &'a [u8];
    /// Moves past `byte` if it is the next token.
    fn follows(&mut self, byte: u8) -> bool;
    /// Moves past `word` if it is the next token.
    fn follows_word(&mut self, word: &str) -> bool;
    fn keyword(&mut self, word: &'static str) -> Parsed<()>;
    fn punct(&mut self, text: &'static str) -> Parsed<()>;
    /// Fails at the next token, which is none of `texts`.
    fn wanted(&mut self, texts: &[&'static str]) -> Mismatch;
    fn value<T: Parse>(&mut self) -> Parsed<T>;
    /// A value whose template has integers, which are [`Literals`].
    fn directive<T: Parse>(&mut self) -> Parsed<T>;
    /// An integer that cannot be an expression.
    fn number<T: TryFrom<u64>>(&mut self) -> Parsed<T>;
    /// One or more values with commas between them.
    fn list<T>(&mut self, parse: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>>;
}

impl<'a> Words<'a> for Parser<'a> {
    #[inline]
    fn next_word(&self) -> &'a [u8] {
        leading_word(self.ahead())
    }

    #[inline]
    fn follows(&mut self, byte: u8) -> bool {
        let is_next = self.ahead().first() == Some(&byte);
        if is_next {
            self.skip_blanks();
            self.advance(1);
        }
        is_next
    }

    #[inline]
    fn follows_word(&mut self, word: &str) -> bool {
        let after = self.ahead().strip_prefix(word.as_bytes());
        let is_next =
            after.is_some_and(|after| !after.first().copied().is_some_and(continues_name));
        if is_next {
            self.skip_blanks();
            self.advance(word.len());
        }
        is_next
    }

    fn keyword(&mut self, word: &'static str) -> Parsed<()> {
        if self.follows_word(word) { Ok(()) } else { Err(self.wanted(&[word])) }
    }

    #[inline]
    fn punct(&mut self, text: &'static str) -> Parsed<()> {
        self.skip_blanks();
        self.expect(text)
    }

    fn wanted(&mut self, texts: &[&'static str]) -> Mismatch {
        self.skip_blanks();
        self.expected_one_of(texts.iter().copied())
    }

    #[inline]
    fn value<T: Parse>(&mut self) -> Parsed<T> {
        self.skip_blanks();
        T::parse(self)
    }

    fn directive<T: Parse>(&mut self) -> Parsed<T> {
        let value = evaluated(self, Literals)?;
        // `.maxntid 1` can end there, but in `.maxntid 1, x` the fault is the `x`.
        if matches!(self.ahead(), [b',' | b'+', ..]) {
            self.skip_blanks();
            return Err(self.expected("the end of the directive"));
        }
        Ok(value)
    }

    #[inline]
    fn number<T: TryFrom<u64>>(&mut self) -> Parsed<T> {
        self.skip_blanks();
        let start = self.position();
        T::try_from(unsigned_literal(self)?).map_err(|_| {
            self.out_of_range(start..self.position(), 0..=(1 << (8 * size_of::<T>())) - 1)
        })
    }

    fn list<T>(&mut self, mut parse: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut values = alloc::vec![parse(self)?];
        while self.follows(b',') {
            values.push(parse(self)?);
        }
        values.shrink_to_fit();
        Ok(values)
    }
}

/// Reads a value whose integer fields `evaluator` reads.
pub(super) fn evaluated<T: Parse>(
    parser: &mut Parser<'_>,
    evaluator: impl Evaluate + 'static,
) -> Parsed<T> {
    // The evaluators have no size, so nothing is allocated or leaked.
    parser.set_evaluator(Box::leak(Box::new(evaluator)));
    let value = parser.value();
    parser.take_evaluator();
    value
}

/// The integers of most directives: `64`, `0x40U` or `WARP_SZ`, with no sign and no operator.
pub(super) struct Literals;

impl Evaluate for Literals {
    fn evaluate(&mut self, parser: &mut Parser<'_>, _: RangeInclusive<i128>) -> Parsed<i128> {
        unsigned_literal(parser).map(i128::from)
    }
}

/// The integers of initial values: constant expressions.
pub(super) struct Expressions;

impl Evaluate for Expressions {
    fn evaluate(&mut self, parser: &mut Parser<'_>, _: RangeInclusive<i128>) -> Parsed<i128> {
        Imm::parse(parser).map(|value| value.0.into())
    }
}
