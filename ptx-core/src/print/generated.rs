//! The calls that a derived [`Print`] is made of, one for each piece of its template.

use core::fmt;

use super::output::TokenKind;
use super::padded::{self, Padded};
use super::printer::{Print, Printer};
use crate::dialect::Dialect;

#[doc(hidden)]
impl Printer<'_> {
    /// Fixed text of up to 15 bytes.
    #[inline]
    pub fn __short(&mut self, text: &Padded) {
        if !self.buffer.try_padded(text) {
            self.slow_padded(text, TokenKind::Keyword);
        }
    }

    /// The same, if it holds the mnemonic.
    #[inline]
    pub fn __short_mnemonic(&mut self, text: &Padded) {
        if !self.buffer.try_padded(text) {
            self.slow_padded(text, TokenKind::Mnemonic);
        }
    }

    /// Fixed text of any length that holds the mnemonic.
    pub fn __mnemonic(&mut self, text: &str) {
        if !self.buffer.try_text(text) {
            self.slow_text(text, TokenKind::Mnemonic);
        }
    }

    /// `.<f>`.
    #[inline]
    pub fn __dotted<T: Print>(&mut self, modifier: &T) {
        if modifier.brings_dot() {
            self.modifier(modifier);
        } else {
            self.modifier_after_dot(modifier);
        }
    }

    /// A field that continues a word, as in `v<n>`.
    #[inline]
    pub fn __glued<T: Print>(&mut self, value: &T) {
        if self.buffer.is_fast() {
            value.print(self);
        } else {
            self.as_name(&|printer| value.print(printer));
        }
    }

    /// The start of `<f:+_>`: the sign of `value` and a blank. Gives the rest of it.
    pub fn __sign_apart(&mut self, value: i128) -> u64 {
        self.text(if value < 0 { "- " } else { "+ " });
        value.unsigned_abs() as u64
    }

    /// `<f:#x>` and its kin: the `digits` of `value` in `radix`, in the dialect's notation.
    pub fn __in_radix(
        &mut self,
        kind: TokenKind,
        radix: u8,
        has_sign: bool,
        digits: fmt::Arguments<'_>,
        value: &dyn fmt::Display,
    ) {
        self.in_radix(kind, radix, if has_sign { "+" } else { "" }, digits, value);
    }

    /// Prints numbers in `dialect`, unless an instruction around this value has chosen one.
    #[inline]
    pub fn __adopt(&mut self, dialect: &'static Dialect) {
        // This folds to nothing for most dialects.
        if dialect.has_own_numbers() {
            self.dialect.get_or_insert(dialect);
        }
    }

    /// One token, given in both forms. The length in `padded` is 255 if it does not fit there.
    #[inline]
    pub(crate) fn padded_token(&mut self, kind: TokenKind, padded: &Padded, text: &str) {
        if padded::len(padded) >= padded.len() || !self.buffer.try_padded(padded) {
            self.slow_token(kind, text);
        }
    }

    #[cold]
    fn slow_padded(&mut self, text: &Padded, first_word: TokenKind) {
        self.slow_text(padded::text(text), first_word);
    }
}
