//! The tokens of directives, and the keeping of comments, places and errors.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use super::doubts::Unread;
use super::source::{self, Lines, opens_token};
use super::{ParseErrors, ParseOptions};
use crate::dialect::Dialect;
use crate::nvptx::module::{Comment, Node, Place, Quoted};
pub(super) use crate::nvptx::operand::continues_name as in_name;
use crate::nvptx::operand::name_len;
use crate::nvptx::{Name, Names};
use crate::parse::{Mismatch, Parse, ParseError, Parser};

pub(super) type Read<T> = Result<T, ParseError>;

/// Each method starts by passing blanks, and stops after its last token.
pub(super) struct Reader<'a> {
    pub(super) parser: Parser<'a>,
    pub(super) options: ParseOptions,
    pub(super) errors: ParseErrors,
    pub(super) unread: Unread<'a>,
    /// Comments that have been passed and belong to no node yet.
    pub(super) pending: Vec<Comment>,
    /// The last comment of each length modulo 8, since compilers repeat theirs.
    recent: [Option<Comment>; 8],
    lines: Lines,
    /// How far the sizes of bodies have been guessed.
    pub(super) guessed_up_to: usize,
}

/// Pushes, growing by a quarter: doubling could waste as much as a large function takes.
#[inline]
pub(super) fn append<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(32 + list.len() / 4);
    }
    list.push(item);
}

impl<'a> Reader<'a> {
    pub(super) fn new(source: &'a [u8], options: ParseOptions) -> Self {
        let mut parser = Parser::new(source);
        // So that a line marker can stand inside an instruction. `harvest` refuses any other `#`.
        parser.set_dialect(const { &Dialect::DEFAULT.with_comment("#").with_lone_cr(false) });
        parser.set_state(Names::new());
        let lines = Lines::new(source, parser.position());
        Self {
            parser,
            options,
            errors: ParseErrors::default(),
            unread: Unread::default(),
            pending: Vec::new(),
            recent: Default::default(),
            lines,
            guessed_up_to: 0,
        }
    }

    /// Changes the names in scope, which tell registers from symbols.
    pub(super) fn names(&mut self, change: impl FnOnce(&mut Names)) {
        if let Some(names) = self.parser.state() {
            change(names);
        }
    }

    /// Passes blanks and comments, and returns the byte after them.
    #[inline]
    pub(super) fn blanks(&mut self) -> Option<u8> {
        match *self.parser.rest() {
            [next, ..] if opens_token(next) => Some(next),
            [b'\n', b'\t', next, ..] if opens_token(next) => {
                self.parser.advance(2);
                Some(next)
            }
            _ => self.any_blanks(),
        }
    }

    fn any_blanks(&mut self) -> Option<u8> {
        loop {
            self.parser.take_while(|byte| matches!(byte, b' ' | b'\t'..=b'\r'));
            let next = self.parser.peek();
            if !matches!(next, Some(b'/' | b'#')) || !self.comment(false) {
                return next;
            }
        }
    }

    /// Takes the comment that starts here, if one does.
    fn comment(&mut self, is_trailing: bool) -> bool {
        let found = source::comment_at(self.parser.source(), self.parser.position());
        let Some((style, text, end)) = found else { return false };
        let recent = &mut self.recent[text.len() % 8];
        let is_repeat =
            |comment: &Comment| comment.style() == style && comment.text().as_bytes() == text;
        let comment = match recent {
            Some(comment) if is_repeat(comment) => comment.clone(),
            _ => recent.insert(Comment::new(style, &String::from_utf8_lossy(text))).clone(),
        };
        self.pending.push(if is_trailing { comment.trailing() } else { comment });
        self.parser.seek(end);
        true
    }

