//! What instructions of several chapters ask of their targets and operands.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::nvptx::rules::*;
use crate::nvptx::{Operand, Reg, Type};
use crate::rules::{Constraint, Requirement};

/// What came with the sm_107 family.
#[crate::ptx_instr(spelled_out)]
pub(super) const FAMILY_107: Needs = ptx(9, 4).family(&[107]);

/// What the inner constraint takes, except a vector's component such as `%v.x`.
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

/// What the inner constraint takes, but a vector's component only from sm_90 on.
#[derive(Clone, Copy)]
pub(super) struct ComponentFromSm90(pub Value);

impl Constraint<Reg, Scope> for ComponentFromSm90 {
    fn check(&self, register: &Reg, scope: &mut Scope) -> Result<(), String> {
        self.0.check(register, scope)?;
        if register.component().is_none() {
            return Ok(());
        }
        let lacking = |lack| format!("`{register}` is a component, which here needs {lack}");
        sm(90).check(scope).map_err(lacking)
    }
}

impl Constraint<Operand, Scope> for ComponentFromSm90 {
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
        Operand::Reg(reg) => Some(scope.register(reg).ok()?.vector.lanes()).filter(|&it| it > 1),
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

/// A mask, a count or a size: 32 bits, whatever the instruction's type.
pub(super) fn word() -> Value {
    value(Type::U32).strict()
}

/// A result that this form does not give, and why: only `_` can stand for it.
#[derive(Clone, Copy)]
pub(super) struct OnlySink(pub &'static str);

impl Constraint<Operand, Scope> for OnlySink {
    fn check(&self, operand: &Operand, _: &mut Scope) -> Result<(), String> {
        if operand.is_sink() {
            Ok(())
        } else {
            Err(format!("expected `_`, not `{operand}`: {}", self.0))
        }
    }
}

/// A number cannot stand before the `|` of a pair of results, which would read as an operator.
pub(super) fn ensure_before_bar(first: &Operand, has_second: bool) -> Result<(), String> {
    match first {
        Operand::Int(_) | Operand::F32(_) | Operand::F64(_) | Operand::Offset(_) if has_second => {
            Err(format!("`{first}` is not a register, so no `|` can follow it"))
        }
        _ => Ok(()),
    }
}
