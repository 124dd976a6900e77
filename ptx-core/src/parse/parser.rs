//! The cursor over the text.

use alloc::boxed::Box;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::any::{Any, TypeId};
use core::fmt;
use core::ops::{Range, RangeInclusive};

use super::attempt::{Attempt, MAX_DEPTH, Refusal, Vagueness};
use super::error::{Complaint, Mismatch, ParseError};
use super::heads::Heads;
use super::message::complaint;
use super::notes::{Expected, Notes};
use super::place::Place;
use crate::dialect::{Case, Dialect};
use crate::machine::Target;
use crate::word::in_word;

/// The dialect of a parser that has been given none. Its address tells it from a chosen one.
static UNCHOSEN: Dialect = Dialect::DEFAULT;

/// A position in a text, which need not be UTF-8, and the dialect of that text.
pub struct Parser<'a> {
    source: &'a [u8],
    /// The end of `source`, from the next byte on.
    rest: &'a [u8],
    dialect: &'static Dialect,
    pub(super) attempt: Attempt,
    /// The last place that was asked for.
    place: Place,
    comments_skipped: u32,
    state: Option<Box<dyn Any + Send + Sync>>,
    /// The type of `state`, which the box itself only tells through a call.
    state_type: TypeId,
    pub(super) evaluator: Option<&'a mut dyn Evaluate>,
    pub(super) heads: Option<Box<Heads>>,
}

/// Reads what stands for an integer, such as an expression with symbols.
///
/// A parser that [has one](Parser::set_evaluator) calls it for every integer that is an operand of
/// its own. It is not called for a number in a word (`r10`), nor for bare digits (`<f:02x>`).
///
/// ```
/// use std::ops::RangeInclusive;
/// use ptx_core::parse::{Evaluate, Mismatch, Parse, Parser};
///
/// struct Constants;
///
/// impl Evaluate for Constants {
///     fn evaluate(&mut self, parser: &mut Parser<'_>, _: RangeInclusive<i128>) -> Result<i128, Mismatch> {
///         match parser.attempt(Parser::name) {
///             Some("page") => Ok(4096),
///             Some(_) => Err(parser.expected("a constant")),
///             None => parser.literal().map(i128::from),
///         }
///     }
/// }
///
/// let mut constants = Constants;
/// let mut parser = Parser::new("page");
/// parser.set_evaluator(&mut constants);
/// assert_eq!(parser.read(u16::parse), Ok(4096));
/// ```
pub trait Evaluate: Send + Sync {
    /// Reads the value that starts here, with its sign, and stops after its last token.
    ///
    /// The parser then holds the value to `range`. Alternatives are tried in turn, so the same
    /// text may be asked for several times, and an answer may be dropped. While this runs, the
    /// parser has no evaluator.
    ///
    /// # Errors
    /// If no value starts here.
    fn evaluate(
        &mut self,
        parser: &mut Parser<'_>,
        range: RangeInclusive<i128>,
    ) -> Result<i128, Mismatch>;

    /// Reads a number that may stay a label: a [`Target`], or else the value of a directive.
    #[doc(hidden)]
    fn __late_number(
        &mut self,
        parser: &mut Parser<'_>,
        is_target: bool,
    ) -> Result<Target, Mismatch> {
        let _ = is_target;
        let (start, range) = (parser.position(), i64::MIN.into()..=i64::MAX.into());
        let number = self.evaluate(parser, range.clone())?.try_into();
        number.map(Target::Number).map_err(|_| parser.out_of_range(start..parser.position(), range))
    }
}

/// A point that the parser can go back to.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mark {
    pub(super) position: usize,
    pub(super) vagueness: Vagueness,
}

impl<'a> Parser<'a> {
    /// A parser at the start of `source`, after any byte-order mark.
    ///
    /// Unless it is [given](Self::set_dialect) a dialect, it takes that of the first instruction
    /// that it reads, and has the default one until then.
    pub fn new(source: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self::of_bytes(source.as_ref())
    }

