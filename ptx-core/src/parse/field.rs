//! The [`Parse`] trait, and its implementations for the types of the standard library.

use alloc::boxed::Box;
use alloc::string::String;

use super::error::Mismatch;
use super::parser::{Mark, Parser};
use super::words::Words;
use crate::modifier::Spellings;
use crate::word::edge;

/// A value that can be read from text.
///
/// An implementation starts at its first character, since the caller has skipped any blanks, and
/// stops after its last. After a [`Mismatch`] it may leave the parser anywhere.
///
/// ```
/// use ptx_core::parse::{Mismatch, Parse, Parser};
///
/// #[derive(Debug, PartialEq)]
/// struct Label(u32);
///
/// impl Parse for Label {
///     fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
///         if !parser.eat("$L") {
///             return Err(parser.expected("a label"));
///         }
///         u32::parse(parser).map(Label)
///     }
/// }
///
/// assert_eq!(Parser::new("$L7").read(Label::parse), Ok(Label(7)));
/// let error = Parser::new("7").read(Label::parse).unwrap_err();
/// assert_eq!(error.to_string(), "1:1: expected a label, found `7`");
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be parsed",
    note = "implement `ptx_core::parse::Parse`, or add `no_parse` to `#[ptx_instr(..)]`"
)]
pub trait Parse: Sized {
    /// Whether every text is empty or starts with a dot, so that `.<f>` must not read the dot.
    const BRINGS_DOT: bool = false;

    /// What a template needs to know about the type.
    #[doc(hidden)]
    const __SHAPE: Shape = Shape { brings_dot: Self::BRINGS_DOT, ..Shape::UNKNOWN };

    /// Reads one value.
    ///
    /// # Errors
    /// If the text here is no such value.
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch>;

    /// Reads one value as a part of a template.
    #[doc(hidden)]
    #[inline(always)]
    fn __parse_in(parser: &mut Parser<'_>, _: Around<'_>) -> Result<Self, Mismatch> {
        Self::parse(parser)
    }

    /// The value at a position of [`Shape::spellings`], or with `None` the one that has no text.
    #[doc(hidden)]
    #[inline(always)]
    fn __spelled(_: Option<usize>) -> Option<Self> {
        None
    }
}

/// What a template knows about the type of a field.
#[derive(Clone, Copy)]
pub struct Shape {
    /// Its texts, if it is an enum of spellings. The matcher then reads it itself.
    pub spellings: Option<&'static Spellings>,
    /// [`Parse::BRINGS_DOT`].
    pub brings_dot: bool,
    /// Whether it is an `Option`.
    pub is_option: bool,
    /// Whether it has templates of its own, which take part in `Around::words`.
    pub is_derived: bool,
    /// How its text may start and end: bits of `word::edge`.
    pub edges: u8,
}

impl Shape {
    /// That of a hand-written type.
    pub const UNKNOWN: Self =
        Self { spellings: None, brings_dot: false, is_option: false, is_derived: false, edges: 0 };

    /// The position of the spelling that stands for no text, unless `None` does.
    #[inline]
    pub(super) fn empty_spelling(self) -> Option<usize> {
        self.spellings.filter(|_| !self.is_option)?.empty.map(usize::from)
    }

    /// That of an enum of spellings.
    pub const fn spelled(spellings: &'static Spellings, brings_dot: bool, edges: u8) -> Self {
        Self { spellings: Some(spellings), ..Self::derived(brings_dot, edges) }
    }

    /// That of a type with templates.
    pub const fn derived(brings_dot: bool, edges: u8) -> Self {
        Self { brings_dot, is_derived: true, edges, ..Self::UNKNOWN }
    }
}

/// What surrounds a field in the template that reads it.
#[derive(Clone, Copy)]
pub struct Around<'w> {
    /// The modifiers, if the field is one of them and they may come in any order.
    pub(super) words: Option<&'w Words>,
    /// Whether the template goes on with the field's last word, as `<sign><width>` does after
    /// the sign.
    pub(super) is_glued: bool,
}

/// A point that a template can go back to: the parser's, and the words that were taken.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Point {
    pub(super) mark: Mark,
    pub(super) taken: u64,
}

impl Around<'_> {
    /// Around a value that stands alone.
    pub const NOTHING: Self = Self { words: None, is_glued: false };

    #[inline]
    pub(super) fn point(self, parser: &Parser<'_>) -> Point {
        Point { mark: parser.mark(), taken: self.words.map_or(0, |words| words.taken.get()) }
    }

    #[inline]
    pub(super) fn go_to(self, parser: &mut Parser<'_>, point: Point) {
        parser.reset(point.mark);
        self.words.inspect(|words| words.taken.set(point.taken));
    }

    /// Whether anything has been read since `point`.
    #[inline]
    pub(super) fn has_read_since(self, parser: &Parser<'_>, point: Point) -> bool {
        let now = self.point(parser);
        now.taken != point.taken || now.mark.position != point.mark.position
    }
}

macro_rules! parse_integers {
    ($($ty:ty),*) => {$(
        impl Parse for $ty {
            const __SHAPE: Shape = Shape { edges: edge::NUMBER, ..Shape::UNKNOWN };

            fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
                parser.integer(Self::MIN as i128..=Self::MAX as i128).map(|value| value as Self)
            }
        }
    )*};
}
parse_integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

/// A [name](Parser::name).
impl Parse for String {
    const __SHAPE: Shape = Shape { edges: edge::NAME, ..Shape::UNKNOWN };

    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        parser.name().map(Self::from)
    }
}

/// `None` where no value starts.
impl<T: Parse> Parse for Option<T> {
    const BRINGS_DOT: bool = T::BRINGS_DOT;
    const __SHAPE: Shape =
        Shape { is_option: true, edges: T::__SHAPE.edges | edge::MAY_BE_EMPTY, ..T::__SHAPE };

    #[inline]
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        Self::__parse_in(parser, Around::NOTHING)
    }

    #[inline]
    fn __parse_in(parser: &mut Parser<'_>, around: Around<'_>) -> Result<Self, Mismatch> {
        let start = around.point(parser);
        if let Ok(value) = T::__parse_in(parser, around)
            && around.has_read_since(parser, start)
        {
            return Ok(Some(value));
        }
        around.go_to(parser, start);
        Ok(None)
    }

    #[inline]
    fn __spelled(position: Option<usize>) -> Option<Self> {
        Some(if position.is_some() { T::__spelled(position) } else { None })
    }
}

impl<T: Parse> Parse for Box<T> {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        parser.nested(T::parse).map(Box::new)
    }
}
