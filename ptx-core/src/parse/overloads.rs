//! Reading an instruction: finding the syntax of a set that fits a statement best.
//!
//! The syntaxes of the statement's first word are tried, then those of each shorter start of it
//! (`b<condition>` for `bne`), down to those that start with no fixed word. The first that fits
//! exactly wins; failing that, the least vague. If none fits, they are tried once more with their
//! modifiers in any order. So what one syntax prints is never taken for a reordering of another.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::Cell;
use core::mem::replace;

use super::attempt::Groups;
use super::error::Mismatch;
use super::field::Around;
use super::heads::{Head, Reading, Rivals, Template};
use super::index::{Index, length_bit};
use super::lesson::{Lesson, Outcome};
use super::matcher::{Matcher, Statement};
use super::parser::{Mark, Parser};
use super::piece::Piece;
use super::slot::Slot;
use crate::dialect::Dialect;
use crate::reflect::OpcodeInfo;
use crate::word::{hash_with, hash_without, in_word};

/// An instruction or a set of them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an instruction that parses",
    note = "remove its `no_parse`, or add `no_parse` to the set that holds it"
)]
pub trait Overloads: Sized {
    /// Reads it, if it fits better than what `search` has found so far. A format takes its
    /// mnemonic and flags from `opcode`.
    fn read(
        parser: &mut Parser<'_>,
        search: &mut Search,
        opcode: &'static OpcodeInfo,
    ) -> Option<Self>;
}

impl<T: Overloads> Overloads for Box<T> {
    fn read(
        parser: &mut Parser<'_>,
        search: &mut Search,
        opcode: &'static OpcodeInfo,
    ) -> Option<Self> {
        T::read(parser, search, opcode).map(Self::new)
    }
}

/// The search for the syntax of one statement.
pub struct Search {
    statement: Statement,
    start: Mark,
    /// How many bytes of the first word are looked up, and their hash.
    key: (usize, u32),
    /// Whether `key` is the whole word.
    is_whole_word: bool,
    /// A bit for each length of a first word in the sets that have been looked at.
    lengths: u64,
    /// Where the best syntax so far ends.
    best: Option<Mark>,
    memory: Memory,
}

/// What a search has to do with the heads that the parser [remembers](Parser::remember_heads).
#[allow(clippy::large_enum_variant, reason = "a search stays on the stack")]
enum Memory {
    Unused,
    /// It tries only the reading of the head with this number. The outermost set takes the route.
    Known {
        number: usize,
        rivals: Rivals,
        route: Option<(&'static Index, usize)>,
    },
    Learning(Lesson),
}

impl Search {
    #[inline(always)]
    fn with(parser: &Parser<'_>, key: (usize, u32), memory: Memory) -> Self {
        // Notes are taken after a failure. Any order then explains more, and finds no less.
        let (is_any_order, has_modifiers) = (parser.takes_notes(), Cell::new(false));
        let statement =
            Statement { is_any_order, ordered: Vec::new(), has_modifiers, to_beat: None };
        Self {
            statement,
            start: parser.mark(),
            key,
            is_whole_word: true,
            lengths: 0,
            best: None,
            memory,
        }
    }

    /// A search through all the syntaxes that fit the first word.
    #[inline(always)]
    fn full(parser: &Parser<'_>, memory: Memory) -> Self {
        let word = parser.rest().iter().take_while(|&&byte| in_word(byte));
        let key = word.fold((0, 0), |(len, hash), &byte| (len + 1, hash_with(hash, byte)));
        Self::with(parser, key, memory)
    }

    /// A search that makes use of the parser's heads, if it has any.
    #[inline(always)]
    fn new(parser: &Parser<'_>, has_index: bool) -> Self {
        if let Some(heads) = parser.heads.as_ref().filter(|_| has_index && !parser.takes_notes())
            && let Some(head) = parser.head()
        {
            if let Some(number) = heads.find(&head, parser.source()) {
                if let Some(&Reading { route, rivals, .. }) = heads.reading(number) {
                    let known = Memory::Known {
                        number,
                        rivals,
                        route: Some((route.set, route.syntax.into())),
                    };
                    return Self::with(parser, (route.key_len.into(), route.key_hash), known);
                }
            } else if !heads.is_full() {
                return Self::full(parser, Memory::Learning(Lesson::new(head)));
            }
        }
        Self::full(parser, Memory::Unused)
    }

    /// Whether the syntax that was read first is the answer, with nothing left to do.
    #[inline(always)]
    fn is_over(&self, parser: &Parser<'_>) -> bool {
        match self.memory {
            Memory::Learning(_) => false,
            _ if parser.attempt.vagueness == self.start.vagueness => true,
            Memory::Known { rivals: Rivals::None, .. } => parser.attempt.markers_in_text.is_empty(),
            _ => false,
        }
    }

    /// Takes the syntax that has just been read as the best, and says whether none can beat it.
    #[inline]
    fn accept(&mut self, parser: &Parser<'_>) -> bool {
        self.set_best(Some(parser.mark()));
        parser.attempt.vagueness == self.start.vagueness
    }

