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
    /// How many bytes of the buffer come before it.
    pub offset: usize,
}

/// Where the labels of an expression lie: the fewest and the most holes before one of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Holes(usize, usize);

impl Holes {
    /// Those of an expression that has no label.
    pub const NONE: Self = Self(usize::MAX, 0);

    #[inline]
    pub fn before(position: Position) -> Self {
        Self(position.holes, position.holes)
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    /// How many holes lie between `hole` and the furthest label.
    pub fn reach_from(self, hole: usize) -> usize {
        hole.saturating_sub(self.0).max(self.1.saturating_sub(hole))
    }
}

impl Default for Holes {
    fn default() -> Self {
        Self::NONE
    }
}

struct Hole {
    offset: usize,
    /// How many bytes of the buffer it replaces.
    room: u8,
    stride: Stride,
}

impl Hole {
    /// What it does to the difference between an address and its offset.
    #[inline]
    fn shift(&self) -> Stride {
        let (start, end) = (self.offset as u64, self.end() as u64);
        Stride::bytes(start).then(self.stride).then(Stride::bytes(end.wrapping_neg()))
    }

    #[inline]
    fn end(&self) -> usize {
        self.offset + usize::from(self.room)
    }
}

/// The holes of a program, and the addresses that follow from their sizes.
#[derive(Default)]
pub struct Layout {
    pub origin: u64,
    holes: Vec<Hole>,
    addresses: Addresses,
}

#[derive(Default)]
enum Addresses {
    /// Each is the origin plus the offset.
    #[default]
    Unmoved,
    /// For each number of holes, what to add to an offset. They do not follow a change.
    Fixed(Vec<u64>),
    /// A binary tree whose leaves are the holes' shifts, and whose other nodes join their two
    /// children. A change and a question each take logarithmic time.
    Live(Vec<Stride>),
}

impl Layout {
    #[inline]
    pub fn holes(&self) -> Range<usize> {
        0..self.holes.len()
    }

    #[inline]
    pub fn add_hole(&mut self, offset: usize, room: u8, stride: Stride) {
        self.holes.push(Hole { offset, room, stride });
    }

    #[inline]
    pub fn start_of(&self, hole: usize) -> Position {
        Position { holes: hole, offset: self.holes[hole].offset }
    }

    #[inline]
    pub fn end_of(&self, hole: usize) -> Position {
        Position { holes: hole + 1, offset: self.holes[hole].end() }
    }

    pub fn stride(&self, hole: usize) -> Stride {
        self.holes[hole].stride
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
            shift = shift.wrapping_sub(hole.end() as u64);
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
            Addresses::Unmoved => self.origin,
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
