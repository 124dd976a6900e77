//! Printing and reading a register.

use core::fmt;
use core::str::FromStr;

use super::{File, Reg, SpecialReg};
use crate::dialect::Dialect;
use crate::parse::{self, Mismatch, Parse, ParseError, Parser};
use crate::print::{self, Print, Printer, RegisterPrefix, TokenKind};
use crate::word::in_word;

impl Print for Reg {
    fn print(&self, printer: &mut Printer<'_>) {
        const V: RegisterPrefix = RegisterPrefix::new("v").unwrap();
        const S: RegisterPrefix = RegisterPrefix::new("s").unwrap();
        match *self {
            Self::Vector { first, count: 1 } => _ = printer.numbered_register(&V, first.into()),
            Self::Scalar { first, count: 1 } => _ = printer.numbered_register(&S, first.into()),
            Self::Special(special) => special.print(printer),
            _ => self.print_numbers(printer),
        }
    }
}

impl Reg {
    /// Apart from `print`, which then has no registers of its own to save.
    #[inline(never)]
    fn print_numbers(&self, printer: &mut Printer<'_>) {
        match *self {
            Self::Vector { first, count } => print_run(printer, "v", first, count),
            Self::Scalar { first, count } => print_run(printer, "s", first, count),
            Self::Trap { first, count } => print_run(printer, "ttmp", first, count),
            Self::Accumulator { first, count } => print_run(printer, "a", first, count),
            Self::Special(_) => {}
        }
    }
}

/// Inlined, so that each prefix is one store.
#[inline(always)]
fn print_run(printer: &mut Printer<'_>, prefix: &str, first: u8, count: u8) {
    printer.joined(
        TokenKind::Register,
        #[inline(always)]
        |printer| {
            printer.text(prefix);
            if count == 1 {
                printer.unsigned(first.into());
            } else {
                let last = i64::from(first) + i64::from(count) - 1;
                printer.text("[").unsigned(first.into()).text(":").signed(last).text("]");
            }
        },
    );
}

impl fmt::Display for Reg {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        print::display(self, formatter)
    }
}

impl FromStr for Reg {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse::value(text)
    }
}

/// Also reads `v[4]` and `v[4:4]` as `v4`, `[v4,v5]` as `v[4:5]`, `acc4` as `a4`, and names without
/// their `src_`.
impl Parse for Reg {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        match Self::parse_plain(parser) {
            Some(register) => Ok(register),
            None if parser.peek() == Some(b'[') => listed(parser),
            None => single(parser),
        }
    }
}

/// The number up to 255 that `text` starts with, in decimal with no zero in front, and the rest.
#[cfg_attr(not(debug_assertions), inline(always))]
fn small_number(text: &[u8]) -> Option<(u8, &[u8])> {
    let (number, rest) = match *text {
        [a @ b'1'..=b'9', b @ b'0'..=b'9', c @ b'0'..=b'9', ref rest @ ..] => {
            ((a - b'0').checked_mul(100)?.checked_add((b - b'0') * 10 + c - b'0')?, rest)
        }
        [a @ b'1'..=b'9', b @ b'0'..=b'9', ref rest @ ..] => ((a - b'0') * 10 + b - b'0', rest),
        [a @ b'0'..=b'9', ref rest @ ..] => (a - b'0', rest),
        _ => return None,
    };
    Some((number, rest))
}

/// Reads a register or a run that has one name.
#[inline]
fn single(parser: &mut Parser<'_>) -> Result<Reg, Mismatch> {
    let (start, text) = (parser.position(), parser.rest());
    let Some((file, rest)) = File::at(text, parser.dialect()) else {
        return special(parser).map(Reg::Special);
    };
    parser.advance(text.len() - rest.len());
    let digits = leading_word(rest);
    if digits.is_empty() {
        return bracketed(parser, start).map(|(first, count)| file.run(first, count));
    }
    parser.advance(digits.len());
    let number =
        digits.iter().try_fold(0_u8, |sum, digit| sum.checked_mul(10)?.checked_add(digit - b'0'));
    let span = parser.position() - digits.len()..parser.position();
    number.map(|number| file.run(number, 1)).ok_or_else(|| parser.out_of_range(span, 0..=255))
}

fn special(parser: &mut Parser<'_>) -> Result<SpecialReg, Mismatch> {
    let word = leading_word(parser.rest());
    if let Some(special) = SpecialReg::named(word) {
        parser.advance(word.len());
        return Ok(special);
    }
    let mismatch = parser.expected("a register");
    // Only a word that looks like a special register's name gets the list of them.
    if word.contains(&b'_') { SpecialReg::parse(parser) } else { Err(mismatch) }
}