    /// Reads a value with the comments above it, inside it and on the rest of its line.
    pub(super) fn node<T>(&mut self, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<Node<T>> {
        // Those that were passed before stand in the statement around it.
        let outer = core::mem::take(&mut self.pending);
        self.blanks();
        let mut node = Node::at(self.place(), read(self)?);
        self.attach_comments(&mut node);
        self.pending = outer;
        Ok(node)
    }

    #[inline]
    pub(super) fn place(&mut self) -> Place {
        self.lines.place(self.parser.source(), self.parser.position())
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

    fn trailing_comments(&mut self) {
        loop {
            self.parser.take_while(|byte| byte == b' ' || byte == b'\t');
            if self.parser.peek() != Some(b'/') || !self.comment(true) {
                return;
            }
        }
    }

    /// The comments that were passed, on `empty`, if there are any.
    pub(super) fn dangling_comments<T>(&mut self, empty: T) -> Option<Node<T>> {
        let mut node = Node::at(self.place(), empty);
        node.take_comments(&mut self.pending);
        (!node.comments().is_empty()).then_some(node)
    }

    /// Runs a parser that skips comments, and keeps them.
    #[inline]
    pub(super) fn foreign<T>(
        &mut self,
        parse: impl FnMut(&mut Parser<'a>) -> Result<T, Mismatch>,
    ) -> Read<T> {
        self.blanks();
        let (start, skipped) = (self.parser.position(), self.parser.comments_skipped());
        let value = self.parser.read(parse);
        if self.parser.comments_skipped() != skipped && value.is_ok() {
            self.harvest(start)?;
        }
        value
    }

    #[cold]
    fn harvest(&mut self, start: usize) -> Read<()> {
        let end = self.parser.position();
        self.parser.seek(start);
        while self.parser.position() < end {
            let (at, byte) = (self.parser.position(), self.parser.peek());
            if !self.comment(false) {
                if byte == Some(b'#') {
                    return Err(self.parser.error(at..at + 1, "`#` can only start a line marker"));
                }
                self.parser.seek(at + 1);
            }
        }
        self.parser.seek(end);
        Ok(())
    }

    /// The text from the next token on. Comments before it are left for whatever owns them.
    #[inline]
    pub(super) fn ahead(&self) -> &'a [u8] {
        let rest = self.parser.rest();
        &rest[source::after_blanks(rest, 0)..]
    }

    /// The next name or dotted word, without moving.
    pub(super) fn next_word(&self) -> &'a [u8] {
        let ahead = self.ahead();
        let first = usize::from(matches!(ahead.first(), Some(b'.' | b'%')));
        &ahead[..first + name_len(&ahead[first..])]
    }

    pub(super) fn take_word(&mut self) -> &'a [u8] {
        let word = self.next_word();
        self.pass(word);
        word
    }

    /// Moves past `word`, which is known to be next.
    #[inline]
    pub(super) fn pass(&mut self, word: &[u8]) {
        self.blanks();
        self.parser.advance(word.len());
    }

    /// Moves past `byte` if it is the next token.
    #[inline]
    pub(super) fn follows(&mut self, byte: u8) -> bool {
        let is_next = self.ahead().first() == Some(&byte);
        if is_next {
            self.pass(&[byte]);
        }
        is_next
    }

    /// Moves past `word` if it is the next token.
    pub(super) fn follows_word(&mut self, word: &str) -> bool {
        let is_next = self.next_word() == word.as_bytes();
        if is_next {
            self.pass(word.as_bytes());
        }
        is_next
    }

    pub(super) fn keyword(&mut self, word: &'static str) -> Read<()> {
        if self.follows_word(word) { Ok(()) } else { Err(self.expected_one_of(&[word])) }
    }

    pub(super) fn punct(&mut self, text: &'static str) -> Read<()> {
        self.blanks();
        if self.parser.eat(text) { Ok(()) } else { Err(self.expected_one_of(&[text])) }
    }

