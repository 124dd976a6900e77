//! The branches at the end of a block: analysing, removing and inserting them.

use alloc::vec;
use alloc::vec::Vec;

use super::step::flow;
use super::{Block, BranchStep, Flow, Step, StepKind};

/// How control leaves a block whose branches can be analysed.
#[derive(Clone, Debug, PartialEq)]
pub enum Branch<S, L = <S as Step>::Label> {
    /// It goes on to the next block.
    FallThrough,
    /// It goes to the label.
    Unconditional(L),
    /// It goes to the label if the condition holds, and else on to the next block.
    Conditional(Condition<S>, L),
    /// It goes to the first label if the condition holds, and else to the second.
    TwoWay(Condition<S>, L, L),
}

/// When a branch is taken. It keeps the branch's opcode, modifiers and operands.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition<S>(S);

impl<S: Step> Condition<S> {
    /// The condition of `branch`, whose target plays no part. `None` unless it is a [`Flow::Branch`].
    pub fn new(branch: S) -> Option<Self> {
        (flow(&branch) == Some(Flow::Branch)).then_some(Self(branch))
    }

    /// For a branch that is known to be conditional.
    #[cfg(feature = "nvptx-isa")]
    pub(crate) fn trusted(branch: S) -> Self {
        Self(branch)
    }

    /// The branch that it was taken from, with the target that it had then.
    pub fn branch(&self) -> &S {
        &self.0
    }
}

impl<S: BranchStep> Condition<S> {
    /// The condition that holds exactly when this one does not. `None` if the set has no such branch.
    #[must_use]
    pub fn reverse_condition(&self) -> Option<Self> {
        let mut branch = self.0.clone();
        branch.reverse().then_some(Self(branch))
    }

    fn branch_to(mut self, label: &S::Label) -> S {
        self.0.retarget(label);
        self.0
    }
}

impl<S: Step + Clone> Block<S> {
    /// How control leaves it. `None` if that cannot be said in a [`Branch`]: it returns, or has an
    /// indirect branch or one that does more than branch.
    ///
    /// Branches after an unconditional one are dead, and are ignored.
    pub fn analyze_branch(&self) -> Option<Branch<S>> {
        self.analyze().map(|(branch, _)| branch)
    }

    /// As [`analyze_branch`](Self::analyze_branch), and removes the dead branches.
    pub fn analyze_branch_mut(&mut self) -> Option<Branch<S>> {
        let (branch, dead) = self.analyze()?;
        self.remove_last(dead);
        Some(branch)
    }

    /// Also counts the dead branches.
    fn analyze(&self) -> Option<(Branch<S>, usize)> {
        let instructions = self.steps.iter().filter_map(|step| Some((flow(step)?, step)));
        let mut exits = instructions.skip_while(|&(flow, _)| flow == Flow::Next);
        let target = |step: &S| step.targets().next();
        let branch = match exits.next() {
            None => Branch::FallThrough,
            Some((Flow::Jump, jump)) => Branch::Unconditional(target(jump)?),
            Some((Flow::Branch, branch)) => {
                let (condition, taken) = (Condition(branch.clone()), target(branch)?);
                match exits.next() {
                    None => Branch::Conditional(condition, taken),
                    Some((Flow::Jump, jump)) => Branch::TwoWay(condition, taken, target(jump)?),
                    Some(_) => return None,
                }
            }
            Some(_) => return None,
        };
        let dead = exits.try_fold(0, |dead, (flow, _)| (flow == Flow::Jump).then_some(dead + 1))?;
        Some((branch, dead))
    }
}

impl<S: Step> Block<S> {
    /// Removes the direct branches at its end, dead ones too, and returns their number.
    pub fn remove_branch(&mut self) -> usize {
        let flows = self.steps.iter().rev().filter_map(flow);
        let count = flows.take_while(|flow| matches!(flow, Flow::Jump | Flow::Branch)).count();
        self.remove_last(count);
        count
    }

    /// Removes its last `count` instructions.
    fn remove_last(&mut self, mut count: usize) {
        let mut position = self.steps.len();
        while count > 0 {
            position -= 1;
            if flow(&self.steps[position]).is_some() {
                count -= 1;
                if !self.steps[position].vacate() {
                    self.steps.remove(position);
                }
            }
        }
    }
}

impl<S: BranchStep> Block<S> {
    /// Ends a block that has no branch with `branch`, and returns the number of instructions added.
    ///
    /// They take the places that [`remove_branch`](Self::remove_branch) left, and so keep the
    /// comments and source positions that stood there.
    pub fn insert_branch(&mut self, branch: Branch<S>) -> usize {
        let added = match branch {
            Branch::FallThrough => Vec::new(),
            Branch::Unconditional(label) => vec![S::jump(label)],
            Branch::Conditional(condition, taken) => vec![condition.branch_to(&taken)],
            Branch::TwoWay(condition, taken, otherwise) => {
                vec![condition.branch_to(&taken), S::jump(otherwise)]
            }
        };
        let count = added.len();
        let mut vacancies: Vec<_> = self.last_vacancies().take(count).collect();
        for step in added {
            match vacancies.pop() {
                Some(position) => self.steps[position].fill(step),
                None => self.steps.push(step),
            }
        }
        count
    }

    /// The positions of the vacancies among the remarks at its end, from the last one backward.
    fn last_vacancies(&self) -> impl Iterator<Item = usize> {
        let kinds = self.steps.iter().map(S::kind).enumerate().rev();
        let remarks =
            kinds.take_while(|(_, kind)| matches!(kind, StepKind::Note | StepKind::Vacancy));
        remarks.filter(|(_, kind)| *kind == StepKind::Vacancy).map(|(position, _)| position)
    }
}
