//! Typed pointers, their spaces and their arithmetic.

use alloc::format;
use core::marker::PhantomData;

use super::class::bytes;
use super::var::sealed;
use super::{Body, Class, Integer, Source, Stored, Var};
use crate::nvptx::isa::{Cvta, Inst, Mad, Mul, MulMode, Shl};
use crate::nvptx::module::FindingKind;
use crate::nvptx::operand::mark::Held;
use crate::nvptx::{Address, Operand, RegClass, Space, Type};

/// The address of a `T` in a state space: a 64-bit register and a constant offset.
///
/// It converts into an [`Address`], so any instruction's constructor takes it. [`Body::mov`] makes
/// a `Var<Ptr<T>>` of it, which can be assigned. One from [`new`](Self::new) or
/// [`within`](Self::within) is the register that it was given, as a copy of that `Var` would be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ptr<T> {
    space: Space,
    /// It knows the space that it is an address of. That of [`Ptr::new`] is still generic.
    pub(super) base: Var<u64>,
    /// In bytes. `None` once it has overflowed.
    offset: Option<i64>,
    pointee: PhantomData<T>,
}

impl<T: Stored> Ptr<T> {
    /// The `T` in `space` that has this generic `address`: the opposite of [`Body::generic`].
    pub fn new(space: Space, address: Var<u64>) -> Self {
        // Global memory has the same addresses in both.
        let given = if space == Space::Global { space } else { Space::Generic };
        Self { space, ..Self::within(given, address) }
    }

    /// The `T` that has this `address` within `space`: the opposite of [`Body::address`].
    pub fn within(space: Space, address: Var<u64>) -> Self {
        let base = address.pointing_into(address.space.unwrap_or(space));
        Self { space, base, offset: Some(0), pointee: PhantomData }
    }

    pub(super) fn held_by(register: Var<u64>) -> Self {
        Self::within(register.space.unwrap_or_default(), register)
    }

    /// The space that it points into.
    pub fn space(self) -> Space {
        self.space
    }

    /// The address `count` elements further on. This takes no instruction.
    ///
    /// An offset whose bytes do not fit an `i64` is a finding where the pointer is used.
    #[must_use]
    pub fn offset(self, count: i64) -> Self {
        self.moved(Some(count))
    }

    /// As [`offset`](Self::offset), by a count that may have overflowed.
    pub(super) fn moved(self, count: Option<i64>) -> Self {
        let sum = || self.offset?.checked_add(count?.checked_mul(bytes::<T>().into())?);
        Self { offset: sum(), ..self }
    }

    /// The same address, as that of a `U`.
    pub fn cast<U: Stored>(self) -> Ptr<U> {
        Ptr { space: self.space, base: self.base, offset: self.offset, pointee: PhantomData }
    }
}

impl<T> From<Ptr<T>> for Address {
    fn from(Ptr { base, offset, .. }: Ptr<T>) -> Self {
        match offset {
            Some(offset) => Self::new(base, offset),
            None => base.marked(Held::OverflowedPointer).into(),
        }
    }
}

impl<T: Stored> Class for Ptr<T> {
    const TYPE: Type = Type::U64;
    const REGISTERS: RegClass = RegClass::B64;
    const IS_POINTER: bool = true;
    type Bits = u64;
}

impl<T: Stored> sealed::Source for Ptr<T> {
    fn operand<I: From<Inst>>(self, body: &Body<I>) -> Operand {
        body.summed(self).into()
    }

    fn as_pointer(self) -> Option<Ptr<u8>> {
        Some(self.cast())
    }
}

mod held {
    pub trait Pointer<T> {
        /// It shares the register, so it must be used before that can be assigned.
        fn pointer(self) -> super::Ptr<T>;
    }
}
pub(super) use held::Pointer as AsPointer;

/// What points at a `T`: a [`Ptr<T>`], or a `Var<Ptr<T>>`, which can be assigned.
#[diagnostic::on_unimplemented(message = "`{Self}` does not point at a `{T}`")]
pub trait Pointer<T>: AsPointer<T> + Copy {}

impl<T: Stored> Pointer<T> for Ptr<T> {}

impl<T: Stored> AsPointer<T> for Ptr<T> {
    fn pointer(self) -> Self {
        self
    }
}

impl<T: Stored> Pointer<T> for Var<Ptr<T>> {}

impl<T: Stored> AsPointer<T> for Var<Ptr<T>> {
    fn pointer(self) -> Ptr<T> {
        Ptr::held_by(self.retyped())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    #[cfg_attr(
        not(feature = "std"),
        expect(dead_code, reason = "only the operator `-` steps back")
    )]
    Backward,
}

impl<I: From<Inst>> Body<I> {
    /// The address of the element `index` of the array at `pointer`.
    #[track_caller]
    pub fn index<T: Stored, N: Integer>(
        &self,
        pointer: impl Pointer<T>,
        index: impl Source<N>,
    ) -> Ptr<T> {
        self.step(pointer.pointer(), index, Direction::Forward)
    }

