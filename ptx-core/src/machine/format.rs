//! The layout of an instruction word, as constant data.

use super::field::FieldBits;
use crate::text::{fail, same};

/// The index that stands for every processor.
pub const ANY_CPU: usize = usize::MAX;

/// Adjacent bits: the highest and the lowest.
#[derive(Clone, Copy)]
pub struct Range(pub u32, pub u32);

impl Range {
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn width(self) -> u32 {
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

/// The pieces of a field, most significant first, after the processor that they are for.
pub type Places = &'static [(usize, &'static [Range])];

#[inline]
pub(super) const fn applies(entry: usize, cpu: usize) -> bool {
    entry == ANY_CPU || entry == cpu
}

/// The pieces on `cpu`, which may be none.
#[inline]
pub(super) const fn on_cpu(mut places: Places, cpu: usize) -> &'static [Range] {
    while let [(entry, ranges), rest @ ..] = places {
        if applies(*entry, cpu) {
            return ranges;
        }
        places = rest;
    }
    &[]
}

/// What a format says.
pub struct Format {
    /// The struct or the variant, for messages. Empty in a [stub](Self::STUB).
    pub name: &'static str,
    /// The format that supplies what this one does not say, and further fixed bits.
    pub like: Option<&'static Format>,
    /// The width in bits.
    pub width: Option<u32>,
    /// The byte order.
    pub is_big_endian: Option<bool>,
    /// The processor, the mask and the value of the fixed bits.
    pub fixed: &'static [(usize, u128, u128)],
    /// The opcode field.
    pub op_bits: Places,
    /// Its fields.
    pub fields: &'static [FieldBits],
}

/// A format on one processor.
#[derive(Clone, Copy)]
pub struct Layout {
    /// 0 if it comes from a stub.
    pub(super) width: u32,
    pub(super) is_big_endian: bool,
    pub(super) fixed_mask: u128,
    pub(super) fixed_bits: u128,
    pub(super) op_bits: &'static [Range],
    pub(super) op_mask: u128,
    pub(super) field_mask: u128,
}

impl Layout {
    const EMPTY: Self = Self {
        width: 0,
        is_big_endian: false,
        fixed_mask: 0,
        fixed_bits: 0,
        op_bits: &[],
        op_mask: 0,
        field_mask: 0,
    };
}

impl Format {
    /// Stands for a format that has mistakes. Nothing that builds on it reports more.
    pub const STUB: Self = Self {
        name: "",
        like: None,
        width: None,
        is_big_endian: None,
        fixed: &[],
        op_bits: &[],
        fields: &[],
    };

    const fn is_stub(&self) -> bool {
        match self.like {
            Some(base) => base.is_stub(),
            None => self.name.is_empty(),
        }
    }

    /// The nearest field called `name`, for a format that is `like` this one.
    #[track_caller]
    pub const fn field(&self, name: &'static str) -> FieldBits {
        let mut next = Some(self);
        while let Some(format) = next {
            let mut fields = format.fields;
            while let [field, rest @ ..] = fields {
                if same(field.name, name) {
                    return *field;
                }
                fields = rest;
            }
            next = format.like;
        }
        if !self.is_stub() {
            let remedy = "` has no field of that name: add `#[ptx_instr(bits(..))]`";
            fail(&["`", name, "` has no place in the word, and `", self.name, remedy]);
        }
        FieldBits { name, places: &[], signed: false, scale: 1 }
    }

    /// The layout on `cpu` without the fields, which each format lists for itself.
    #[track_caller]
    const fn word(&self, cpu: usize) -> Layout {
        let mut layout = match self.like {
            Some(base) => base.word(cpu),
            None => Layout::EMPTY,
        };
        if let Some(width) = self.width {
            layout.width = width;
        }
        if let Some(is_big_endian) = self.is_big_endian {
            layout.is_big_endian = is_big_endian;
        }
        if let op_bits @ [_, ..] = on_cpu(self.op_bits, cpu) {
            (layout.op_bits, layout.op_mask) = (op_bits, scatter(op_bits, u128::MAX));
        }
        let mut fixed = self.fixed;
        while let [(entry, mask, bits), rest @ ..] = fixed {
            if applies(*entry, cpu) {
                if layout.fixed_mask & *mask != 0 {
                    fail(&["`", self.name, "` fixes bits that the format in its `like` fixes too"]);
                }
                layout.fixed_mask |= *mask;
                layout.fixed_bits |= *bits;
            }
            fixed = rest;
        }
        layout
    }

    /// The layout on each processor. The macro has checked all that does not come through `like`.
    #[track_caller]
    pub const fn layouts<const CPUS: usize>(&self) -> [Layout; CPUS] {
        let (mut layouts, mut cpu) = ([Layout::EMPTY; CPUS], 0);
        while cpu < CPUS && !self.is_stub() {
            layouts[cpu] = self.layout(cpu);
            cpu += 1;
        }
        layouts
    }

    #[track_caller]
    const fn layout(&self, cpu: usize) -> Layout {
        let mut layout = self.word(cpu);
        let (outside, taken) =
            (u128::MAX.unbounded_shl(layout.width), layout.fixed_mask | layout.op_mask);
        if layout.fixed_mask & layout.op_mask != 0 || taken & outside != 0 {
            let fault = "` overlap or lie past the end of its word";
            fail(&["the fixed and opcode bits of `", self.name, fault]);
        }
        let mut fields = self.fields;
        while let [field, rest @ ..] = fields {
            let mask = field.mask(cpu);
            if mask & outside != 0 {
                self.refuse(field, "lies past the end of the word", "", "");
            } else if mask & taken != 0 {
                self.refuse(field, "overlaps the fixed or opcode bits", "", "");
            } else if mask & layout.field_mask != 0 {
                let mut other = 0;
                while self.fields[other].mask(cpu) & mask == 0 {
                    other += 1;
                }
                self.refuse(field, "overlaps `", self.fields[other].name, "`");
            }
            layout.field_mask |= mask;
            fields = rest;
        }
        layout
    }

    #[track_caller]
    const fn refuse(&self, field: &FieldBits, fault: &str, other: &str, end: &str) -> ! {
        fail(&["the field `", field.name, "` of `", self.name, "` ", fault, other, end])
    }
}

impl FieldBits {
    const fn mask(&self, cpu: usize) -> u128 {
        scatter(on_cpu(self.places, cpu), u128::MAX)
    }
}
