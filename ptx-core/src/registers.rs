//! The registers that an instruction reads and writes.
//!
//! A set with the option `register = Type` implements [`Registers`] from its fields' roles.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;

use crate::__private::Copied;

/// What an instruction does with a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Access {
    /// Reads it.
    Use,
    /// Writes all of it, whatever it held.
    Def,
    /// Writes a part of it, or writes it only under a condition, so the old value can survive.
    PartialDef,
    /// Reads and writes it, as an accumulator.
    DefUse,
}

impl Access {
    /// Whether the register is an input.
    pub const fn reads(self) -> bool {
        matches!(self, Self::Use | Self::DefUse)
    }

    /// Whether the register can change.
    pub const fn writes(self) -> bool {
        !matches!(self, Self::Use)
    }

    /// Whether the value that the register held before is dead.
    pub const fn kills(self) -> bool {
        matches!(self, Self::Def)
    }

    /// This access, made under a guard or to one component.
    #[must_use]
    pub const fn partial(self) -> Self {
        if self.kills() { Self::PartialDef } else { self }
    }
}

/// `access` in a variant that has `def_use`.
#[doc(hidden)]
#[inline]
pub const fn read_too(access: Access) -> Access {
    if access.writes() { Access::DefUse } else { access }
}

/// What an instruction does with the registers of one field, where its modifiers decide that:
/// `#[ptx_instr(def, access = ..)]`.
///
/// An [`Access`] is the simplest. Implement it to report registers that the text does not show.
pub trait FieldAccess<T, R> {
    /// Calls `visit` for each register that `field` stands for.
    fn visit(self, field: &T, visit: &mut dyn FnMut(&R, Access));

    /// As [`visit`](Self::visit), to rewrite them.
    fn visit_mut(self, field: &mut T, visit: &mut dyn FnMut(&mut R, Access));

    /// The parts that `field` stands for, which are its registers unless this says more.
    fn visit_parts(self, field: &T, visit: VisitPart<'_, R>)
    where
        Self: Sized,
        R: Registers<R>,
    {
        self.visit(field, &mut |reg, access| visit(reg, access));
    }

    /// As [`visit_parts`](Self::visit_parts), to rewrite them.
    fn visit_parts_mut(self, field: &mut T, visit: VisitPartMut<'_, R>)
    where
        Self: Sized,
        R: Registers<R>,
    {
        self.visit_mut(field, &mut |reg, access| visit(reg, access));
    }
}

impl<T: Registers<R>, R> FieldAccess<T, R> for Access {
    fn visit(self, field: &T, visit: &mut dyn FnMut(&R, Access)) {
        field.visit(self, visit);
    }

    fn visit_mut(self, field: &mut T, visit: &mut dyn FnMut(&mut R, Access)) {
        field.visit_mut(self, visit);
    }

    fn visit_parts(self, field: &T, visit: VisitPart<'_, R>) {
        visit(field, self);
    }

    fn visit_parts_mut(self, field: &mut T, visit: VisitPartMut<'_, R>) {
        visit(field, self);
    }
}

/// What the [queries](crate::passes::Queries) know of a type of register.
pub trait Register {
    /// Whether the hardware sets it, as it does a thread's index or a clock.
    fn is_special(&self) -> bool;

    /// Whether it can change with no instruction writing it, as a clock does.
    fn is_volatile(&self) -> bool {
        false
    }

    /// Calls `visit` for each of the smallest registers that it is made of, such as `v4` and `v5`
    /// for `v[4:5]`. Two registers overlap if they have one of those in common.
    fn for_each_unit(&self, visit: &mut dyn FnMut(&Self))
    where
        Self: Sized,
    {
        visit(self);
    }
}

/// What [`Registers::visit_parts`] calls with each part.
pub type VisitPart<'a, R> = &'a mut dyn FnMut(&dyn Registers<R>, Access);

/// What [`Registers::visit_parts_mut`] calls with each part.
pub type VisitPartMut<'a, R> = &'a mut dyn FnMut(&mut dyn Registers<R>, Access);

/// A value that can hold registers of type `R`: an instruction, or one of its operands.
///
/// An operand reports its registers with the `access` that it is given, which is the role of its
/// field, unless it knows better: an address is always read.
///
/// To implement it for an operand, write [`visit_parts`](Self::visit_parts) and its `_mut` twin:
/// its registers and its symbols are then found in those parts. For a register itself, write
/// [`visit`](Self::visit) and its twin. A type that holds neither needs no method.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say which `{R}` registers it holds",
    note = "derive it with `#[ptx_instr(operand, ..)]`, or implement `ptx_core::registers::Registers`"
)]
pub trait Registers<R> {
    /// Calls `visit` for each field that can hold registers or symbols, in their order.
    fn visit_parts(&self, access: Access, visit: VisitPart<'_, R>) {
        let _ = (access, visit);
    }

