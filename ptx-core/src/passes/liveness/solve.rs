//! The data flow of liveness, for one group of 64 registers at a time.
//!
//! A group visits only the blocks where one of its registers is live. A table of all registers by
//! all blocks would be quadratic, though most registers live for a few steps.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::mem::take;

use super::Code;
use crate::passes::Graph;

const GROUP: usize = u64::BITS as usize;

/// The group of a register, and its bit there.
pub(super) fn place(number: usize) -> (usize, u64) {
    (number / GROUP, 1 << (number % GROUP))
}

/// Some registers of one group. A set is a list of these, by ascending group.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chunk {
    pub group: usize,
    pub bits: u64,
}

impl Chunk {
    pub fn numbers(self) -> impl Iterator<Item = usize> {
        let some = |bits: u64| (bits != 0).then_some(bits);
        let rests = core::iter::successors(some(self.bits), move |bits| some(bits & (bits - 1)));
        rests.map(move |bits| self.group * GROUP + bits.trailing_zeros() as usize)
    }
}

/// What one block does with the registers of one group.
#[derive(Clone, Copy, Default)]
struct Effect {
    /// Read before the block kills them.
    needed: u64,
    killed: u64,
    written: u64,
    /// Read for certain, before any write of the block.
    read_first: u64,
}

/// What the code does with one group.
#[derive(Clone, Default)]
struct Group {
    effects: Vec<(usize, Effect)>,
    results: u64,
    /// The block, the step and the register of each read that nothing in its block comes before.
    early_reads: Vec<(usize, usize, usize)>,
}

impl Group {
    fn effect(&mut self, block: usize) -> &mut Effect {
        if self.effects.last().is_none_or(|last| last.0 != block) {
            self.effects.push((block, Effect::default()));
        }
        let last = self.effects.len() - 1;
        &mut self.effects[last].1
    }
}

fn groups(code: &Code, registers: usize, results: &[usize]) -> Vec<Group> {
    let mut groups = vec![Group::default(); registers.div_ceil(GROUP)];
    results.iter().map(|&it| place(it)).for_each(|(group, bit)| groups[group].results |= bit);
    for (block, steps) in code.blocks.iter().enumerate() {
        for step in steps.clone() {
            for &(number, _) in code.of(step).iter().filter(|(_, access)| access.reads()) {
                let (group, bit) = place(number);
                let effect = groups[group].effect(block);
                effect.needed |= bit & !effect.killed;
                if (effect.written | effect.read_first) & bit == 0 {
                    effect.read_first |= if code.can_skip[step] { 0 } else { bit };
                    groups[group].early_reads.push((block, step, number));
                }
            }
            for &(number, access) in code.of(step).iter().filter(|(_, access)| access.writes()) {
                let (group, bit) = place(number);
                let effect = groups[group].effect(block);
                effect.written |= bit;
                effect.killed |= if access.kills() { bit } else { 0 };
            }
        }
    }
    groups
}

/// Bits for each block. Emptying it takes no longer than filling it did.
struct Sets {
    bits: Vec<u64>,
    filled: Vec<usize>,
}

impl Sets {
    fn new(blocks: usize) -> Self {
        Self { bits: vec![0; blocks], filled: Vec::new() }
    }

    /// Says whether any of `bits` is new.
    fn add(&mut self, block: usize, bits: u64) -> bool {
        let old = self.bits[block];
        self.filled.extend((old == 0 && bits != 0).then_some(block));
        self.bits[block] |= bits;
        bits & !old != 0
    }

    fn drain(&mut self) -> impl Iterator<Item = (usize, u64)> {
        self.filled.drain(..).map(|block| (block, take(&mut self.bits[block])))
    }
}

pub(super) struct Solution {
    pub live_in: Vec<Vec<Chunk>>,
    pub live_out: Vec<Vec<Chunk>>,
    /// Each a step and a register, by groups.
    pub unwritten_reads: Vec<(usize, usize)>,
}

