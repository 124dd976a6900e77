//! Identifiers.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::any::Any;
use core::borrow::Borrow;
use core::fmt;
use core::ops::Deref;

use super::Reg;
use super::lookup::{Repeats, intern};
use super::tag::Tag;
use crate::bytes::{Decode, DecodeError, Decoder, Encode, Encoder};
use crate::nvptx::quoted::Quoted;
use crate::parse::{Mismatch, Parse, Parser};
use crate::print::{Print, Printer, TokenKind};
use crate::ptx_instr;
use crate::registers::Registers;

/// A PTX identifier: a letter, or one of `_ $ %` and something more, then letters, digits, `_` and
/// `$`. It is one pointer wide, and a clone shares the text.
///
/// ```
/// use ptx_core::nvptx::Name;
///
/// assert_eq!(Name::new("$L__BB0_1")?.as_str(), "$L__BB0_1");
/// assert!(Name::new("x; trap").is_err());
/// # Ok::<(), ptx_core::nvptx::InvalidName>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(Arc<Box<str>>);

/// The words of `.loc`, which ptxas takes for no name.
const KEYWORDS: [&[u8]; 2] = [b"function_name", b"inlined_at"];

/// Whether `byte` can follow the first character of an identifier.
#[inline]
pub(crate) fn continues_name(byte: u8) -> bool {
    static CONTINUES: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0_u8;
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$');
            byte += 1;
        }
        table
    };
    CONTINUES[usize::from(byte)]
}

/// How many bytes at the start of `text` can continue an identifier.
#[inline]
pub(crate) fn name_len(text: &[u8]) -> usize {
    // Mangled names run to hundreds of bytes. With no table or branch, 16 are tested at once.
    let is_plain = |byte: u8| {
        ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) | (byte == b'_')
    };
    let chunks = text.as_chunks::<16>().0.iter();
    let plain =
        chunks.take_while(|chunk| chunk.iter().fold(true, |all, &byte| all & is_plain(byte)));
    let len = 16 * plain.count();
    len + text[len..].iter().take_while(|&&byte| continues_name(byte)).count()
}

/// The identifier that `text` starts with.
#[inline]
pub(crate) fn leading_name(text: &[u8]) -> Option<&[u8]> {
    let (&first, rest) = text.split_first()?;
    if !first.is_ascii_alphabetic() && !matches!(first, b'_' | b'$' | b'%') {
        return None;
    }
    let name = &text[..=name_len(rest)];
    ((name.len() > 1 || first.is_ascii_alphabetic()) && !KEYWORDS.contains(&name)).then_some(name)
}

/// Whether `text` starts with `WARP_SZ`, the one name that is a number.
pub(crate) fn starts_warp_size(text: &[u8]) -> bool {
    text.strip_prefix(b"WARP_SZ")
        .is_some_and(|rest| !rest.first().copied().is_some_and(continues_name))
}

impl Name {
    /// The name `text`.
    ///
    /// # Errors
    /// If `text` is no PTX identifier.
    pub fn new(text: &str) -> Result<Self, InvalidName> {
        match leading_name(text.as_bytes()) {
            Some(name) if name.len() == text.len() => Ok(Self::trusted(text)),
            _ => Err(InvalidName(text.into())),
        }
    }

    /// For a text that is known to be an identifier.
    pub(crate) fn trusted(text: &str) -> Self {
        Self(Arc::new(text.into()))
    }

    /// For what [`leading_name`] gave, which is ASCII.
    pub(crate) fn from_ascii(text: &[u8]) -> Self {
        Self::trusted(str::from_utf8(text).unwrap_or_default())
    }

    /// The text.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Deref for Name {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self
    }
}

impl Borrow<str> for Name {
    #[inline]
    fn borrow(&self) -> &str {
        self
    }
}

impl TryFrom<&str> for Name {
    type Error = InvalidName;

