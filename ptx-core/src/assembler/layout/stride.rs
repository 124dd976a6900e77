//! What a run of statements does to the address.

/// Takes the address `a` to `((a + before) & mask) + after`.
///
/// Plain bytes, an alignment and an origin all have this shape, and so has any run of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    before: u64,
    mask: u64,
    after: u64,
}

impl Stride {
    pub const NONE: Self = Self::bytes(0);

    pub const fn bytes(len: u64) -> Self {
        Self { before: 0, mask: u64::MAX, after: len }
    }

    /// `boundary` is a power of two.
    pub const fn alignment(boundary: u64) -> Self {
        Self { before: boundary - 1, mask: !(boundary - 1), after: 0 }
    }

    pub const fn origin(address: u64) -> Self {
        Self { before: 0, mask: 0, after: address }
    }

    /// How many low bits of the address it forgets: none for plain bytes, and all for an origin.
    pub const fn aligned_bits(self) -> u32 {
        self.mask.trailing_zeros()
    }

    #[inline]
    pub const fn from(self, address: u64) -> u64 {
        (address.wrapping_add(self.before) & self.mask).wrapping_add(self.after)
    }

    /// This, and after it `next`.
    #[inline]
    pub const fn then(self, next: Self) -> Self {
        let between = self.after.wrapping_add(next.before);
        // The coarser mask stays. What passes the finer one is known now.
        if self.mask & next.mask == self.mask {
            Self { after: (between & next.mask).wrapping_add(next.after), ..self }
        } else {
            Self { before: self.before.wrapping_add(between & self.mask), ..next }
        }
    }
}
