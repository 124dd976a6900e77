//! The cursor over the text.

use alloc::boxed::Box;
use alloc::string::ToString;
use core::any::Any;
use core::fmt;
use core::ops::Range;

use super::any_order::Words;
use super::diagnosis::{Diagnosis, Expected};
use super::{Mismatch, ParseError};

/// How deeply boxes and lists may nest in one value, so that no input can overflow the stack.
pub const MAX_DEPTH: u32 = 128;

pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A position in a text, which need not be UTF-8.
pub struct Parser<'a> {
    pub(super) source: &'a [u8],
    /// The end of `source`, from the next byte on.
    pub(super) rest: &'a [u8],
    comment: &'static str,
    /// The first byte of `comment`.
    comment_start: u8,
    comments_skipped: u32,
    state: Option<Box<dyn Any + Send + Sync>>,
    /// Lets a hot path remember that `state` does not concern it. Any access to `state` clears it.
    pub(crate) ignores_state: bool,
    depth: u32,
    /// How many more times one `read` may nest. Alternatives can make that exponential.
    fuel: u64,
    /// Present on the second run over a text that failed.
    pub(super) diagnosis: Option<Box<Diagnosis>>,
    /// Whether instructions are tried whatever their mnemonic.
    pub(super) tries_all: bool,
    /// Whether the modifiers of the next instruction may come in any order.
    pub(super) tries_any_order: bool,
    /// Whether this is the first try at an instruction, which a padded number must fit exactly.
    pub(super) wants_printed_form: bool,
    /// The modifiers that are being read in any order.
    pub(super) words: Words,
    /// The choices that the field being read may take.
    pub(super) one_of: &'static u128,
    /// The format that the field being read was printed in.
    pub(super) radix: Option<u32>,
    /// Whether a spelling was refused only because the word goes on.
    pub(super) near_miss: bool,
    /// Whether the template continues the word, so that a spelling need not end it.
    pub(super) is_glued: bool,
}

/// A point that the parser can go back to.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mark {
    position: usize,
    taken: u64,
}

