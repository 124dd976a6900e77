//! Integer operations on the bytes and half-words of a word.

pub(super) mod scalar;
pub(super) mod simd;