    fn try_from(text: &str) -> Result<Self, InvalidName> {
        Self::new(text)
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, text: &&str) -> bool {
        self.as_str() == *text
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}

impl Print for Name {
    #[inline]
    fn print(&self, printer: &mut Printer<'_>) {
        printer.token(TokenKind::Symbol, self);
    }
}

/// Reads a name. `what` describes it in the error.
#[inline]
pub(super) fn identifier(parser: &mut Parser<'_>, what: &'static str) -> Result<Name, Mismatch> {
    let text = leading_name(parser.rest()).ok_or_else(|| parser.expected(what))?;
    parser.advance(text.len());
    parser.note_name();
    Ok(intern(parser, text))
}

impl Parse for Name {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        let name = identifier(parser, "a name")?;
        explain_dot(parser, &name);
        Ok(name)
    }
}

/// Gives the reason for any error at a dot right after `name`, as in LLVM's `core..fmt`.
#[inline]
pub(super) fn explain_dot(parser: &mut Parser<'_>, name: &Name) {
    if parser.peek() == Some(b'.') {
        let at = parser.position();
        parser.invalid(at - name.len()..at + 1, format_args!("{}", Unnameable('.')));
    }
}

/// The message about a character that other assemblers take in a name.
pub(in crate::nvptx) struct Unnameable(pub char);

impl fmt::Display for Unnameable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stray = self.0;
        write!(formatter, "a name cannot hold `{stray}`, but only letters, digits, `_` and `$`")
    }
}

/// Stands for the length of a name that the module has had, whose position follows.
const REPEATED: u64 = 0;

/// Writes the length of `name` with `put_length`, and its text.
fn spell(encoder: &mut Encoder<'_>, name: &Name, put_length: impl Fn(&mut Encoder<'_>, u64)) {
    match name.repetition(encoder) {
        Some(position) => {
            put_length(encoder, REPEATED);
            encoder.unsigned(position);
        }
        None => {
            put_length(encoder, name.len() as u64);
            encoder.raw(name.as_bytes());
        }
    }
}

pub(super) fn put_name(encoder: &mut Encoder<'_>, kind: u64, name: &Name) {
    spell(encoder, name, |encoder, length| Tag::write(encoder, kind, length));
}

/// The name whose `length` was read from `start` on.
fn spelt(decoder: &mut Decoder<'_>, start: usize, length: u64) -> Result<Name, DecodeError> {
    if length == REPEATED {
        let name = Name::repeated(decoder.unsigned()?, decoder);
        return name.ok_or_else(|| DecodeError::invalid(start, "repeated name"));
    }
    let text = decoder.raw(length.try_into().unwrap_or(usize::MAX))?;
    let name = leading_name(text).filter(|name| name.len() == text.len()).map(Name::from_ascii);
    Ok(name.ok_or_else(|| DecodeError::invalid(start, "PTX identifier"))?.remember(decoder))
}

/// The name that [`put_name`] wrote after `tag`.
pub(super) fn tagged_name(tag: Tag, decoder: &mut Decoder<'_>) -> Result<Name, DecodeError> {
    spelt(decoder, tag.offset, tag.number)
}

impl Encode for Name {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        spell(encoder, self, |encoder, length| encoder.unsigned(length));
    }
}

impl Decode for Name {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let start = decoder.offset();
        let length = decoder.unsigned()?;
        spelt(decoder, start, length)
    }
}

impl Registers<Reg> for Name {
    fn as_symbol(&self) -> Option<&dyn Any> {
        Some(self)
    }

    fn as_symbol_mut(&mut self) -> Option<&mut dyn Any> {
        Some(self)
    }
}

/// A text that is no PTX identifier.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidName(Box<str>);

impl InvalidName {
    /// The text that was refused.
    pub fn text(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for InvalidName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rule = if KEYWORDS.contains(&self.0.as_bytes()) {
            "it is a keyword"
        } else {
            "one starts with a letter, or with `_`, `$` or `%` and something more, \
             and goes on with ASCII letters, digits, `_` and `$`"
        };
        write!(formatter, "{} is not a PTX identifier: {rule}", Quoted(&self.0.escape_debug()))
    }
}

impl core::error::Error for InvalidName {}

/// The label of a `.callprototype`, as an indirect call names it.
#[ptx_instr(operand, "<0>", no_bits)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Prototype(pub Name);
