//! Collecting the errors of a text.

use alloc::vec::Vec;
use core::fmt::Display;
use core::ops::Range;

use crate::assembler::error::undefined;
use crate::assembler::symbols::{Cause, Fault, Span};
use crate::assembler::{Error, Errors};
use crate::dialect::Dialect;
use crate::parse::{ParseError, Parser};

pub struct Report<'t> {
    pub text: &'t [u8],
    dialect: &'static Dialect,
    /// Each counts from an offset of its own. Lines are counted once, at the end.
    errors: Vec<(usize, ParseError)>,
}

impl<'t> Report<'t> {
    pub fn new(text: &'t [u8], dialect: &'static Dialect) -> Self {
        Self { text, dialect, errors: Vec::new() }
    }

    fn parser_at(&self, at: usize) -> Parser<'t> {
        let mut parser = Parser::new(&self.text[at..]);
        parser.set_dialect(self.dialect);
        parser
    }

    /// The length of the statement at `at`, without and with what follows it up to its end.
    pub fn statement_at(&self, at: usize) -> (usize, usize) {
        let mut parser = self.parser_at(at);
        (parser.skip_statement(), parser.position().max(1))
    }

    #[cold]
    pub fn add(&mut self, span: Range<usize>, message: impl Display) {
        self.add_parsed(span.start, self.parser_at(span.start).error(0..span.len(), message));
    }

    pub fn add_parsed(&mut self, at: usize, error: ParseError) {
        self.errors.push((at, error));
    }

    pub fn has_place(&self, error: &Error) -> bool {
        error.fault().is_some_and(|fault| fault.span != Span::default())
    }

    /// Adds `error` at the part of an expression that it is about, or else at the statement.
    pub fn add_fault(&mut self, statement: u32, error: &Error) {
        let Some(Fault { cause, span }) = error.fault().filter(|_| self.has_place(error)) else {
            let at = (statement as usize).min(self.text.len());
            return self.add(at..at + self.statement_at(at).0, error);
        };
        let span = span.start as usize..span.end as usize;
        match (cause, str::from_utf8(&self.text[span.clone()])) {
            (Cause::Undefined(_), Ok(name)) => self.add(span, undefined(name)),
            _ => self.add(span, error),
        }
    }

    pub fn finish(mut self) -> Result<(), Errors> {
        if self.errors.is_empty() {
            return Ok(());
        }
        let start = |(at, error): &(usize, ParseError)| at + error.span().start;
        self.errors.sort_by_key(start);
        // Each use of a bad constant finds the same fault in it.
        self.errors.dedup_by(|next, last| {
            start(next) == start(last) && next.1.message() == last.1.message()
        });
        let mut lines = self.parser_at(0);
        let placed = self.errors.into_iter().map(|(at, error)| {
            let place = lines.place(at + error.span().start);
            error.moved(at, place)
        });
        Err(Errors(placed.collect()))
    }
}
