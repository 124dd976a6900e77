//! How a number shows its radix.

use crate::word::word_len;

/// One way to write numbers, such as `0xFF`, `$FF` or `0FFh`. It is read in either case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Notation {
    pub(crate) prefix: &'static str,
    pub(crate) suffix: &'static str,
    pub(crate) radix: u8,
}

impl Notation {
    /// Digits in `radix` after `prefix`.
    ///
    /// # Panics
    /// If `prefix` is empty, or `radix` is not from 2 to 16.
    #[track_caller]
    pub const fn prefix(prefix: &'static str, radix: u8) -> Self {
        Self { prefix, suffix: "", radix }.checked()
    }

    /// Digits in `radix` before `suffix`. The first is a decimal digit, so 255 is `0ffh`.
    ///
    /// # Panics
    /// Unless `suffix` is one letter and `radix` is from 2 to 16.
    #[track_caller]
    pub const fn suffix(suffix: &'static str, radix: u8) -> Self {
        assert!(matches!(suffix.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z']), "a suffix is one letter");
        Self { prefix: "", suffix, radix }.checked()
    }

    #[track_caller]
    const fn checked(self) -> Self {
        assert!(self.prefix.len() + self.suffix.len() > 0, "plain decimal needs no notation");
        assert!(matches!(self.radix, 2..=16), "a radix is from 2 to 16");
        self
    }

    /// Whether `text` starts with a number in this notation.
    pub(super) fn fits(&self, text: &[u8]) -> bool {
        let is_digit = |byte: &u8| char::from(*byte).is_digit(self.radix.into());
        if let [suffix] = self.suffix.as_bytes() {
            let [digits @ .., last] = &text[..word_len(text)] else { return false };
            return last.eq_ignore_ascii_case(suffix)
                && digits.first().is_some_and(u8::is_ascii_digit)
                && digits.iter().all(is_digit);
        }
        // `09` and `0x` are bad numbers, but `0` and `$` are not.
        let needs_digit = !matches!(self.prefix.as_bytes(), [b'0', _, ..]);
        text.split_at_checked(self.prefix.len()).is_some_and(|(prefix, rest)| {
            prefix.eq_ignore_ascii_case(self.prefix.as_bytes())
                && (!needs_digit
                    || rest.first().is_some_and(|first| is_digit(first) || first.is_ascii_digit()))
        })
    }
}
