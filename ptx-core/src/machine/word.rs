//! The bytes of one instruction.

use alloc::vec::Vec;
use core::fmt::{self, Debug};
use core::ops::Deref;

/// The bytes of one instruction, in memory order. It dereferences to a slice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Word {
    pub(super) bytes: [u8; 16],
    pub(super) len: u8,
}

impl Word {
    /// Appends the bytes to `code`, quicker than a copy of the slice.
    #[inline]
    pub fn append_to(&self, code: &mut Vec<u8>) {
        let end = code.len() + usize::from(self.len);
        code.extend_from_slice(&self.bytes);
        code.truncate(end);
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
