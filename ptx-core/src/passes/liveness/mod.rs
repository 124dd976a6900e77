//! Which registers hold a value that can still be read.

mod solve;

use alloc::vec;
use alloc::vec::Vec;
use core::hash::Hash;
use core::ops::Range;

use self::solve::{Chunk, Solution, place};
use super::{Blocks, Flow, GraphError, Line, Map, Meaning, Step, StepKind, Targets};
use crate::registers::{Access, Register, Registers};
use crate::{Flags, Instruction};

/// The live registers of a function, as its blocks stood when they were found.
///
/// A register is live where some path leads to a read of it with no write that
/// [kills](Access::kills) it on the way. The methods that take a block panic if there is none.
#[derive(Clone, Debug)]
pub struct Liveness<R> {
    code: Code,
    /// In the order in which the code first names them, which gives each its number.
    registers: Vec<R>,
    numbers: Map<R, usize>,
    live_in: Vec<Vec<Chunk>>,
    live_out: Vec<Vec<Chunk>>,
    pub(crate) unwritten_reads: Vec<UnwrittenRead<R>>,
}

/// A function as liveness sees it: what each step does with which numbered register.
#[derive(Clone, Debug)]
struct Code {
    blocks: Vec<Range<usize>>,
    accesses: Vec<(usize, Access)>,
    /// Where each step's accesses start, and then where the last one's end.
    starts: Vec<usize>,
    /// Whether a step can be passed over without reading its operands.
    can_skip: Vec<bool>,
}

impl Code {
    fn of(&self, step: usize) -> &[(usize, Access)] {
        &self.accesses[self.starts[step]..self.starts[step + 1]]
    }
}

/// A read that finds no value the first time that it runs, by whichever path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnwrittenRead<R> {
    /// The position of its step in the [joined](Blocks::join) code.
    pub step: usize,
    /// What it reads.
    pub register: R,
}

/// The most registers that are live at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Peak {
    /// Their number, or the sum of their weights.
    pub count: usize,
    /// The first step that needs so many, before it runs or after. A result that nothing reads
    /// counts there too.
    pub step: usize,
}

impl<R: Ord + Hash> Liveness<R> {
    /// The registers that are live where `block` starts, in the order of their first mention.
    ///
    /// Those of block 0 are the ones that some path reads before it writes them.
    pub fn live_in(&self, block: usize) -> impl Iterator<Item = &R> {
        self.members(&self.live_in[block])
    }

    /// The registers that are live where `block` ends, in the order of their first mention.
    pub fn live_out(&self, block: usize) -> impl Iterator<Item = &R> {
        self.members(&self.live_out[block])
    }

    /// Whether `register` is among [`live_in`](Self::live_in).
    pub fn is_live_in(&self, block: usize, register: &R) -> bool {
        self.has(&self.live_in[block], register)
    }

    /// Whether `register` is among [`live_out`](Self::live_out).
    pub fn is_live_out(&self, block: usize, register: &R) -> bool {
        self.has(&self.live_out[block], register)
    }

    /// The reads that come before any write, in the order of the code.
    ///
    /// A sum that a loop never set to 0 is among them. A read that a write precedes on one path of
    /// two is not, since the other may never be taken. Once a path has met such a read, its later
    /// reads of that register are left out.
    pub fn unwritten_reads(&self) -> &[UnwrittenRead<R>] {
        &self.unwritten_reads
    }

    /// The most registers that are live at once.
    pub fn peak(&self) -> Peak {
        self.peak_by(|_| 1)
    }

    /// As [`peak`](Self::peak), where a register counts as its `weight`: 2 for one of 64 bits, say,
    /// and 0 for one of another file.
    pub fn peak_by(&self, weight: impl FnMut(&R) -> usize) -> Peak {
        let weights: Vec<_> = self.registers.iter().map(weight).collect();
        let (mut live, mut peak) = (Weighed::new(&weights), Peak::default());
        // Backward, so that of equal counts the earliest is noted last.
        for (block, steps) in self.code.blocks.iter().enumerate().rev() {
            let leaving = self.live_in.get(block + 1).map_or(&[][..], Vec::as_slice);
            live.replace(leaving, &self.live_out[block]);
            for step in steps.clone().rev() {
                let with = |wanted: fn(Access) -> bool| {
                    self.code.of(step).iter().filter(move |(_, access)| wanted(*access))
                };
                let dead: Vec<_> = with(Access::writes).filter(|it| live.insert(it.0)).collect();
                let after = live.total;
                dead.into_iter().chain(with(Access::kills)).for_each(|it| live.remove(it.0));
                with(Access::reads).for_each(|it| _ = live.insert(it.0));
                let count = after.max(live.total);
                if count >= peak.count {
                    peak = Peak { count, step };
                }
            }
        }
        peak
    }

    fn members<'a>(&'a self, set: &'a [Chunk]) -> impl Iterator<Item = &'a R> {
        set.iter().flat_map(|chunk| chunk.numbers()).map(|number| &self.registers[number])
    }

