//! Statements as the steps of blocks and graphs.

use alloc::vec::Vec;
use core::mem;

use crate::nvptx::isa::{Bra, Inst};
use crate::nvptx::module::{Function, Guard, Guarded, Node, Opaque, Statement};
use crate::nvptx::{Name, Reg, Space};
use crate::passes::step::targets_of;
use crate::passes::{
    Blocks, BranchStep, Condition, Flow, Meaning, Move, Queries, Step, StepKind, Targets,
};
use crate::registers::Registers;
use crate::{Flags, Instruction};

impl<I: Instruction + Targets<Name>> Step for Node<Statement<I>> {
    type Label = Name;

    fn kind(&self) -> StepKind<'_, Name> {
        match &self.value {
            Statement::Instruction(Guarded { guard, instruction }) => {
                StepKind::Instruction(Flow::of(instruction, guard.is_some()))
            }
            Statement::Opaque(opaque) => StepKind::Instruction(flow_of(&opaque.instruction)),
            Statement::Label(name) => StepKind::Label(name),
            Statement::BranchTargets(table) => StepKind::Table(&table.name),
            Statement::Open => StepKind::Open,
            Statement::Close => StepKind::Close,
            Statement::Loc(_) | Statement::IntermediateLoc(_) => StepKind::Note,
            Statement::Empty => StepKind::Vacancy,
            _ => StepKind::Other,
        }
    }

    fn targets(&self) -> impl Iterator<Item = Name> {
        let (named, table) = match &self.value {
            Statement::Instruction(guarded) => (targets_of(&guarded.instruction), None),
            Statement::BranchTargets(table) => (Vec::new(), Some(table)),
            _ => (Vec::new(), None),
        };
        named.into_iter().chain(table.into_iter().flat_map(|table| table.names()))
    }

    /// An opaque instruction may be.
    fn is_conditional(&self) -> bool {
        match &self.value {
            Statement::Instruction(Guarded { guard, instruction }) => {
                guard.is_some() || instruction.flags().means(Meaning::Conditional)
            }
            other => matches!(other, Statement::Opaque(_)),
        }
    }

    fn vacate(&mut self) -> bool {
        self.value = Statement::Empty;
        true
    }
}

/// An unknown form of a branch can go to any label, and one of a return can leave.
fn flow_of(opaque: &Opaque) -> Flow {
    match opaque.mnemonic() {
        "bra" | "brx" => Flow::Switch { is_conditional: true },
        "ret" | "exit" | "trap" => Flow::Return { is_conditional: true },
        _ => Flow::Next,
    }
}

/// A jump is `bra.uni`, as compilers write it: with no guard, all threads go the same way.
impl<I: Instruction + Targets<Name> + From<Inst> + Clone> BranchStep for Node<Statement<I>> {
    fn jump(label: Name) -> Self {
        Statement::instruction(Inst::from(Bra::new(label).with_uni(true))).into()
    }

    fn retarget(&mut self, label: &Name) {
        if let Some(guarded) = self.as_instruction_mut() {
            guarded.instruction.visit_targets_mut(&mut |target| target.clone_from(label));
        }
    }

    fn reverse(&mut self) -> bool {
        match self.as_instruction_mut() {
            Some(Guarded { guard: None, instruction }) => instruction.reverse(),
            // A guard on a branch that has a condition of its own has no single opposite.
            Some(Guarded { guard, instruction }) if Flow::of(instruction, false) == Flow::Jump => {
                *guard = guard.take().map(|guard| !guard);
                true
            }
            _ => false,
        }
    }

    fn fill(&mut self, branch: Self) {
        self.value = branch.value;
    }
}

/// The condition of `@guard bra`.
impl<I: Instruction + Targets<Name> + From<Inst>> From<Guard> for Condition<Node<Statement<I>>> {
    fn from(guard: Guard) -> Self {
        let branch = Inst::from(Bra::new(Name::trusted("$unset")));
        Self::trusted(Statement::guarded(guard, branch).into())
    }
}

impl<I: Instruction + Targets<Name>> Condition<Node<Statement<I>>> {
    /// The guard of the branch. Every conditional branch of PTX's own has one.
    pub fn guard(&self) -> Option<&Guard> {
        self.branch().as_instruction()?.guard.as_ref()
    }
}

impl<I: Instruction + Targets<Name>> Function<I> {
    /// Splits the body into basic blocks, lets `edit` change them, and puts them back.
    pub fn edit_blocks<T>(&mut self, edit: impl FnOnce(&mut Blocks<Node<Statement<I>>>) -> T) -> T {
        let mut blocks = Blocks::split(mem::take(&mut self.body));
        let result = edit(&mut blocks);
        self.body = blocks.join();
        result
    }
}

macro_rules! unaffected_by_the_guard {
    ($($query:ident -> $answer:ty),*) => {$(
        #[doc = concat!("[`Queries::", stringify!($query), "`] of the instruction.")]
        pub fn $query(&self) -> $answer {
            self.instruction.$query()
        }
    )*};
}

impl<I: Instruction> Guarded<I> {
    unaffected_by_the_guard!(
        is_load -> bool, is_store -> bool, load_space -> Option<Space>, store_space -> Option<Space>,
        load_spaces -> Vec<Space>, store_spaces -> Vec<Space>, orders_memory -> bool,
        orders_registers -> bool, is_volatile -> bool, is_convergent -> bool, reads_carry -> bool,
        writes_carry -> bool, can_tail_merge -> bool, has_side_effects -> bool, is_branch -> bool
    );

    /// [`Queries::is_pure`] of an instruction with no guard. Under one, an old value can survive.
    pub fn is_pure(&self) -> bool {
        self.guard.is_none() && self.instruction.is_pure()
    }
}

impl<I: Instruction + Registers<Reg>> Guarded<I> {
    /// The two registers of a plain copy. A guarded `mov` is none, since its old value can survive.
    pub fn as_move(&self) -> Option<Move<'_, Reg>> {
        self.instruction.as_move().filter(|_| self.guard.is_none())
    }

    /// Whether [`as_move`](Self::as_move) finds a copy.
    pub fn is_move(&self) -> bool {
        self.as_move().is_some()
    }

    /// Whether the instruction reads a special register, or its guard is one.
    pub fn reads_special_reg(&self) -> bool {
        self.guard.as_ref().is_some_and(|guard| guard.predicate().special().is_some())
            || self.instruction.reads_special_reg()
    }
}