/// Whether `byte` can be part of a word.
#[inline]
pub(super) fn in_word(byte: u8) -> bool {
    static IN_WORD: [bool; 256] = {
        let mut table = [true; 256];
        let mut byte = 0_u8;
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    IN_WORD[usize::from(byte)]
}

impl<'a> Parser<'a> {
    /// A parser at the start of `source`, after any byte-order mark.
    pub fn new(source: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        let source = source.as_ref();
        Self {
            source,
            rest: source.strip_prefix(BYTE_ORDER_MARK).unwrap_or(source),
            comment: "//",
            comment_start: b'/',
            comments_skipped: 0,
            state: None,
            ignores_state: false,
            depth: 0,
            fuel: u64::MAX,
            diagnosis: None,
            tries_all: false,
            tries_any_order: false,
            wants_printed_form: false,
            words: Words::default(),
            one_of: &u128::MAX,
            radix: None,
            near_miss: false,
            is_glued: false,
        }
    }

    /// Runs `parse`, and turns its failure into the error of the alternative that got furthest.
    ///
    /// After a failure `parse` runs a second time, taking notes, and the parser stays where it was.
    ///
    /// # Errors
    /// If `parse` fails.
    #[inline]
    pub fn read<T>(
        &mut self,
        mut parse: impl FnMut(&mut Self) -> Result<T, Mismatch>,
    ) -> Result<T, ParseError> {
        let start = self.position();
        self.refuel();
        match parse(self) {
            Ok(value) => Ok(value),
            Err(Mismatch) => Err(self.diagnose(start, &mut |parser| drop(parse(parser)))),
        }
    }

    #[inline]
    fn refuel(&mut self) {
        self.fuel = 100_000 + 16 * self.source.len() as u64;
    }

    #[cold]
    fn diagnose(&mut self, start: usize, parse: &mut dyn FnMut(&mut Self)) -> ParseError {
        self.seek(start);
        self.refuel();
        let outer = self.diagnosis.replace(Box::new(Diagnosis::new(start)));
        parse(self);
        self.seek(start);
        let diagnosis = core::mem::replace(&mut self.diagnosis, outer);
        diagnosis.map_or(Diagnosis::new(start), |diagnosis| *diagnosis).into_error(self.source)
    }

    /// The whole text.
    #[inline]
    pub fn source(&self) -> &'a [u8] {
        self.source
    }

    /// The offset of the next byte.
    #[inline]
    pub fn position(&self) -> usize {
        self.source.len() - self.rest.len()
    }

    /// Moves to an offset, or to the end if that comes first.
    #[inline]
    pub fn seek(&mut self, position: usize) {
        self.rest = self.source.get(position..).unwrap_or_default();
    }

    /// Moves past `len` bytes, or to the end if that comes first.
    #[inline]
    pub fn advance(&mut self, len: usize) {
        self.rest = self.rest.get(len..).unwrap_or_default();
    }

    /// The text from here on.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// The next byte.
    #[inline]
    pub fn peek(&self) -> Option<u8> {
        self.rest.first().copied()
    }

    /// Moves past `text` if it comes next.
    #[inline]
    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.rest().starts_with(text.as_bytes());
        if is_next {
            self.advance(text.len());
        }
        is_next
    }

    /// Moves past `text`.
    ///
    /// # Errors
    /// If something else comes next.
    #[inline]
    pub fn expect(&mut self, text: &'static str) -> Result<(), Mismatch> {
        if self.eat(text) { Ok(()) } else { Err(self.missing(Expected::Text(text))) }
    }

    /// Moves past the bytes for which `belongs` holds, and returns them.
    #[inline]
    pub fn take_while(&mut self, mut belongs: impl FnMut(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let len = rest.iter().position(|&byte| !belongs(byte)).unwrap_or(rest.len());
        self.advance(len);
        &rest[..len]
    }

    /// Moves past white space, line ends and comments: `/* */`, `//` and the language's own.
    #[inline]
    pub fn skip_blanks(&mut self) {
        if self.peek().is_some_and(|byte| !self.opens_token(byte)) {
            self.skip_some_blanks();
        }
    }

    fn skip_some_blanks(&mut self) {
        while let Some(byte) = self.peek() {
            if matches!(byte, b' ' | b'\t'..=b'\r') {
                self.advance(1);
            } else if self.opens_token(byte) || !self.skip_comment() {
                break;
            }
        }
    }

    /// Whether `byte` can start neither a blank nor a comment.
    #[inline]
    pub(super) fn opens_token(&self, byte: u8) -> bool {
        byte > b' ' && byte != b'/' && byte != self.comment_start
    }

    /// Whether text is read in the template's order, with no notes taken.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        !self.tries_any_order && self.diagnosis.is_none()
    }

    #[cold]
    fn skip_comment(&mut self) -> bool {
        if self.eat("//") || self.eat(self.comment) {
            self.take_while(|byte| byte != b'\n');
        } else if let Some(body) = self.rest().strip_prefix(b"/*")
            && let Some(len) = body.windows(2).position(|pair| pair == b"*/")
        {
            self.advance(len + "/**/".len());
        } else {
            return false;
        }
        self.comments_skipped = self.comments_skipped.wrapping_add(1);
        true
    }

    /// A counter that changes whenever a comment is skipped, for a caller that keeps comments.
    #[inline]
    pub fn comments_skipped(&self) -> u32 {
        self.comments_skipped
    }

    /// Makes `marker` start a line comment, as `//` does. An empty one starts none.
    #[inline]
    pub fn set_comment(&mut self, marker: &'static str) {
        self.comment = if marker.is_empty() { "//" } else { marker };
        self.comment_start = self.comment.as_bytes()[0];
    }

    /// Attaches a value, such as a symbol table, for [`Parse`](super::Parse) implementations to use.
    pub fn set_state(&mut self, state: impl Any + Send + Sync) {
        self.ignores_state = false;
        self.state = Some(Box::new(state));
    }

    /// The attached value, if it is a `T`.
    #[inline]
    pub fn state<T: Any>(&mut self) -> Option<&mut T> {
        self.ignores_state = false;
        self.state.as_mut()?.downcast_mut()
    }

    /// Runs `parse`, and goes back if it fails.
    #[inline]
    pub fn attempt<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T, Mismatch>,
    ) -> Option<T> {
        let mark = self.mark();
        let value = parse(self).ok();
        if value.is_none() {
            self.reset(mark);
        }
        value
    }

    /// Runs `parse` one level deeper. A recursive type reads what it contains through this.
    ///
    /// # Errors
    /// Those of `parse`, and past [`MAX_DEPTH`].
    #[inline]
    pub fn nested<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T, Mismatch>,
    ) -> Result<T, Mismatch> {
        if self.depth == MAX_DEPTH || self.fuel == 0 {
            return Err(self.too_deep());
        }
        self.depth += 1;
        self.fuel -= 1;
        let value = parse(self);
        self.depth -= 1;
        value
    }

    #[cold]
    fn too_deep(&mut self) -> Mismatch {
        self.fuel = 0;
        let position = self.position();
        if let Some(diagnosis) = &mut self.diagnosis {
            let message = format_args!("nested too deeply: the limit is {MAX_DEPTH} levels");
            diagnosis.give_up(position, message);
        }
        Mismatch
    }

    /// Fails because `what`, such as "a register", does not start here.
    #[inline]
    pub fn expected(&mut self, what: &'static str) -> Mismatch {
        self.missing(Expected::Kind(what))
    }

    /// Fails because none of `texts` is here. The nearest is suggested.
    pub fn expected_one_of(&mut self, texts: impl IntoIterator<Item = &'static str>) -> Mismatch {
        if self.diagnosis.is_some() {
            texts.into_iter().for_each(|text| _ = self.missing(Expected::Text(text)));
        }
        Mismatch
    }

    /// Fails because the text in `span` has the right form but is wrong, as `message` explains.
    #[inline]
    pub fn invalid(&mut self, span: Range<usize>, message: fmt::Arguments<'_>) -> Mismatch {
        if let Some(diagnosis) = &mut self.diagnosis {
            diagnosis.invalid(span, message);
        }
        Mismatch
    }

    /// An error about `span`, for a fault that is found outside [`read`](Self::read).
    pub fn error(&self, span: Range<usize>, message: impl fmt::Display) -> ParseError {
        ParseError::new(self.source, span, message.to_string())
    }

    #[inline]
    pub(super) fn missing(&mut self, expected: Expected) -> Mismatch {
        let position = self.position();
        // Among modifiers in any order, a position says nothing about progress.
        if let Some(diagnosis) = &mut self.diagnosis
            && !self.words.is_open
        {
            diagnosis.missing(position, expected);
        }
        Mismatch
    }

    #[inline]
    pub(super) fn mark(&self) -> Mark {
        Mark { position: self.position(), taken: self.words.taken }
    }

    #[inline]
    pub(super) fn reset(&mut self, mark: Mark) {
        self.seek(mark.position);
        self.words.taken = mark.taken;
    }

    #[inline]
    pub(super) fn is_in_word(&self) -> bool {
        self.peek().is_some_and(in_word)
    }

    pub(super) fn previous(&self) -> Option<u8> {
        self.source.get(self.position().checked_sub(1)?).copied()
    }
}

impl fmt::Debug for Parser<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Parser").field("position", &self.position()).finish_non_exhaustive()
    }
}
