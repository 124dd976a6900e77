//! [`Parse`] for the types of the standard library.

use alloc::boxed::Box;
use alloc::string::String;

use super::parser::in_word;
use super::{Mismatch, Parse, Parser};
use crate::reflect::Spellings;

impl Parser<'_> {
    /// Reads an integer from `min` to `max`, with C's prefixes unless it continues a word.
    fn integer(&mut self, min: i128, max: i128) -> Result<i128, Mismatch> {
        let start = self.position();
        let continues_word = self.previous().is_some_and(|byte| in_word(byte) || byte == b'.');
        // The sign of `<base><offset:+>` reads as an operator, with blanks around it.
        let is_formatted = self.radix.is_some();
        let sign = self.attempt(|parser| {
            if is_formatted {
                parser.skip_blanks();
            }
            let is_negative = parser.eat("-");
            let is_signed = is_negative || (is_formatted || !continues_word) && parser.eat("+");
            if is_formatted {
                parser.skip_blanks();
            }
            if is_signed { Ok(is_negative) } else { Err(Mismatch) }
        });
        let is_negative = sign == Some(true);
        let (prefix, radix) = match (self.radix, self.rest()) {
            (Some(radix @ 1..), _) => (0, radix),
            (None, _) if continues_word => (0, 10),
            (_, [b'0', b'x' | b'X', ..]) => (2, 16),
            (_, [b'0', b'b' | b'B', ..]) => (2, 2),
            (_, [b'0', b'o', ..]) => (2, 8),
            (_, [b'0', b'0'..=b'9', ..]) => (1, 8),
            _ => (0, 10),
        };
        self.advance(prefix);
        let digits = self.take_while(|byte| char::from(byte).is_digit(radix));
        if digits.is_empty() {
            self.seek(start);
            return Err(self.expected("an integer"));
        }
        let magnitude = core::str::from_utf8(digits)
            .ok()
            .and_then(|digits| u64::from_str_radix(digits, radix).ok());
        let value = magnitude.map(i128::from).map(|magnitude| match magnitude {
            _ if is_negative => -magnitude,
            // `<f:#x>` prints a negative number as its two's complement.
            _ if self.radix.is_some()
                && radix != 10
                && (max + 1..=max - min).contains(&magnitude) =>
            {
                magnitude - (max - min + 1)
            }
            _ => magnitude,
        });
        value.filter(|value| (min..=max).contains(value)).ok_or_else(|| {
            self.invalid(
                start..self.position(),
                format_args!("this number must be from {min} to {max}"),
            )
        })
    }
}

macro_rules! parse_integers {
    ($($ty:ty),*) => {$(
        impl Parse for $ty {
            fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
                parser.integer(Self::MIN as i128, Self::MAX as i128).map(|value| value as Self)
            }
        }
    )*};
}
parse_integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

/// A symbol: letters, digits and `_ $ . %`, not starting with a digit.
impl Parse for String {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        let start = parser.position();
        let name = parser.take_while(|byte| in_word(byte) || b"$.%".contains(&byte));
        match core::str::from_utf8(name) {
            Ok(name) if name.starts_with(|first: char| !first.is_ascii_digit()) => Ok(name.into()),
            _ => {
                parser.seek(start);
                Err(parser.expected("a name"))
            }
        }
    }
}

/// `None` where no value starts.
impl<T: Parse> Parse for Option<T> {
    const BRINGS_DOT: bool = T::BRINGS_DOT;
    const SPELLED_AS: Option<&'static Spellings> = T::SPELLED_AS;

    #[inline]
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        let mark = parser.mark();
        Ok(parser.attempt(T::parse).filter(|_| parser.mark() != mark))
    }
}

impl<T: Parse> Parse for Box<T> {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        parser.nested(T::parse).map(Box::new)
    }
}
