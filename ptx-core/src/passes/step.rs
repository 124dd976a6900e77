//! The code of a function, as blocks and graphs see it.

use alloc::vec::Vec;
use core::hash::Hash;

use super::{Jump, Meaning, Queries, Targets};
use crate::reflect::Role;
use crate::{Flags, Instruction};

/// One step of a function's code: an instruction, a label, or something between them.
///
/// [`Line`] is one for any set, and so are the statements of a PTX function. Implement it for a
/// type of your own that keeps more, such as comments.
pub trait Step {
    /// What a branch names.
    type Label: Clone + Ord + Hash;

    /// What it is to control flow.
    fn kind(&self) -> StepKind<'_, Self::Label>;

    /// The labels that a branch or a table names, in order.
    fn targets(&self) -> impl Iterator<Item = Self::Label>;

    /// Whether it is an instruction that runs only under a condition, such as a guard.
    fn is_conditional(&self) -> bool {
        false
    }

    /// Turns a branch that is being removed into a [vacancy](StepKind::Vacancy), and says whether
    /// it did. If not, the step is deleted.
    fn vacate(&mut self) -> bool {
        false
    }
}

/// A [`Step`] from which branches can be built.
pub trait BranchStep: Step + Clone {
    /// The unconditional branch to `label`.
    fn jump(label: Self::Label) -> Self;

    /// Makes a direct branch go to `label`.
    fn retarget(&mut self, label: &Self::Label);

    /// Makes a conditional branch go exactly when it did not, and says whether it could.
    #[must_use]
    fn reverse(&mut self) -> bool;

    /// Puts `branch` in this [vacancy](StepKind::Vacancy).
    fn fill(&mut self, branch: Self) {
        *self = branch;
    }
}

/// What a [`Step`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepKind<'a, L> {
    /// An instruction.
    Instruction(Flow),
    /// A label, which the whole of its scope can name.
    Label(&'a L),
    /// A named list of labels, for a [`Flow::Switch`] to name.
    Table(&'a L),
    /// The start of a scope for labels.
    Open,
    /// Its end.
    Close,
    /// A remark, such as a source position. It can stand between the two branches of a block.
    Note,
    /// The place of a removed instruction, which an inserted branch takes.
    Vacancy,
    /// Anything else that is not executed, such as a declaration.
    Other,
}

/// Where control goes after an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flow {
    /// To the next instruction. A call does that too.
    Next,
    /// To its one target, and it does nothing else.
    Jump,
    /// To its one target or to the next instruction, and it does nothing else.
    Branch,
    /// To any of its targets, or with none to any label. This is every other kind of branch.
    Switch {
        /// Whether it can also go on to the next instruction.
        is_conditional: bool,
    },
    /// Out of the function.
    Return {
        /// Whether it can also go on to the next instruction.
        is_conditional: bool,
    },
}

impl Flow {
    /// The flow of `instruction`, by its flags and its roles. Under a guard it is conditional.
    ///
    /// So is one that has a `target` and no flag that [means](Meaning::Branch) a branch.
    pub fn of<I: Instruction + Targets<L>, L>(instruction: &I, is_guarded: bool) -> Self {
        let flags = instruction.flags();
        let is_conditional = is_guarded || flags.means(Meaning::Conditional);
        if flags.means(Meaning::Return) {
            return Self::Return { is_conditional };
        }
        if !instruction.is_branch() {
            return Self::Next;
        }
        let is_indirect = flags.means(Meaning::Indirect);
        let is_conditional = is_conditional || !(is_indirect || flags.means(Meaning::Branch));
        let mut targets = 0;
        instruction.visit_targets(&mut |_| targets += 1);
        let fields = instruction.info().fields();
        let does_more = fields.iter().any(|field| matches!(field.role(), Role::Def | Role::DefUse))
            || instruction.is_store()
            || instruction.orders_memory()
            || instruction.writes_carry();
        match (targets == 1 && !is_indirect && !does_more, is_conditional) {
            (true, true) => Self::Branch,
            (true, false) => Self::Jump,
            (false, _) => Self::Switch { is_conditional },
        }
    }

    /// Whether control can reach the next instruction.
    pub const fn falls_through(self) -> bool {
        match self {
            Self::Next | Self::Branch => true,
            Self::Jump => false,
            Self::Switch { is_conditional } | Self::Return { is_conditional } => is_conditional,
        }
    }
}

/// The flow of a step that is an instruction.
pub(super) fn flow(step: &impl Step) -> Option<Flow> {
    match step.kind() {
        StepKind::Instruction(flow) => Some(flow),
        _ => None,
    }
}

/// The labels that `instruction` names.
pub(crate) fn targets_of<L: Clone>(instruction: &impl Targets<L>) -> Vec<L> {
    let mut labels = Vec::new();
    instruction.visit_targets(&mut |label| labels.push(label.clone()));
    labels
}

/// Borrowed code can be split, analysed and made a graph.
impl<S: Step> Step for &S {
    type Label = S::Label;

    fn kind(&self) -> StepKind<'_, S::Label> {
        S::kind(self)
    }

    fn targets(&self) -> impl Iterator<Item = S::Label> {
        S::targets(self)
    }

    fn is_conditional(&self) -> bool {
        S::is_conditional(self)
    }
}

/// The simplest [`Step`]: an instruction of the set `I`, or a label.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Line<I, L> {
    /// A place that branches can name.
    Label(L),
    /// An instruction.
    Instruction(I),
}

impl<I: Instruction + Targets<L>, L: Clone + Ord + Hash> Step for Line<I, L> {
    type Label = L;

    fn kind(&self) -> StepKind<'_, L> {
        match self {
            Self::Label(label) => StepKind::Label(label),
            Self::Instruction(instruction) => StepKind::Instruction(Flow::of(instruction, false)),
        }
    }

    fn targets(&self) -> impl Iterator<Item = L> {
        match self {
            Self::Label(_) => Vec::new().into_iter(),
            Self::Instruction(instruction) => targets_of(instruction).into_iter(),
        }
    }

    fn is_conditional(&self) -> bool {
        matches!(self, Self::Instruction(it) if it.flags().means(Meaning::Conditional))
    }
}

impl<I, L> BranchStep for Line<I, L>
where
    I: Instruction + Targets<L> + Jump<L> + Clone,
    L: Clone + Ord + Hash,
{
    fn jump(label: L) -> Self {
        Self::Instruction(I::jump(label))
    }

    fn retarget(&mut self, label: &L) {
        if let Self::Instruction(instruction) = self {
            instruction.visit_targets_mut(&mut |target| target.clone_from(label));
        }
    }

    fn reverse(&mut self) -> bool {
        match self {
            Self::Label(_) => false,
            Self::Instruction(instruction) => instruction.reverse(),
        }
    }
}
