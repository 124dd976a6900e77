//! Reading integers. Every integer field comes through [`Parser::integer`].

use core::ops::RangeInclusive;

use super::attempt::{NumberFormat, Vagueness};
use super::error::Mismatch;
use super::field::Parse;
use super::parser::Parser;
use crate::dialect::Notation;
use crate::machine::Target;
use crate::word::{in_word, word_len};

/// A number as it was written.
struct Number {
    /// `None` if it has more than 64 bits.
    magnitude: Option<u64>,
    radix: u8,
    /// How many digits it has.
    len: usize,
    has_leading_zero: bool,
}

impl Parser<'_> {
    /// Reads an integer in `range`: through the [evaluator](Self::set_evaluator) if there is one,
    /// and otherwise a sign and a [literal](Self::literal). A number that continues a word, as in
    /// `r010`, is plain decimal.
    ///
    /// # Errors
    /// If none starts here, or it is out of range.
    pub fn integer(&mut self, range: RangeInclusive<i128>) -> Result<i128, Mismatch> {
        let start = self.position();
        let continues_word = self.previous().is_some_and(|byte| in_word(byte) || byte == b'.')
            && self.peek().is_some_and(|byte| in_word(byte) || matches!(byte, b'+' | b'-'));
        let format = self.attempt.format.or(continues_word.then_some(NumberFormat::IN_WORD));
        // The sign of `<base><offset:+>` reads as an operator, with blanks around it.
        let is_operator = format.is_some_and(|format| format.has_sign)
            && matches!(self.ahead(), [b'+' | b'-', ..]);
        if is_operator {
            self.skip_blanks();
        } else if continues_word && format.is_some_and(|format| format.has_sign) {
            // `ix1` is a name, and not `ix+1`.
            return Err(self.expected("`+` or `-`"));
        }
        let is_whole_operand = is_operator || !continues_word;
        let value = match self.evaluator.take_if(|_| is_whole_operand && is_free(format)) {
            Some(evaluator) => {
                let format = self.attempt.format.take();
                let (from, value) = (self.position(), evaluator.evaluate(self, range.clone()));
                (self.evaluator, self.attempt.format) = (Some(evaluator), format);
                let value = value?;
                let is_bits = !range.contains(&value) && self.has_read_bits(from);
                Some(if is_bits { unwrapped(value, format, &range) } else { value })
            }
            None => self.signed_number(format, is_operator, &range).inspect_err(|_| {
                self.seek(start);
                self.expected("an integer");
            })?,
        };
        match value {
            Some(value) if range.contains(&value) => Ok(value),
            _ => Err(self.out_of_range(start..self.position(), range)),
        }
    }

    /// Whether all since `from` is one number that is not decimal. No label or sum is taken for a
    /// two's complement.
    #[cold]
    fn has_read_bits(&self, from: usize) -> bool {
        let mut alone = Parser::new(&self.source()[from..self.position()]);
        alone.set_dialect(self.dialect());
        alone.eat("+");
        alone.number_in_any_notation().is_ok_and(|number| number.radix != 10)
            && alone.rest().is_empty()
    }

    /// Reads a number that the evaluator, if there is one, may give as a label or an address.
    pub(crate) fn late_number(&mut self, is_target: bool) -> Result<Target, Mismatch> {
        let Some(evaluator) = self.evaluator.take() else {
            return i64::parse(self).map(Target::Number);
        };
        let number = evaluator.__late_number(self, is_target);
        self.evaluator = Some(evaluator);
        number
    }

    /// Reads a number with no sign, in plain decimal or in one of the dialect's notations.
    ///
    /// # Errors
    /// If none starts here, or it has more than 64 bits.
    #[inline]
    pub fn literal(&mut self) -> Result<u64, Mismatch> {
        let start = self.position();
        let Ok(number) = self.number_in_any_notation() else {
            self.seek(start);
            return Err(self.expected("an integer"));
        };
        number
            .magnitude
            .ok_or_else(|| self.out_of_range(start..self.position(), 0..=u64::MAX.into()))
    }

    /// `None` for a number of more than 64 bits.
    #[inline]
    fn signed_number(
        &mut self,
        format: Option<NumberFormat>,
        is_operator: bool,
        range: &RangeInclusive<i128>,
    ) -> Result<Option<i128>, Mismatch> {
        let is_in_word = format == Some(NumberFormat::IN_WORD);
        // `r-0` and `r+1` are no registers.
        let is_negative = (!is_in_word || *range.start() < 0) && self.eat("-");
        let sign_len = usize::from(is_negative || !is_in_word && self.eat("+"));
        if is_operator {
            self.skip_blanks();
        }
        let number = match format {
            Some(format) if !is_free(Some(format)) => {
                let most = if format.ends_at_width { format.width.into() } else { usize::MAX };
                self.digits(format.radix, most.saturating_sub(sign_len))?
            }
            _ => self.number_in_any_notation()?,
        };
        // `$0010` goes to a form of four digits before one of two.
        if format.is_some_and(|format| is_padded_otherwise(&number, sign_len, format)) {
            self.attempt.vagueness.add(Vagueness::UNUSUAL);
        }
        Ok(number.magnitude.map(i128::from).map(|magnitude| match number.radix {
            _ if is_negative => -magnitude,
            10 => magnitude,
            _ => unwrapped(magnitude, format, range),
        }))
    }

    #[inline]
    fn number_in_any_notation(&mut self) -> Result<Number, Mismatch> {
        let start = self.position();
        // Most numbers are decimal, and end before anything that could be a suffix.
        if let [b'1'..=b'9', ..] | [b'0', ..b'0', ..] = self.rest() {
            let number = self.digits(10, usize::MAX);
            if !self.is_in_word() {
                return number;
            }
            self.seek(start);
        }
        match self.dialect().notation_of(self.rest()) {
            Some(notation) => self.number_in(notation),
            None => self.digits(10, usize::MAX),
        }
    }

    fn number_in(&mut self, notation: &Notation) -> Result<Number, Mismatch> {
        let start = self.position();
        self.advance(notation.prefix.len());
        let most = match notation.suffix {
            "" => usize::MAX,
            // The suffix may be a digit too, as the `d` of `12d` is in hexadecimal.
            _ => word_len(self.rest()) - 1,
        };
        let number = self.digits(notation.radix, most);
        if let Some(digit @ b'0'..=b'9') = self.peek() {
            let (digit, radix) = (char::from(digit), notation.radix);
            self.take_while(in_word);
            let why = format_args!("`{digit}` is not a digit in base {radix}");
            return Err(self.invalid(start..self.position(), why));
        }
        self.advance(notation.suffix.len());
        number
    }

    /// Reads one digit or more, and at most `most`.
    #[inline]
    fn digits(&mut self, radix: u8, most: usize) -> Result<Number, Mismatch> {
        let (text, mut magnitude, mut len) = (self.rest(), Some(0_u64), 0);
        while len < most
            && let Some(digit) =
                text.get(len).and_then(|&byte| char::from(byte).to_digit(radix.into()))
        {
            magnitude = magnitude.and_then(|magnitude| {
                magnitude.checked_mul(radix.into())?.checked_add(digit.into())
            });
            len += 1;
        }
        self.advance(len);
        match len {
            0 => Err(Mismatch),
            _ => Ok(Number { magnitude, radix, len, has_leading_zero: len > 1 && text[0] == b'0' }),
        }
    }
}

