//! Registers that rustc knows the type of.

use core::fmt;
use core::marker::PhantomData;

use super::Class;
use crate::nvptx::isa::MemoryOperand;
use crate::nvptx::{Address, Base, Operand, Reg, Type};

/// Which body a register belongs to.
pub(super) type Owner = usize;

/// A register of one function that holds a `T`.
///
/// It converts into a [`Reg`] or an [`Operand`], so any instruction's constructor takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Var<T> {
    number: u32,
    pub(super) owner: Owner,
    class: PhantomData<T>,
}

impl<T: Class> Var<T> {
    pub(super) fn new(number: u32, owner: Owner) -> Self {
        Self { number, owner, class: PhantomData }
    }

    pub(super) fn ty(self) -> Type {
        T::TYPE
    }

    /// The register, without its type.
    pub fn reg(self) -> Reg {
        Reg::numbered(T::REGISTERS, self.number)
    }
}

impl<T: Class> fmt::Display for Var<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reg().fmt(formatter)
    }
}

macro_rules! into_operands {
    ($($ty:ty),*) => {$(
        impl<T: Class> From<Var<T>> for $ty {
            fn from(var: Var<T>) -> Self {
                var.reg().into()
            }
        }
    )*};
}
into_operands!(Reg, Operand, Base, Address, MemoryOperand);

pub(super) mod sealed {
    use super::{Operand, Owner};

    pub trait Source {
        /// The operand, and the body that it belongs to.
        fn parts(self) -> (Operand, Option<Owner>);
    }
}

/// What an instruction can read as a `T`: a [`Var<T>`] or a constant.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a source of the type `{T}`",
    label = "expected a `Var<{T}>` or a `{T}`",
    note = "`cvt` converts a value, and `bitcast` keeps its bits"
)]
pub trait Source<T>: sealed::Source + Copy {}

impl<T: Class> Source<T> for T {}

impl<T: Class> sealed::Source for T {
    fn parts(self) -> (Operand, Option<Owner>) {
        (self.operand(), None)
    }
}

impl<T: Class> Source<T> for Var<T> {}

impl<T: Class> sealed::Source for Var<T> {
    fn parts(self) -> (Operand, Option<Owner>) {
        (self.into(), Some(self.owner))
    }
}
