//! The encodings of a set, as constants that the compiler builds from its formats and opcodes.

use alloc::boxed::Box;

use super::format::{Format, Layout, applies, scatter, width_of};
use super::{AssembleError, Cpu, DisassembleError, MachineCode, Word};
use crate::reflect::OpcodeInfo;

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

/// An instruction struct with a bit layout.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no bit layout",
    note = "give it a `width = ..`, or a `like = ..` that has one"
)]
pub trait MachineFormat: Sized {
    /// The processors that it knows.
    type Cpu: Cpu;
    /// Its layout on each of them.
    const LAYOUTS: &'static [Layout];
    /// Its opcode on each processor, unless the wrapping variant gives one.
    const OP: &'static [(usize, u128)];

    /// The bits of its fields. `flags` are those of its opcode.
    fn pack(&self, cpu: Self::Cpu, flags: u64) -> Result<u128, AssembleError>;

    /// Reads its fields.
    fn unpack(cpu: Self::Cpu, word: u128, flags: u64) -> Result<Self, DisassembleError>;
}

impl<T: MachineFormat> MachineFormat for Box<T> {
    type Cpu = T::Cpu;
    const LAYOUTS: &'static [Layout] = T::LAYOUTS;
    const OP: &'static [(usize, u128)] = T::OP;

    fn pack(&self, cpu: T::Cpu, flags: u64) -> Result<u128, AssembleError> {
        T::pack(self, cpu, flags)
    }

    fn unpack(cpu: T::Cpu, word: u128, flags: u64) -> Result<Self, DisassembleError> {
        T::unpack(cpu, word, flags).map(Self::new)
    }
}

/// The encodings of a set, for a set that nests it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no hardware encoding",
    note = "give its variants an `op = ..` or `fixed(..)` bits"
)]
pub trait MachineTable: MachineCode {
    /// One for each variant and processor, then those of its nested sets.
    const ENCODINGS: &'static [Encoding];

    /// Reads `word` by the encoding with this index.
    fn unpack(index: usize, cpu: Self::Cpu, word: u128) -> Result<Self, DisassembleError>;
}

/// A variant as it is declared.
pub enum Row {
    /// Its layout and its opcode on each processor.
    Own(&'static [Layout], &'static [(usize, u128)]),
    /// The encodings of a nested set.
    Nested(&'static [Encoding]),
}

/// One variant on one processor. `mask` and `bits` are in memory order, the first byte lowest.
#[derive(Clone, Copy)]
pub struct Encoding {
    pub(super) mask: u128,
    pub(super) bits: u128,
    /// The bits of the word that belong to no field, opcode or fixed value.
    pub(super) stray: u128,
    pub(super) info: &'static OpcodeInfo,
    /// The position of the variant.
    pub variant: u16,
    /// If that nests a set, the index of this encoding among that set's.
    pub nested: u16,
    pub(super) cpu: u16,
    /// 0 if the processor lacks the variant.
    pub(super) len: u8,
    is_big_endian: bool,
    pub(super) mistake: Option<Mistake>,
}

/// Why an opcode does not suit its format.
#[derive(Clone, Copy)]
pub(super) enum Mistake {
    NoOp,
    NoOpBits,
    WideOp,
}

impl Encoding {
    const ABSENT: Self = Self {
        mask: 0,
        bits: 0,
        stray: 0,
        info: &OpcodeInfo::__NONE,
        variant: 0,
        nested: 0,
        cpu: 0,
        len: 0,
        is_big_endian: false,
        mistake: None,
    };

    /// Converts between a word and its bytes in memory order, either way. No bit may lie past it.
    #[inline]
    pub(super) const fn reorder(&self, word: u128) -> u128 {
        match self.is_big_endian {
            true => word.swap_bytes().unbounded_shr(128 - 8 * self.len as u32),
            false => word,
        }
    }

    /// Fills in the bits, unless the processor lacks the variant.
    const fn place(&mut self, layout: &Layout, mut ops: &[(usize, u128)]) {
        let (has_op, mut op) = (!ops.is_empty(), None);
        while let [(entry, value), rest @ ..] = ops {
            if applies(*entry, self.cpu as usize) {
                op = Some(*value);
            }
            ops = rest;
        }
        let op = match (op, layout.op_bits) {
            _ if layout.width == 0 => return,
            (None, _) if has_op => return,
            (None, []) => 0,
            (None, _) => return self.mistake = Some(Mistake::NoOp),
            (Some(_), []) => return self.mistake = Some(Mistake::NoOpBits),
            (Some(op), _) => op,
        };
        if op.unbounded_shr(width_of(layout.op_bits)) != 0 {
            return self.mistake = Some(Mistake::WideOp);
        }
        (self.len, self.is_big_endian) = ((layout.width / 8) as u8, layout.is_big_endian);
        let mask = layout.fixed_mask | layout.op_mask;
        self.mask = self.reorder(mask);
        self.bits = self.reorder(layout.fixed_bits | scatter(layout.op_bits, op));
        self.stray = !(mask | layout.field_mask);
    }

    /// The TSFlags of its opcode.
    #[inline]
    pub fn flags(&self) -> u64 {
        self.info.flag_bits()
    }

    /// The whole instruction, given a way to get the bits of its fields from the opcode's flags.
    #[inline]
    pub fn assemble<C: Cpu>(
        &self,
        fields: impl FnOnce(u64) -> Result<u128, AssembleError>,
    ) -> Result<Word, AssembleError> {
        if self.len == 0 {
            let (what, cpu) = (self.info.mnemonic(), C::NAMES[usize::from(self.cpu)]);
            return Err(AssembleError::Unavailable { what, cpu });
        }
        let bytes = (self.bits | self.reorder(fields(self.flags())?)).to_le_bytes();
        Ok(Word { bytes, len: self.len })
    }
}

/// The `N` encodings of a set: `cpus` for each variant, then those of its nested sets.
#[track_caller]
pub const fn encodings<const N: usize>(
    rows: &[Row],
    infos: &'static [OpcodeInfo],
    cpus: usize,
) -> [Encoding; N] {
    assert!(N < u16::MAX as usize, "a set's variants times its processors must be under 65,535");
    let mut all = [Encoding::ABSENT; N];
    let (mut variant, mut appended) = (0, rows.len() * cpus);
    while variant < rows.len() {
        let mut at = 0;
        match rows[variant] {
            Row::Own(layouts, ops) => {
                while at < cpus && at < layouts.len() {
                    let encoding = &mut all[variant * cpus + at];
                    encoding.info = &infos[variant];
                    (encoding.variant, encoding.cpu) = (variant as u16, at as u16);
                    encoding.place(&layouts[at], ops);
                    at += 1;
                }
            }
            Row::Nested(nested) => {
                while at < nested.len() {
                    // That set reports its own mistakes.
                    let (variant, mistake) = (variant as u16, None);
                    all[appended] = Encoding { variant, nested: at as u16, mistake, ..nested[at] };
                    (at, appended) = (at + 1, appended + 1);
                }
            }
        }
        variant += 1;
    }
    all
}