impl Solution {
    pub fn find(code: &Code, graph: &Graph, registers: usize, results: &[usize]) -> Self {
        let count = graph.block_count();
        let (live_in, live_out) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        let mut solution = Self { live_in, live_out, unwritten_reads: Vec::new() };
        let mut flow = GroupFlow::new(graph);
        for (position, group) in groups(code, registers, results).iter().enumerate() {
            group.effects.iter().for_each(|&(block, effect)| flow.effects[block] = effect);
            flow.spread_liveness(group);
            flow.find_unwritten_reads(group, &mut solution.unwritten_reads);
            let chunk = |bits| Chunk { group: position, bits };
            flow.live_in
                .drain()
                .for_each(|(block, bits)| solution.live_in[block].push(chunk(bits)));
            flow.live_out
                .drain()
                .for_each(|(block, bits)| solution.live_out[block].push(chunk(bits)));
            group.effects.iter().for_each(|&(block, _)| flow.effects[block] = Effect::default());
        }
        solution
    }
}

/// The tables of the group at hand, by block.
struct GroupFlow<'a> {
    graph: &'a Graph,
    exits: Vec<usize>,
    effects: Vec<Effect>,
    live_in: Sets,
    live_out: Sets,
    /// What some path brings to the block without a value.
    unwritten: Sets,
    /// What some path brings to it with one.
    written: Sets,
}

impl<'a> GroupFlow<'a> {
    fn new(graph: &'a Graph) -> Self {
        let count = graph.block_count();
        let [live_in, live_out, unwritten, written] = core::array::from_fn(|_| Sets::new(count));
        let exits = (0..count).filter(|&block| graph.can_exit(block)).collect();
        let effects = vec![Effect::default(); count];
        Self { graph, exits, effects, live_in, live_out, unwritten, written }
    }

    /// Carries each read backward, to the writes that kill its register.
    fn spread_liveness(&mut self, group: &Group) {
        let mut pending: BinaryHeap<_> = group.effects.iter().map(|&(block, _)| block).collect();
        for &exit in if group.results == 0 { &[][..] } else { &self.exits } {
            self.live_out.add(exit, group.results);
            pending.push(exit);
        }
        // Most edges lead to a later block, so from the last on few blocks are visited twice.
        while let Some(block) = pop_all(&mut pending) {
            let Effect { needed, killed, .. } = self.effects[block];
            if self.live_in.add(block, needed | self.live_out.bits[block] & !killed) {
                let (bits, earlier) = (self.live_in.bits[block], self.graph.predecessors(block));
                pending.extend(earlier.iter().filter(|&&earlier| self.live_out.add(earlier, bits)));
            }
        }
    }

    /// Follows the registers that are live at the entry forward.
    ///
    /// A path ends at a read that it brings no value to. So the write in `loop { sum = sum + x }`
    /// is never reached, and cannot excuse the read.
    fn find_unwritten_reads(&mut self, group: &Group, found: &mut Vec<(usize, usize)>) {
        let Some(&at_entry @ 1..) = self.live_in.bits.first() else { return };
        self.unwritten.add(0, at_entry);
        let mut pending = BinaryHeap::from([Reverse(0)]);
        while let Some(Reverse(block)) = pop_all(&mut pending) {
            let Effect { written, read_first, .. } = self.effects[block];
            let goes_on = self.unwritten.bits[block] & !read_first;
            let (without, with) =
                (goes_on & !written, goes_on & written | self.written.bits[block]);
            for &later in self.graph.successors(block) {
                let has_grown = self.unwritten.add(later, without) | self.written.add(later, with);
                pending.extend(has_grown.then_some(Reverse(later)));
            }
        }
        let is_unwritten = |&&(block, _, number): &&(usize, usize, usize)| {
            self.unwritten.bits[block] & !self.written.bits[block] & place(number).1 != 0
        };
        found
            .extend(group.early_reads.iter().filter(is_unwritten).map(|&(_, step, it)| (step, it)));
        self.unwritten.drain().chain(self.written.drain()).for_each(drop);
    }
}

/// Takes the greatest, however often it was pushed.
fn pop_all<T: Ord>(pending: &mut BinaryHeap<T>) -> Option<T> {
    let greatest = pending.pop()?;
    while pending.peek() == Some(&greatest) {
        pending.pop();
    }
    Some(greatest)
}
