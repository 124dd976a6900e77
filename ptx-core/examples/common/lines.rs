//! One line out for each line in.

use std::io::{self, Write};
use std::ops::Range;

use ptx_core::dialect::Dialect;
use ptx_core::parse::{Mismatch, Parse, ParseError, Parser, Statements};

use super::{Output, Source};

/// What is wrong with a line, and which of its bytes are at fault.
pub struct Fault {
    span: Range<usize>,
    message: String,
}

impl Fault {
    pub fn whole(line: &[u8], message: String) -> Self {
        Self { span: 0..line.len(), message }
    }
}

impl From<&ParseError> for Fault {
    fn from(error: &ParseError) -> Self {
        Self { span: error.span(), message: error.message().into() }
    }
}

/// Calls `translate` with each line of `source`, less the blanks and comments at its ends. A line
/// that has nothing else gives an empty one.
pub fn translate_lines(
    source: &Source,
    dialect: &'static Dialect,
    output: &mut Output,
    mut translate: impl FnMut(&[u8]) -> Result<String, Fault>,
) -> io::Result<()> {
    let (mut parser, mut next_line) = (Parser::new(&source.bytes), 1);
    parser.set_dialect(dialect);
    while parser.skip_to_statement() {
        let (start, mut end) = (parser.position(), parser.skip_statement());
        while parser.peek().is_some() && parser.peek() == dialect.separator() {
            parser.advance(1);
            end = parser.skip_statement();
        }
        let (line, _) = parser.place(start);
        (std::mem::replace(&mut next_line, line + 1)..line).try_for_each(|_| writeln!(output))?;
        match translate(&source.bytes[start..end]) {
            Ok(translation) => writeln!(output, "{translation}")?,
            Err(Fault { span, message }) => {
                let (line, column) = parser.place(start + span.start);
                writeln!(output, "error: {line}:{column}: {message}")?;
                source.error(line, column, span.len(), message);
            }
        }
    }
    let (line, column) = parser.place(source.bytes.len());
    (next_line..line + usize::from(column > 1)).try_for_each(|_| writeln!(output))
}

/// The bytes that `line` spells.
pub fn hex_bytes(line: &[u8], dialect: &'static Dialect) -> Result<Vec<u8>, Fault> {
    let read = Statements::new(line, dialect).map(|read| read.map(|HexBytes(bytes)| bytes));
    read.collect::<Result<Vec<_>, _>>().map(|all| all.concat()).map_err(|error| Fault::from(&error))
}

/// `0050`, `00 50` or, as llvm-mc writes them, `[0x00,0x50]`.
struct HexBytes(Vec<u8>);

impl Parse for HexBytes {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        const EXPECTED: &str = "bytes of two hexadecimal digits, as in `00 50` or `0x00,0x50`";
        let is_bracketed = parser.eat("[");
        let (mut bytes, mut end) = (Vec::new(), parser.position());
        loop {
            parser.skip_blanks();
            let start = parser.position();
            match parser.take_while(|byte| byte.is_ascii_alphanumeric()) {
                [] if parser.eat(",") => {}
                [] => break,
                group => bytes.extend(hex_group(group).ok_or_else(|| {
                    parser.invalid(start..parser.position(), format_args!("expected {EXPECTED}"))
                })?),
            }
            end = parser.position();
        }
        if bytes.is_empty() {
            return Err(parser.expected(EXPECTED));
        }
        match is_bracketed {
            true => parser.expect("]")?,
            false => parser.seek(end),
        }
        Ok(Self(bytes))
    }
}

fn hex_group(group: &[u8]) -> Option<Vec<u8>> {
    // `0x` before more than a byte would read as a number, whose bytes are in the other order.
    let digits = group.strip_prefix(b"0x").filter(|digits| digits.len() == 2).unwrap_or(group);
    let byte = |pair: &[u8]| {
        let digit = |at| char::from(*pair.get(at)?).to_digit(16);
        u8::try_from(digit(0)? << 4 | digit(1)?).ok()
    };
    digits.chunks(2).map(byte).collect()
}
