//! How CUDA passes values to and from a device function.

use alloc::vec;
use alloc::vec::Vec;

use super::class::{in_memory, is_narrow_float};
use super::pointer::AsPointer;
use super::{Body, Class, Ptr, Stored, Var};
use crate::nvptx::isa::{Cvt, Inst, Selp, Setp};
use crate::nvptx::module::Param;
use crate::nvptx::{Compare, Name, Operand, Reg, RegClass, Type};

pub(super) mod sealed {
    use super::{Body, Inst, Operand, RegClass, Type, Vec};

    /// The shape of one parameter or result.
    #[derive(Clone, Copy)]
    pub struct Slot {
        /// What each of its parts is loaded and stored as.
        pub(in super::super) ty: Type,
        pub(in super::super) class: RegClass,
        pub(in super::super) parts: u32,
        /// Whether CUDA C has a struct for it, which goes as an array of bytes.
        pub(in super::super) is_struct: bool,
    }

    pub trait Argument: Copy {
        const SLOT: Slot;

        /// The parts of its slot.
        #[track_caller]
        fn send<I: From<Inst>>(self, body: &Body<I>) -> Vec<Operand>;

        /// The value whose parts are in the registers from `first` on.
        #[track_caller]
        fn receive<I: From<Inst>>(body: &Body<I>, first: u32) -> Self;
    }

    /// As [`Argument`], for each of several.
    pub trait List: Copy {
        const SLOTS: &[Slot];

        #[track_caller]
        fn send_all<I: From<Inst>>(self, body: &Body<I>) -> Vec<Vec<Operand>>;

        #[track_caller]
        fn receive_all<I: From<Inst>>(body: &Body<I>, firsts: &[u32]) -> Self;
    }
}
use sealed::{List, Slot};

impl Slot {
    const fn of<T: Class>(parts: usize, is_struct: bool) -> Self {
        Self { ty: in_memory::<T>(), class: T::REGISTERS, parts: parts as u32, is_struct }
    }

    /// The bytes of each part.
    pub(super) fn stride(self) -> u32 {
        self.ty.bits() / 8
    }

    pub(super) fn size(self) -> u64 {
        u64::from(self.stride()) * u64::from(self.parts)
    }

    pub(super) fn param(self, name: Name) -> Param {
        if self.is_struct {
            return Param::new(Type::B8, name).with_align(self.stride()).with_len(self.size());
        }
        Param::new(Type::untyped(self.ty.bits()).unwrap_or(self.ty), name)
    }

    /// The registers of its parts, from `first` on.
    pub(super) fn registers(self, first: u32) -> impl Iterator<Item = Reg> {
        (first..first + self.parts).map(move |number| Reg::numbered(self.class, number))
    }
}

/// What a device function can take or give, as CUDA C does.
///
/// | type | in CUDA C |
/// |---|---|
/// | [`Var`] of a `bool` or an integer | the same, extended to 32 bits if it has fewer |
/// | `Var` of `f32`, `f64` | `float`, `double` |
/// | `Var` of a narrow float or a pair | `__half`, `__half2` and their kin, which are structs |
/// | [`Ptr<T>`], `Var<Ptr<T>>` | `T *`: it arrives as a generic pointer |
/// | `[Var<T>; N]` | `struct { T x[N]; }` |
#[diagnostic::on_unimplemented(message = "a device function cannot take or give `{Self}`")]
pub trait Argument: sealed::Argument {}

impl<A: sealed::Argument> Argument for A {}

/// The 32-bit type that a `bool` or a narrow integer is passed as.
const fn extended<T: Class>() -> Option<Type> {
    match T::TYPE {
        Type::Pred | Type::U8 | Type::U16 => Some(Type::U32),
        Type::S8 | Type::S16 => Some(Type::S32),
        _ => None,
    }
}

impl<T: Class> sealed::Argument for Var<T> {
    const SLOT: Slot = match extended::<T>() {
        Some(_) => Slot::of::<u32>(1, false),
        None => Slot::of::<T>(1, is_narrow_float::<T>() && !matches!(T::TYPE, Type::Tf32)),
    };