    // An assembler makes one for each statement, which a call would then have to move.
    #[inline]
    fn of_bytes(source: &'a [u8]) -> Self {
        let rest = source.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source);
        Self {
            source,
            rest,
            dialect: &UNCHOSEN,
            attempt: Attempt::default(),
            place: Place::new(source.len() - rest.len()),
            comments_skipped: 0,
            state: None,
            state_type: TypeId::of::<core::convert::Infallible>(),
            evaluator: None,
            heads: None,
        }
    }

    /// Its dialect.
    #[inline]
    pub fn dialect(&self) -> &'static Dialect {
        self.dialect
    }

    /// Reads all that follows in `dialect`, whichever its types are declared with.
    #[inline]
    pub fn set_dialect(&mut self, dialect: &'static Dialect) {
        self.dialect = dialect;
        if self.heads.is_some() {
            self.remember_heads();
        }
    }

    /// From here on, works out each head such as `ld.global.f32` only once. That is quicker for a
    /// long text whose instructions have modifiers, and changes no answer.
    pub fn remember_heads(&mut self) {
        self.heads = Heads::for_text(self.source().len()).map(Box::new);
    }

    #[inline]
    pub(super) fn adopt(&mut self, dialect: &'static Dialect) {
        if core::ptr::eq(self.dialect, &raw const UNCHOSEN) {
            self.dialect = dialect;
        }
    }

    /// Attaches a value, such as a symbol table, for [`Parse`](super::Parse) implementations to use.
    pub fn set_state(&mut self, state: impl Any + Send + Sync) {
        self.state_type = state.type_id();
        self.state = Some(Box::new(state));
    }

    /// Whether the attached value is a `T`. This is quick enough to ask for each operand.
    #[inline]
    pub fn has_state<T: Any>(&self) -> bool {
        self.state_type == TypeId::of::<T>()
    }

    /// The attached value, if it is a `T`.
    #[inline]
    pub fn state<T: Any>(&mut self) -> Option<&mut T> {
        if self.has_state::<T>() { self.state.as_mut()?.downcast_mut() } else { None }
    }

    /// Lets `evaluator` read the integers.
    pub fn set_evaluator(&mut self, evaluator: &'a mut dyn Evaluate) {
        self.evaluator = Some(evaluator);
    }

    /// Takes the evaluator away, so that integers are literals again.
    pub fn take_evaluator(&mut self) -> Option<&'a mut dyn Evaluate> {
        self.evaluator.take()
    }
}

/// Moving.
impl<'a> Parser<'a> {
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

