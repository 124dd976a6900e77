//! Text on its way to the output. Short pieces are added with copies of a fixed length, each of
//! which is one store where a copy of any length is a call.

use super::output::{Output, PrintError, TokenKind};
use super::padded::{self, Padded};

/// The fill at which the buffer is written out. A power of two, so that `%` proves indexes in range.
const CAPACITY: usize = 512;
/// The most that one of the `try_` methods adds.
const SLACK: usize = 48;

/// The digits of each number below 1,000, with their count last: 42 is `b"42\0\x02"`.
static DIGITS: [[u8; 4]; 1000] = {
    let mut table = [[0; 4]; 1000];
    let mut number = 0;
    while number < table.len() {
        let (hundreds, tens) = (b'0' + (number / 100) as u8, b'0' + (number / 10 % 10) as u8);
        let ones = b'0' + (number % 10) as u8;
        table[number] = match number {
            0..10 => [ones, 0, 0, 1],
            10..100 => [tens, ones, 0, 2],
            _ => [hundreds, tens, ones, 3],
        };
        number += 1;
    }
    table
};

/// The `try_` methods are the printer's fast path. They add nothing and return `false` if the
/// buffer is full or the fast path is off, so one comparison tests for both.
pub(super) struct Buffer<'a> {
    bytes: [u8; CAPACITY + SLACK],
    len: usize,
    /// [`CAPACITY`], or 0 while the fast path is off.
    limit: usize,
    /// The last byte that has left the buffer.
    last_written: u8,
    output: Output<'a>,
    error: Option<PrintError>,
}

impl<'a> Buffer<'a> {
    #[inline]
    pub(super) fn new(output: Output<'a>) -> Self {
        let limit = if output.wants_tokens() { 0 } else { CAPACITY };
        Self { bytes: [0; CAPACITY + SLACK], len: 0, limit, last_written: 0, output, error: None }
    }

    pub(super) fn wants_tokens(&self) -> bool {
        self.output.wants_tokens()
    }

    /// Turns the fast path on or off. For a sink, it stays off.
    pub(super) fn set_fast(&mut self, is_fast: bool) {
        self.limit = if is_fast && !self.wants_tokens() { CAPACITY } else { 0 };
    }

    #[inline]
    pub(super) fn is_fast(&self) -> bool {
        self.limit > 0
    }

    /// Where the fast path can add up to [`SLACK`] bytes.
    #[inline]
    fn room(&self) -> Option<usize> {
        (self.len < self.limit).then_some(self.len % CAPACITY)
    }

    #[inline]
    pub(super) fn try_text(&mut self, text: &str) -> bool {
        let Some(at) = self.room().filter(|_| text.len() <= SLACK) else { return false };
        self.bytes[at..at + text.len()].copy_from_slice(text.as_bytes());
        self.len = at + text.len();
        true
    }

    #[inline]
    pub(super) fn try_padded(&mut self, text: &Padded) -> bool {
        let Some(at) = self.room() else { return false };
        self.len = self.put_padded(at, text);
        true
    }

    #[inline]
    pub(super) fn try_number(&mut self, number: u64) -> bool {
        let (Some(at), Some(digits)) = (self.room(), digits(number)) else { return false };
        self.len = self.put_padded(at, digits);
        true
    }

    /// Takes either sign and six digits, which most offsets and distances have room in.
    #[inline]
    pub(super) fn try_offset(&mut self, number: i128) -> bool {
        let (Some(at), Ok(size @ ..1_000_000)) =
            (self.room(), u32::try_from(number.unsigned_abs()))
        else {
            return false;
        };
        self.bytes[at] = b'-';
        let (at, high, low) = (at + usize::from(number < 0), size / 1000, size % 1000);
        self.len = if high == 0 {
            self.put_padded(at, &DIGITS[low as usize])
        } else {
            let at = self.put_padded(at, &DIGITS[high as usize]);
            let digit = |unit: u32| b'0' + (low / unit % 10) as u8;
            self.put_padded(at, &[digit(100), digit(10), digit(1), 3])
        };
        true
    }

    #[inline]
    pub(super) fn try_prefixed_number(&mut self, prefix: &Padded, number: u64) -> bool {
        let (Some(at), Some(digits)) = (self.room(), digits(number)) else { return false };
        self.put_padded(at, prefix);
        self.len = self.put_padded(at + padded::len(prefix) % prefix.len(), digits);
        true
    }

    /// Copies a text that has its length last, and returns where it ends.
    #[inline]
    fn put_padded<const N: usize>(&mut self, at: usize, text: &[u8; N]) -> usize {
        self.bytes[at..at + N].copy_from_slice(text);
        at + usize::from(text[N - 1])
    }

    /// Adds a text of any length, never cutting it, so that each write is whole UTF-8.
    pub(super) fn append(&mut self, text: &str) {
        if self.len + text.len() > CAPACITY {
            self.flush();
        }
        let end = self.len + text.len();
        if let Some(room) = self.bytes.get_mut(self.len..end) {
            room.copy_from_slice(text.as_bytes());
            self.len = end;
        } else {
            self.write_through(TokenKind::Whitespace, text);
        }
    }

    /// Adds one token. A sink gets it at once, with its kind.
    pub(super) fn token(&mut self, kind: TokenKind, text: &str) {
        if self.wants_tokens() { self.write_through(kind, text) } else { self.append(text) }
    }

    fn write_through(&mut self, kind: TokenKind, text: &str) {
        self.last_written = text.bytes().last().unwrap_or(self.last_written);
        if self.error.is_none() {
            self.error = self.output.write(text.as_bytes(), kind).err();
        }
    }

    /// The last byte that was added, or 0.
    pub(super) fn last(&self) -> u8 {
        self.bytes[..self.len].last().copied().unwrap_or(self.last_written)
    }

    fn flush(&mut self) {
        self.last_written = self.last();
        let len = core::mem::take(&mut self.len);
        if len > 0 && self.error.is_none() {
            self.error = self.output.write(&self.bytes[..len], TokenKind::Whitespace).err();
        }
    }

    /// Ends the output, unless an earlier error has.
    pub(super) fn fail(&mut self, error: PrintError) {
        self.error.get_or_insert(error);
    }

    pub(super) fn finish(&mut self) -> Result<(), PrintError> {
        self.flush();
        self.error.take().map_or(Ok(()), Err)
    }
}

#[inline]
fn digits(number: u64) -> Option<&'static [u8; 4]> {
    DIGITS.get(usize::try_from(number).ok()?)
}

impl Drop for Buffer<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}
