//! The layout of an instruction word, as constant data.

use crate::text::fail;

/// The index that stands for every processor.
pub const ANY_CPU: usize = usize::MAX;

/// Adjacent bits: the highest and the lowest.
#[derive(Clone, Copy)]
pub struct Range(pub u32, pub u32);

impl Range {
    #[inline(always)]
    const fn width(self) -> u32 {
        self.0 - self.1 + 1
    }

    #[inline(always)]
    const fn ones(self) -> u128 {
        u128::MAX >> (128 - self.width())
    }
}

#[inline(always)]
pub(super) const fn width_of(mut ranges: &[Range]) -> u32 {
    let mut width = 0;
    while let [range, rest @ ..] = ranges {
        (width, ranges) = (width + range.width(), rest);
    }
    width
}

/// Spreads the low bits of `value` over `ranges`, of which the first is the most significant.
#[inline(always)]
pub(super) const fn scatter(mut ranges: &[Range], mut value: u128) -> u128 {
    let mut word = 0;
    while let [rest @ .., range] = ranges {
        word |= (value & range.ones()) << range.1;
        (value, ranges) = (value.unbounded_shr(range.width()), rest);
    }
    word
}

/// The reverse of [`scatter`].
#[inline(always)]
pub(super) const fn gather(mut ranges: &[Range], word: u128) -> u128 {
    let mut value = 0_u128;
    while let [range, rest @ ..] = ranges {
        (value, ranges) =
            (value.unbounded_shl(range.width()) | word >> range.1 & range.ones(), rest);
    }
    value
}

/// What a format says. Each list starts its entries with the processor that they are for.
pub struct Format {
    /// The format that supplies what this one does not say, and further fixed bits.
    pub like: Option<&'static Format>,
    /// The width in bits.
    pub width: Option<u32>,
    /// The byte order.
    pub is_big_endian: Option<bool>,
    /// The mask and the value of the fixed bits.
    pub fixed: &'static [(usize, u128, u128)],
    /// The opcode field.
    pub op_bits: &'static [(usize, &'static [Range])],
    /// The name and the mask of each field.
    pub fields: &'static [(usize, &'static str, u128)],
}

/// A format on one processor.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) width: u32,
    pub(super) is_big_endian: bool,
    pub(super) fixed_mask: u128,
    pub(super) fixed_bits: u128,
    pub(super) op_bits: &'static [Range],
    pub(super) field_mask: u128,
}

pub(super) const fn applies(entry: usize, cpu: usize) -> bool {
    entry == ANY_CPU || entry == cpu
}

impl Format {
    /// Stands for a format that has mistakes, and fits whatever opcode wraps it.
    pub const STUB: Self = Self {
        like: None,
        width: Some(128),
        is_big_endian: None,
        fixed: &[],
        op_bits: &[(ANY_CPU, &[Range(127, 64)])],
        fields: &[],
    };

    /// The layout on `cpu` without the fields, which are not inherited.
    const fn word(&self, cpu: usize, name: &str) -> Layout {
        let mut layout = match self.like {
            Some(base) => base.word(cpu, name),
            None => Layout {
                width: 0,
                is_big_endian: false,
                fixed_mask: 0,
                fixed_bits: 0,
                op_bits: &[],
                field_mask: 0,
            },
        };
        if let Some(width) = self.width {
            layout.width = width;
        }
        if let Some(is_big_endian) = self.is_big_endian {
            layout.is_big_endian = is_big_endian;
        }
        let (mut fixed, mut op_bits) = (self.fixed, self.op_bits);
        while let [(entry, mask, bits), rest @ ..] = fixed {
            if applies(*entry, cpu) {
                if layout.fixed_mask & *mask != 0 {
                    fail(&["`", name, "` fixes bits that the format in its `like` fixes too"]);
                }
                layout.fixed_mask |= *mask;
                layout.fixed_bits |= *bits;
            }
            fixed = rest;
        }
        while let [(entry, ranges), rest @ ..] = op_bits {
            if applies(*entry, cpu) {
                layout.op_bits = ranges;
            }
            op_bits = rest;
        }
        layout
    }

    /// The layout on `cpu`. The macro has checked all of it that does not come through `like`.
    #[track_caller]
    pub(super) const fn layout(&self, cpu: usize, name: &str) -> Layout {
        let mut layout = self.word(cpu, name);
        let op_mask = scatter(layout.op_bits, u128::MAX);
        let outside = u128::MAX.unbounded_shl(layout.width);
        if layout.fixed_mask & op_mask != 0 || (layout.fixed_mask | op_mask) & outside != 0 {
            fail(&[
                "the fixed and opcode bits of `",
                name,
                "` overlap or lie past the end of its word",
            ]);
        }
        let mut fields = self.fields;
        while let [(entry, field, mask), rest @ ..] = fields {
            if applies(*entry, cpu) {
                if *mask & outside != 0 {
                    fail(&[
                        "the field `",
                        field,
                        "` of `",
                        name,
                        "` lies past the end of the word",
                    ]);
                }
                if *mask & (layout.fixed_mask | op_mask) != 0 {
                    fail(&[
                        "the field `",
                        field,
                        "` of `",
                        name,
                        "` overlaps the fixed or opcode bits",
                    ]);
                }
                layout.field_mask |= *mask;
            }
            fields = rest;
        }
        layout
    }
}
