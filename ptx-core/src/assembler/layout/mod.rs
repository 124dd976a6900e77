//! Addresses.
//!
//! The bytes of most statements are known at once, and go into one buffer. A *late* statement is
//! one whose bytes depend on an address. It leaves a hole there, whose size may change.

mod chains;
mod stride;

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

pub use chains::Chains;
pub use stride::Stride;

/// A place in the program, which stays the same as holes grow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// How many holes come before it.
    pub holes: usize,
    /// How many known bytes come before it.
    pub offset: usize,
}

struct Hole {
    offset: usize,
    stride: Stride,
}

impl Hole {
    /// What it does to the difference between an address and its offset.
    #[inline]
    fn shift(&self) -> Stride {
        let offset = self.offset as u64;
        Stride::bytes(offset).then(self.stride).then(Stride::bytes(offset.wrapping_neg()))
    }
}

/// The holes of a program, and the addresses that follow from their sizes.
#[derive(Default)]
pub struct Layout {
    pub origin: u64,
    holes: Vec<Hole>,
    addresses: Addresses,
}

enum Addresses {
    /// For each number of holes, what to add to an offset. They do not follow a change.
    Fixed(Vec<u64>),
    /// A binary tree whose leaves are the holes' shifts, and whose other nodes join their two
    /// children. A change and a question each take logarithmic time.
    Live(Vec<Stride>),
}

impl Default for Addresses {
    fn default() -> Self {
        Self::Fixed(Vec::new())
    }
}

impl Layout {
    #[inline]
    pub fn holes(&self) -> Range<usize> {
        0..self.holes.len()
    }

    #[inline]
    pub fn add_hole(&mut self, offset: usize, stride: Stride) {
        self.holes.push(Hole { offset, stride });
    }

    #[inline]
    pub fn start_of(&self, hole: usize) -> Position {
        Position { holes: hole, offset: self.holes[hole].offset }
    }

    /// Says whether that is a change.
    #[inline]
    pub fn resize(&mut self, hole: usize, stride: Stride) -> bool {
        if core::mem::replace(&mut self.holes[hole].stride, stride) == stride {
            return false;
        }
        if let Addresses::Live(tree) = &mut self.addresses {
            let mut node = tree.len() / 2 + hole;
            tree[node] = self.holes[hole].shift();
            while node > 1 {
                node /= 2;
                tree[node] = tree[2 * node].then(tree[2 * node + 1]);
            }
        }
        true
    }

    /// Works out the addresses for today's sizes, and keeps them whatever is resized.
    pub fn fix_addresses(&mut self) {
        let mut shifts = Vec::with_capacity(self.holes.len() + 1);
        let mut shift = self.origin;
        shifts.push(shift);
        shifts.extend(self.holes.iter().map(|hole| {
            shift = hole.stride.from(shift.wrapping_add(hole.offset as u64));
            shift = shift.wrapping_sub(hole.offset as u64);
            shift
        }));
        self.addresses = Addresses::Fixed(shifts);
    }

    /// Makes the addresses follow every change from now on.
    pub fn follow_changes(&mut self) {
        let leaves = (self.holes.len() + 1).next_power_of_two();
        let mut tree = vec![Stride::NONE; 2 * leaves];
        tree[leaves..].iter_mut().zip(&self.holes).for_each(|(leaf, hole)| *leaf = hole.shift());
        for node in (1..leaves).rev() {
            tree[node] = tree[2 * node].then(tree[2 * node + 1]);
        }
        self.addresses = Addresses::Live(tree);
    }

    #[inline]
    pub fn address(&self, position: Position) -> u64 {
        let shift = match &self.addresses {
            Addresses::Fixed(shifts) => shifts[position.holes],
            Addresses::Live(tree) => self.shift_after(position.holes, tree),
        };
        shift.wrapping_add(position.offset as u64)
    }

    fn shift_after(&self, holes: usize, tree: &[Stride]) -> u64 {
        // Each bit of the count is a subtree that lies wholly before the position.
        let leaf = tree.len() / 2 + holes;
        let levels = (0..leaf.ilog2()).rev().filter(|level| leaf >> level & 1 == 1);
        levels.fold(self.origin, |shift, level| tree[(leaf >> level) - 1].from(shift))
    }
}