    /// The line and the column of an offset, both counted from 1. It costs as much as the
    /// distance from the last offset that was asked for.
    #[inline(always)]
    pub fn place(&mut self, offset: usize) -> (usize, usize) {
        match self.place.move_on(offset, self.source, self.dialect) {
            Some(place) => place,
            None => self.place.move_to(offset, self.source, self.dialect),
        }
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

    /// Moves past `text` if it comes next, in either case if the dialect says [`Case::Any`].
    #[inline]
    pub fn eat_letters(&mut self, text: &str) -> bool {
        self.eat(text) || self.eat_in_other_case(text, Case::Any)
    }

    /// Moves past `text` in other capitals, if the dialect's case is `needed` or freer.
    pub(super) fn eat_in_other_case(&mut self, text: &str, needed: Case) -> bool {
        let is_text = |next: &[u8]| next.eq_ignore_ascii_case(text.as_bytes());
        let is_next =
            self.dialect.case() >= needed && self.rest.get(..text.len()).is_some_and(is_text);
        if is_next {
            self.advance(text.len());
            self.attempt.vagueness.add(Vagueness::UNUSUAL);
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

    /// Reads a name as the dialect has them, and [notes](Self::note_name) it.
    ///
    /// # Errors
    /// If none starts here.
    pub fn name(&mut self) -> Result<&'a str, Mismatch> {
        let name = self.dialect.leading_name(self.rest).ok_or_else(|| self.expected("a name"))?;
        self.advance(name.len());
        self.note_name();
        Ok(name)
    }

    /// Says that the text just read was taken for a name. An alternative that reads the same text
    /// as a register or a keyword then wins, even if it is declared later.
    #[inline]
    pub fn note_name(&mut self) {
        self.attempt.vagueness.add(Vagueness::NAME);
    }

    /// Whether the alternatives that have won so far [took any text for a name](Self::note_name).
    #[cfg(feature = "assembler")]
    #[inline]
    pub(crate) fn has_noted_name(&self) -> bool {
        self.attempt.vagueness >= Vagueness::NAME
    }

    #[inline]
    pub(super) fn is_in_word(&self) -> bool {
        self.peek().is_some_and(in_word)
    }

    #[inline]
    pub(super) fn previous(&self) -> Option<u8> {
        self.source.get(self.position().wrapping_sub(1)).copied()
    }
}

/// Blanks and comments.
impl<'a> Parser<'a> {
    /// Moves past blanks and comments. A line end is a blank unless it ends statements.
    #[inline]
    pub fn skip_blanks(&mut self) {
        if !self.is_at_token() {
            self.skip_some_blanks();
        }
    }

    fn skip_some_blanks(&mut self) {
        if let [b' ', next, ..] = *self.rest
            && self.dialect.opens_token(next)
        {
            return self.advance(1);
        }
        self.skip_white_space();
        while !self.is_at_token() && self.skip_comment() {
            self.skip_white_space();
        }
    }

    /// Like [`skip_blanks`](Self::skip_blanks), but stops at a marker of line comments that `next`
    /// reads as its own text. That is how `svc #5` is read where `#` starts comments.
    pub(super) fn skip_blanks_before(&mut self, next: &mut dyn FnMut(&mut Self) -> bool) {
        self.skip_white_space();
        while !self.is_at_token() && !self.offer_marker(next) && self.skip_comment() {
            self.skip_white_space();
        }
    }

    /// Tries `next` on the comment marker here, and says whether it stays text from now on.
    #[cold]
    fn offer_marker(&mut self, next: &mut dyn FnMut(&mut Self) -> bool) -> bool {
        let marker = self.dialect.line_marker(self.rest).filter(|_| !self.is_marker_in_text());
        let Some(marker) = marker else { return false };
        let start = self.mark();
        let (is_glued, end) = (self.is_at_glued_comment(), start.position + marker.len());
        let at = self.attempt.markers_in_text.partition_point(|&other| other < start.position);
        self.attempt.markers_in_text.insert(at, start.position);
        let outer = self.start_notes();
        let is_read = next(self) && self.position() >= end;
        // `svc #300` has a bad operand, and must not pass for `svc` and a comment.
        let is_text = (self.end_notes(outer).progress.0 >= end && is_glued) | is_read;
        if !is_text {
            // Any that `next` added lie further on, so this one has not moved.
            self.attempt.markers_in_text.remove(at);
        }
        self.reset(start);
        is_text
    }

    /// Whether a line comment starts here with no blank after its marker.
    pub(super) fn is_at_glued_comment(&self) -> bool {
        let after =
            self.dialect.line_marker(self.rest).and_then(|marker| self.rest.get(marker.len()));
        after.is_some_and(|byte| !byte.is_ascii_whitespace())
    }

    #[inline]
    pub(super) fn skip_white_space(&mut self) {
        let dialect = self.dialect;
        self.take_while(|byte| dialect.is_blank(byte));
    }

    /// Whether surely no blank or comment comes next.
    #[inline]
    pub(super) fn is_at_token(&self) -> bool {
        self.peek().is_none_or(|byte| self.dialect.opens_token(byte))
    }

    /// The text after the blanks and comments that come next.
    #[inline]
    pub fn ahead(&self) -> &'a [u8] {
        if self.is_at_token() {
            self.rest
        } else {
            &self.rest[self.dialect.blanks_len(self.rest)..]
        }
    }

    /// Moves past the comment that starts here, and returns it with its markers. A line comment
    /// stops before its line end. A block comment that is never closed is none.
    pub fn comment(&mut self) -> Option<&'a [u8]> {
        if self.is_marker_in_text() {
            return None;
        }
        let comment;
        (comment, self.rest) = self.rest.split_at(self.dialect.comment_len(self.rest)?);
        Some(comment)
    }

    /// [`comment`](Self::comment) for one that nobody keeps.
    pub(super) fn skip_comment(&mut self) -> bool {
        let is_skipped = self.comment().is_some();
        self.comments_skipped = self.comments_skipped.wrapping_add(is_skipped.into());
        is_skipped
    }

    /// Whether a template has taken the comment marker here for its own text.
    #[inline]
    pub(super) fn is_marker_in_text(&self) -> bool {
        let markers = &self.attempt.markers_in_text;
        !markers.is_empty() && markers.binary_search(&self.position()).is_ok()
    }

    /// A counter that changes whenever a comment is skipped, for a caller that keeps comments.
    #[inline]
    pub fn comments_skipped(&self) -> u32 {
        self.comments_skipped
    }

    /// Whether the separator, a line end that ends statements or the end of the text comes next.
    #[inline]
    pub fn is_at_statement_end(&self) -> bool {
        self.peek().is_none_or(|byte| self.dialect.ends_statement(byte))
    }
}

