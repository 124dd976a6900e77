//! Reading one statement, with expressions where its template has numbers.

use core::ops::RangeInclusive;

use crate::assembler::builder::Statement;
use crate::assembler::layout::{Layout, Position};
use crate::assembler::symbols::{Definition, Number, Op, Symbols};
use crate::assembler::{Error, Language, Syntax, Value};
use crate::dialect::Dialect;
use crate::machine::Target;
use crate::parse::{Evaluate, Mismatch, Parse, ParseError, Parser};

/// The dialect of `I`, in which a statement ends with its line.
pub fn dialect_of<I: Language>() -> &'static Dialect {
    const { &I::DIALECT.with_line_ends(true) }
}

/// Reads the statement at `offset` in a text. Its parsers start there, and count from there.
pub struct Reader<'a> {
    pub(super) symbols: &'a mut Symbols,
    pub(super) syntax: &'static Syntax,
    dialect: &'static Dialect,
    /// `None` on the first reading, when any name may still be defined.
    pub(super) layout: Option<&'a Layout>,
    pub(super) position: Position,
    pub(super) offset: u32,
    /// Whether a plain integer had to be guessed.
    pub has_guessed: bool,
    pub(super) keeps_length: bool,
    /// Whether the last expression asks for [a long form](Syntax::with_long_later_names).
    pub(super) is_long: bool,
}

pub struct Read<I: Language> {
    pub statement: Statement<I>,
    /// Its bytes in the text, without and with what follows it up to its end.
    pub len: (usize, usize),
    /// Whether a plain integer in it is a guess.
    pub is_guess: bool,
    pub keeps_length: bool,
}

impl<'a> Reader<'a> {
    #[inline]
    pub fn new<I: Language>(
        symbols: &'a mut Symbols,
        layout: Option<&'a Layout>,
        position: Position,
        offset: u32,
    ) -> Self {
        let (syntax, dialect) = (const { &I::SYNTAX }, dialect_of::<I>());
        let (has_guessed, keeps_length, is_long) = Default::default();
        Self {
            symbols,
            syntax,
            dialect,
            layout,
            position,
            offset,
            has_guessed,
            keeps_length,
            is_long,
        }
    }

    /// `text` starts with the statement.
    #[inline]
    fn parser<'p>(&'p mut self, text: &'p [u8]) -> Parser<'p> {
        let mut parser = Parser::new(text);
        parser.set_dialect(self.dialect);
        parser.set_evaluator(self);
        parser
    }

    /// Reads the statement that `text` starts with.
    #[inline]
    pub fn statement<I: Language>(&mut self, text: &[u8], cpu: I::Cpu) -> Option<Read<I>> {
        if let Some(read) =
            self.whole(text, |instruction: I| Statement::Instruction(instruction.for_cpu(cpu)))
        {
            return Some(read);
        }
        let has_guessed = core::mem::take(&mut self.has_guessed);
        let read = self.whole(text, Statement::Directive);
        self.has_guessed |= has_guessed;
        read
    }

    #[inline]
    fn whole<I: Language, T: Parse>(
        &mut self,
        text: &[u8],
        wrap: impl FnOnce(T) -> Statement<I>,
    ) -> Option<Read<I>> {
        let mut parser = self.parser(text);
        let (value, len) = whole::<T>(&mut parser).ok()?;
        // An alternative that lost may have guessed at what the winner read as a register.
        let (len, has_name) = ((len, parser.position()), parser.has_noted_name());
        drop(parser);
        let (is_guess, keeps_length) = (self.has_guessed && has_name, self.keeps_length);
        Some(Read { statement: wrap(value), len, is_guess, keeps_length })
    }

    /// Why the statement that `text` starts with cannot be read.
    #[cold]
    pub fn explain<I: Language>(&mut self, text: &[u8]) -> Option<ParseError> {
        let either = |parser: &mut Parser<'_>| match parser.attempt(whole::<I>) {
            Some(_) => Ok(()),
            None => whole::<I::Directive>(parser).map(drop),
        };
        self.parser(text).read(either).err()
    }

    /// Reads the rest of `name = value`, which starts `at` bytes into `text`. Also gives its end.
    pub fn assigned(&mut self, text: &[u8], at: usize) -> Result<(Value, usize), ParseError> {
        let mut parser = self.parser(text);
        parser.advance(at);
        parser.skip_blanks();
        parser.read(whole::<Value>)
    }

    /// The value of the expression that was read from `at` on. It is `None` on the first reading.
    fn number(&mut self, parser: &mut Parser<'_>, at: usize) -> Result<Option<Number>, Mismatch> {
        let Some(layout) = self.layout else { return Ok(None) };
        self.symbols.value_of_draft(layout, layout.address(self.position)).map(Some).map_err(
            |fault| {
                let error = Error::of_fault(fault, &self.symbols.names);
                parser.invalid(at..parser.position(), format_args!("{error}"))
            },
        )
    }

    /// Whether the last expression has a label or the current address.
    fn names_label(&self) -> bool {
        self.symbols.draft.iter().any(|op| match *op {
            Op::Symbol(label, _) => matches!(self.symbols.definition(label), Definition::Place(_)),
            _ => matches!(op, Op::Here | Op::At(_)),
        })
    }

    fn constant_target(&self, number: i64) -> Target {
        match self.syntax.has_absolute_targets {
            true => Target::Address(number.cast_unsigned()),
            false => Target::Number(number),
        }
    }
}

/// Reads a statement, and gives its length without what follows it.
#[inline]
fn whole<T: Parse>(parser: &mut Parser<'_>) -> Result<(T, usize), Mismatch> {
    let value = (T::parse(parser)?, parser.position());
    parser.expect_statement_end().map(|()| value)
}

impl Evaluate for Reader<'_> {
    fn evaluate(
        &mut self,
        parser: &mut Parser<'_>,
        range: RangeInclusive<i128>,
    ) -> Result<i128, Mismatch> {
        let at = parser.position();
        self.expression(parser)?;
        if self.is_long {
            // That makes a form with a `Target` the better reading, if there is one.
            parser.note_name();
            self.keeps_length = true;
        }
        let number = match self.symbols.draft[..] {
            [Op::Number(number)] => number,
            _ => match self.number(parser, at)? {
                Some(number) => {
                    self.keeps_length |= self.syntax.has_long_labels && self.names_label();
                    number.value
                }
                None => {
                    self.has_guessed = true;
                    return Ok(0.max(*range.start()).min(*range.end()));
                }
            },
        };
        // All 64 bits set is -1, but for a field that is unsigned and as wide.
        let unsigned = i128::from(number.cast_unsigned());
        Ok(if !range.contains(&number.into()) && range.contains(&unsigned) {
            unsigned
        } else {
            number.into()
        })
    }

    fn __late_number(
        &mut self,
        parser: &mut Parser<'_>,
        is_target: bool,
    ) -> Result<Target, Mismatch> {
        let at = parser.position();
        self.expression(parser)?;
        self.keeps_length |= self.is_long;
        Ok(match self.symbols.draft[..] {
            [Op::Number(number)] => self.constant_target(number),
            [Op::Symbol(label, _)] if self.layout.is_none() => label.into(),
            _ => match self.number(parser, at)?.filter(|_| is_target) {
                Some(number) if number.is_address() => {
                    Target::Address(number.value.cast_unsigned())
                }
                Some(number) => self.constant_target(number.value),
                None => self.symbols.formula().into(),
            },
        })
    }
}
