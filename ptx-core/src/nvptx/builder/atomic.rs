//! Changes of memory in one step.

use super::class::{is_narrow_float, untyped};
use super::{Arithmetic, Body, Pointer, Source, Var};
use crate::nvptx::Type;
use crate::nvptx::isa::{Atom, AtomCas, Inst, Red, ReduceOp};

/// The type that an atomic operation on a `T` is spelled with, and whether it says `.noftz`.
fn spelling<T: Arithmetic>(op: ReduceOp) -> (Type, bool) {
    match op {
        ReduceOp::And | ReduceOp::Or | ReduceOp::Xor | ReduceOp::Exch => (untyped::<T>(), false),
        // The unsigned sum has the same bits.
        ReduceOp::Add if T::TYPE == Type::S64 => (Type::U64, false),
        _ => (T::TYPE, is_narrow_float::<T>()),
    }
}

impl<I: From<Inst>> Body<I> {
    /// `atom`: combines `b` into memory in one step, and gives what was there.
    #[track_caller]
    pub fn atom<T: Arithmetic>(
        &self,
        op: ReduceOp,
        at: impl Pointer<T>,
        b: impl Source<T>,
    ) -> Var<T> {
        let ((address, space), b, (ty, noftz)) =
            (self.access(at), self.operand(b), spelling::<T>(op));
        self.compute(|d| Atom::new(op, ty, d, address, b).with_space(space).with_noftz(noftz))
    }

    /// `atom.cas`: stores `new` if memory holds the bits of `expected`, and gives what was there.
    #[track_caller]
    pub fn atom_cas<T: Arithmetic>(
        &self,
        at: impl Pointer<T>,
        expected: impl Source<T>,
        new: impl Source<T>,
    ) -> Var<T> {
        let ((address, space), expected, new) =
            (self.access(at), self.operand(expected), self.operand(new));
        self.compute(|d| AtomCas::new(untyped::<T>(), d, address, expected, new).with_space(space))
    }

    /// `red`: combines `b` into memory in one step.
    #[track_caller]
    pub fn red<T: Arithmetic>(&self, op: ReduceOp, at: impl Pointer<T>, b: impl Source<T>) {
        let ((address, space), (ty, noftz)) = (self.access(at), spelling::<T>(op));
        self.emit(Red::new(op, ty, address, self.operand(b)).with_space(space).with_noftz(noftz));
    }
}
