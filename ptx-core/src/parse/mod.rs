//! Parsing: the [`Parse`] trait, the [`Parser`] that it reads from, and its errors.
//!
//! ```
//! use ptx_core::ptx_instr;
//!
//! #[ptx_instr(modifier)]
//! #[derive(Debug)]
//! enum Space { Global, Shared }
//!
//! #[ptx_instr("flush<all?.all>.<space>")]
//! #[derive(Debug)]
//! struct Flush { all: bool, space: Space }
//!
//! assert_eq!("flush.shared.all".parse::<Flush>()?.to_string(), "flush.all.shared");
//! let error = "flush.gloabl".parse::<Flush>().unwrap_err();
//! assert_eq!((error.line(), error.column(), error.suggestion()), (1, 6, Some(".global")));
//! # Ok::<(), ptx_core::parse::ParseError>(())
//! ```

mod any_order;
mod diagnosis;
pub(crate) mod dispatch;
mod error;
mod parser;
mod skim;
pub(crate) mod slot;
mod spelling;
pub(crate) mod template;
mod values;

#[doc(hidden)]
pub use core::str::FromStr;

pub use dispatch::{lines, value};
pub use error::ParseError;
pub use parser::{MAX_DEPTH, Parser};

use crate::reflect::Spellings;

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

    #[doc(hidden)]
    const SPELLED_AS: Option<&'static Spellings> = None;

    /// Reads one value.
    ///
    /// # Errors
    /// If the text here is no such value.
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch>;
}

/// The text is not what was asked for. [`Parser::expected`] and [`Parser::invalid`] make one.
///
/// It holds nothing, so trying an alternative costs nothing. [`Parser::read`] finds the reason
/// once all alternatives have failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch;
