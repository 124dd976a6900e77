//! A decision tree from bytes to the encodings that they can be.
//!
//! A node looks at a few bits that all its encodings fix, so each encoding lies in one leaf. Only
//! those in one leaf can match the same bytes, and the compiler compares them as it builds the tree.

use super::encoding::{Encoding, Row};
use super::overlap::clash;
use crate::text::fail;

const NONE: u16 = u16::MAX;

#[derive(Clone, Copy)]
struct Node {
    /// The index of the first child. The bits under `mask` are added to it.
    children: u32,
    /// A leaf's first encoding.
    first: u16,
    /// The lowest of the bits that it looks at. They lie in one half of the 128.
    shift: u8,
    /// 0 in a leaf.
    mask: u8,
}

impl Node {
    const EMPTY: Self = Self { children: 0, first: NONE, shift: 0, mask: 0 };

    #[inline]
    const fn child(self, memory: u128) -> usize {
        let half = if self.shift < 64 { memory as u64 } else { (memory >> 64) as u64 };
        self.children as usize + (half.wrapping_shr(self.shift as u32) as u8 & self.mask) as usize
    }
}

/// The most bits of a [`Key`].
const KEY_BITS: u32 = 11;

/// The bits that the first levels of a large tree look at: a run from the lowest bit, and one above
/// it. One look-up by them takes all those steps, as RISC-V's opcode and `funct3` do.
#[derive(Clone, Copy)]
pub struct Key {
    /// Both runs, where they lie in memory.
    mask: u64,
    low_width: u32,
    /// How many bits lie between the runs.
    gap: u32,
}

impl Key {
    const EMPTY: Self = Self { mask: 0, low_width: 0, gap: 0 };

    /// The smallest that has all of `bits`.
    const fn covering(bits: u64) -> Self {
        let (mut best, mut low_width) = (Self { mask: u64::MAX, ..Self::EMPTY }, 0);
        while low_width <= KEY_BITS {
            let high = bits >> low_width;
            let gap = if high == 0 { 0 } else { high.trailing_zeros() };
            let run = u64::MAX.unbounded_shr(high.leading_zeros()) >> gap << gap;
            let mask = run << low_width | ((1 << low_width) - 1);
            if mask.count_ones() < best.mask.count_ones() {
                best = Self { mask, low_width, gap };
            }
            low_width += 1;
        }
        best
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn of(self, memory: u128) -> usize {
        let (bits, low) = (memory as u64 & self.mask, (1 << self.low_width) - 1);
        (bits & low | (bits & !low) >> self.gap) as usize
    }

    /// The reverse of [`of`](Self::of).
    const fn memory(self, key: usize) -> u128 {
        let low = (1 << self.low_width) - 1;
        key as u128 & low | (key as u128 & !low) << self.gap
    }

    /// How many values it has.
    pub const fn count(self) -> usize {
        1 << self.mask.count_ones()
    }
}

/// The tree of `N` encodings. `ENTRIES` is its processors times the values of its key.
pub struct Tree<const N: usize, const NODES: usize, const ENTRIES: usize> {
    /// For each processor and key, the node to which that leads from the root.
    entries: [Node; ENTRIES],
    nodes: [Node; NODES],
    /// For each encoding, the next in its leaf. Those with more fixed bits come first.
    next: [u16; N],
}

impl<const N: usize, const NODES: usize, const ENTRIES: usize> Tree<N, NODES, ENTRIES> {
    /// The indices of the encodings that the bytes in `memory` can be.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn candidates(
        &self,
        key: Key,
        cpu: usize,
        memory: u128,
    ) -> impl Iterator<Item = usize> {
        let mut node = self.entries[cpu * key.count() + key.of(memory)];
        while node.mask != 0 {
            node = self.nodes[node.child(memory)];
        }
        let mut next = node.first;
        core::iter::from_fn(move || {
            let index = usize::from(next);
            next = *self.next.get(index)?;
            Some(index)
        })
    }
}

/// A tree with room to spare. Were the room to run out, some leaves would stay longer.
pub struct TreeBuilder<const N: usize, const ROOM: usize> {
    /// Its first nodes are the roots, one for each processor.
    tree: Tree<N, ROOM, 0>,
    /// What its entries are found by.
    pub key: Key,
    /// How many nodes it has.
    pub len: usize,
    /// The position of the first variant that has a mistake, or a number above all positions.
    pub culprit: u16,
    /// The index of its encoding, and of the one that it can be taken for.
    clash: (usize, usize),
}

impl<const N: usize, const ROOM: usize> TreeBuilder<N, ROOM> {
    /// Sorts `all` into a tree, and notes the first mistake.
    pub const fn new(all: &[Encoding; N], rows: &[Row], cpus: usize) -> Self {
        let tree = Tree { entries: [], nodes: [Node::EMPTY; ROOM], next: [NONE; N] };
        let mut builder = Self { tree, key: Key::EMPTY, len: cpus, culprit: NONE, clash: (0, 0) };
        let mut index = 0;
        while index < N {
            if all[index].mistake.is_some() {
                builder.blame(all, index, index);
            } else if all[index].len != 0 {
                builder.push(all[index].cpu as usize, index as u16);
            }
            index += 1;
        }
        let mut node = 0;
        while node < builder.len {
            let first = builder.tree.nodes[node].first;
            let has_several = first != NONE && builder.tree.next[first as usize] != NONE;
            if has_several && !builder.split(all, node) {
                builder.finish_leaf(all, rows, node);
            }
            node += 1;
        }
        builder
    }

