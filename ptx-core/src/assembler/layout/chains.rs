//! Following a chain of branches, each of which pushes the next out of reach as it grows.
//!
//! A pass over the whole program for each link would take quadratic time. So the holes are ranked
//! by how far away they look, and after a change only the neighbourhood is visited again: a small
//! one among those that look near, and a larger one, later, among those that look far.
//!
//! A change also alters the padding of the next alignment, however far away. What passes that is a
//! multiple of its boundary, and so alters only the next one that is coarser.

use alloc::vec;
use alloc::vec::Vec;

use super::Layout;

/// How often a hole may change here. One that goes on is left to the passes over the whole.
const MOST_CHANGES: u8 = 8;

/// The holes that look no further than `1 << bits` holes, in blocks of that many.
struct Rank {
    bits: u32,
    holes: Vec<usize>,
    /// The blocks to visit. The last is next.
    waiting: Vec<usize>,
    is_waiting: Vec<bool>,
}

impl Rank {
    fn wake_around(&mut self, hole: usize) {
        let block = hole >> self.bits;
        for block in block.saturating_sub(1)..self.is_waiting.len().min(block + 2) {
            if !core::mem::replace(&mut self.is_waiting[block], true) {
                self.waiting.push(block);
            }
        }
    }
}

/// Which holes to visit, and in what order.
pub struct Chains {
    /// The nearest-looking first.
    ranks: Vec<Rank>,
    changes: Vec<u8>,
    /// For each hole, the next that aligns more coarsely than it does.
    coarser: Vec<Option<usize>>,
}

impl Chains {
    /// Takes, for each hole, how many holes lie between it and the furthest label that it names.
    pub fn new(layout: &Layout, reaches: &[usize]) -> Self {
        let count = reaches.len();
        let mut by_bits = vec![Vec::new(); usize::BITS as usize];
        for (hole, &reach) in reaches.iter().enumerate() {
            by_bits[reach.max(4).next_power_of_two().ilog2() as usize].push(hole);
        }
        let ranks =
            (0..).zip(by_bits).filter(|(_, holes)| !holes.is_empty()).map(|(bits, holes)| {
                let blocks = (count >> bits) + 1;
                let waiting = (0..blocks).rev().collect();
                Rank { bits, holes, waiting, is_waiting: vec![true; blocks] }
            });
        Self { ranks: ranks.collect(), changes: vec![0; count], coarser: next_coarser(layout) }
    }

    /// Calls `visit`, which says whether the hole changed, until no hole does.
    pub fn follow(mut self, visit: &mut dyn FnMut(usize) -> bool) {
        // Turning round at each visit lets a chain in either direction cross a block in two.
        let mut is_forward = true;
        while let Some((rank, block)) = self.next_block() {
            let Rank { bits, holes, .. } = &self.ranks[rank];
            let start_of = |block| holes.partition_point(|hole| hole >> bits < block);
            let members = start_of(block)..start_of(block + 1);
            let mut has_changed = true;
            while core::mem::take(&mut has_changed) {
                for step in 0..members.len() {
                    let at = if is_forward { members.start + step } else { members.end - 1 - step };
                    let hole = self.ranks[rank].holes[at];
                    if self.changes[hole] < MOST_CHANGES && visit(hole) {
                        self.changes[hole] += 1;
                        self.wake_after_change(hole);
                        has_changed = true;
                    }
                }
                is_forward = !is_forward;
            }
            self.ranks[rank].is_waiting[block] = false;
        }
    }

    fn wake_after_change(&mut self, hole: usize) {
        for resized in core::iter::successors(Some(hole), |&hole| self.coarser[hole]) {
            self.ranks.iter_mut().for_each(|rank| rank.wake_around(resized));
        }
    }

    fn next_block(&mut self) -> Option<(usize, usize)> {
        (self.ranks.iter_mut().enumerate()).find_map(|(at, rank)| Some((at, rank.waiting.pop()?)))
    }
}

fn next_coarser(layout: &Layout) -> Vec<Option<usize>> {
    let bits = |hole| layout.stride(hole).aligned_bits();
    let mut coarser = vec![None; layout.holes().len()];
    for hole in layout.holes().rev().skip(1) {
        let mut later = core::iter::successors(Some(hole + 1), |&later| coarser[later]);
        coarser[hole] = later.find(|&later| bits(later) > bits(hole));
    }
    coarser
}
