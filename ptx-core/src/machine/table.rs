//! A hash table of encodings by their fixed bits. The compiler builds it, and so finds any two
//! encodings that can match the same bytes.

use super::DisassembleError;
use super::encoding::{Encoding, Mistake};
use crate::text::fail;

/// The encodings of one processor that have the same fixed bits to look at.
#[derive(Clone, Copy)]
pub struct Group {
    mask: u128,
    /// The bits on which all members agree, which mostly tell two groups apart at once.
    agreed: u128,
    /// One member's bits.
    bits: u128,
    cpu: u16,
    /// The index of its latest member.
    last: u16,
}

const NONE: u16 = u16::MAX;

/// Indexes `N` encodings. `SLOTS` is a power of two above `N`.
pub struct TableBuilder<const N: usize, const SLOTS: usize> {
    groups: [Group; N],
    /// How many groups there are.
    pub group_count: usize,
    /// For each encoding, the member of its group before it.
    previous: [u16; N],
    slots: [u16; SLOTS],
    /// The position of the first variant that has a mistake, or a number above all positions.
    pub culprit: u16,
    /// The index of its encoding, and of the one that it can be taken for.
    clash: (usize, usize),
}

/// What is left of a [`TableBuilder`] in the program.
pub struct Table<const GROUPS: usize, const SLOTS: usize> {
    groups: [Group; GROUPS],
    slots: [u16; SLOTS],
}

/// The index of the encoding in `group` that has these fixed bits, or else the free slot for it.
#[inline]
const fn probe(slots: &[u16], all: &[Encoding], group: &Group, bits: u128) -> Result<usize, usize> {
    let folded = (bits as u64 ^ (bits >> 64) as u64).wrapping_add(group.cpu as u64);
    let mut slot = (folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 44) as usize;
    loop {
        slot = (slot + 1) & (slots.len() - 1);
        if slots[slot] == NONE {
            return Err(slot);
        }
        let encoding = &all[slots[slot] as usize];
        if encoding.bits == bits && encoding.mask == group.mask && encoding.cpu == group.cpu {
            return Ok(slots[slot] as usize);
        }
    }
}

impl<const N: usize, const SLOTS: usize> TableBuilder<N, SLOTS> {
    const UNUSED: Group = Group { mask: 0, agreed: 0, bits: 0, cpu: 0, last: NONE };

    /// Indexes `all`, up to the first mistake.
    pub const fn new(all: &[Encoding; N]) -> Self {
        let (groups, previous, slots) = ([Self::UNUSED; N], [NONE; N], [NONE; SLOTS]);
        let mut builder =
            Self { groups, group_count: 0, previous, slots, culprit: NONE, clash: (0, 0) };
        let mut index = 0;
        while index < N && builder.culprit == NONE {
            if all[index].mistake.is_some() {
                (builder.culprit, builder.clash) = (all[index].variant, (index, index));
            } else if all[index].len != 0 {
                builder.insert(all, index);
            }
            index += 1;
        }
        builder
    }

    /// Stops the compiler with the mistake of the [`culprit`](Self::culprit).
    #[track_caller]
    pub const fn refuse(&self, all: &[Encoding; N]) {
        let (new, old) = (&all[self.clash.0], all[self.clash.1].info.name());
        let name = new.info.name();
        let Some(mistake) = new.mistake else {
            let remedy = "`: change an `op`, or add `fixed(..)` bits";
            fail(&["no fixed bit tells `", old, "` from `", name, remedy]);
        };
        let fault = match mistake {
            Mistake::NoOp => "` needs an `op = ..`, since its format has `op_bits`",
            Mistake::NoOpBits => "` has an `op`, but its format has no `op_bits(..)`",
            Mistake::WideOp => "` has an `op` that is too wide for the `op_bits` of its format",
        };
        fail(&["`", name, fault])
    }

    /// Two encodings of one variant come from a nested set, which reports them itself.
    const fn note_clash(&mut self, all: &[Encoding; N], new: usize, old: usize) {
        if all[new].variant != all[old].variant {
            (self.culprit, self.clash) = (all[new].variant, (new, old));
        }
    }

