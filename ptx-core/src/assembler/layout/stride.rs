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

#[cfg(test)]
mod tests {
    use super::Stride;

    #[test]
    fn a_run_moves_the_address_as_its_parts_do() {
        let parts = [0, 1, 3, 8].map(Stride::bytes).into_iter();
        let parts = parts.chain([1, 2, 4, 16].map(Stride::alignment)).chain([Stride::origin(5)]);
        let pairs = parts.clone().flat_map(|a| parts.clone().map(move |b| (a, b)));
        for ((a, b), (c, d)) in pairs.clone().flat_map(|x| pairs.clone().map(move |y| (x, y))) {
            for address in (0..20).chain([u64::MAX - 2]) {
                let stepped = d.from(c.from(b.from(a.from(address))));
                assert_eq!(a.then(b).then(c.then(d)).from(address), stepped);
            }
        }
    }
}
