//! The reader: a parser, and the keeping of comments, places and errors around it.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::mem::take;

use super::doubts::Unread;
use super::options::ParseOptions;
use super::reading::ParseErrors;
use super::recovery::{self, NO_LINE_MARKER};
use super::words::{DIALECT, Words};
use crate::nvptx::Names;
use crate::nvptx::module::{Comment, Node, Place, Quoted};
use crate::nvptx::scope::names::{Ordinary, change_names};
use crate::parse::{Mismatch, Parse, ParseError, Parser};

pub(super) type Read<T> = Result<T, ParseError>;

/// All text that is passed must go through its methods, or the comments in it are lost.
pub(super) struct Reader<'a> {
    pub(super) parser: Parser<'a>,
    pub(super) options: ParseOptions,
    pub(super) errors: ParseErrors,
    pub(super) unread: Unread<'a>,
    /// Comments that have been passed and belong to no node yet.
    pending: Vec<Comment>,
    /// The last comment of each length modulo 8 with its text, since compilers repeat theirs.
    recent: [Option<(&'a [u8], Comment)>; 8],
    /// How far the sizes of bodies have been guessed.
    pub(super) guessed_up_to: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(source: &'a [u8], options: ParseOptions) -> Self {
        let mut parser = Parser::new(source);
        parser.set_dialect(&DIALECT);
        parser.set_state(Ordinary::default());
        parser.remember_heads();
        Self {
            parser,
            options,
            errors: ParseErrors::default(),
            unread: Unread::default(),
            pending: Vec::new(),
            recent: Default::default(),
            guessed_up_to: 0,
        }
    }

    /// Changes the names in scope, which tell registers from symbols.
    pub(super) fn names(&mut self, change: impl FnOnce(&mut Names)) {
        change_names(&mut self.parser, change);
    }

    /// Runs `parse` from the next token on, and keeps the comments that it passes.
    #[inline]
    pub(super) fn read<T>(
        &mut self,
        parse: impl FnMut(&mut Parser<'a>) -> Result<T, Mismatch>,
    ) -> Read<T> {
        self.blanks();
        let (start, skipped) = (self.parser.position(), self.parser.comments_skipped());
        let value = self.parser.read(parse);
        if self.parser.comments_skipped() != skipped && value.is_ok() {
            self.comments_since(start);
        }
        value
    }

    /// Moves past `byte` if it is the next token. If not, the comments before that are left.
    pub(super) fn follows(&mut self, byte: u8) -> bool {
        let is_next = self.parser.ahead().first() == Some(&byte);
        if is_next {
            self.blanks();
            self.parser.advance(1);
        }
        is_next
    }

    /// The error that the next token is none of `texts`.
    #[cold]
    pub(super) fn wanted(&mut self, texts: &[&'static str]) -> ParseError {
        let Err(error) =
            self.read(|parser| Err::<core::convert::Infallible, _>(parser.wanted(texts)));
        error
    }

    /// Moves to the end of the line, and returns what it passed as it is.
    pub(super) fn rest_of_line(&mut self) -> Cow<'a, str> {
        let line = self.parser.take_while(|byte| byte != b'\n');
        String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(line))
    }

    #[inline(always)]
    pub(super) fn place(&mut self) -> Place {
        Place::in_text(self.parser.place(self.parser.position()))
    }
}

/// Comments.
impl Reader<'_> {
    /// Reads a value with the comments above it, inside it and on the rest of its line.
    pub(super) fn node<T>(&mut self, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<Node<T>> {
        self.apart(|reader| {
            reader.blanks();
            let mut node = Node::at(reader.place(), read(reader)?);
            reader.attach_comments(&mut node);
            Ok(node)
        })
    }

    /// Runs `read` on a part of a statement that has comments of its own. Those that were passed
    /// before it stay with the statement.
    pub(super) fn apart<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = take(&mut self.pending);
        let value = read(self);
        self.pending = outer;
        value
    }

    /// Gives the node that ends here the comments that were passed, and those on its line.
    #[inline]
    pub(super) fn attach_comments<T>(&mut self, node: &mut Node<T>) {
        if self.parser.peek() != Some(b'\n') {
            self.trailing_comments();
        }
        if !self.pending.is_empty() {
            node.take_comments(&mut self.pending);
        }
    }

    /// The comments that were passed, on `empty`, if there are any.
    pub(super) fn dangling_comments<T>(&mut self, empty: T) -> Option<Node<T>> {
        (!self.pending.is_empty()).then(|| {
            let mut node = Node::at(self.place(), empty);
            node.take_comments(&mut self.pending);
            node
        })
    }

    /// Passes blanks and comments, and returns the byte after them.
    #[inline]
    pub(super) fn blanks(&mut self) -> Option<u8> {
        match *self.parser.rest() {
            [next, ..] if DIALECT.opens_token(next) => Some(next),
            [b'\n', b'\t', next, ..] if DIALECT.opens_token(next) => {
                self.parser.advance(2);
                Some(next)
            }
            _ => self.any_blanks(),
        }
    }

    fn any_blanks(&mut self) -> Option<u8> {
        loop {
            self.parser.take_while(|byte| matches!(byte, b' ' | b'\t'..=b'\r'));
            let next = self.parser.peek()?;
            if DIALECT.opens_token(next) || !self.comment(false) {
                return Some(next);
            }
        }
    }

    fn trailing_comments(&mut self) {
        loop {
            self.parser.take_while(|byte| byte == b' ' || byte == b'\t');
            if self.parser.peek() != Some(b'/') || !self.comment(true) {
                return;
            }
        }
    }

    /// Keeps the comments that the parser has skipped from `start` to here.
    #[cold]
    pub(super) fn comments_since(&mut self, start: usize) {
        let end = self.parser.position();
        self.parser.seek(start);
        while self.parser.position() < end {
            if !self.comment(false) && self.parser.attempt(Quoted::parse).is_none() {
                self.parser.advance(1);
            }
        }
    }

    /// Takes the comment that starts here, if one does.
    fn comment(&mut self, is_trailing: bool) -> bool {
        let start = self.parser.position();
        let Some(text) = self.parser.comment() else { return false };
        let recent = &mut self.recent[text.len() % 8];
        let is_same = |(known, comment): &(_, Comment)| {
            *known == text && comment.is_trailing() == is_trailing
        };
        if !recent.as_ref().is_some_and(is_same) {
            let comment = Comment::written(text);
            *recent = comment.map(|it| (text, if is_trailing { it.trailing() } else { it }));
        }
        match recent {
            Some((_, comment)) => self.pending.push(comment.clone()),
            None => self.report(self.parser.error(start..start + 1, NO_LINE_MARKER)),
        }
        true
    }
}

/// Errors.
impl Reader<'_> {
    /// Reports `error`, and moves past the item or the statement that began at `start`.
    #[cold]
    pub(super) fn recover(&mut self, start: usize, error: ParseError, is_in_body: bool) {
        let source = self.parser.source();
        let end = start + recovery::statement_len(&source[start..], is_in_body);
        self.unread.add(source, start..end, is_in_body);
        let error = recovery::cause(&self.parser, start, &error).unwrap_or(error);
        self.parser.seek(end);
        self.report(error);
    }

    /// Keeps an error, and stops reading if it is the last one allowed.
    #[cold]
    pub(super) fn report(&mut self, error: ParseError) {
        self.pending.clear();
        // Whatever was open when reading stopped, or when an error took the rest, is not at fault.
        let is_echo = !self.errors.is_empty() && error.span().start == self.parser.source().len();
        if !is_echo && !self.errors.is_cut_short {
            self.errors.errors.push(error);
        }
        if self.errors.len() >= self.options.max_errors {
            self.stop();
        }
    }

    pub(super) fn stop(&mut self) {
        self.errors.is_cut_short |= !self.parser.ahead().is_empty();
        self.unread.add_rest(self.parser.position());
        self.parser.seek(usize::MAX);
    }
}