    /// The pointer `count` elements away.
    #[track_caller]
    pub(super) fn step<T: Stored, N: Integer>(
        &self,
        pointer: Ptr<T>,
        count: impl Source<N>,
        direction: Direction,
    ) -> Ptr<T> {
        if N::TYPE.bits() == 16 {
            return self.step::<T, i32>(pointer, self.cvt::<i32>(self.mov::<N>(count)), direction);
        }
        let (pointer, count, size) = (self.settled(pointer), self.operand(count), bytes::<T>());
        let mode = if N::TYPE.bits() == 64 { MulMode::Lo } else { MulMode::Wide };
        // Each is the form of which ptxas makes the least code. A shared address has only 32 bits.
        let base = if pointer.space.base() == Space::Shared && direction == Direction::Forward {
            self.compute(|d| Mad::new(mode, N::TYPE, d, count, size, pointer.base))
        } else {
            let distance: Var<u64> = self.compute(|d| match mode {
                MulMode::Wide => Inst::from(Mul::new(mode, N::TYPE, d, count, size)),
                _ => Shl::new(Type::B64, d, count, size.ilog2()).into(),
            });
            match direction {
                Direction::Forward => self.add::<u64>(pointer.base, distance),
                Direction::Backward => self.sub::<u64>(pointer.base, distance),
            }
        };
        Ptr { base: base.pointing_into(pointer.space), ..pointer }
    }

    /// The generic address of `pointer`, as the host or a function of CUDA C takes it.
    #[track_caller]
    pub fn generic<T: Stored>(&self, pointer: impl Pointer<T>) -> Var<u64> {
        let pointer = pointer.pointer();
        let address = self.converted_address(self.summed(pointer), Space::Generic);
        let address = if pointer.space == Space::Generic { self.mov(address) } else { address };
        // A global address is good for both.
        let is_global = pointer.space == Space::Global;
        address.pointing_into(if is_global { Space::Global } else { Space::Generic })
    }

    /// The address of `pointer` within its own space.
    #[track_caller]
    pub fn address<T: Stored>(&self, pointer: impl Pointer<T>) -> Var<u64> {
        let pointer = pointer.pointer();
        self.mov::<u64>(self.summed(pointer)).pointing_into(pointer.space)
    }

    /// The pointer into the same space whose [`address`](Self::address) `change` computes.
    #[track_caller]
    pub fn swizzle<T: Stored>(
        &self,
        pointer: impl Pointer<T>,
        change: impl FnOnce(Var<u64>) -> Var<u64>,
    ) -> Ptr<T> {
        Ptr::within(pointer.pointer().space, change(self.address(pointer)))
    }

    /// `cvta`: the same place, as a generic pointer, or as one of the `space` that it lies in.
    #[track_caller]
    pub fn to_space<T: Stored>(&self, pointer: impl Pointer<T>, space: Space) -> Ptr<T> {
        let mut moved = self.in_space(pointer.pointer(), space);
        moved.base = self.mov::<u64>(moved.base).pointing_into(space);
        moved
    }

    /// As [`to_space`](Self::to_space), but it may share the register.
    #[track_caller]
    pub(super) fn in_space<T: Stored>(&self, pointer: Ptr<T>, space: Space) -> Ptr<T> {
        let pointer = self.settled(pointer);
        Ptr { space, base: self.converted_address(pointer.base, space), ..pointer }
    }

    #[track_caller]
    fn converted_address(&self, address: Var<u64>, to: Space) -> Var<u64> {
        let converted = match (address.space.unwrap_or_default(), to) {
            (from, to) if from == to => address,
            (from, to) if from.base() == to.base() && from != Space::SharedCluster => address,
            (Space::Generic, to) => {
                self.compute(|d| Cvta::new(to, Type::U64, d, address).with_to(true))
            }
            (from, Space::Generic) => self.compute(|d| Cvta::new(from, Type::U64, d, address)),
            (from, to) => {
                let message = format!("`{address}` is a {from} address; expected a {to} address");
                self.report(FindingKind::Operand, message);
                address
            }
        };
        converted.pointing_into(to)
    }

    /// `pointer` with its faults reported, and with a base in its own space.
    #[track_caller]
    fn settled<T: Stored>(&self, pointer: Ptr<T>) -> Ptr<T> {
        let base = self.register(pointer.base);
        if pointer.offset.is_none() {
            self.report(
                FindingKind::Operand,
                format!("`{base}` has an offset of more than 64 bits"),
            );
        }
        let base = self.converted_address(pointer.base, pointer.space);
        Ptr { base, offset: pointer.offset.or(Some(0)), ..pointer }
    }

    /// The base plus the offset, which may be the base itself.
    #[track_caller]
    fn summed<T: Stored>(&self, pointer: Ptr<T>) -> Var<u64> {
        match self.settled(pointer) {
            Ptr { base, offset: Some(offset), space, .. } if offset != 0 => {
                self.add::<u64>(base, offset.cast_unsigned()).pointing_into(space)
            }
            Ptr { base, .. } => base,
        }
    }

    /// The operand and the space of an access through `pointer`.
    #[track_caller]
    pub(super) fn access<T: Stored>(&self, pointer: impl Pointer<T>) -> (Address, Space) {
        let pointer = self.settled(pointer.pointer());
        (pointer.into(), pointer.space)
    }
}
