//! A function cut into basic blocks.

use alloc::vec::Vec;
use core::mem::take;
use core::ops::{Deref, DerefMut, Range};

use super::labels::UsedTables;
use super::step::flow;
use super::{Flow, Map, Step, StepKind};

/// Steps that control enters only before the first instruction, and leaves only at the end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block<S> {
    /// Its labels, its instructions, and whatever stands between them.
    pub steps: Vec<S>,
}

impl<S> From<Vec<S>> for Block<S> {
    fn from(steps: Vec<S>) -> Self {
        Self { steps }
    }
}

impl<S: Step> Block<S> {
    /// Where in [`steps`](Self::steps) its first instruction stands, or their number if it has none.
    /// What is inserted there runs whenever the block does.
    pub fn head(&self) -> usize {
        self.steps.iter().position(|step| flow(step).is_some()).unwrap_or(self.steps.len())
    }

    /// The labels before its [`head`](Self::head).
    pub fn labels(&self) -> impl Iterator<Item = &S::Label> {
        self.steps[..self.head()].iter().filter_map(|step| match step.kind() {
            StepKind::Label(label) => Some(label),
            _ => None,
        })
    }
}

/// The blocks of one function. It dereferences to a `Vec` of them, whose first is the entry.
///
/// A block is known by its position. One that ends in no jump falls through to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blocks<S> {
    blocks: Vec<Block<S>>,
    /// What follows the last branch or return and is no code, such as the ends of scopes.
    tail: Vec<S>,
}

impl<S: Step> Blocks<S> {
    /// Cuts `code` into one block or more. No step is lost, added or moved.
    ///
    /// A block starts at a label that some branch names, and ends at a branch or a return. An
    /// unconditional branch right after a direct one stays in that one's block.
    pub fn split(code: impl IntoIterator<Item = S>) -> Self {
        let code: Vec<S> = code.into_iter().collect();
        let (lengths, mut code) = (lengths(&code), code.into_iter());
        let block = |length| code.by_ref().take(length).collect::<Vec<_>>().into();
        Self { blocks: lengths.into_iter().map(block).collect(), tail: code.collect() }
    }
}

impl<S> Blocks<S> {
    /// Puts the blocks back together.
    pub fn join(mut self) -> Vec<S> {
        let length = self.iter().map(|block| block.steps.len()).sum::<usize>() + self.tail.len();
        let mut code = Vec::with_capacity(length);
        self.blocks.iter_mut().for_each(|block| code.extend(take(&mut block.steps)));
        code.append(&mut self.tail);
        code
    }

    /// Where the steps of each block stand in the [joined](Self::join) code.
    pub fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        self.iter().scan(0, |end, block| {
            let start = *end;
            *end += block.steps.len();
            Some(start..*end)
        })
    }
}

impl<S> Deref for Blocks<S> {
    type Target = Vec<Block<S>>;

    fn deref(&self) -> &Vec<Block<S>> {
        &self.blocks
    }
}

impl<S> DerefMut for Blocks<S> {
    fn deref_mut(&mut self) -> &mut Vec<Block<S>> {
        &mut self.blocks
    }
}

/// The number of steps in each block. Those that are left over are the tail.
fn lengths<S: Step>(code: &[S]) -> Vec<usize> {
    let is_named = named_labels(code);
    let (mut ends, mut is_entered) = (Vec::new(), true);
    // Whether the open block has an instruction, and whether a jump would belong to the one before.
    let (mut has_code, mut can_extend) = (false, false);
    for (position, step) in code.iter().enumerate() {
        match step.kind() {
            StepKind::Instruction(Flow::Next) => (has_code, can_extend) = (true, false),
            StepKind::Instruction(flow) => {
                if can_extend && flow == Flow::Jump {
                    ends.pop();
                }
                ends.push(position + 1);
                (has_code, is_entered) = (false, false);
                can_extend = matches!(flow, Flow::Jump | Flow::Branch);
            }
            StepKind::Label(label) if is_named(label) => {
                ends.extend(take(&mut has_code).then_some(position));
                (is_entered, can_extend) = (true, false);
            }
            StepKind::Note | StepKind::Vacancy => {}
            _ => can_extend = false,
        }
    }
    if has_code || is_entered {
        ends.push(code.len());
    }
    let starts = core::iter::once(&0).chain(&ends);
    ends.iter().zip(starts).map(|(end, start)| end - start).collect()
}

/// Tells whether some branch can name a label. Scopes are ignored, which only ever adds a block.
fn named_labels<S: Step>(code: &[S]) -> impl Fn(&S::Label) -> bool {
    let declared = code.iter().filter_map(|step| match step.kind() {
        StepKind::Label(name) | StepKind::Table(name) => Some((name.clone(), false)),
        _ => None,
    });
    let (mut is_named, mut are_all_named) = (declared.collect::<Map<_, _>>(), false);
    let used_tables = UsedTables::new(code.iter());
    for step in code {
        // A table's range can be huge, so this stops at the first label that is missing.
        let mark = |label| is_named.get_mut(&label).map(|is_named| *is_named = true);
        match step.kind() {
            StepKind::Instruction(Flow::Switch { .. }) if step.targets().next().is_none() => {
                are_all_named = true;
            }
            StepKind::Instruction(Flow::Jump | Flow::Branch | Flow::Switch { .. }) => {
                step.targets().try_for_each(mark);
            }
            StepKind::Table(_) if used_tables.has(step) => _ = step.targets().try_for_each(mark),
            _ => {}
        }
    }
    move |label| are_all_named || is_named.get(label) == Some(&true)
}
