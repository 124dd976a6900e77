//! The questions that a pass asks of one instruction.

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

    /// Whether it reads memory.
    fn is_load(&self) -> bool {
        self.flags().means(Meaning::Load)
    }

    /// Whether it writes memory.
    fn is_store(&self) -> bool {
        self.flags().means(Meaning::Store)
    }

    /// The space that it reads: that of a `space_of(Load)` flag that is set, or else of its `space`
    /// field, or else that flag's value for 0.
    ///
    /// `None` if it is no load, names no space, or has spaces of another type than `S`.
    fn load_space<S: AddressSpace + Clone>(&self) -> Option<S> {
        (accessed(self, Transfer::Load)? as &dyn Any).downcast_ref().cloned()
    }

    /// As [`load_space`](Self::load_space), the space that it writes.
    fn store_space<S: AddressSpace + Clone>(&self) -> Option<S> {
        (accessed(self, Transfer::Store)? as &dyn Any).downcast_ref().cloned()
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

    /// Whether equal copies of it at the ends of two blocks may become one. They may not if it is a
    /// barrier, is convergent, or reads or writes [shared](AddressSpace::is_shared) memory.
    fn can_tail_merge(&self) -> bool {
        let is_shared = |transfer| accessed(self, transfer).is_some_and(AddressSpace::is_shared);
        !(means_any(self, &[Meaning::Barrier, Meaning::Convergent])
            || is_shared(Transfer::Load)
            || is_shared(Transfer::Store))
    }

    /// Whether it does more than write the registers that it names: it stores, synchronises, calls,
    /// branches, returns, sets the carry flag, or is [flagged](Meaning::SideEffects).
    fn has_side_effects(&self) -> bool {
        is_observable(self) || self.flags().means(Meaning::WritesCarry)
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
    use Meaning::{Barrier, Call, Return, SideEffects, Store};
    means_any(instruction, &[SideEffects, Store, Barrier, Call, Return]) || instruction.is_branch()
}

fn means_any<I: Instruction + ?Sized>(instruction: &I, meanings: &[Meaning]) -> bool {
    let flags = instruction.flags();
    meanings.iter().any(|&meaning| flags.means(meaning))
}

fn accessed<I: Instruction + ?Sized>(
    instruction: &I,
    transfer: Transfer,
) -> Option<&dyn AddressSpace> {
    let happens = match transfer {
        Transfer::Load => instruction.is_load(),
        Transfer::Store => instruction.is_store(),
    };
    space::of(instruction, transfer).filter(|_| happens)
}
