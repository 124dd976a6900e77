//! Reading an expression into steps. What is known is worked out on the way.

use super::Reader;
use crate::assembler::error::undefined;
use crate::assembler::symbols::{Definition, Nearby, Op, Span, UNNAMED};
use crate::assembler::syntax::{Argument, Infix, Operator};
use crate::assembler::value::character;
use crate::dialect::Dialect;
use crate::machine::Label;
use crate::parse::{Mismatch, Parser};
use crate::word::in_word;

/// What an operand starts with.
#[derive(Clone, Copy)]
enum Start<'t> {
    Number,
    Character,
    Parenthesis,
    Sign(u8),
    Operator(&'static Operator),
    Here,
    Name(&'t str),
    /// Such as `1f` or `:+`, and what that says.
    Recurring(&'t str, Nearby),
}

impl Reader<'_> {
    /// Reads an expression that is only a number, as most are.
    #[inline]
    pub(super) fn lone_number(&self, parser: &mut Parser<'_>) -> Option<i64> {
        let (at, text) = (parser.position(), parser.rest());
        if !text.first()?.is_ascii_digit() || recurring(text, parser.dialect()).is_some() {
            return None;
        }
        let number = parser.literal().ok().filter(|_| {
            Infix::at(parser.ahead()).is_none() && self.syntax.suffix_at(parser.rest()).is_none()
        });
        if number.is_none() {
            parser.seek(at);
        }
        number.map(u64::cast_signed)
    }

    /// Leaves the steps in the symbols' draft.
    pub(super) fn expression(&mut self, parser: &mut Parser<'_>) -> Result<(), Mismatch> {
        self.symbols.draft.clear();
        self.is_long = false;
        // In `|1| clamp` the second bar is no operator.
        let is_in_bars = parser.source()[..parser.position()].trim_ascii_end().ends_with(b"|");
        self.operands(parser, usize::MAX, is_in_bars)?;
        let at = parser.position();
        let Some(operator) = self.syntax.suffix_at(parser.rest()) else { return Ok(()) };
        parser.advance(operator.name.len());
        self.is_long = false;
        self.apply(parser, operator, at, 0)
    }

    /// Refuses an operand that is wholly in parentheses, where those make it indirect.
    #[inline]
    pub(super) fn refuse_indirect(&mut self, parser: &mut Parser<'_>) -> Result<(), Mismatch> {
        if !self.syntax.has_indirect_parentheses || parser.peek() != Some(b'(') {
            return Ok(());
        }
        let (at, before) =
            (parser.position(), parser.source()[..parser.position()].trim_ascii_end());
        let starts_operand = before.iter().all(u8::is_ascii_alphabetic) || before.ends_with(b",");
        if !starts_operand || before.starts_with(b".") {
            return Ok(());
        }
        self.operand(parser)?;
        let is_whole = self.syntax.infix_at(parser.ahead()).is_none();
        parser.seek(at);
        if is_whole { Err(parser.expected("an operand that is not indirect")) } else { Ok(()) }
    }

    /// Reads operands joined by operators of the groups before `looser`.
    fn operands(
        &mut self,
        parser: &mut Parser<'_>,
        looser: usize,
        is_in_bars: bool,
    ) -> Result<(), Mismatch> {
        self.operand(parser)?;
        while let Some((infix, group)) = self.syntax.infix_at(parser.ahead()) {
            let end = parser.position();
            parser.skip_blanks();
            let at = parser.position();
            parser.advance(infix.len());
            parser.skip_blanks();
            // With no operand after it, the sign belongs to the template.
            let is_mine = group < looser && !(is_in_bars && infix == Infix::Or);
            if !is_mine || self.start(parser.rest(), parser.dialect()).is_none() {
                parser.seek(end);
                break;
            }
            self.operands(parser, group, is_in_bars)?;
            self.infix(parser, infix, at)?;
        }
        Ok(())
    }

    fn start<'t>(&self, text: &'t [u8], dialect: &Dialect) -> Option<Start<'t>> {
        if text.first()?.is_ascii_digit() {
            return Some(recurring(text, dialect).unwrap_or(Start::Number));
        } else if let Some(operator) = self.syntax.operator_at(text) {
            return Some(Start::Operator(operator));
        }
        let here = self.syntax.here;
        Some(match (text[0], dialect.leading_name(text)) {
            (_, Some(name)) if name != here => Start::Name(name),
            (b':', _) if self.syntax.has_unnamed_labels => unnamed(text)?,
            (b'(', _) => Start::Parenthesis,
            (b'\'', _) => Start::Character,
            (sign @ (b'+' | b'-' | b'~'), _) => Start::Sign(sign),
            _ if dialect.notation_of(text).is_some() => Start::Number,
            _ => text.starts_with(here.as_bytes()).then_some(Start::Here)?,
        })
    }

    fn operand(&mut self, parser: &mut Parser<'_>) -> Result<(), Mismatch> {
        let at = parser.position();
        let start = self.start(parser.rest(), parser.dialect());
        let op = match start.ok_or_else(|| parser.expected("an expression"))? {
            Start::Number => Op::Number(parser.literal()?.cast_signed()),
            Start::Character => {
                parser.advance(1);
                // ca65 has no escapes, and `'\'` can be nothing else.
                let has_escapes =
                    !matches!(parser.rest(), [b'\\', b'\'', rest @ ..] if !rest.starts_with(b"'"));
                let byte = character(parser, has_escapes)
                    .ok_or_else(|| parser.expected("a character"))??;
                parser.expect("'")?;
                Op::Number(byte.into())
            }
            Start::Parenthesis => {
                self.after(parser, 1, |this, parser| this.operands(parser, usize::MAX, false))?;
                parser.skip_blanks();
                return parser.expect(")");
            }
            Start::Sign(sign) => {
                let (left, infix) = match sign {
                    b'+' => (0, Infix::Add),
                    b'-' => (0, Infix::Sub),
                    _ => (-1, Infix::Xor),
                };
                self.symbols.draft.push(Op::Number(left));
                self.after(parser, 1, Self::operand)?;
                return self.infix(parser, infix, at);
            }
            Start::Operator(operator) => return self.prefix(parser, operator),
            Start::Here => {
                parser.advance(self.syntax.here.len());
                parser.note_name();
                self.is_long |= self.syntax.has_long_later_names && !self.symbols.has_origin;
                Op::Here
            }
            Start::Name(name) => {
                let full_name = self.symbols.full_name(name, self.offset, self.syntax);
                let label = match self.layout {
                    None => Some(self.symbols.named(&full_name)),
                    Some(_) => self.symbols.names.get(&full_name),
                };
                self.symbol(parser, name, label)?
            }
            Start::Recurring(name, wanted) => {
                let label = match self.layout.is_none() && wanted.is_after {
                    true => Some(self.symbols.unread_recurring(wanted.number, wanted.skipped)),
                    false => self.symbols.read_recurring(wanted, self.offset),
                };
                self.symbol(parser, name, label)?
            }
        };
        self.symbols.draft.push(op);
        Ok(())
    }

    /// Moves past `len` bytes, and calls `read` one level deeper.
    fn after(
        &mut self,
        parser: &mut Parser<'_>,
        len: usize,
        read: fn(&mut Self, &mut Parser<'_>) -> Result<(), Mismatch>,
    ) -> Result<(), Mismatch> {
        parser.advance(len);
        parser.skip_blanks();
        parser.nested(|parser| read(self, parser))
    }

    fn symbol(
        &mut self,
        parser: &mut Parser<'_>,
        name: &str,
        label: Option<Label>,
    ) -> Result<Op, Mismatch> {
        let at = parser.position();
        parser.advance(name.len());
        parser.note_name();
        let is_defined =
            |&label: &_| !matches!(self.symbols.definition(label), Definition::Missing);
        let Some(label) = label.filter(|label| self.layout.is_none() || is_defined(label)) else {
            return Err(parser.invalid(at..parser.position(), format_args!("{}", undefined(name))));
        };
        self.is_long |=
            self.syntax.has_long_later_names && !self.symbols.is_known_at(label, self.offset);
        Ok(match self.symbols.definition(label) {
            Definition::Number(number) => Op::Number(number),
            _ => Op::Symbol(label, self.span(at, parser)),
        })
    }

    /// Applies `infix`, which stands at `at`, to the last two values.
    fn infix(&mut self, parser: &mut Parser<'_>, infix: Infix, at: usize) -> Result<(), Mismatch> {
        let span = self.span(at, parser);
        let draft = &mut self.symbols.draft;
        if let [.., Op::Number(left), Op::Number(right)] = &mut draft[..] {
            *left = infix.apply(*left, *right).map_err(|why| refuse(parser, at, why))?;
            draft.pop();
        } else {
            draft.push(Op::Infix(infix, span));
        }
        Ok(())
    }

    fn prefix(
        &mut self,
        parser: &mut Parser<'_>,
        operator: &'static Operator,
    ) -> Result<(), Mismatch> {
        let (at, first, was_long) = (parser.position(), self.symbols.draft.len(), self.is_long);
        self.after(parser, operator.name.len(), Self::operand)?;
        self.is_long = was_long;
        self.apply(parser, operator, at, first)
    }

    /// Applies `operator`, which stands at `at`, to the value of the draft's steps from `first` on.
    fn apply(
        &mut self,
        parser: &mut Parser<'_>,
        operator: &'static Operator,
        at: usize,
        first: usize,
    ) -> Result<(), Mismatch> {
        self.keeps_length |= operator.keeps_length;
        let span = self.span(at, parser);
        match (operator.argument, &mut self.symbols.draft[first..]) {
            (Argument::AsWritten, [Op::Number(number)]) => {
                *number = (operator.apply)(*number).map_err(|why| refuse(parser, at, why))?;
                return Ok(());
            }
            (Argument::AsWritten, _) => {}
            (Argument::Relative, _) => {
                parser.note_name();
                self.symbols.draft.extend([Op::Here, Op::Infix(Infix::Sub, span)]);
                if self.layout.is_none() {
                    self.symbols.anchor(self.position, first);
                }
            }
            (Argument::Paired, [only @ Op::Symbol(..)]) => {
                if let Op::Symbol(label, span) = *only {
                    *only = Op::Paired(label, span);
                }
            }
            (Argument::Paired, _) => {
                return Err(refuse(parser, at, "this takes a label, and nothing more"));
            }
        }
        self.symbols.draft.push(Op::Prefix(operator, span));
        Ok(())
    }

    /// From `at` to the parser, in the whole text.
    fn span(&self, at: usize, parser: &Parser<'_>) -> Span {
        let offset = |at: usize| self.offset.saturating_add(at as u32);
        Span { start: offset(at), end: offset(parser.position()) }
    }
}

