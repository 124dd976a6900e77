//! Reading one statement, with expressions where its template has numbers.

use core::ops::RangeInclusive;

use crate::assembler::layout::{Layout, Position};
use crate::assembler::statement::Statement;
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
    /// Whether an operator rules out shorter twins, and whether a name does.
    pub(super) keeps_length: bool,
    has_long_name: bool,
    /// Whether the last expression asks for [a long form](Syntax::with_long_later_names).
    pub(super) is_long: bool,
}

/// How a statement was read.
#[derive(Clone, Copy)]
pub struct Reading {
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
        let (has_guessed, keeps_length, has_long_name, is_long) = Default::default();
        Self {
            symbols,
            syntax,
            dialect,
            layout,
            position,
            offset,
            has_guessed,
            keeps_length,
            has_long_name,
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
    pub fn statement<I: Language>(
        &mut self,
        text: &[u8],
        cpu: I::Cpu,
    ) -> Option<(Statement<I>, Reading)> {
        match self.read::<I>(text) {
            (Ok(instruction), Some(reading)) => {
                Some((Statement::Instruction(instruction.for_cpu(cpu)), reading))
            }
            _ => self.directive(text),
        }
    }

    /// Reads a statement that is no instruction.
    #[inline(never)]
    pub fn directive<I: Language>(&mut self, text: &[u8]) -> Option<(Statement<I>, Reading)> {
        let has_guessed = core::mem::take(&mut self.has_guessed);
        let (directive, reading) = self.read(text);
        self.has_guessed |= has_guessed;
        directive.ok().map(Statement::Directive).zip(reading)
    }

    /// Reads a `T`, and says how if that is the whole statement. The two come apart, so that a
    /// large `T` can stay where the parser has put it.
    #[inline(always)]
    pub fn read<T: Parse>(&mut self, text: &[u8]) -> (Result<T, Mismatch>, Option<Reading>) {
        let (value, len, has_name);
        {
            let parser = &mut self.parser(text);
            value = T::parse(parser);
            let end = parser.position();
            let is_whole = value.is_ok() && parser.expect_statement_end().is_ok();
            (len, has_name) =
                (is_whole.then_some((end, parser.position())), parser.has_noted_name());
        }
        // An alternative that lost may have taken for a name what the winner read as a register.
        let is_guess = self.has_guessed && has_name;
        let keeps_length = self.keeps_length || self.has_long_name && has_name;
        (value, len.map(|len| Reading { len, is_guess, keeps_length }))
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

    /// Reads an expression for a plain integer. On the first reading it may have no value yet.
    fn integer(&mut self, parser: &mut Parser<'_>) -> Result<Option<i64>, Mismatch> {
        let at = parser.position();
        self.refuse_indirect(parser)?;
        self.expression(parser)?;
        if self.is_long {
            // That makes a form with a `Target` the better reading, if there is one.
            parser.note_name();
            self.has_long_name = true;
        }
        if let [Op::Number(number)] = self.symbols.draft[..] {
            return Ok(Some(number));
        }
        let number = self.number(parser, at)?;
        self.has_long_name |= number.is_some() && self.syntax.has_long_labels && self.names_label();
        Ok(number.map(|number| number.value))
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
        let number = match self.lone_number(parser) {
            None => self.integer(parser)?,
            number => number,
        };
        let Some(number) = number else {
            self.has_guessed = true;
            return Ok(0.max(*range.start()).min(*range.end()));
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
        if is_target {
            self.refuse_indirect(parser)?;
        }
        self.expression(parser)?;
        let is_computed = is_target && self.symbols.draft.len() > 1;
        self.has_long_name |= self.is_long || is_computed && self.syntax.has_long_labels;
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