    fn has(&self, set: &[Chunk], register: &R) -> bool {
        self.numbers.get(register).is_some_and(|&number| {
            let (group, bit) = place(number);
            bits_of(set, group) & bit != 0
        })
    }
}

fn bits_of(set: &[Chunk], group: usize) -> u64 {
    set.binary_search_by_key(&group, |chunk| chunk.group).map_or(0, |found| set[found].bits)
}

/// A set of registers that keeps the sum of their weights.
struct Weighed<'a> {
    weights: &'a [usize],
    groups: Vec<u64>,
    total: usize,
}

impl<'a> Weighed<'a> {
    fn new(weights: &'a [usize]) -> Self {
        Self { weights, groups: vec![0; place(weights.len()).0 + 1], total: 0 }
    }

    /// Says whether it is new.
    fn insert(&mut self, number: usize) -> bool {
        let (group, bit) = place(number);
        let is_new = self.groups[group] & bit == 0;
        self.set(Chunk { group, bits: self.groups[group] | bit });
        is_new
    }

    fn remove(&mut self, number: usize) {
        let (group, bit) = place(number);
        self.set(Chunk { group, bits: self.groups[group] & !bit });
    }

    /// Goes from the set `old`, which it holds, to `new`. Only the registers that differ are weighed.
    fn replace(&mut self, old: &[Chunk], new: &[Chunk]) {
        for &Chunk { group, .. } in old.iter().chain(new) {
            self.set(Chunk { group, bits: bits_of(new, group) });
        }
    }

    fn set(&mut self, Chunk { group, bits }: Chunk) {
        let old = core::mem::replace(&mut self.groups[group], bits);
        let weigh =
            |bits| Chunk { group, bits }.numbers().map(|it| self.weights[it]).sum::<usize>();
        self.total = self.total + weigh(bits & !old) - weigh(old & !bits);
    }
}

impl<S: Step> Blocks<S> {
    /// Liveness, for any type of step and of register.
    ///
    /// `accesses` gives what a step reads and writes, from its position in the
    /// [joined](Self::join) code. `results` are live wherever control leaves the function.
    ///
    /// The time is linear in the code and in the sets that it finds, 64 registers at a time.
    ///
    /// # Errors
    /// If there is no [`graph`](Self::graph).
    pub fn liveness_by<R: Clone + Ord + Hash, A: IntoIterator<Item = (R, Access)>>(
        &self,
        results: impl IntoIterator<Item = R>,
        mut accesses: impl FnMut(usize, &S) -> A,
    ) -> Result<Liveness<R>, GraphError<S::Label>> {
        let graph = self.graph()?;
        let (mut registers, mut numbers) = (Vec::new(), Map::new());
        let mut number = |register| {
            *numbers.entry(register).or_insert_with_key(|register: &R| {
                registers.push(register.clone());
                registers.len() - 1
            })
        };
        let blocks = self.ranges().collect();
        let mut code = Code { blocks, accesses: Vec::new(), starts: vec![0], can_skip: Vec::new() };
        for (position, step) in self.iter().flat_map(|block| &block.steps).enumerate() {
            let found = accesses(position, step).into_iter();
            code.accesses.extend(found.map(|(register, access)| (number(register), access)));
            code.starts.push(code.accesses.len());
            // All that a conditional branch reads is its condition.
            let is_branch = || step.kind() == StepKind::Instruction(Flow::Branch);
            code.can_skip.push(step.is_conditional() && !is_branch());
        }
        let results: Vec<_> = results.into_iter().map(number).collect();
        let Solution { live_in, live_out, mut unwritten_reads } =
            Solution::find(&code, &graph, registers.len(), &results);
        unwritten_reads.sort_unstable();
        unwritten_reads.dedup();
        let named = |(step, number): (_, usize)| UnwrittenRead {
            step,
            register: registers[number].clone(),
        };
        let unwritten_reads = unwritten_reads.into_iter().map(named).collect();
        Ok(Liveness { code, registers, numbers, live_in, live_out, unwritten_reads })
    }
}

impl<I: Instruction + Targets<L>, L: Clone + Ord + Hash> Blocks<Line<I, L>> {
    /// The liveness of the registers that the instructions name, each in its
    /// [units](Register::for_each_unit). `results` are live wherever control leaves the function.
    ///
    /// # Errors
    /// If there is no [`graph`](Self::graph).
    pub fn liveness<R: Register + Clone + Ord + Hash>(
        &self,
        results: impl IntoIterator<Item = R>,
    ) -> Result<Liveness<R>, GraphError<L>>
    where
        I: Registers<R>,
    {
        let mut units = Vec::new();
        results.into_iter().for_each(|it| it.for_each_unit(&mut |unit| units.push(unit.clone())));
        self.liveness_by(units, |_, line| {
            let mut found = Vec::new();
            if let Line::Instruction(instruction) = line {
                let is_conditional = instruction.flags().means(Meaning::Conditional);
                instruction.for_each_register(|register, access| {
                    let access = if is_conditional { access.partial() } else { access };
                    register.for_each_unit(&mut |unit| found.push((unit.clone(), access)));
                });
            }
            found
        })
    }
}
