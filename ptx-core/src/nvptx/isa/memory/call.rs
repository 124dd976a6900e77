//! Calls, held to the signature of what they call.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use crate::nvptx::{Name, Operand, Ptx};
use crate::ptx_instr;

/// Calls a function, by its name or through a register.
#[ptx_instr("call<uni?.uni> <results?<results>, ><callee><args?, <args>><prototype?, <prototype>>")]
#[ptx_instr(isa = Ptx, flags(is_call, has_side_effects, is_convergent))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Call {
    /// All active threads of the warp call the same function.
    pub uni: bool,
    /// The registers or `.param` variables that receive the results.
    #[ptx_instr(def)]
    pub results: Option<CallOperands>,
    /// A function, or a register that holds the address of one.
    pub callee: Operand,
    /// The registers, constants or `.param` variables that are passed.
    pub args: Option<CallOperands>,
    /// For a call through a register: a `.callprototype`, `.calltargets` or an array of functions.
    pub prototype: Option<Name>,
}

/// The arguments or the results of a [`Call`], in parentheses.
#[ptx_instr(operand, "(<0*>)", isa = Ptx)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CallOperands(pub Vec<Operand>);

impl Deref for CallOperands {
    type Target = [Operand];

    fn deref(&self) -> &[Operand] {
        &self.0
    }
}

impl DerefMut for CallOperands {
    fn deref_mut(&mut self) -> &mut [Operand] {
        &mut self.0
    }
}

impl<T: Into<Operand>> FromIterator<T> for CallOperands {
    fn from_iter<I: IntoIterator<Item = T>>(operands: I) -> Self {
        Self(operands.into_iter().map(T::into).collect())
    }
}

impl<T: Into<Operand>, const N: usize> From<[T; N]> for CallOperands {
    fn from(operands: [T; N]) -> Self {
        operands.into_iter().collect()
    }
}

impl<T: Into<Operand>> From<Vec<T>> for CallOperands {
    fn from(operands: Vec<T>) -> Self {
        operands.into_iter().collect()
    }
}
