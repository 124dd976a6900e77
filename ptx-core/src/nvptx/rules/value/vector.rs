//! Judges operands in braces.
//!
//! ptxas gives a vector one type: that of its elements if they agree, and otherwise untyped bits.

use alloc::format;
use alloc::string::String;

use super::{LITERAL, PACKED, REGISTER, SINK, Value};
use crate::nvptx::name::Quoted;
use crate::nvptx::rules::typing::takes_float;
use crate::nvptx::rules::{Declaration, Scope, Shape, Variable};
use crate::nvptx::{Operand, Type, VectorSize};

/// One element that is not `_`.
#[derive(Clone, Copy)]
struct Lane<'a> {
    operand: &'a Operand,
    ty: Type,
    is_literal: bool,
}

impl Lane<'_> {
    fn can_follow(self, other: Self) -> bool {
        let is_scalar_float = |ty| matches!(ty, Type::F16 | Type::F32 | Type::F64);
        self.ty == other.ty
            || self.ty.is_untyped()
            || other.ty.is_untyped()
            || self.ty.is_integer() && other.ty.is_integer()
            || is_scalar_float(self.ty) && is_scalar_float(other.ty)
    }

    #[cold]
    fn clash(self, other: Self, quality: &str) -> String {
        let (first, second) = (Quoted(other.operand), Quoted(self.operand));
        format!(
            "{first} and {second} differ in {quality}, so they cannot stand together in a vector"
        )
    }
}

impl Value {
    /// The constraint on each element of a vector of this length, if it can have that length.
    pub(super) fn for_lanes(&self, lanes: usize) -> Option<Self> {
        if self.lanes.is_some() && lanes == self.lanes() {
            return Some(*self);
        }
        let parts = u32::try_from(lanes)
            .ok()
            .filter(|parts| self.has(PACKED) && matches!(parts, 1 | 2 | 4))?;
        Some(Self { ty: Type::untyped(self.ty.bits() / parts)?, ..*self })
    }

    /// In a vector, integer registers pass for untyped ones.
    pub(super) fn takes_vector_of(&self, ty: Type) -> bool {
        self.takes_type(Type::untyped(ty.bits()).filter(|_| ty.is_integer()).unwrap_or(ty))
    }

    pub(super) fn elements(&self, elements: &[Operand], scope: &mut Scope) -> Result<(), String> {
        match self.for_lanes(elements.len()) {
            Some(element) => element.lanes_agree(elements, scope),
            None => Err(format!(
                "this is a vector of {}; expected {}",
                elements.len(),
                self.expectation()
            )),
        }
    }

    fn lanes_agree(&self, elements: &[Operand], scope: &mut Scope) -> Result<(), String> {
        let (mut first, mut previous, mut register) = (None, None::<Lane<'_>>, None::<Lane<'_>>);
        let mut is_uniform = true;
        for operand in elements {
            let Some(lane) = self.lane(operand, scope)? else { continue };
            if let Some(previous) = previous.replace(lane) {
                if !lane.can_follow(previous) {
                    return Err(lane.clash(previous, "kind"));
                }
                is_uniform &= (lane.ty, lane.is_literal) == (previous.ty, previous.is_literal)
                    || lane.ty == Type::F32 && previous.ty == Type::F32;
            }
            if !lane.is_literal && register.get_or_insert(lane).ty.bits() != lane.ty.bits() {
                return Err(lane.clash(register.unwrap_or(lane), "width"));
            }
            first.get_or_insert(lane);
        }
        let Some(first) = first else {
            return Err("a vector needs an element that is not `_`".into());
        };
        let is_legal = match register {
            None if first.ty.is_integer() => self.takes_integers(),
            None => takes_float(self.ty, first.ty.bits()),
            Some(register) if is_uniform => self.takes_vector_of(register.ty),
            Some(register) => [register, first]
                .iter()
                .any(|lane| Type::untyped(lane.ty.bits()).is_some_and(|ty| self.takes_type(ty))),
        };
        match register {
            _ if is_legal => Ok(()),
            Some(lane) => Err(self.mismatch(lane.operand, &Declaration::Register(lane.ty.into()))),
            None => Err(self.mismatch(
                first.operand,
                &if first.ty.is_integer() { "an integer" } else { "a float" },
            )),
        }
    }

    /// The type of an element, or `None` for `_`.
    fn lane<'a>(
        &self,
        operand: &'a Operand,
        scope: &mut Scope,
    ) -> Result<Option<Lane<'a>>, String> {
        let is_source = self.has(LITERAL);
        let literal = |ty| Ok(Some(Lane { operand, ty, is_literal: true }));
        let declaration = match (operand, operand.as_int()) {
            (_, Some(value)) if is_source && !self.is_in_bounds(value) => {
                return Err(self.out_of_bounds(value));
            }
            (_, Some(_)) if is_source => return literal(Type::S64),
            (Operand::F32(_), _) if is_source => return literal(Type::F32),
            (Operand::F64(_), _) if is_source => return literal(Type::F64),
            (Operand::Sink, _) if self.has(SINK) => return Ok(None),
            (Operand::Reg(reg), None) if is_source || scope.special(reg).is_none() => {
                Declaration::Register(scope.register(reg)?)
            }
            (Operand::Symbol(name), _) => scope.symbol(name)?.clone(),
            _ => return Err(self.mismatch(operand, &"not possible in this vector")),
        };
        let shape = match declaration {
            Declaration::Register(shape) if self.has(REGISTER) => Some(shape),
            Declaration::Variable(Variable { shape, is_array: false, .. }) if is_source => {
                Some(shape)
            }
            _ => None,
        };
        match shape {
            Some(Shape { ty, vector: VectorSize::Scalar }) => {
                Ok(Some(Lane { operand, ty, is_literal: false }))
            }
            _ => Err(self.mismatch(operand, &declaration)),
        }
    }
}
