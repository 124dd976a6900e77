//! A source with its modifiers.

use alloc::format;
use alloc::string::String;
use core::fmt;

use super::codes::FIRST_VECTOR;
use super::source::{close, open_call};
use super::takes::{ABS, Kinds, NEG, SELECTED, Takes};
use crate::amdgpu::Reg;
use crate::amdgpu::cdna::{CdnaFlags, Cpu, Source, Type};
use crate::machine::BitField;
use crate::parse::{Mismatch, Parse, Parser};
use crate::print::{self, Print, Printer};
use crate::registers::{Access, Registers, VisitPart, VisitPartMut};
use crate::{Fit, ptx_instr};

/// A source that can be modified as it is read: `-v1`, `|v1|`, `-|v1|` or `sext(v1)`.
#[ptx_instr(data)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    /// A register or an inline constant.
    pub source: Source,
    /// It is negated, after any `abs`.
    pub neg: bool,
    /// Its sign is cleared.
    pub abs: bool,
    /// The part that `_sdwa` selects is extended with its sign.
    pub sext: bool,
}

impl Input {
    #[inline]
    fn is_plain(&self) -> bool {
        !(self.neg | self.abs | self.sext)
    }

    #[inline]
    fn parse_as(parser: &mut Parser<'_>, ty: Type) -> Result<Self, Mismatch> {
        match parser.peek() {
            Some(b'v' | b'0'..=b'9') => Source::parse_as(parser, ty).map(Self::from),
            _ => Self::parse_modified(parser, ty),
        }
    }

    fn parse_modified(parser: &mut Parser<'_>, ty: Type) -> Result<Self, Mismatch> {
        let mut closers = [None; 2];
        let sext = open_call(parser, "sext");
        let is_neg_call = !sext && open_call(parser, "neg");
        closers[1] = (sext || is_neg_call).then_some(")");
        let neg = is_neg_call || !sext && eat_minus(parser);
        if !sext && open_call(parser, "abs") {
            closers[0] = Some(")");
        } else if !sext && parser.eat("|") {
            parser.skip_blanks();
            closers[0] = Some("|");
        }
        let source = Source::parse_as(parser, ty)?;
        closers.into_iter().flatten().try_for_each(|bracket| close(parser, bracket))?;
        Ok(Self { source, neg, abs: closers[0].is_some(), sext })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ensure_modifiers(&self, ty: Type, kinds: Kinds) -> Result<(), String> {
        let (neg, abs) = (kinds & NEG != 0 && ty.is_float(), kinds & ABS != 0 && ty.is_float());
        let sext = kinds & SELECTED != 0 && matches!(ty, Type::B32 | Type::I16);
        let is_legal = self.neg <= neg && self.abs <= abs && self.sext <= sext;
        if is_legal { Ok(()) } else { Err(self.refusal(neg, abs, sext)) }
    }

    /// The arguments say which modifiers would be legal.
    #[cold]
    #[inline(never)]
    fn refusal(&self, neg: bool, abs: bool, sext: bool) -> String {
        let legal = match (neg, abs, sext) {
            (true, true, _) => "only `-x` and `|x|`",
            (true, false, _) => "only `-x`",
            (.., true) => "only `sext(x)`",
            _ => "no modifier",
        };
        format!("is `{self}`, but takes {legal} here")
    }
}

/// Moves past a minus that is a modifier, and not the sign of a number.
fn eat_minus(parser: &mut Parser<'_>) -> bool {
    let start = parser.position();
    if parser.eat("-") {
        parser.skip_blanks();
        let rest = parser.rest();
        if Reg::starts(rest, parser.dialect())
            || rest.starts_with(b"|")
            || rest.starts_with(b"abs(")
        {
            return true;
        }
    }
    parser.seek(start);
    false
}

impl<T: Into<Source>> From<T> for Input {
    fn from(source: T) -> Self {
        Self { source: source.into(), neg: false, abs: false, sext: false }
    }
}

impl Print for Input {
    #[inline]
    fn print(&self, printer: &mut Printer<'_>) {
        if self.is_plain() {
            return self.source.print(printer);
        }
        // `-1.0` would read as another constant.
        let (before, after) = match (self.neg, self.abs, self.source) {
            (true, true, _) => ("-|", "|"),
            (true, false, Source::Reg(_)) => ("-", ""),
            (true, false, _) => ("neg(", ")"),
            (false, true, _) => ("|", "|"),
            (false, false, _) => ("", ""),
        };
        let (open, shut) = if self.sext { ("sext(", ")") } else { ("", "") };
        self.source.print(printer.text(open).text(before));
        printer.text(after).text(shut);
    }
}

impl fmt::Display for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        print::display(self, formatter)
    }
}

/// Also reads `neg(x)` and `abs(x)`.
impl Parse for Input {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        Self::parse_as(parser, Type::F32)
    }
}

/// The source's code, and below it a bit each for `neg`, `abs` and `sext`. A field that lacks the
/// last has `scale = 2`, and so on. An accumulator has the code of a vector register.
impl BitField<Cpu> for Input {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_field(&self, cpu: Cpu) -> Result<i128, String> {
        let code = match self.source {
            Source::Reg(Reg::Vector { first, .. } | Reg::Accumulator { first, .. }) => {
                FIRST_VECTOR + u16::from(first)
            }
            Source::Reg(scalar @ Reg::Scalar { .. }) => scalar.to_field(cpu)? as u16,
            _ => self.source.to_field(cpu)? as u16,
        };
        let [neg, abs, sext] = [self.neg, self.abs, self.sext].map(u16::from);
        Ok((code << 3 | neg << 2 | abs << 1 | sext).into())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from_field(number: i128, cpu: Cpu) -> Option<Self> {
        let source = Source::from_field(number >> 3, cpu)?;
        Some(Self { source, neg: number & 4 != 0, abs: number & 2 != 0, sext: number & 1 != 0 })
    }
}

impl Registers<Reg> for Input {
    fn visit_parts(&self, access: Access, visit: VisitPart<'_, Reg>) {
        visit(&self.source, access);
    }

    fn visit_parts_mut(&mut self, access: Access, visit: VisitPartMut<'_, Reg>) {
        visit(&mut self.source, access);
    }

    fn as_plain_register(&self) -> Option<&Reg> {
        self.source.as_plain_register().filter(|_| self.is_plain())
    }
}

impl Fit<Input, CdnaFlags> for Takes {
    #[inline]
    fn parse(self, parser: &mut Parser<'_>, op: CdnaFlags) -> Result<Input, Mismatch> {
        Input::parse_as(parser, self.resolve(op).0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn complete(self, input: &mut Input, op: CdnaFlags) {
        input.source.complete(self.resolve(op).0);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ensure(self, input: &Input, op: CdnaFlags) -> Result<(), String> {
        let (ty, kinds) = self.resolve(op);
        input.source.ensure(ty, kinds)?;
        if input.is_plain() { Ok(()) } else { input.ensure_modifiers(ty, kinds) }
    }
}
