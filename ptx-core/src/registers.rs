//! The registers that an instruction reads and writes.
//!
//! A set with the option `register = Type` implements [`Registers`] from its fields' roles.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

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

/// What an instruction does with the registers of one field, where its modifiers decide that:
/// `#[ptx_instr(def, access = ..)]`.
///
/// An [`Access`] is the simplest. Implement it to report registers that the text does not show.
pub trait FieldAccess<T, R> {
    /// Calls `visit` for each register that `field` stands for.
    fn visit(self, field: &T, visit: &mut dyn FnMut(&R, Access));

    /// As [`visit`](Self::visit), to rewrite them.
    fn visit_mut(self, field: &mut T, visit: &mut dyn FnMut(&mut R, Access));
}

impl<T: Registers<R>, R> FieldAccess<T, R> for Access {
    fn visit(self, field: &T, visit: &mut dyn FnMut(&R, Access)) {
        field.visit(self, visit);
    }

    fn visit_mut(self, field: &mut T, visit: &mut dyn FnMut(&mut R, Access)) {
        field.visit_mut(self, visit);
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
}

/// A value that can hold registers of type `R`: an instruction, or one of its operands.
///
/// An operand reports its registers with the `access` that it is given, which is the role of its
/// field, unless it knows better: an address is always read.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say which `{R}` registers it holds",
    note = "derive it with `#[ptx_instr(operand, ..)]`, or implement `ptx_core::registers::Registers`"
)]
pub trait Registers<R> {
    /// Calls `visit` for each register, in the order of the fields.
    fn visit(&self, access: Access, visit: &mut dyn FnMut(&R, Access));

    /// As [`visit`](Self::visit), to rewrite them.
    fn visit_mut(&mut self, access: Access, visit: &mut dyn FnMut(&mut R, Access));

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
            fn visit(&self, access: Access, visit: &mut dyn FnMut(&R, Access)) {
                self.iter().for_each(|item| item.visit(access, visit));
            }

            fn visit_mut(&mut self, access: Access, visit: &mut dyn FnMut(&mut R, Access)) {
                self.iter_mut().for_each(|item| item.visit_mut(access, visit));
            }
        }
    )*};
}
registers_of_items!([] Option<T>, [] [T], [] Vec<T>, [const N: usize] [T; N]);

macro_rules! no_registers {
    ($($ty:ty),*) => {$(
        impl<R> Registers<R> for $ty {
            fn visit(&self, _: Access, _: &mut dyn FnMut(&R, Access)) {}
            fn visit_mut(&mut self, _: Access, _: &mut dyn FnMut(&mut R, Access)) {}
        }
    )*};
}
no_registers!(bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize, String, &str);