    /// One or more values with commas between them.
    pub(super) fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        let mut values = alloc::vec![read(self)?];
        while self.follows(b',') {
            values.push(read(self)?);
        }
        values.shrink_to_fit();
        Ok(values)
    }

    pub(super) fn name(&mut self) -> Read<Name> {
        self.foreign(Name::parse)
    }

    /// An integer literal, which unlike an operand cannot be an expression.
    #[inline]
    pub(super) fn number<T: TryFrom<u64>>(&mut self) -> Read<T> {
        let value = self.literal()?;
        T::try_from(value).map_err(|_| {
            self.error_behind(format_args!("this number must fit in {} bits", 8 * size_of::<T>()))
        })
    }

    fn literal(&mut self) -> Read<u64> {
        self.blanks();
        let start = self.parser.position();
        // Debug data is mostly short decimal numbers.
        let digits = self.parser.take_while(|byte| byte.is_ascii_digit());
        let is_decimal = matches!(digits, [_] | [b'1'..=b'9', ..]) && digits.len() < 20;
        if is_decimal && !self.parser.peek().is_some_and(in_name) {
            return Ok(digits.iter().fold(0, |value, digit| 10 * value + u64::from(digit - b'0')));
        }
        self.parser.seek(start);
        if self.follows_word("WARP_SZ") {
            return Ok(32);
        }
        self.parser.read(|parser| {
            if digits.is_empty() {
                return Err(parser.expected("an integer"));
            }
            let value = u64::parse(parser)?;
            parser.eat("U");
            if parser.peek().is_some_and(in_name) {
                return Err(parser.expected("the end of the number"));
            }
            Ok(value)
        })
    }

    pub(super) fn string(&mut self) -> Read<Quoted> {
        if !self.follows(b'"') {
            return Err(self.expected("a string"));
        }
        let start = self.parser.position();
        let text = self.parser.take_while(|byte| byte != b'"' && byte != 0);
        let string =
            Quoted::written(&String::from_utf8_lossy(text)).filter(|_| self.parser.eat("\""));
        string.ok_or_else(|| self.parser.error(start - 1..start, "this string is never closed"))
    }

    /// Moves to the end of the line, and returns what it passed.
    pub(super) fn rest_of_line(&mut self) -> Cow<'a, str> {
        let line = self.parser.take_while(|byte| byte != b'\n');
        String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(line))
    }

    /// The error that `fail` describes at the next token.
    #[cold]
    pub(super) fn fail(&mut self, mut fail: impl FnMut(&mut Parser<'a>) -> Mismatch) -> ParseError {
        self.blanks();
        let Err(error) =
            self.parser.read(|parser| Err::<core::convert::Infallible, _>(fail(parser)));
        error
    }

    pub(super) fn expected(&mut self, what: &'static str) -> ParseError {
        self.fail(|parser| parser.expected(what))
    }

    pub(super) fn expected_one_of(&mut self, texts: &[&'static str]) -> ParseError {
        self.fail(|parser| parser.expected_one_of(texts.iter().copied()))
    }

    /// An error about the word or the number that was just read.
    #[cold]
    pub(super) fn error_behind(&self, message: fmt::Arguments<'_>) -> ParseError {
        let end = self.parser.position();
        let before = self.parser.source()[..end].iter().rev();
        let len = before.take_while(|&&byte| in_name(byte) || byte == b'.').count();
        self.parser.error(end - len.max(1).min(end)..end, message)
    }

    /// Keeps an error, and stops reading if it is the last one allowed.
    #[cold]
    pub(super) fn report(&mut self, error: ParseError) {
        self.pending.clear();
        // Whatever was open when reading stopped, or when an error took the rest, is not at fault.
        let is_echo = !self.errors.is_empty() && error.span().start == self.parser.source().len();
        if !is_echo {
            self.errors.errors.push(error);
        }
        if self.errors.len() >= self.options.max_errors {
            self.stop();
        }
    }

    pub(super) fn stop(&mut self) {
        self.errors.is_cut_short |= !self.ahead().is_empty();
        self.unread.add_rest(self.parser.source(), self.parser.position());
        self.parser.seek(usize::MAX);
    }

    /// Moves past a statement or an item that has an error.
    pub(super) fn skip_unread(&mut self, span: Range<usize>, is_in_body: bool) {
        self.unread.add(self.parser.source(), span.clone(), is_in_body);
        self.parser.seek(span.end);
    }
}