/// Reads single registers in brackets, each of which follows the one before it.
fn listed(parser: &mut Parser<'_>) -> Result<Reg, Mismatch> {
    let (start, mut run) = (parser.position(), None::<Reg>);
    while parser.eat(if run.is_none() { "[" } else { "," }) {
        parser.skip_blanks();
        let next = single(parser)?;
        run = match (run.map(Reg::as_run), next.as_run()) {
            (None, _) if next.count() == 1 => Some(next),
            (Some(Ok((file, first, count @ ..=254))), Ok(its))
                if first.checked_add(count).is_some_and(|number| its == (file, number, 1)) =>
            {
                Some(file.run(first, count + 1))
            }
            (Some(Err(low)), Err(high))
                if low.pair().and_then(SpecialReg::halves) == Some([low, high]) =>
            {
                low.pair().map(Reg::Special)
            }
            _ => {
                let why = format_args!("a list has single registers, each the next after the last");
                return Err(parser.invalid(start..parser.position(), why));
            }
        };
        parser.skip_blanks();
    }
    parser.expect("]")?;
    run.ok_or(Mismatch)
}

/// Reads `[first]` or `[first:last]` as the first number and the count. The name began at `start`.
fn bracketed(parser: &mut Parser<'_>, start: usize) -> Result<(u8, u8), Mismatch> {
    let number = |parser: &mut Parser<'_>| {
        parser.skip_blanks();
        u8::parse(parser).inspect(|_| parser.skip_blanks())
    };
    parser.skip_blanks();
    parser.expect("[")?;
    let first = number(parser)?;
    let last = if parser.eat(":") { number(parser)? } else { first };
    parser.expect("]")?;
    let span = start..parser.position();
    match last.checked_sub(first).map(|more| more.checked_add(1)) {
        Some(Some(count)) => Ok((first, count)),
        Some(None) => Err(parser.invalid(span, format_args!("a run has at most 255 registers"))),
        None => Err(parser.invalid(span, format_args!("a run starts with its lowest register"))),
    }
}

impl Reg {
    /// Reads `v4`, `s[4:7]` and the like as they are printed, which nearly all registers are.
    /// Otherwise the parser stays where it is.
    #[inline]
    pub(in crate::amdgpu) fn parse_plain(parser: &mut Parser<'_>) -> Option<Self> {
        let text = parser.rest();
        let (file, numbers) = match text {
            [b'v', rest @ ..] => (File::Vector, rest),
            [b's', rest @ ..] => (File::Scalar, rest),
            [b'a', rest @ ..] => (File::Accumulator, rest),
            _ => return None,
        };
        let (first, count, rest) = match numbers.strip_prefix(b"[") {
            Some(inside) => {
                let (first, rest) = small_number(inside)?;
                let (last, rest) = small_number(rest.strip_prefix(b":")?)?;
                (first, last.checked_sub(first)?.checked_add(1)?, rest.strip_prefix(b"]")?)
            }
            None => {
                let (number, rest) = small_number(numbers)?;
                rest.first().is_none_or(|&next| !in_word(next)).then_some((number, 1, rest))?
            }
        };
        parser.advance(text.len() - rest.len());
        Some(file.run(first, count))
    }

    /// Whether `text` starts with a register, and not with a number or another name.
    #[cfg(feature = "amdgpu-cdna")]
    #[inline]
    pub(in crate::amdgpu) fn starts(text: &[u8], dialect: &Dialect) -> bool {
        match text.first() {
            Some(b'a'..=b'z') => {
                File::at(text, dialect).is_some() || SpecialReg::named(leading_word(text)).is_some()
            }
            first => first == Some(&b'['),
        }
    }
}

impl File {
    /// The file whose prefix `text` starts with, before a digit or a bracket, and what follows.
    #[inline]
    fn at<'t>(text: &'t [u8], dialect: &Dialect) -> Option<(Self, &'t [u8])> {
        let (file, rest) = match text {
            [b'v', rest @ ..] => (Self::Vector, rest),
            [b's', rest @ ..] => (Self::Scalar, rest),
            [b'a', b'c', b'c', rest @ ..] | [b'a', rest @ ..] => (Self::Accumulator, rest),
            [b't', b't', b'm', b'p', rest @ ..] => (Self::Trap, rest),
            _ => return None,
        };
        let is_numbered = match rest {
            [b'0'..=b'9', ..] => leading_word(rest).iter().all(u8::is_ascii_digit),
            _ => rest[dialect.blanks_len(rest)..].starts_with(b"["),
        };
        is_numbered.then_some((file, rest))
    }
}

#[inline]
fn leading_word(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|&&byte| in_word(byte)).count()]
}