/// Trying and failing.
impl Parser<'_> {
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
        match parse(self) {
            Ok(value) => Ok(value),
            Err(Mismatch) => Err(self.explain(start, &mut |parser| drop(parse(parser)))),
        }
    }

    #[cold]
    fn explain(&mut self, start: usize, parse: &mut dyn FnMut(&mut Self)) -> ParseError {
        self.seek(start);
        let outer = self.start_notes();
        parse(self);
        self.seek(start);
        let complaint = complaint(self.end_notes(outer), self.source, self.dialect);
        ParseError::new(self.place(complaint.span.start), complaint)
    }

    /// Starts a fresh page of notes, and returns the one that it replaces.
    pub(super) fn start_notes(&mut self) -> Option<Box<Notes>> {
        let notes = Notes::new(self.position());
        self.attempt.notes.replace(Box::new(notes))
    }

    /// Goes back to the page `outer`, and returns what was noted since.
    pub(super) fn end_notes(&mut self, outer: Option<Box<Notes>>) -> Notes {
        let notes = core::mem::replace(&mut self.attempt.notes, outer);
        notes.map_or_else(|| Notes::new(self.position()), |notes| *notes)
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

    #[inline]
    pub(super) fn mark(&self) -> Mark {
        Mark { position: self.position(), vagueness: self.attempt.vagueness }
    }

    #[inline]
    pub(super) fn reset(&mut self, mark: Mark) {
        self.seek(mark.position);
        self.attempt.vagueness = mark.vagueness;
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
        self.enter()?;
        let value = parse(self);
        self.attempt.nesting.depth -= 1;
        value
    }

    fn enter(&mut self) -> Result<(), Mismatch> {
        let at = self.position();
        let Err(refusal) = self.attempt.nesting.enter(at) else { return Ok(()) };
        match (&mut self.attempt.notes, refusal) {
            (None, _) => {}
            (Some(notes), Refusal::TooDeep) => {
                notes.give_up(
                    at,
                    format_args!("nested too deeply: the limit is {MAX_DEPTH} levels"),
                );
            }
            (Some(notes), Refusal::TooManyWays) => {
                notes.give_up(at, format_args!("there are too many ways to read what nests here"));
            }
        }
        Err(Mismatch)
    }

    /// Fails because `what`, such as "a register", does not start here.
    #[inline]
    pub fn expected(&mut self, what: &'static str) -> Mismatch {
        self.missing(Expected::Kind(what))
    }

    /// Fails because none of `texts` is here. The nearest is suggested.
    pub fn expected_one_of(&mut self, texts: impl IntoIterator<Item = &'static str>) -> Mismatch {
        if self.takes_notes() {
            texts.into_iter().for_each(|text| _ = self.missing(Expected::Text(text)));
        }
        Mismatch
    }

    #[inline]
    pub(super) fn missing(&mut self, expected: Expected) -> Mismatch {
        if let Some(notes) = &mut self.attempt.notes {
            notes.missing(self.source.len() - self.rest.len(), expected);
        }
        Mismatch
    }

    /// Fails because the text in `span` has the right form but is wrong, as `message` explains.
    #[inline]
    pub fn invalid(&mut self, span: Range<usize>, message: fmt::Arguments<'_>) -> Mismatch {
        if let Some(notes) = &mut self.attempt.notes {
            notes.invalid(span.end, span, message);
        }
        Mismatch
    }

    /// Remembers the place of an operand for which its syntax is going to be refused.
    pub(crate) fn misfit(&mut self, span: Range<usize>, message: fmt::Arguments<'_>) {
        if let Some(notes) = &mut self.attempt.notes {
            notes.misfits.push((span, message.to_string()));
        }
    }

    /// Fails because the number in `span` is not in `range`. If other alternatives refuse it too,
    /// the message has all their ranges.
    #[inline]
    pub fn out_of_range(&mut self, span: Range<usize>, range: RangeInclusive<i128>) -> Mismatch {
        if let Some(notes) = &mut self.attempt.notes {
            notes.out_of_range(span, range);
        }
        Mismatch
    }

    #[inline]
    pub(crate) fn takes_notes(&self) -> bool {
        self.attempt.notes.is_some()
    }

    /// An error about `span`, for a fault that is found outside [`read`](Self::read). Its place is
    /// counted from the last that [`place`](Self::place) or `read` found.
    pub fn error(&self, span: Range<usize>, message: impl fmt::Display) -> ParseError {
        let end = span.end.min(self.source.len());
        let (span, message) = (span.start.min(end)..end, message.to_string());
        let place = { self.place }.move_to(span.start, self.source, self.dialect);
        ParseError::new(place, Complaint { span, message, expected: Vec::new(), suggestion: None })
    }
}

impl fmt::Debug for Parser<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Parser").field("position", &self.position()).finish_non_exhaustive()
    }
}