    fn send<I: From<Inst>>(self, body: &Body<I>) -> Vec<Operand> {
        if let Some(pointer) = super::var::sealed::Source::as_pointer(self) {
            return pointer.send(body);
        }
        let value = body.register(self);
        let word: Var<u32> = match extended::<T>() {
            None => return vec![value.into()],
            Some(ty) if T::TYPE == Type::Pred => body.compute(|d| Selp::new(ty, d, 1, 0, value)),
            Some(ty) => body.compute(|d| Cvt::new(ty, T::TYPE, d, value)),
        };
        vec![word.into()]
    }

    fn receive<I: From<Inst>>(body: &Body<I>, first: u32) -> Self {
        let word = Var::<u32>::new(first, body.owner);
        match extended::<T>() {
            None => Self::new(first, body.owner),
            Some(ty) if T::TYPE == Type::Pred => {
                body.compute(|p| Setp::new(Compare::Ne, ty, p, word, 0))
            }
            Some(ty) => body.compute(|d| Cvt::new(T::TYPE, ty, d, word)),
        }
    }
}

impl<T: Stored> sealed::Argument for Ptr<T> {
    const SLOT: Slot = Slot::of::<u64>(1, false);

    fn send<I: From<Inst>>(self, body: &Body<I>) -> Vec<Operand> {
        vec![body.generic(self).into()]
    }

    fn receive<I: From<Inst>>(body: &Body<I>, first: u32) -> Self {
        Var::<Self>::new(first, body.owner).pointer()
    }
}

impl<T: Stored, const N: usize> sealed::Argument for [Var<T>; N] {
    const SLOT: Slot = {
        assert!(N > 0, "an empty array cannot be passed");
        Slot::of::<T>(N, true)
    };

    fn send<I: From<Inst>>(self, body: &Body<I>) -> Vec<Operand> {
        let mut parts = Vec::with_capacity(N);
        for value in self {
            parts.push(body.operand(value));
        }
        parts
    }

    fn receive<I: From<Inst>>(body: &Body<I>, first: u32) -> Self {
        core::array::from_fn(|position| Var::new(first, body.owner).nth(position))
    }
}

/// What a device function takes: `()`, an [`Argument`], or a tuple of up to 12.
#[diagnostic::on_unimplemented(
    message = "a device function cannot take `{Self}`",
    label = "expected `()`, a `Var`, a `Ptr`, an array of `Var`s, or a tuple of those"
)]
pub trait Params: List {}

impl<L: List> Params for L {}

/// What a device function gives: `()`, or an [`Argument`].
#[diagnostic::on_unimplemented(
    message = "a device function cannot give `{Self}`",
    label = "expected `()`, a `Var`, a `Ptr` or an array of `Var`s"
)]
pub trait Results: List {}

impl Results for () {}
impl<A: sealed::Argument> Results for A {}

impl<A: sealed::Argument> List for A {
    const SLOTS: &[Slot] = &[A::SLOT];

    fn send_all<I: From<Inst>>(self, body: &Body<I>) -> Vec<Vec<Operand>> {
        vec![self.send(body)]
    }

    fn receive_all<I: From<Inst>>(body: &Body<I>, firsts: &[u32]) -> Self {
        Self::receive(body, firsts[0])
    }
}

macro_rules! tuple_list {
    ($($ty:ident $index:tt)*) => {
        #[allow(unused_variables, clippy::unused_unit)]
        impl<$($ty: sealed::Argument),*> List for ($($ty,)*) {
            const SLOTS: &[Slot] = &[$($ty::SLOT),*];

            fn send_all<I: From<Inst>>(self, body: &Body<I>) -> Vec<Vec<Operand>> {
                vec![$(self.$index.send(body)),*]
            }

            fn receive_all<I: From<Inst>>(body: &Body<I>, firsts: &[u32]) -> Self {
                ($($ty::receive(body, firsts[$index]),)*)
            }
        }
    };
}
each_tuple!(tuple_list);