fn refuse(parser: &mut Parser<'_>, at: usize, why: &str) -> Mismatch {
    parser.invalid(at..parser.position(), format_args!("{why}"))
}

/// The `1b` or `1f` that `text` starts with, unless the dialect reads that as a number.
#[inline]
fn recurring<'t>(text: &'t [u8], dialect: &Dialect) -> Option<Start<'t>> {
    let len = text.iter().position(|byte| !byte.is_ascii_digit())?;
    if !matches!(text[len], b'b' | b'f') || text.get(len + 1).is_some_and(|&byte| in_word(byte)) {
        return None;
    }
    let name = str::from_utf8(&text[..=len]).ok()?;
    let has_suffix = super::has_number_suffix(text, dialect);
    let number = name[..len].parse().ok().filter(|_| !has_suffix)?;
    Some(Start::Recurring(name, Nearby { number, is_after: text[len] == b'f', skipped: 0 }))
}

/// The `:+` or `:--` that `text` starts with.
fn unnamed(text: &[u8]) -> Option<Start<'_>> {
    let sign = *text.get(1).filter(|sign| matches!(sign, b'+' | b'-'))?;
    let skipped = text[2..].iter().take_while(|&&byte| byte == sign).count();
    let name = str::from_utf8(&text[..2 + skipped]).ok()?;
    Some(Start::Recurring(name, Nearby { number: UNNAMED, is_after: sign == b'+', skipped }))
}