    const fn insert(&mut self, all: &[Encoding; N], index: usize) {
        let (new, mut at, mut own) = (&all[index], 0, self.group_count);
        while at < self.group_count {
            let group = &self.groups[at];
            if group.cpu == new.cpu && group.mask == new.mask {
                own = at;
            } else if group.cpu == new.cpu
                && (group.bits ^ new.bits) & group.agreed & new.mask == 0
                && let Some(twin) = self.twin(all, group, new)
            {
                self.note_clash(all, index, twin);
            }
            at += 1;
        }
        let group = &mut self.groups[own];
        if own == self.group_count {
            (group.mask, group.agreed) = (new.mask, new.mask);
            (group.bits, group.cpu) = (new.bits, new.cpu);
            self.group_count += 1;
        }
        group.agreed &= !(group.bits ^ new.bits);
        (self.previous[index], group.last) = (group.last, index as u16);
        match probe(&self.slots, all, group, new.bits) {
            Ok(twin) => self.note_clash(all, index, twin),
            Err(slot) => self.slots[slot] = index as u16,
        }
    }

    /// A member of another group that can match the same bytes as `new`.
    const fn twin(&self, all: &[Encoding; N], group: &Group, new: &Encoding) -> Option<usize> {
        let (shared, mut member) = (group.mask & new.mask, group.last);
        if shared == group.mask {
            let Ok(twin) = probe(&self.slots, all, group, new.bits & shared) else { return None };
            return Some(twin);
        }
        while member != NONE {
            if (all[member as usize].bits ^ new.bits) & shared == 0 {
                return Some(member as usize);
            }
            member = self.previous[member as usize];
        }
        None
    }

    /// The table. `GROUPS` is [`group_count`](Self::group_count).
    pub const fn finish<const GROUPS: usize>(&self) -> Table<GROUPS, SLOTS> {
        let mut groups = [Self::UNUSED; GROUPS];
        groups.copy_from_slice(self.groups.split_at(GROUPS).0);
        Table { groups, slots: self.slots }
    }
}

impl<const GROUPS: usize, const SLOTS: usize> Table<GROUPS, SLOTS> {
    /// The index of the encoding that `bytes` start with, its word and its length.
    #[inline]
    pub fn find(
        &self,
        all: &[Encoding],
        cpu: usize,
        bytes: &[u8],
    ) -> Result<(usize, u128, usize), DisassembleError> {
        let memory = u128::from_le_bytes(bytes.first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [0; 16];
            padded[..bytes.len()].copy_from_slice(bytes);
            padded
        }));
        let may_match = |group: &&Group| {
            usize::from(group.cpu) == cpu && (memory ^ group.bits) & group.agreed == 0
        };
        let found = (self.groups.iter().filter(may_match))
            .find_map(|group| probe(&self.slots, all, group, memory & group.mask).ok());
        let Some(index) = found.filter(|&index| usize::from(all[index].len) <= bytes.len()) else {
            return Err(not_found(all, cpu, memory, bytes.len()));
        };
        let (encoding, len) = (&all[index], all[index].len.into());
        let word = encoding.reorder(memory & first_bytes(len));
        match word & encoding.stray {
            0 => Ok((index, word, len)),
            bits => Err(DisassembleError::StrayBits { mnemonic: encoding.info.mnemonic(), bits }),
        }
    }
}

/// The mask of the first `count` bytes in memory.
#[inline]
fn first_bytes(count: usize) -> u128 {
    !u128::MAX.unbounded_shl(8 * count.min(16) as u32)
}

#[cold]
fn not_found(all: &[Encoding], cpu: usize, memory: u128, found: usize) -> DisassembleError {
    let starts_alike = |encoding: &&Encoding| {
        usize::from(encoding.cpu) == cpu
            && (memory ^ encoding.bits) & encoding.mask & first_bytes(found) == 0
    };
    let lengths = all.iter().filter(starts_alike).map(|encoding| usize::from(encoding.len));
    match lengths.filter(|&needed| needed > found).min() {
        Some(needed) => DisassembleError::Truncated { needed, found },
        None => DisassembleError::UnknownOpcode,
    }
}
