//! The layout of an instruction word, as constant data.

use super::Cpu;
use super::bits::{Places, Range, applies, on_cpu, scatter};
use super::numbers::{Interval, Numbers};
use super::placement::FieldBits;
use crate::text::{fail, same};

/// A struct that another can be `like`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no bit layout",
    note = "give it a `width = ..`, or a `like = ..` that has one"
)]
pub trait HasFormat {
    /// The processors that it knows.
    type Cpu: Cpu;
    /// What it says.
    const FORMAT: &'static Format;
}

/// The processor, the mask and the value of some bits.
type Constants = &'static [(usize, u128, u128)];

/// What a set, a struct or a variant says of its word.
pub struct Format {
    /// The item's name, for messages.
    pub name: &'static str,
    /// The format that supplies what this one does not say, and further fixed bits.
    pub like: Option<&'static Format>,
    /// The width in bits.
    pub width: Option<u32>,
    /// The byte order.
    pub is_big_endian: Option<bool>,
    /// The bits that never change.
    pub fixed: Constants,
    /// The bits that are written with one value, and read with any.
    pub ignored: Constants,
    /// The opcode field.
    pub op_bits: Places,
    /// What is added to an opcode before it is put there.
    pub op_offset: Option<u128>,
    /// Its fields.
    pub fields: &'static [FieldBits],
    /// Whether its declaration has mistakes. Nothing that builds on it then reports more.
    pub is_mistaken: bool,
}

/// A format on one processor, with all that it takes from others.
#[derive(Clone, Copy)]
pub struct Layout {
    pub(super) format: &'static Format,
    pub(super) is_mistaken: bool,
    pub(super) width: Option<u32>,
    pub(super) is_big_endian: Option<bool>,
    pub(super) fixed_mask: u128,
    pub(super) fixed_bits: u128,
    pub(super) ignored_mask: u128,
    pub(super) ignored_bits: u128,
    pub(super) op_bits: &'static [Range],
    pub(super) op_offset: Option<u128>,
    pub(super) op_mask: u128,
    pub(super) field_mask: u128,
}

impl Format {
    /// Says nothing.
    pub const EMPTY: Self = Self {
        name: "",
        like: None,
        width: None,
        is_big_endian: None,
        fixed: &[],
        ignored: &[],
        op_bits: &[],
        op_offset: None,
        fields: &[],
        is_mistaken: false,
    };

    /// The nearest field called `name`, with its type and range, for a format that is `like` this.
    #[track_caller]
    pub const fn field(
        &self,
        name: &'static str,
        numbers: &'static Numbers,
        range: &'static [Interval],
        is_narrowed: bool,
    ) -> FieldBits {
        let mut next = Some(self);
        while let Some(format) = next {
            let mut fields = format.fields;
            while let [field, rest @ ..] = fields {
                if same(field.name, name) {
                    return field.of(numbers, range, is_narrowed);
                }
                fields = rest;
            }
            if format.is_mistaken {
                return FieldBits::PLAIN;
            }
            next = format.like;
        }
        if numbers.own_bits.is_none() {
            let remedy = "` has no field of that name: add `#[ptx_instr(bits(..))]`";
            fail(&["`", name, "` has no place in the word, and `", self.name, remedy]);
        }
        FieldBits { name, numbers, range, ..FieldBits::PLAIN }
    }

    /// What it says itself of the word on `cpu`.
    pub(super) const fn own_word(&'static self, cpu: usize) -> Layout {
        let op_bits = on_cpu(self.op_bits, cpu);
        let (fixed, ignored) = (constants(self.fixed, cpu), constants(self.ignored, cpu));
        Layout {
            format: self,
            is_mistaken: self.is_mistaken,
            width: self.width,
            is_big_endian: self.is_big_endian,
            fixed_mask: fixed.0,
            fixed_bits: fixed.1,
            ignored_mask: ignored.0,
            ignored_bits: ignored.1,
            op_bits,
            op_offset: self.op_offset,
            op_mask: scatter(op_bits, u128::MAX),
            field_mask: 0,
        }
    }

    /// The word on `cpu` with what `like` adds, but without the fields.
    #[track_caller]
    pub(super) const fn word(&'static self, cpu: usize) -> Layout {
        match self.like {
            Some(base) => self.own_word(cpu).over(&base.word(cpu)),
            None => self.own_word(cpu),
        }
    }

    /// The layout on each processor. The macro has checked all that does not come from other items.
    #[track_caller]
    pub const fn layouts<const CPUS: usize>(&'static self) -> [Layout; CPUS] {
        let (mut layouts, mut cpu) = ([Layout::EMPTY; CPUS], 0);
        while cpu < CPUS {
            layouts[cpu] = self.word(cpu);
            layouts[cpu].add_fields(cpu);
            layouts[cpu].check(cpu);
            cpu += 1;
        }
        layouts
    }

