//! Registers that rustc knows the type of.

use core::fmt;
use core::marker::PhantomData;

use super::state::Owner;
use super::{Body, Class, Ptr};
use crate::nvptx::isa::Inst;
use crate::nvptx::operand::mark::{Held, Mark};
use crate::nvptx::{Address, Base, Operand, Reg, Space};

/// A register of one function that holds a `T`.
///
/// It converts into a [`Reg`] or an [`Operand`], so any instruction's constructor takes it.
///
/// With the feature `std` it has Rust's operators, each of which adds its instruction at once.
/// There is no `+=`: two copies of a `Var` are one register, so it would change both. Use
/// [`assign`](Body::assign).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Var<T> {
    pub(super) number: u32,
    pub(super) owner: Owner,
    /// If it is known to hold an address, the space that this is an address of.
    pub(super) space: Option<Space>,
    class: PhantomData<T>,
}

impl<T: Class> Var<T> {
    pub(super) fn new(number: u32, owner: Owner) -> Self {
        Self { number, owner, space: T::IS_POINTER.then_some(Space::Generic), class: PhantomData }
    }

    /// The register, without its type.
    pub fn reg(self) -> Reg {
        self.marked(self.space.map_or(Held::Value, Held::Pointer))
    }

    pub(super) fn marked(self, held: Held) -> Reg {
        let mut reg = Reg::numbered(T::REGISTERS, self.number);
        reg.mark = Mark::new(self.owner, held);
        reg
    }

    /// The same register, as a `U` of the same class.
    pub(super) fn retyped<U: Class>(self) -> Var<U> {
        debug_assert_eq!(T::REGISTERS, U::REGISTERS);
        Var { space: self.space, ..Var::new(self.number, self.owner) }
    }

    pub(super) fn pointing_into(self, space: Space) -> Self {
        Self { space: Some(space), ..self }
    }

    /// The register `count` further on, of several that were [reserved](Body::reserve) in a row.
    pub(super) fn nth(self, count: usize) -> Self {
        Self::new(self.number + count as u32, self.owner)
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
into_operands!(Reg, Operand, Base, Address);

pub(super) mod sealed {
    use super::{Body, Inst, Operand, Ptr};

    pub trait Source: Copy {
        #[track_caller]
        fn operand<I: From<Inst>>(self, body: &Body<I>) -> Operand;

        fn as_pointer(self) -> Option<Ptr<u8>> {
            None
        }
    }
}

/// What an instruction can read as a `T`: a [`Var<T>`] or a constant.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a source of the type `{T}`",
    label = "expected a `Var<{T}>` or a `{T}`",
    note = "`cvt` converts a value, and `bitcast` keeps its bits"
)]
pub trait Source<T>: sealed::Source {}

impl<T: Class> Source<T> for T {}

impl<T: Class> Source<T> for Var<T> {}

impl<T: Class> sealed::Source for Var<T> {
    fn operand<I: From<Inst>>(self, body: &Body<I>) -> Operand {
        body.register(self).into()
    }

    fn as_pointer(self) -> Option<Ptr<u8>> {
        T::IS_POINTER.then(|| Ptr::held_by(self.retyped()))
    }
}