/// Whether a field that prints in `format` may be written in any notation. Bare digits, as
/// `<f:x>` and `<f:03>` print them, are in the format's own radix.
#[inline]
fn is_free(format: Option<NumberFormat>) -> bool {
    format.is_none_or(|NumberFormat { radix, has_prefix, has_sign, width, ends_at_width }| {
        !ends_at_width && (has_prefix || has_sign && radix == 10 && width == 0)
    })
}

/// `<f:#x>` prints a negative number as its two's complement. This is the way back.
#[inline]
fn unwrapped(value: i128, format: Option<NumberFormat>, range: &RangeInclusive<i128>) -> i128 {
    if format.is_none_or(|format| format.radix == 10) {
        return value;
    }
    let (min, max) = (*range.start(), *range.end());
    let count = max.saturating_sub(min).saturating_add(1);
    if min < 0 && max < value && value < count { value - count } else { value }
}

/// Whether `format` would have printed the number with other zeros in front.
fn is_padded_otherwise(number: &Number, sign_len: usize, format: NumberFormat) -> bool {
    // As in Rust, the width counts the sign and two bytes of prefix.
    let others = sign_len + 2 * usize::from(format.has_prefix);
    let digits = usize::from(format.width).saturating_sub(others);
    format.width > 0 && (number.len < digits || number.len > digits && number.has_leading_zero)
}
