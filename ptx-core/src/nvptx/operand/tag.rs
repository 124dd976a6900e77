//! The varint that the portable bytes of every register and operand start with.

use crate::bytes::{DecodeError, Decoder, Encoder};

// The kinds below `NAMED` are the class of a register, as in LLVM's encoding.
pub(super) const NAMED: u64 = 9;
pub(super) const COMPONENT: u64 = 10;
pub(super) const SMALL_INT: u64 = 11;
pub(super) const SYMBOL: u64 = 12;
pub(super) const VECTOR: u64 = 13;
pub(super) const RARE: u64 = 14;

// The number of a `RARE` tag says which of these follows.
pub(super) const NOTHING: u64 = 0;
pub(super) const NOT: u64 = 1;
pub(super) const INT: u64 = 2;
pub(super) const F32: u64 = 3;
pub(super) const F64: u64 = 4;
pub(super) const OFFSET: u64 = 5;
pub(super) const ELEMENT: u64 = 6;

/// A kind in the low 4 bits, and a number in the rest.
#[derive(Clone, Copy)]
pub(super) struct Tag {
    pub kind: u64,
    pub number: u64,
    /// Where it starts in the bytes.
    pub offset: usize,
}

impl Tag {
    #[inline]
    pub fn write(encoder: &mut Encoder<'_>, kind: u64, number: u64) {
        encoder.unsigned(number << 4 | kind);
    }

    #[inline]
    pub fn read(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let offset = decoder.offset();
        decoder.unsigned().map(|value| Self { kind: value & 0xF, number: value >> 4, offset })
    }

    pub fn invalid(self, what: &'static str) -> DecodeError {
        DecodeError::invalid(self.offset, what)
    }
}
