use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use super::Encode;

/// Appends values to a vector.
#[derive(Debug)]
pub struct Encoder<'a> {
    bytes: &'a mut Vec<u8>,
    state: Option<Box<dyn Any + Send + Sync>>,
}

impl<'a> Encoder<'a> {
    /// An encoder that appends to `bytes`.
    #[inline]
    pub fn new(bytes: &'a mut Vec<u8>) -> Self {
        Self { bytes, state: None }
    }

    /// Runs `encode` with a value attached, such as a table of the strings written so far.
    pub fn with_state(&mut self, state: impl Any + Send + Sync, encode: impl FnOnce(&mut Self)) {
        let outer = self.state.replace(Box::new(state));
        encode(self);
        self.state = outer;
    }

    /// The attached value, if it is a `T`.
    #[inline]
    pub fn state<T: Any>(&mut self) -> Option<&mut T> {
        self.state.as_mut()?.downcast_mut()
    }

    /// Appends a varint: seven bits a byte, lowest first, the top bit set on all but the last.
    #[inline]
    pub fn unsigned(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.bytes.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.bytes.push(value as u8);
    }

    /// Appends a varint of `value` with its sign moved to the lowest bit.
    #[inline]
    pub fn signed(&mut self, value: i64) {
        self.unsigned(((value << 1) ^ (value >> 63)) as u64);
    }

    /// Appends bytes as they are, with no length.
    #[inline]
    pub fn raw(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    /// Starts a record: up to 64 fields behind a mask that says which are there.
    #[inline]
    pub fn record(&mut self) -> RecordEncoder<'_, 'a> {
        let start = self.bytes.len();
        self.bytes.push(0);
        RecordEncoder { encoder: self, start, mask: 0, next: 1 }
    }
}

/// Appends the fields of a record.
#[derive(Debug)]
#[must_use = "a record is complete after `finish`"]
pub struct RecordEncoder<'e, 'a> {
    encoder: &'e mut Encoder<'a>,
    /// Where one byte is kept for the mask.
    start: usize,
    mask: u64,
    next: u64,
}

impl RecordEncoder<'_, '_> {
    /// Appends the next field, unless it [is omitted](Encode::is_omitted).
    ///
    /// # Panics
    /// On the 65th field.
    #[inline]
    pub fn field<T: Encode + ?Sized>(&mut self, value: &T) {
        assert!(self.next != 0, "a record has at most 64 fields");
        if !value.is_omitted() {
            self.mask |= self.next;
            value.encode_present(self.encoder);
        }
        self.next <<= 1;
    }

    /// Writes the mask in front of the fields.
    pub fn finish(self) {
        let (bytes, mut at, mut mask) = (&mut *self.encoder.bytes, self.start, self.mask);
        while mask >= 0x80 {
            bytes.insert(at, mask as u8 | 0x80);
            at += 1;
            mask >>= 7;
        }
        bytes[at] = mask as u8;
    }
}