    #[inline]
    fn set_best(&mut self, end: Option<Mark>) {
        (self.best, self.statement.to_beat) = (end, end.map(|end| end.vagueness));
    }

    /// Moves on to the next shorter start of the word that is as long as some syntax's.
    fn shorten(&mut self, source: &[u8]) -> bool {
        self.is_whole_word = false;
        while let (len @ 1.., hash) = self.key {
            self.key = (len - 1, hash_without(hash, source[self.start.position + len - 1]));
            if self.lengths & length_bit(len - 1) != 0 {
                return true;
            }
        }
        false
    }
}

/// Reads the syntax with a given number, keeps its value, and says whether it fitted.
type ReadSyntax<'r> = &'r mut dyn FnMut(usize, &mut Parser<'_>, &mut Search) -> bool;

#[inline]
fn keeping<T>(
    found: &mut Option<T>,
    read: impl Fn(usize, &mut Parser<'_>, &mut Search) -> Option<T>,
) -> impl FnMut(usize, &mut Parser<'_>, &mut Search) -> bool {
    move |syntax, parser, search| {
        let better @ Some(_) = read(syntax, parser, search) else { return false };
        *found = better;
        true
    }
}

#[doc(hidden)]
impl Parser<'_> {
    /// Reads an instruction of the type `T`. `opcode` is that of a struct.
    #[inline]
    pub fn __instruction<T: Overloads>(
        &mut self,
        dialect: &'static Dialect,
        opcode: &'static OpcodeInfo,
        has_index: bool,
    ) -> Result<T, Mismatch> {
        self.adopt(dialect);
        let mut search = Search::new(self, has_index);
        match T::read(self, &mut search, opcode) {
            Some(found) if search.is_over(self) => Ok(found),
            mut found => {
                self.search_on(&mut search, found.is_some(), has_index, &mut |parser, search| {
                    T::read(parser, search, opcode).map(|better| found = Some(better)).is_some()
                })?;
                found.ok_or(Mismatch)
            }
        }
    }

    /// Goes on after a first `read` that did not end the search.
    #[inline(never)]
    fn search_on(
        &mut self,
        search: &mut Search,
        mut has_read: bool,
        has_index: bool,
        read: &mut dyn FnMut(&mut Self, &mut Search) -> bool,
    ) -> Result<(), Mismatch> {
        if let Memory::Known { rivals, .. } = search.memory {
            self.reset(search.start);
            let head = self.head().filter(|_| has_read && rivals == Rivals::Unknown);
            *search =
                Search::full(self, head.map(Lesson::new).map_or(Memory::Unused, Memory::Learning));
            has_read = read(self, search);
        }
        while !(has_read && search.accept(self)) {
            self.reset(search.start);
            if !(has_index && search.shorten(self.source())) {
                let Statement { is_any_order, has_modifiers, .. } = &search.statement;
                if search.best.is_some() || *is_any_order || !has_modifiers.get() {
                    break;
                }
                *search = Search::full(self, replace(&mut search.memory, Memory::Unused));
                search.statement.is_any_order = true;
            }
            has_read = read(self, search);
        }
        let end = search.best.ok_or(Mismatch)?;
        if let Memory::Learning(lesson) = &search.memory {
            lesson.finish(self, end.vagueness != search.start.vagueness);
        }
        // What looked like a comment after it may have turned out to be a bad operand of another.
        self.reset(end);
        if self.attempt.markers_in_text.is_empty() {
            return Ok(());
        }
        self.skip_white_space();
        let is_cut_short = self.is_marker_in_text();
        self.reset(end);
        if is_cut_short { Err(Mismatch) } else { Ok(()) }
    }

    /// The body of a set's [`Overloads::read`]. It tries the syntaxes that the search's key leads
    /// to, which `read` reads by their number, and ends after the best.
    #[inline(always)]
    pub fn __set<T>(
        &mut self,
        index: &'static Index,
        search: &mut Search,
        read: impl Fn(usize, &mut Parser<'_>, &mut Search) -> Option<T>,
    ) -> Option<T> {
        if let Memory::Known { route, .. } = &mut search.memory
            && let Some((set, syntax)) = route.take()
        {
            return if core::ptr::eq(set, index) { read(syntax, self, search) } else { None };
        }
        let read = |syntax, parser: &mut Parser<'_>, search: &mut Search| {
            if let Memory::Learning(lesson) = &mut search.memory {
                lesson.approach(index, syntax, search.key);
            }
            read(syntax, parser, search)
        };
        let mut found = None;
        search.lengths |= index.lengths;
        if search.statement.is_any_order {
            self.syntaxes_in_any_order(index, search, &mut keeping(&mut found, read));
            return found;
        }
        let (len, hash) = search.key;
        let after_word = self.rest().get(len..).unwrap_or_default();
        for (syntax, start) in index.with_hash(hash) {
            if !start.goes_on_with(after_word) {
                // `cp .async` is left to the try in any order.
                search.statement.has_modifiers.set(true);
                continue;
            }
            let best = search.best;
            let value = read(syntax, self, search);
            if value.is_some() && self.attempt.vagueness == search.start.vagueness {
                return value;
            }
            self.go_on(search, best, value.is_some());
            if value.is_some() {
                found = value;
            }
        }
        self.reset(search.best.unwrap_or(search.start));
        found
    }

    /// The same for a format that has several syntaxes, which are tried in this `order`.
    #[inline]
    pub fn __in_turn<T>(
        &mut self,
        order: &[usize],
        search: &mut Search,
        read: impl Fn(usize, &mut Parser<'_>, &mut Search) -> Option<T>,
    ) -> Option<T> {
        let mut found = None;
        self.each_syntax(order, search, &mut keeping(&mut found, read));
        found
    }

    fn each_syntax(&mut self, order: &[usize], search: &mut Search, read: ReadSyntax<'_>) {
        if !order.iter().any(|&syntax| self.fits_exactly(syntax, search, read)) {
            self.reset(search.best.unwrap_or(search.start));
        }
    }

    #[inline(never)]
    fn syntaxes_in_any_order(
        &mut self,
        index: &'static Index,
        search: &mut Search,
        read: ReadSyntax<'_>,
    ) {
        let mut syntaxes: Vec<_> =
            index.with_hash(search.key.1).map(|(syntax, _)| syntax).collect();
        if let Some(notes) = &mut self.attempt.notes {
            // A message lists the alternatives as they are declared.
            syntaxes.sort_unstable();
            if search.is_whole_word {
                notes.missing_instruction(search.start.position, index);
            }
        }
        let outer_ordered = search.statement.ordered.len();
        search.statement.ordered.extend(index.ordered);
        self.each_syntax(&syntaxes, search, read);
        search.statement.ordered.truncate(outer_ordered);
    }

    /// Tries one syntax. Unless it fits exactly, the parser is back at the start.
    fn fits_exactly(&mut self, syntax: usize, search: &mut Search, read: ReadSyntax<'_>) -> bool {
        let best = search.best;
        let is_read = read(syntax, self, search);
        let is_exact = is_read && search.accept(self);
        if !is_exact {
            self.go_on(search, best, is_read);
        }
        is_exact
    }

    /// Goes back to the start after a syntax that did not fit exactly. `best` is from before it.
    #[inline(never)]
    fn go_on(&mut self, search: &mut Search, best: Option<Mark>, is_read: bool) {
        // Even a failure may have changed it: a set's `ensure` can refuse what a nested one took.
        search.set_best(if is_read { Some(self.mark()) } else { best });
        self.reset(search.start);
    }

    /// Matches the template of one syntax, filling `slots`.
    pub fn __syntax(
        &mut self,
        pieces: &[Piece],
        search: &mut Search,
        opcode: &OpcodeInfo,
        slots: &mut [&mut dyn Slot],
    ) -> Option<Groups> {
        let (rest, groups) = match &mut search.memory {
            Memory::Unused => (pieces, Groups::default()),
            Memory::Known { number, .. } => {
                let reading = self.reading(*number)?;
                (reading.template == Template::new(pieces, opcode)).then_some(())?;
                reading.fields.fill(slots);
                let Reading { bytes, pieces: taken, groups, .. } = *reading;
                self.advance(bytes.into());
                (&pieces[taken.into()..], groups)
            }
            Memory::Learning(lesson) => {
                return self.learn_syntax(lesson, pieces, &search.statement, opcode, slots);
            }
        };
        let (around, statement) = (Around::NOTHING, Some((&search.statement, opcode.mnemonic())));
        let mut matcher = Matcher { parser: self, slots, around, groups, statement };
        matcher.run(rest).ok().map(|()| matcher.groups)
    }

    /// The same for a head that the text has not had.
    #[inline(never)]
    fn learn_syntax(
        &mut self,
        lesson: &mut Lesson,
        pieces: &[Piece],
        statement: &Statement,
        opcode: &OpcodeInfo,
        slots: &mut [&mut dyn Slot],
    ) -> Option<Groups> {
        let (start, outcome) =
            (self.mark(), lesson.try_syntax(self, (pieces, slots.len()), statement, opcode));
        let (around, statement) = (Around::NOTHING, Some((statement, opcode.mnemonic())));
        let mut matcher =
            Matcher { parser: self, slots, around, groups: Groups::default(), statement };
        match (outcome, lesson.first()) {
            (Outcome::Refused, _) => return None,
            (Outcome::First, Some(reading)) => {
                reading.fields.fill(matcher.slots);
                matcher.parser.advance(reading.bytes.into());
                matcher.groups = reading.groups;
                if matcher.run(&pieces[reading.pieces.into()..]).is_ok() {
                    return Some(matcher.groups);
                }
                matcher.parser.reset(start);
                matcher.groups = Groups::default();
            }
            _ => {}
        }
        matcher.run(pieces).ok().map(|()| matcher.groups)
    }

    #[inline(always)]
    fn head(&self) -> Option<Head> {
        Head::at(self.source(), self.position(), self.dialect())
    }

    #[inline(always)]
    fn reading(&self, number: usize) -> Option<&Reading> {
        self.heads.as_ref()?.reading(number)
    }
}
