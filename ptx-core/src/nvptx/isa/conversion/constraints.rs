//! Shapes of operands that several of these instructions take.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::nvptx::rules::*;
use crate::nvptx::{Operand, Reg, Type};
use crate::rules::Constraint;

/// Such a value, but no component of a vector.
#[derive(Clone, Copy)]
pub(super) struct NoComponent(pub Value);

impl Constraint<Reg, Scope> for NoComponent {
    fn check(&self, register: &Reg, scope: &mut Scope) -> Result<(), String> {
        match register.component() {
            Some(_) => Err(format!("`{register}` is a component; expected a scalar register")),
            None => self.0.check(register, scope),
        }
    }
}

impl Constraint<Operand, Scope> for NoComponent {
    fn check(&self, operand: &Operand, scope: &mut Scope) -> Result<(), String> {
        match operand {
            Operand::Reg(register) => self.check(register, scope),
            _ => self.0.check(operand, scope),
        }
    }
}

/// How many elements the operand has, if it is in braces or a vector register.
pub(super) fn vector_length(operand: &Operand, scope: &mut Scope) -> Option<usize> {
    match operand {
        Operand::Vector(elements) => Some(elements.len()),
        Operand::Reg(register) => scope
            .register(register)
            .ok()
            .map(|shape| shape.vector.lanes())
            .filter(|&lanes| lanes > 1),
        _ => None,
    }
}

/// A vector that can have several lengths.
#[derive(Clone, Copy)]
pub(super) struct Tuple<S = Value> {
    pub element: Type,
    pub lengths: &'static [usize],
    /// What can stand in its place without braces.
    pub scalar: Option<S>,
}

impl<S> Tuple<S> {
    /// One number, which may be padded to a vector.
    pub fn padded(element: Type, scalar: S) -> Self {
        Self { element, lengths: &[1, 2, 4], scalar: Some(scalar) }
    }
}

impl<S: Constraint<Operand, Scope>> Constraint<Operand, Scope> for Tuple<S> {
    fn check(&self, operand: &Operand, scope: &mut Scope) -> Result<(), String> {
        let found = match (vector_length(operand, scope), &self.scalar) {
            (Some(length), _) if self.lengths.contains(&length) => {
                return value(self.element).vector(length).check(operand, scope);
            }
            (None, Some(scalar)) => return scalar.check(operand, scope),
            (Some(length), _) => format!("a vector of {length}"),
            (None, None) => "a scalar".into(),
        };
        let lengths: Vec<_> = self.lengths.iter().map(usize::to_string).collect();
        Err(format!("this is {found}; expected a vector of {}", lengths.join(" or ")))
    }
}
