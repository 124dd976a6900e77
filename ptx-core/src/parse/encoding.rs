//! The encodings that no reader of whole files takes.

use core::ops::Range;

/// Where and why `file` cannot be read, if it is not saved as bytes of ASCII or UTF-8.
pub(crate) fn wrong_encoding(file: &[u8]) -> Option<(Range<usize>, &'static str)> {
    let is_utf16 = matches!(file, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    is_utf16.then_some((0..2, "this file is UTF-16; save it as ASCII or UTF-8"))
}