    const fn push(&mut self, node: usize, index: u16) {
        self.tree.next[index as usize] = self.tree.nodes[node].first;
        self.tree.nodes[node].first = index;
    }

    /// Gives a leaf children, if some bit that all its encodings fix tells any of them apart.
    const fn split(&mut self, all: &[Encoding; N], node: usize) -> bool {
        let first = self.tree.nodes[node].first;
        let (mut member, mut count, mut fixed, mut differing) = (first, 0_usize, u128::MAX, 0);
        while member != NONE {
            fixed &= all[member as usize].mask;
            differing |= all[member as usize].bits ^ all[first as usize].bits;
            (member, count) = (self.tree.next[member as usize], count + 1);
        }
        // A few encodings get a few children.
        let window = if count < 32 { (8 << count.ilog2()) - 1 } else { 0xFF };
        let (shift, mask) = busiest(fixed & differing, window as u8);
        if mask == 0 || self.len + mask as usize >= ROOM {
            return false;
        }
        let parent = Node { children: self.len as u32, first: NONE, shift, mask };
        (self.tree.nodes[node], member) = (parent, first);
        self.len += mask as usize + 1;
        self.widen_key((mask as u128) << shift);
        while member != NONE {
            let next = self.tree.next[member as usize];
            self.push(parent.child(all[member as usize].bits), member);
            member = next;
        }
        true
    }

    /// Adds the bits of a node to the key, unless the entries would then outgrow the encodings.
    const fn widen_key(&mut self, bits: u128) {
        let key = Key::covering(self.key.mask | bits as u64);
        if bits >> 64 == 0 && key.mask.count_ones() <= KEY_BITS && key.count() <= 8 * N {
            self.key = key;
        }
    }

    /// Compares the encodings of a leaf, and puts them in order.
    const fn finish_leaf(&mut self, all: &[Encoding; N], rows: &[Row], node: usize) {
        let mut unsorted = core::mem::replace(&mut self.tree.nodes[node].first, NONE);
        while unsorted != NONE {
            let (new, mut after) = (unsorted as usize, None);
            unsorted = self.tree.next[new];
            let mut old = self.tree.nodes[node].first as usize;
            while old != NONE as usize {
                if clash(&all[new], &all[old], rows) {
                    self.blame(all, new, old);
                }
                if all[old].mask.count_ones() > all[new].mask.count_ones() {
                    after = Some(old);
                }
                old = self.tree.next[old] as usize;
            }
            match after {
                Some(old) => {
                    (self.tree.next[new], self.tree.next[old]) = (self.tree.next[old], new as u16)
                }
                None => self.push(node, new as u16),
            }
        }
    }

    /// Blames the later of two encodings, unless an earlier variant is blamed already.
    const fn blame(&mut self, all: &[Encoding; N], a: usize, b: usize) {
        let (later, earlier) = if a > b { (a, b) } else { (b, a) };
        if all[later].variant < self.culprit {
            (self.culprit, self.clash) = (all[later].variant, (later, earlier));
        }
    }

    /// Stops the compiler with the mistake of the [`culprit`](Self::culprit).
    #[track_caller]
    pub const fn refuse(&self, all: &[Encoding; N]) {
        let (new, old) = (&all[self.clash.0], &all[self.clash.1]);
        if let Some(mistake) = new.mistake {
            fail(&["`", new.info.name(), "` ", mistake]);
        }
        let (new, old) = match new.variant == old.variant {
            true => (new.layout.format.name, old.layout.format.name),
            false => (new.info.name(), old.info.name()),
        };
        let remedy = "`: change an `op`, add `fixed(..)` bits, leave the code out of a field's \
                      `range(..)`, or say which is `inside(..)` the other";
        fail(&["no fixed bit tells `", old, "` from `", new, remedy]);
    }

    /// The tree. `NODES` is [`len`](Self::len).
    pub const fn finish<const NODES: usize, const ENTRIES: usize>(
        &self,
    ) -> Tree<N, NODES, ENTRIES> {
        let (mut entries, mut nodes) = ([Node::EMPTY; ENTRIES], [Node::EMPTY; NODES]);
        nodes.copy_from_slice(self.tree.nodes.split_at(NODES).0);
        let (count, unknown, mut at) = (self.key.count(), !(self.key.mask as u128), 0);
        while at < ENTRIES {
            let (mut node, memory) = (nodes[at / count], self.key.memory(at % count));
            while node.mask != 0 && (node.mask as u128) << node.shift & unknown == 0 {
                node = nodes[node.child(memory)];
            }
            (entries[at], at) = (node, at + 1);
        }
        Tree { entries, nodes, next: self.tree.next }
    }
}

/// Where a `window` covers the most of `bits`, and those that it covers there.
const fn busiest(bits: u128, window: u8) -> (u8, u8) {
    let (mut best, mut rest) = ((0, 0_u8), bits);
    while rest != 0 {
        let shift = rest.trailing_zeros() as u8;
        let covered = Node { shift, mask: window, ..Node::EMPTY }.child(bits) as u8;
        if covered.count_ones() > best.1.count_ones() {
            best = (shift, covered);
        }
        rest &= rest - 1;
    }
    best
}
