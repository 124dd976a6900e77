//! Moving a number into and out of the pieces of a word.

/// The index that stands for every processor.
pub const ANY_CPU: usize = usize::MAX;

/// Adjacent bits: the highest and the lowest.
#[derive(Clone, Copy)]
pub struct Range(pub u32, pub u32);

/// The pieces of a field, most significant first, after the processor that they are for.
pub type Places = &'static [(usize, &'static [Range])];

impl Range {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn width(self) -> u32 {
        self.0 - self.1 + 1
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn ones(self) -> u128 {
        u128::MAX >> (128 - self.width())
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) const fn width_of(mut ranges: &[Range]) -> u32 {
    let mut width = 0;
    while let [range, rest @ ..] = ranges {
        (width, ranges) = (width + range.width(), rest);
    }
    width
}

/// Spreads the low bits of `value` over `ranges`, of which the first is the most significant.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) const fn scatter(mut ranges: &[Range], mut value: u128) -> u128 {
    let mut word = 0;
    while let [rest @ .., range] = ranges {
        word |= (value & range.ones()) << range.1;
        (value, ranges) = (value.unbounded_shr(range.width()), rest);
    }
    word
}

/// The reverse of [`scatter`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) const fn gather(mut ranges: &[Range], word: u128) -> u128 {
    let mut value = 0_u128;
    while let [range, rest @ ..] = ranges {
        (value, ranges) =
            (value.unbounded_shl(range.width()) | word >> range.1 & range.ones(), rest);
    }
    value
}

/// The low `width` bits of `bits`, read as two's complement.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) const fn sign_extend(bits: i128, width: u32) -> i128 {
    bits.unbounded_shl(128 - width).unbounded_shr(128 - width)
}

/// The mask of the first `count` bytes in memory.
#[inline]
pub(super) const fn first_bytes(count: u8) -> u128 {
    !u128::MAX.unbounded_shl(8 * count as u32)
}

/// Converts between a number of `len` bytes and its bytes in memory, the first lowest. Either way.
#[inline]
pub(super) const fn reorder(bits: u128, len: u8, is_big_endian: bool) -> u128 {
    if is_big_endian { bits.swap_bytes().unbounded_shr(128 - 8 * len as u32) } else { bits }
}

#[inline]
pub(super) const fn applies(entry: usize, cpu: usize) -> bool {
    entry == ANY_CPU || entry == cpu
}

/// What `entries` list for `cpu`, which may be nothing.
#[inline]
pub(super) const fn on_cpu<T>(mut entries: &[(usize, &'static [T])], cpu: usize) -> &'static [T] {
    while let [(entry, items), rest @ ..] = entries {
        if applies(*entry, cpu) {
            return items;
        }
        entries = rest;
    }
    &[]
}