    /// The layouts of a struct that an enum with this format wraps.
    #[track_caller]
    pub const fn around<const CPUS: usize>(&'static self, inner: &[Layout]) -> [Layout; CPUS] {
        let (mut layouts, mut cpu) = ([Layout { is_mistaken: true, ..Layout::EMPTY }; CPUS], 0);
        while cpu < CPUS && cpu < inner.len() {
            layouts[cpu] = inner[cpu].within(self, cpu);
            cpu += 1;
        }
        layouts
    }

    pub(super) const fn says_nothing(&self) -> bool {
        self.like.is_none()
            && self.width.is_none()
            && self.is_big_endian.is_none()
            && self.op_offset.is_none()
            && self.fixed.is_empty()
            && self.ignored.is_empty()
            && self.op_bits.is_empty()
    }
}

const fn constants(mut all: Constants, cpu: usize) -> (u128, u128) {
    let mut sum = (0, 0);
    while let [(entry, mask, bits), rest @ ..] = all {
        if applies(*entry, cpu) {
            sum = (sum.0 | *mask, sum.1 | *bits);
        }
        all = rest;
    }
    sum
}

impl Layout {
    pub(super) const EMPTY: Self = Format::own_word(&Format::EMPTY, 0);

    /// Takes from `base` what it does not say, and adds its constant bits.
    #[track_caller]
    const fn over(mut self, base: &Self) -> Self {
        if (self.fixed_bits ^ base.fixed_bits) & self.fixed_mask & base.fixed_mask != 0 {
            let (own, other) = (self.format.name, base.format.name);
            fail(&["`", own, "` and `", other, "` fix the same bits to different values"]);
        }
        self.is_mistaken |= base.is_mistaken;
        self.fixed_mask |= base.fixed_mask;
        self.fixed_bits |= base.fixed_bits;
        self.ignored_bits |= base.ignored_bits & !self.ignored_mask;
        self.ignored_mask |= base.ignored_mask;
        if self.width.is_none() {
            self.width = base.width;
        }
        if self.is_big_endian.is_none() {
            self.is_big_endian = base.is_big_endian;
        }
        if self.op_offset.is_none() {
            self.op_offset = base.op_offset;
        }
        if self.op_bits.is_empty() {
            (self.op_bits, self.op_mask) = (base.op_bits, base.op_mask);
        }
        self
    }

    /// As a member of `set`. Its own `like` replaces the set's.
    #[track_caller]
    pub(super) const fn within(&self, set: &'static Format, cpu: usize) -> Self {
        if set.says_nothing() {
            return *self;
        }
        let base = if self.format.like.is_some() { set.own_word(cpu) } else { set.word(cpu) };
        let layout = self.over(&base);
        layout.check(cpu);
        layout
    }

    #[track_caller]
    const fn add_fields(&mut self, cpu: usize) {
        let (fields, mut at) = (self.format.fields, 0);
        while at < fields.len() {
            let mask = fields[at].mask(cpu);
            if mask & self.field_mask != 0 {
                let other = self.field_at(mask, cpu);
                self.refuse(fields[at].name, "overlaps `", other, "`");
            }
            self.field_mask |= mask;
            at += 1;
        }
    }

    #[track_caller]
    const fn check(&self, cpu: usize) {
        let outside = match self.width {
            _ if self.is_mistaken => return,
            Some(width) => u128::MAX.unbounded_shl(width),
            None => 0,
        };
        let taken = self.fixed_mask | self.op_mask | self.ignored_mask;
        if self.fixed_mask ^ self.op_mask ^ self.ignored_mask != taken || taken & outside != 0 {
            let fault = "` overlap or lie past the end of its word";
            fail(&["the fixed and opcode bits of `", self.format.name, fault]);
        } else if self.field_mask & outside != 0 {
            self.refuse(self.field_at(outside, cpu), "lies past the end of the word", "", "");
        } else if self.field_mask & taken != 0 {
            self.refuse(self.field_at(taken, cpu), "overlaps the fixed or opcode bits", "", "");
        }
    }

    /// The name of the first field that has a bit of `mask`.
    const fn field_at(&self, mask: u128, cpu: usize) -> &'static str {
        let mut at = 0;
        while self.format.fields[at].mask(cpu) & mask == 0 {
            at += 1;
        }
        self.format.fields[at].name
    }

    #[track_caller]
    const fn refuse(&self, field: &str, fault: &str, other: &str, end: &str) -> ! {
        fail(&["the field `", field, "` of `", self.format.name, "` ", fault, other, end])
    }
}
