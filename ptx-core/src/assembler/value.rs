//! The operands of directives.

use alloc::vec::Vec;
use core::fmt;

use crate::machine::{Label, Target};
use crate::parse::{Mismatch, Parse, Parser};
use crate::print::{Print, Printer, TokenKind};

/// An expression in a directive, which may name labels. [`Output`](super::Output) works it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value(pub(super) Result<i64, Label>);

impl Value {
    /// Its number, unless that depends on a label or on a name that is defined further down.
    pub const fn number(self) -> Option<i64> {
        match self.0 {
            Ok(number) => Some(number),
            Err(_) => None,
        }
    }

    /// A value for each byte.
    pub fn of_bytes(bytes: &[u8]) -> Vec<Self> {
        bytes.iter().map(|&byte| i64::from(byte).into()).collect()
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self(Ok(number))
    }
}

impl From<Label> for Value {
    fn from(label: Label) -> Self {
        Self(Err(label))
    }
}

impl From<Target> for Value {
    fn from(target: Target) -> Self {
        match target {
            Target::Number(number) => number.into(),
            Target::Address(address) => address.cast_signed().into(),
            Target::Label(label) => label.into(),
        }
    }
}

/// A number that is not negative prints in hexadecimal.
impl Print for Value {
    fn print(&self, printer: &mut Printer<'_>) {
        match self.0 {
            Ok(number) => u64::try_from(number).map_or(Target::Number(number), Target::Address),
            Err(label) => Target::Label(label),
        }
        .print(printer);
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::print::display(self, formatter)
    }
}

impl Parse for Value {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        parser.late_number(false).map(Self::from)
    }
}

/// Bytes between double quotes.
///
/// A backslash starts one of C's escapes, such as `\n`, `\"`, `\177` and `\x7f`. In a
/// `Quoted<false>` it is a byte like any other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Quoted<const ESCAPES: bool = true>(pub Vec<u8>);

impl<const ESCAPES: bool> Parse for Quoted<ESCAPES> {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        if !parser.eat("\"") {
            return Err(parser.expected("a string"));
        }
        let mut bytes = Vec::new();
        while !parser.eat("\"") {
            bytes.push(
                character(parser, ESCAPES).ok_or_else(|| parser.expected("the closing `\"`"))??,
            );
        }
        Ok(Self(bytes))
    }
}

/// Reads a byte or an escape. There is none at the end of the line.
pub(super) fn character(
    parser: &mut Parser<'_>,
    has_escapes: bool,
) -> Option<Result<u8, Mismatch>> {
    let start = parser.position();
    let byte = parser.peek().filter(|byte| !b"\r\n".contains(byte))?;
    parser.advance(1);
    if byte != b'\\' || !has_escapes {
        return Some(Ok(byte));
    }
    let code = match parser.peek()? {
        b'0'..=b'7' => code(parser, 8, 3),
        b'x' => {
            parser.advance(1);
            // Assemblers disagree on a third digit, so it is read: `\x123` is then refused.
            code(parser, 16, 3)
        }
        letter => {
            parser.advance(1);
            let at = b"abfnrtv\\\"'".iter().position(|&known| known == letter);
            at.map(|at| b"\x07\x08\x0C\n\r\t\x0B\\\"'"[at])
        }
    };
    Some(
        code.ok_or_else(|| {
            parser.invalid(start..parser.position(), format_args!("this is no escape"))
        }),
    )
}

/// Reads a byte's number, of at most `most` digits.
fn code(parser: &mut Parser<'_>, radix: u32, most: usize) -> Option<u8> {
    let digits =
        parser.rest().iter().take(most).map_while(|&byte| char::from(byte).to_digit(radix));
    let (len, code) = digits.fold((0, 0), |(len, code), digit| (len + 1, code * radix + digit));
    parser.advance(len);
    u8::try_from(code).ok().filter(|_| len > 0)
}

impl<const ESCAPES: bool> Print for Quoted<ESCAPES> {
    fn print(&self, printer: &mut Printer<'_>) {
        printer.formatted(TokenKind::Immediate, format_args!("{self}"));
    }
}

impl<const ESCAPES: bool> fmt::Display for Quoted<ESCAPES> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("\"")?;
        if ESCAPES {
            self.0.iter().try_for_each(|&byte| match byte {
                b'"' | b'\\' => write!(formatter, "\\{}", char::from(byte)),
                b' '..=b'~' => write!(formatter, "{}", char::from(byte)),
                _ => write!(formatter, "\\{byte:03o}"),
            })?;
        } else {
            formatter.write_str(&alloc::string::String::from_utf8_lossy(&self.0))?;
        }
        formatter.write_str("\"")
    }
}
