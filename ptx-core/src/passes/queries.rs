//! The questions that a pass asks of one instruction.

use alloc::vec::Vec;
use core::any::Any;

use super::meaning::Transfer;
use super::{AddressSpace, Meaning, space};
use crate::reflect::Role;
use crate::registers::{Access, Register, Registers};
use crate::{Flags, Instruction};

/// A copy of one register to another.
#[derive(Debug, PartialEq, Eq)]
pub struct Move<'a, R> {
    /// The register that is written.
    pub dst: &'a R,
    /// The register that is read.
    pub src: &'a R,
}

impl<R> Clone for Move<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Copy for Move<'_, R> {}

/// What every instruction answers from the [`Meaning`]s of its flags and the roles of its fields.
pub trait Queries: Instruction {
    /// The two registers, if it is a [move](Meaning::Move) and both of its operands are
    /// [plain registers](Registers::as_plain_register): no vector, constant or special register.
    #[doc(alias = "is_move")]
    fn as_move<R>(&self) -> Option<Move<'_, R>>
    where
        Self: Registers<R>,
    {
        let flags = self.flags();
        let is_move = flags.means(Meaning::Move) && !flags.means(Meaning::Conditional);
        let (dst, src) = self.__copied().filter(|_| is_move)?;
        Some(Move { dst: dst.as_plain_register()?, src: src.as_plain_register()? })
    }

    /// Whether [`as_move`](Self::as_move) finds a copy.
    fn is_move<R>(&self) -> bool
    where
        Self: Registers<R>,
    {
        self.as_move().is_some()
    }

    /// Whether it can read memory. A call can, and so can PTX's barriers and fences.
    fn is_load(&self) -> bool {
        means_any(self, &[Meaning::Load, Meaning::Call])
    }

    /// Whether it can write memory. A call can, and so can PTX's barriers and fences.
    fn is_store(&self) -> bool {
        means_any(self, &[Meaning::Store, Meaning::Call])
    }

    /// Every space of type `S` that it reads: those of the `space_of(Load)` flags that are set, or
    /// else that of its `space` field, or else the value for 0 of such a flag.
    fn load_spaces<S: AddressSpace + Clone>(&self) -> Vec<S> {
        accessed(self, Transfer::Load).filter_map(downcast).collect()
    }

    /// As [`load_spaces`](Self::load_spaces), every space that it writes.
    fn store_spaces<S: AddressSpace + Clone>(&self) -> Vec<S> {
        accessed(self, Transfer::Store).filter_map(downcast).collect()
    }

    /// The one of its [`load_spaces`](Self::load_spaces), or the [join](AddressSpace::join) of several.
    ///
    /// `None` if it is no load, or if no value of `S` covers all that it reads.
    fn load_space<S: AddressSpace + Clone>(&self) -> Option<S> {
        joined(accessed(self, Transfer::Load))
    }

    /// As [`load_space`](Self::load_space), the space that it writes.
    fn store_space<S: AddressSpace + Clone>(&self) -> Option<S> {
        joined(accessed(self, Transfer::Store))
    }

    /// Whether no load or store may move across it, and no value loaded before it may be reused
    /// after it: it is a barrier, a call, or [flagged](Meaning::OrdersMemory).
    fn orders_memory(&self) -> bool {
        means_any(self, &[Meaning::OrdersMemory, Meaning::Barrier, Meaning::Call])
    }

    /// Whether [nothing that names a register](Meaning::OrdersRegisters) may move across it.
    fn orders_registers(&self) -> bool {
        self.flags().means(Meaning::OrdersRegisters)
    }

    /// Whether two runs of it can differ though this thread changed nothing in between: it is a
    /// call, is [flagged](Meaning::Volatile), or reads a [volatile](Register::is_volatile) register.
    ///
    /// Registers count in a set that names their type, with `register` or `isa`.
    fn is_volatile(&self) -> bool {
        means_any(self, &[Meaning::Volatile, Meaning::Call]) || self.__reads_volatile()
    }

