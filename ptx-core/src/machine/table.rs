//! The encodings of a set: built and checked by the compiler, searched when disassembling.

use super::format::{Format, applies, scatter, width_of};
use super::{AssembleError, Cpu, DisassembleError, Word};
use crate::text::fail;

/// A struct that states a bit layout.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no bit layout",
    note = "give it a `width = ..`, or a `like = ..` that has one"
)]
pub trait MachineFormat: Sized {
    /// The processors that it knows.
    type Cpu: Cpu;
    /// Its layout.
    const FORMAT: &'static Format;
    /// Its opcode on each processor, unless the wrapping variant gives one.
    const OP: &'static [(usize, u128)];

    /// The bits of its fields. `flags` are those of its opcode.
    fn pack(&self, cpu: Self::Cpu, flags: u64) -> Result<u128, AssembleError>;

    /// Reads its fields.
    fn unpack(cpu: Self::Cpu, word: u128, flags: u64) -> Result<Self, DisassembleError>;
}

impl<T: MachineFormat> MachineFormat for alloc::boxed::Box<T> {
    type Cpu = T::Cpu;
    const FORMAT: &'static Format = T::FORMAT;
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
pub trait MachineTable {
    /// One for each variant and processor, then those of its nested sets.
    const ENCODINGS: &'static [Encoding];
}

/// A variant as it is declared.
pub enum Row {
    /// Its mnemonic, its format, and its opcode on each processor.
    Own(&'static str, &'static Format, &'static [(usize, u128)]),
    /// The encodings of a nested set.
    Nested(&'static [Encoding]),
}

/// One variant on one processor. `mask` and `bits` are in memory order, the first byte lowest.
#[derive(Clone, Copy)]
pub struct Encoding {
    mask: u128,
    bits: u128,
    /// The bits of the word that belong to no field, opcode or fixed value.
    stray: u128,
    mnemonic: &'static str,
    variant: u16,
    cpu: u16,
    /// 0 if the processor lacks the variant.
    len: u8,
    is_big_endian: bool,
}

impl Encoding {
    const ABSENT: Self = Self {
        mask: 0,
        bits: 0,
        stray: 0,
        mnemonic: "",
        variant: 0,
        cpu: 0,
        len: 0,
        is_big_endian: false,
    };

    /// Converts between a word and its bytes in memory order, either way.
    #[inline]
    const fn reorder(&self, word: u128) -> u128 {
        let unused = 128 - 8 * self.len as u32;
        let word = word.unbounded_shl(unused);
        if self.is_big_endian { word.swap_bytes() } else { word.unbounded_shr(unused) }
    }

    #[track_caller]
    const fn new(
        mnemonic: &'static str,
        format: &Format,
        mut ops: &[(usize, u128)],
        cpu: usize,
    ) -> Self {
        let mut encoding = Self { mnemonic, cpu: cpu as u16, ..Self::ABSENT };
        let (has_op, mut op) = (!ops.is_empty(), None);
        while let [(entry, value), rest @ ..] = ops {
            if applies(*entry, cpu) {
                op = Some(*value);
            }
            ops = rest;
        }
        if has_op && op.is_none() {
            return encoding;
        }
        let layout = format.layout(cpu, mnemonic);
        let op = match (op, layout.op_bits) {
            (None, []) => 0,
            (None, _) => {
                fail(&["`", mnemonic, "` needs an `op = ..`, since its format has `op_bits`"])
            }
            (Some(_), []) => {
                fail(&["`", mnemonic, "` has an `op`, but its format has no `op_bits(..)`"])
            }
            (Some(op), _) => op,
        };
        if op.unbounded_shr(width_of(layout.op_bits)) != 0 {
            fail(&["the `op` of `", mnemonic, "` is too wide for the `op_bits` of its format"]);
        }
        (encoding.len, encoding.is_big_endian) = ((layout.width / 8) as u8, layout.is_big_endian);
        let mask = layout.fixed_mask | scatter(layout.op_bits, u128::MAX);
        encoding.mask = encoding.reorder(mask);
        encoding.bits = encoding.reorder(layout.fixed_bits | scatter(layout.op_bits, op));
        encoding.stray = !(mask | layout.field_mask);
        encoding
    }

    /// The whole instruction, given a way to get the bits of its fields.
    #[inline]
    pub fn assemble<C: Cpu>(
        &self,
        fields: impl FnOnce() -> Result<u128, AssembleError>,
    ) -> Result<Word, AssembleError> {
        if self.len == 0 {
            return Err(AssembleError::Unavailable {
                what: self.mnemonic,
                cpu: C::NAMES[usize::from(self.cpu)],
            });
        }
        Ok(Word { bytes: (self.bits | self.reorder(fields()?)).to_le_bytes(), len: self.len })
    }
}

/// The `N` encodings of a set: `cpus` for each variant, then those of its nested sets.
#[track_caller]
pub const fn encodings<const N: usize>(rows: &[Row], cpus: usize) -> [Encoding; N] {
    let mut all = [Encoding::ABSENT; N];
    let (mut variant, mut appended) = (0, rows.len() * cpus);
    while variant < rows.len() {
        let mut at = 0;
        match rows[variant] {
            Row::Own(mnemonic, format, ops) => {
                while at < cpus {
                    all[variant * cpus + at] = Encoding {
                        variant: variant as u16,
                        ..Encoding::new(mnemonic, format, ops, at)
                    };
                    at += 1;
                }
            }
            Row::Nested(nested) => {
                while at < nested.len() {
                    all[appended] = Encoding { variant: variant as u16, ..nested[at] };
                    (at, appended) = (at + 1, appended + 1);
                }
            }
        }
        variant += 1;
    }
    all
}

/// The encodings of one processor that have the same fixed bits to look at.
#[derive(Clone, Copy)]
struct Group {
    cpu: u16,
    mask: u128,
    /// The bits on which all members agree, which mostly tell two groups apart at once.
    agreed: u128,
    /// One member's bits.
    bits: u128,
}

/// A hash table of `N` encodings by their fixed bits. `SLOTS` is a power of two above `N`.
pub struct Table<const N: usize, const SLOTS: usize> {
    groups: [Group; N],
    group_count: usize,
    slots: [u16; SLOTS],
}

const FREE: u16 = u16::MAX;

#[inline]
const fn hash(cpu: u16, bits: u128) -> usize {
    let folded = bits as u64 ^ (bits >> 64) as u64;
    (folded.wrapping_add(cpu as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 44) as usize
}

#[track_caller]
const fn refuse_pair(a: &Encoding, b: &Encoding) -> ! {
    fail(&[
        "no fixed bit tells `",
        a.mnemonic,
        "` from `",
        b.mnemonic,
        "`: change an `op`, or add `fixed(..)` bits",
    ])
}

impl<const N: usize, const SLOTS: usize> Table<N, SLOTS> {
    /// Indexes `all`, and stops the compiler if two encodings can match the same bytes.
    #[track_caller]
    pub const fn new(all: &[Encoding; N]) -> Self {
        let groups = [Group { cpu: 0, mask: 0, agreed: 0, bits: 0 }; N];
        let mut table = Self { groups, group_count: 0, slots: [FREE; SLOTS] };
        let mut index = 0;
        while index < N {
            if all[index].len != 0 {
                table.insert(all, index);
            }
            index += 1;
        }
        table
    }

    #[track_caller]
    const fn insert(&mut self, all: &[Encoding; N], index: usize) {
        let new = &all[index];
        let (mut at, mut has_group) = (0, false);
        while at < self.group_count {
            let group = &mut self.groups[at];
            if group.cpu == new.cpu && group.mask == new.mask {
                group.agreed &= !(group.bits ^ new.bits);
                has_group = true;
            } else if group.cpu == new.cpu && (group.bits ^ new.bits) & group.agreed & new.mask == 0
            {
                Self::compare_with_earlier(all, index, group.mask);
            }
            at += 1;
        }
        if !has_group {
            self.groups[at] =
                Group { cpu: new.cpu, mask: new.mask, agreed: new.mask, bits: new.bits };
            self.group_count += 1;
        }
        match self.probe(all, new.cpu, new.mask, new.bits) {
            Ok(twin) => refuse_pair(twin, new),
            Err(slot) => self.slots[slot] = index as u16,
        }
    }

    #[track_caller]
    const fn compare_with_earlier(all: &[Encoding; N], index: usize, mask: u128) {
        let (new, mut earlier) = (&all[index], all.split_at(index).0);
        while let [old, rest @ ..] = earlier {
            if old.mask == mask
                && old.cpu == new.cpu
                && old.len != 0
                && (old.bits ^ new.bits) & mask & new.mask == 0
            {
                refuse_pair(old, new);
            }
            earlier = rest;
        }
    }

    /// The encoding with exactly these fixed bits, or else the free slot for it.
    #[inline]
    const fn probe<'a>(
        &self,
        all: &'a [Encoding; N],
        cpu: u16,
        mask: u128,
        bits: u128,
    ) -> Result<&'a Encoding, usize> {
        let mut slot = hash(cpu, bits) % SLOTS;
        while self.slots[slot] != FREE {
            let encoding = &all[self.slots[slot] as usize];
            if encoding.bits == bits && encoding.mask == mask && encoding.cpu == cpu {
                return Ok(encoding);
            }
            slot = (slot + 1) % SLOTS;
        }
        Err(slot)
    }

    /// The variant that `bytes` start with, its word and its length.
    pub fn find(
        &self,
        all: &[Encoding; N],
        cpu: usize,
        bytes: &[u8],
    ) -> Result<(usize, u128, usize), DisassembleError> {
        let memory = u128::from_le_bytes(bytes.first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [0; 16];
            padded[..bytes.len()].copy_from_slice(bytes);
            padded
        }));
        let groups = self.groups[..self.group_count].iter();
        let found = groups
            .filter(|group| {
                usize::from(group.cpu) == cpu && (memory ^ group.bits) & group.agreed == 0
            })
            .find_map(|group| self.probe(all, group.cpu, group.mask, memory & group.mask).ok());
        let Some(encoding) = found.filter(|encoding| usize::from(encoding.len) <= bytes.len())
        else {
            return Err(not_found(all, cpu, memory, bytes.len()));
        };
        let word = encoding.reorder(memory);
        match word & encoding.stray {
            0 => Ok((encoding.variant.into(), word, encoding.len.into())),
            bits => Err(DisassembleError::StrayBits { mnemonic: encoding.mnemonic, bits }),
        }
    }
}

#[cold]
fn not_found(all: &[Encoding], cpu: usize, memory: u128, found: usize) -> DisassembleError {
    let known = !u128::MAX.unbounded_shl(8 * found.min(16) as u32);
    all.iter()
        .filter(|encoding| {
            usize::from(encoding.cpu) == cpu
                && (memory ^ encoding.bits) & encoding.mask & known == 0
        })
        .map(|encoding| usize::from(encoding.len))
        .filter(|&needed| needed > found)
        .min()
        .map_or(DisassembleError::UnknownOpcode, |needed| DisassembleError::Truncated {
            needed,
            found,
        })
}
