//! Instructions that the set does not know.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use crate::parse::{Mismatch, Parse, ParseError, Parser};
use crate::print::{Print, Printer};

/// An instruction kept as text, because [`keep_unknown`](super::ParseOptions::keep_unknown) is on.
///
/// It starts with a word, has balanced brackets, and holds no `;`, string or comment. Nothing else
/// is known about it: a pass must assume that it reads and writes every register that it names.
///
/// ```
/// use ptx_core::nvptx::module::Opaque;
///
/// let future: Opaque = "warp.jump.b32   {%r1, %r2},\n [exit]".parse()?;
/// assert_eq!(future.as_str(), "warp.jump.b32 {%r1, %r2}, [exit]");
/// assert_eq!(future.mnemonic(), "warp");
/// assert!("ret; }".parse::<Opaque>().is_err());
/// # Ok::<(), ptx_core::parse::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opaque(Box<str>);

impl Opaque {
    /// The text, with each run of blanks as one space.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The first word.
    pub fn mnemonic(&self) -> &str {
        self.0.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or_default()
    }
}

impl Parse for Opaque {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        let first = parser.position();
        if !parser.peek().is_some_and(|byte| byte.is_ascii_alphabetic()) {
            return Err(parser.expected("an instruction"));
        }
        let (mut text, mut closers, mut end) = (String::new(), Vec::new(), first);
        loop {
            parser.skip_blanks();
            let byte = parser.peek().unwrap_or(b';');
            match byte {
                b'(' => closers.push(")"),
                b'[' => closers.push("]"),
                b'{' => closers.push("}"),
                b')' | b']' | b'}' | b';' => match closers.pop() {
                    Some(closer) if closer.as_bytes() == [byte] => {}
                    Some(closer) => return Err(parser.expected_one_of([closer])),
                    None => break,
                },
                _ if parser.rest().starts_with(b"/*") || b"\"#@\\".contains(&byte) => break,
                _ if !byte.is_ascii_graphic() => break,
                _ => {}
            }
            if parser.position() > end {
                text.push(' ');
            }
            text.push(byte.into());
            end = parser.position() + 1;
            parser.seek(end);
        }
        if let Some(closer) = closers.pop() {
            return Err(parser.expected_one_of([closer]));
        }
        // `word: ..` would read back as a label.
        let after_word =
            text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_$".contains(c));
        if after_word.trim_start().starts_with(':') {
            return Err(parser.invalid(first..end, format_args!("a label is no instruction")));
        }
        parser.seek(end);
        Ok(Self(text.into()))
    }
}

impl FromStr for Opaque {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Parser::new(text.trim()).read(|parser| {
            let opaque = Self::parse(parser)?;
            parser.skip_blanks();
            if parser.peek().is_none() {
                Ok(opaque)
            } else {
                Err(parser.expected("the end of the input"))
            }
        })
    }
}

impl Print for Opaque {
    fn print(&self, printer: &mut Printer<'_>) {
        printer.text(&self.0);
    }
}

impl fmt::Display for Opaque {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}
