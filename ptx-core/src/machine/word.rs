//! The bytes of one instruction.

use alloc::vec::Vec;
use core::fmt::{self, Debug};
use core::ops::Deref;

/// The bytes of one instruction, in memory order. It dereferences to a slice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(8))]
pub struct Word {
    pub(super) bytes: [u8; 16],
    pub(super) len: u8,
}

impl Word {
    /// How many bytes it has.
    #[cfg(feature = "assembler")]
    #[inline]
    pub(crate) fn size(&self) -> u8 {
        self.len
    }

    /// Appends the bytes to `code`, quicker than a copy of the slice.
    #[inline]
    pub fn append_to(&self, code: &mut Vec<u8>) {
        let end = code.len() + usize::from(self.len);
        // In the halves that it was written in: one wider load would have to wait for both.
        code.extend_from_slice(&self.bytes[..8]);
        if self.len > 8 {
            code.extend_from_slice(&self.bytes[8..]);
        }
        code.truncate(end);
    }

    /// Replaces the first bytes of `code`.
    #[cfg(feature = "assembler")]
    #[inline]
    pub(crate) fn write_over(self, code: &mut [u8]) {
        let bytes = u128::from_le_bytes(self.bytes);
        match self.len {
            // A copy of a known length needs no call.
            4 => code[..4].copy_from_slice(&(bytes as u32).to_le_bytes()),
            len => code[..len.into()].copy_from_slice(&bytes.to_le_bytes()[..len.into()]),
        }
    }
}

impl Deref for Word {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }
}

impl AsRef<[u8]> for Word {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl Debug for Word {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Word({self:x})")
    }
}

/// Two digits for each byte, in memory order.
impl fmt::LowerHex for Word {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))
    }
}