    /// Whether its effect depends on which threads execute it together, so that it may not move to
    /// another block.
    fn is_convergent(&self) -> bool {
        means_any(self, &[Meaning::Convergent, Meaning::Barrier])
    }

    /// Whether it reads the carry flag, which is among no operand's registers.
    fn reads_carry(&self) -> bool {
        self.flags().means(Meaning::ReadsCarry)
    }

    /// Whether it can change the carry flag.
    fn writes_carry(&self) -> bool {
        self.flags().means(Meaning::WritesCarry)
    }

    /// Whether any of its operands reads a [special](Register::is_special) register.
    fn reads_special_reg<R: Register>(&self) -> bool
    where
        Self: Registers<R>,
    {
        let mut found = false;
        self.visit(Access::Use, &mut |reg, access| found |= access.reads() && reg.is_special());
        found
    }

    /// Whether equal copies of it at the ends of two blocks may become one. They may not if it is
    /// convergent, or reads or writes memory that [may be shared](AddressSpace::may_be_shared).
    fn can_tail_merge(&self) -> bool {
        let is_shared = |transfer| accessed(self, transfer).any(AddressSpace::may_be_shared);
        !(self.is_convergent() || is_shared(Transfer::Load) || is_shared(Transfer::Store))
    }

    /// Whether it does more than write the registers that it names: it stores, orders, is volatile,
    /// branches, returns, sets the carry flag, or is [flagged](Meaning::SideEffects).
    fn has_side_effects(&self) -> bool {
        is_observable(self) || self.writes_carry()
    }

    /// Whether all that it does is to compute its defs from its uses. Only those then limit where a
    /// pass may remove it, reuse its result or move it.
    fn is_pure(&self) -> bool {
        use Meaning::{Convergent, Load, ReadsCarry};
        !(self.has_side_effects() || means_any(self, &[Load, Convergent, ReadsCarry]))
    }

    /// Whether it can jump within the function: a flag says so, or it has a `target` and is no call.
    fn is_branch(&self) -> bool {
        let has_target = || self.info().fields().iter().any(|field| field.role() == Role::Target);
        means_any(self, &[Meaning::Branch, Meaning::Indirect])
            || has_target() && !self.flags().means(Meaning::Call)
    }
}

impl<I: Instruction + ?Sized> Queries for I {}

/// Whether it has a side effect other than on the carry flag.
pub(crate) fn is_observable<I: Instruction + ?Sized>(instruction: &I) -> bool {
    use Meaning::{OrdersRegisters, Return, SideEffects, Store};
    means_any(instruction, &[SideEffects, Store, OrdersRegisters, Return])
        || instruction.orders_memory()
        || instruction.is_branch()
        || instruction.is_volatile()
}

fn means_any<I: Instruction + ?Sized>(instruction: &I, meanings: &[Meaning]) -> bool {
    let flags = instruction.flags();
    meanings.iter().any(|&meaning| flags.means(meaning))
}

fn accessed<I: Instruction + ?Sized>(
    instruction: &I,
    transfer: Transfer,
) -> impl Iterator<Item = &dyn AddressSpace> {
    let happens = match transfer {
        Transfer::Load => instruction.is_load(),
        Transfer::Store => instruction.is_store(),
    };
    space::of(instruction, transfer).filter(move |_| happens)
}

fn downcast<S: AddressSpace + Clone>(space: &dyn AddressSpace) -> Option<S> {
    (space as &dyn Any).downcast_ref().cloned()
}

fn joined<'a, S: AddressSpace + Clone>(
    mut spaces: impl Iterator<Item = &'a dyn AddressSpace>,
) -> Option<S> {
    let first: S = downcast(spaces.next()?)?;
    spaces.try_fold(first, |all, space| all.join(&downcast(space)?))
}
