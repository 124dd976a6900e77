//! Conditions.

use core::ops::Not;

use super::var::sealed;
use super::{Body, Source, Var};
use crate::nvptx::Operand;
use crate::nvptx::isa::Inst;
use crate::nvptx::module::Guard;

/// A predicate `p`, or its opposite `!p`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Predicate {
    pub(super) register: Var<bool>,
    is_negated: bool,
}

impl From<Var<bool>> for Predicate {
    fn from(register: Var<bool>) -> Self {
        Self { register, is_negated: false }
    }
}

/// The opposite of what it holds now. Without the feature `std` an operator cannot add the copy
/// that this takes, so there a later assignment changes both.
impl Not for Var<bool> {
    type Output = Predicate;

    #[track_caller]
    fn not(self) -> Predicate {
        #[cfg(feature = "std")]
        return !Predicate::from(super::open::body_of(self.owner).mov::<bool>(self));
        #[cfg(not(feature = "std"))]
        !Predicate::from(self)
    }
}

impl Not for Predicate {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }
}

impl From<Predicate> for Guard {
    fn from(Predicate { register, is_negated }: Predicate) -> Self {
        if is_negated { Self::unless(register.reg()) } else { Self::when(register.reg()) }
    }
}

impl Source<bool> for Predicate {}

impl sealed::Source for Predicate {
    fn operand<I: From<Inst>>(self, body: &Body<I>) -> Operand {
        let register = body.register(self.register);
        if self.is_negated { Operand::negated(register) } else { register.into() }
    }
}