    /// As [`visit_parts`](Self::visit_parts), to rewrite them.
    fn visit_parts_mut(&mut self, access: Access, visit: VisitPartMut<'_, R>) {
        let _ = (access, visit);
    }

    /// Calls `visit` for each register, in the order of the fields.
    fn visit(&self, access: Access, visit: &mut dyn FnMut(&R, Access)) {
        self.visit_parts(access, &mut |part, access| part.visit(access, visit));
    }

    /// As [`visit`](Self::visit), to rewrite them.
    fn visit_mut(&mut self, access: Access, visit: &mut dyn FnMut(&mut R, Access)) {
        self.visit_parts_mut(access, &mut |part, access| part.visit_mut(access, visit));
    }

    /// Itself, if it is a symbol: the name of a variable, a function or a label.
    fn as_symbol(&self) -> Option<&dyn Any> {
        None
    }

    /// As [`as_symbol`](Self::as_symbol), to rewrite it.
    fn as_symbol_mut(&mut self) -> Option<&mut dyn Any> {
        None
    }

    /// The register, if this operand is all of an ordinary register and nothing more.
    fn as_plain_register(&self) -> Option<&R> {
        None
    }

    #[doc(hidden)]
    fn __copied(&self) -> Copied<'_, R> {
        None
    }

    /// Calls `visit` for each register of an instruction.
    fn for_each_register(&self, mut visit: impl FnMut(&R, Access))
    where
        Self: Sized,
    {
        self.visit(Access::Use, &mut visit);
    }

    /// Calls `visit` for each register of an instruction, to rewrite it in place.
    fn for_each_register_mut(&mut self, mut visit: impl FnMut(&mut R, Access))
    where
        Self: Sized,
    {
        self.visit_mut(Access::Use, &mut visit);
    }

    /// The registers that an instruction can change, in the order of its fields.
    fn defs(&self) -> Vec<R>
    where
        Self: Sized,
        R: Clone,
    {
        collect(self, Access::writes)
    }

    /// The registers that an instruction reads, in the order of its fields.
    fn uses(&self) -> Vec<R>
    where
        Self: Sized,
        R: Clone,
    {
        collect(self, Access::reads)
    }
}

fn collect<R: Clone>(holder: &dyn Registers<R>, is_wanted: fn(Access) -> bool) -> Vec<R> {
    let mut found = Vec::new();
    holder.visit(Access::Use, &mut |reg, access| {
        found.extend(is_wanted(access).then(|| reg.clone()))
    });
    found
}

impl<R, T: Registers<R> + ?Sized> Registers<R> for Box<T> {
    fn visit_parts(&self, access: Access, visit: VisitPart<'_, R>) {
        T::visit_parts(self, access, visit);
    }

    fn visit_parts_mut(&mut self, access: Access, visit: VisitPartMut<'_, R>) {
        T::visit_parts_mut(self, access, visit);
    }

    fn as_symbol(&self) -> Option<&dyn Any> {
        T::as_symbol(self)
    }

    fn as_symbol_mut(&mut self) -> Option<&mut dyn Any> {
        T::as_symbol_mut(self)
    }

    fn visit(&self, access: Access, visit: &mut dyn FnMut(&R, Access)) {
        T::visit(self, access, visit);
    }

    fn visit_mut(&mut self, access: Access, visit: &mut dyn FnMut(&mut R, Access)) {
        T::visit_mut(self, access, visit);
    }

    fn as_plain_register(&self) -> Option<&R> {
        T::as_plain_register(self)
    }

    fn __copied(&self) -> Copied<'_, R> {
        T::__copied(self)
    }
}

macro_rules! registers_of_items {
    ($([$($generics:tt)*] $ty:ty),*) => {$(
        impl<R, T: Registers<R>, $($generics)*> Registers<R> for $ty {
            fn visit_parts(&self, access: Access, visit: VisitPart<'_, R>) {
                self.iter().for_each(|item| visit(item, access));
            }

            fn visit_parts_mut(&mut self, access: Access, visit: VisitPartMut<'_, R>) {
                self.iter_mut().for_each(|item| visit(item, access));
            }
        }
    )*};
}
registers_of_items!([] Option<T>, [] [T], [] Vec<T>, [const N: usize] [T; N]);

macro_rules! no_registers {
    ($($ty:ty),*) => {$(
        impl<R> Registers<R> for $ty {}
    )*};
}
no_registers!(bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize, String, &str);
