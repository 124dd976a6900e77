//! Finds a volatile register among the operands of an instruction, if its type of register has any.
//!
//! `(&Operands::new(instruction)).__any_volatile()` finds [`MayBeVolatile`] first, and
//! [`NeverVolatile`] only through one more reference. So a type of register need not be a [`Register`].

use core::marker::PhantomData;

use crate::registers::{Access, Register, Registers};

/// An instruction, and the type of its registers.
pub struct Operands<'a, I, R>(&'a I, PhantomData<R>);

impl<'a, I, R> Operands<'a, I, R> {
    /// Those of `instruction`.
    pub const fn new(instruction: &'a I) -> Self {
        Self(instruction, PhantomData)
    }
}

/// The choice for a type that is a [`Register`].
pub trait MayBeVolatile {
    /// Whether a volatile register is read.
    fn __any_volatile(&self) -> bool;
}

impl<I: Registers<R>, R: Register> MayBeVolatile for Operands<'_, I, R> {
    fn __any_volatile(&self) -> bool {
        let mut found = false;
        self.0.visit(Access::Use, &mut |reg, access| found |= access.reads() && reg.is_volatile());
        found
    }
}

/// The choice for any other type.
pub trait NeverVolatile {
    /// No.
    fn __any_volatile(&self) -> bool {
        false
    }
}

impl<I, R> NeverVolatile for &Operands<'_, I, R> {}
