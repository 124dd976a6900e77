//! Reading a whole text: one value, or a statement after the other.

use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;

use super::error::{Mismatch, ParseError};
use super::field::Parse;
use super::parser::Parser;
use crate::Instruction;
use crate::dialect::Dialect;

/// Reads a text that holds one value and nothing more. It is the body of a `FromStr`.
///
/// # Errors
/// If the text is no such value.
pub fn value<T: Parse>(text: &str) -> Result<T, ParseError> {
    whole(Parser::new(text), false)
}

/// [`value`] in a dialect. An instruction may end in the separator.
pub fn from_str<T: Parse>(
    text: &str,
    dialect: &'static Dialect,
    is_instruction: bool,
) -> Result<T, ParseError> {
    let mut parser = Parser::new(text);
    parser.set_dialect(dialect);
    whole(parser, is_instruction)
}

fn whole<T: Parse>(mut parser: Parser<'_>, is_instruction: bool) -> Result<T, ParseError> {
    parser.read(|parser| {
        // A value may start with what would be a comment, as `#5` does.
        if is_instruction || !parser.is_at_glued_comment() {
            skip_empty_lines(parser);
        } else {
            parser.skip_blanks_before(&mut |parser| T::parse(parser).is_ok());
        }
        let value = T::parse(parser)?;
        expect_end(parser, is_instruction).map(|()| value)
    })
}

fn expect_end(parser: &mut Parser<'_>, is_instruction: bool) -> Result<(), Mismatch> {
    skip_empty_lines(parser);
    if is_instruction && parser.peek().is_some() && parser.peek() == parser.dialect().separator() {
        parser.advance(1);
        skip_empty_lines(parser);
    }
    if parser.peek().is_none() { Ok(()) } else { Err(parser.expected("the end of the input")) }
}

fn skip_empty_lines(parser: &mut Parser<'_>) {
    parser.skip_blanks();
    while let Some(b'\n' | b'\r') = parser.peek() {
        parser.advance(1);
        parser.skip_blanks();
    }
}

/// Reads assembly with one instruction on each line, or several with the separator between them.
///
/// A line ends with LF, CR LF or CR. Blank lines and comments are passed over, and a block comment
/// may span lines. An error has its place in the whole text, and does not end the iteration.
///
/// ```
/// #[ptx_core::ptx_instr("wait <0>", comment = "#")]
/// #[derive(Debug, PartialEq)]
/// struct Wait(u8);
///
/// let mut lines = ptx_core::parse::lines::<Wait>("# twice\r\nwait 1\r\n\r\nwait x\r\n");
/// assert_eq!(lines.next(), Some(Ok(Wait(1))));
/// assert_eq!(lines.place(), (2, 1));
/// assert_eq!(lines.next().unwrap().unwrap_err().line(), 4);
/// ```
pub fn lines<I: Instruction + Parse>(text: &(impl AsRef<[u8]> + ?Sized)) -> Statements<'_, I> {
    Statements::new(text, const { &I::DIALECT.with_line_ends(true) })
}

/// The statements of a text, each read as a `T`. [`lines`] makes one.
pub struct Statements<'a, T> {
    parser: Parser<'a>,
    span: Range<usize>,
    read: PhantomData<fn() -> T>,
}

impl<'a, T> Statements<'a, T> {
    /// The statements of `text`, which end where `dialect` says.
    pub fn new(text: &'a (impl AsRef<[u8]> + ?Sized), dialect: &'static Dialect) -> Self {
        let mut parser = Parser::new(text);
        parser.set_dialect(dialect);
        Self { parser, span: 0..0, read: PhantomData }
    }

    /// The bytes of the statement that was read last, be it good or bad.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The line and the column where that statement starts.
    pub fn place(&mut self) -> (usize, usize) {
        self.parser.place(self.span.start)
    }
}

impl<T: Parse> Iterator for Statements<'_, T> {
    type Item = Result<T, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        if !self.parser.skip_to_statement() {
            return None;
        }
        let (start, mut end) = (self.parser.position(), 0);
        let read = self.parser.read(|parser| {
            let value = T::parse(parser)?;
            end = parser.position();
            parser.expect_statement_end().map(|()| value)
        });
        self.span = start..if read.is_ok() { end } else { self.parser.skip_statement() };
        Some(read)
    }
}

impl<T> fmt::Debug for Statements<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Statements").field("span", &self.span).finish_non_exhaustive()
    }
}

/// For a reader of many statements.
impl Parser<'_> {
    /// Moves past blanks, comments and empty statements, and says whether any text is left.
    pub fn skip_to_statement(&mut self) -> bool {
        self.skip_blanks();
        while self.peek().is_some() && self.is_at_statement_end() {
            self.advance(1);
            self.skip_blanks();
        }
        self.peek().is_some()
    }

    /// Moves to the end of the statement, past blanks and comments.
    ///
    /// # Errors
    /// If anything else comes first.
    pub fn expect_statement_end(&mut self) -> Result<(), Mismatch> {
        let separator = self.dialect().separator();
        // A template may have the separator as its own last character.
        if separator.is_some() && self.previous() == separator {
            return Ok(());
        }
        self.skip_blanks();
        if self.is_at_statement_end() {
            Ok(())
        } else {
            Err(self.expected("the end of the statement"))
        }
    }

    /// Moves to the end of a statement that could not be read, and returns the offset after its
    /// last token. A block comment that is never closed takes the rest of the text.
    pub fn skip_statement(&mut self) -> usize {
        let mut end = self.position();
        loop {
            self.skip_blanks();
            if self.is_at_statement_end() {
                return end;
            }
            let len = match self.rest() {
                rest if self.dialect().block_opening(rest).is_some() => rest.len(),
                [b'\'', b' '..=b'~', b'\'', ..] => 3,
                [b'"', rest @ ..] => memchr::memchr3(b'"', b'\n', b'\r', rest)
                    .filter(|&len| rest[len] == b'"')
                    .map_or(1, |len| len + 2),
                _ => 1,
            };
            self.advance(len);
            end = self.position();
        }
    }
}
