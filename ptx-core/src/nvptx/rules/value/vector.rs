//! Judges operands in braces.
//!
//! ptxas gives a vector one type: that of its elements if they agree, and otherwise untyped bits.
//! It then takes the vector for a register or for a literal, whichever its first element is.

use alloc::format;
use alloc::string::String;

use super::{LITERAL, PACKED, REGISTER, SINK, Value};
use crate::nvptx::quoted::Quoted;
use crate::nvptx::rules::typing::{are_floats, takes_float};
use crate::nvptx::rules::{Declaration, Scope, Shape, Variable};
use crate::nvptx::{Operand, Type, VectorSize};

/// One element that is not `_`.
#[derive(Clone, Copy)]
struct Lane<'a> {
    operand: &'a Operand,
    ty: Type,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Register,
    Special,
    Integer,
    Float,
}

impl Lane<'_> {
    fn is_literal(self) -> bool {
        matches!(self.kind, Kind::Integer | Kind::Float)
    }

    /// Among other registers, a predicate counts as 32 bits.
    fn bits(self) -> u32 {
        if self.ty == Type::Pred { 32 } else { self.ty.bits() }
    }

    fn can_follow(self, other: Self) -> bool {
        let is_special = self.kind == Kind::Special || other.kind == Kind::Special;
        let share_kind = self.ty == other.ty
            || self.ty.is_untyped()
            || other.ty.is_untyped()
            || self.ty.is_integer() && other.ty.is_integer()
            || are_floats(self.ty, other.ty);
        share_kind && !(is_special && (self.is_literal() || other.is_literal()))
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
        let ty = Type::untyped(self.ty.bits() / parts)?;
        Some(Self { ty, options: self.options & !PACKED, ..self.vector(lanes) })
    }

    /// In a vector, integer registers pass for untyped ones.
    pub(super) fn takes_vector_of(&self, ty: Type) -> bool {
        self.takes_type(Type::untyped(ty.bits()).filter(|_| ty.is_integer()).unwrap_or(ty))
    }

    pub(super) fn elements(&self, elements: &[Operand], scope: &mut Scope) -> Result<(), String> {
        match self.for_lanes(elements.len()) {
            Some(element) => element.lanes_agree(elements, scope),
            None => Err(format!(
                "this is a vector of {}{}; expected {}",
                elements.len(),
                self.missing_modifier(elements.len()),
                self.expectation()
            )),
        }
    }

    fn lanes_agree(&self, elements: &[Operand], scope: &mut Scope) -> Result<(), String> {
        let (mut first, mut last, mut register) = (None, None::<Lane<'_>>, None::<Lane<'_>>);
        let mut is_uniform = true;
        for operand in elements {
            let Some(lane) = self.lane(operand, scope)? else { continue };
            if let Some(previous) = last.replace(lane) {
                if !lane.can_follow(previous) {
                    return Err(lane.clash(previous, "kind"));
                }
                is_uniform &= lane.ty == previous.ty;
            }
            if !lane.is_literal() && register.get_or_insert(lane).bits() != lane.bits() {
                return Err(lane.clash(register.unwrap_or(lane), "width"));
            }
            first.get_or_insert(lane);
        }
        let (Some(first), Some(sized)) = (first, register.or(last)) else {
            return Err("a vector needs an element that is not `_`".into());
        };
        let ty = Type::untyped(sized.bits()).filter(|_| !is_uniform).unwrap_or(sized.ty);
        let is_legal = match first.kind {
            Kind::Integer => register.is_some() || self.takes_integers(),
            Kind::Float if self.ty.is_untyped() || takes_float(self.ty, ty.bits()) => {
                takes_float(self.ty, ty.bits())
            }
            _ => self.takes_vector_of(ty),
        };
        match sized.kind {
            _ if is_legal => Ok(()),
            Kind::Integer => Err(self.mismatch(sized.operand, &"an integer")),
            Kind::Float => {
                Err(self.mismatch(sized.operand, &format_args!("a {}-bit float", sized.bits())))
            }
            _ => Err(self.mismatch(sized.operand, &Declaration::Register(sized.ty.into()))),
        }
    }

    /// The type of an element, or `None` for `_`.
    fn lane<'a>(
        &self,
        operand: &'a Operand,
        scope: &mut Scope,
    ) -> Result<Option<Lane<'a>>, String> {
        let is_source = self.has(LITERAL);
        let lane = |ty, kind| Ok(Some(Lane { operand, ty, kind }));
        let (declaration, is_special) = match (operand, operand.as_int()) {
            (_, Some(value)) if is_source && !self.is_in_bounds(value) => {
                return Err(self.out_of_bounds(value));
            }
            (_, Some(_)) if is_source => return lane(Type::S64, Kind::Integer),
            (Operand::F32(_), _) if is_source => return lane(Type::F32, Kind::Float),
            (Operand::F64(_), _) if is_source => return lane(Type::F64, Kind::Float),
            (Operand::Sink, _) if self.has(SINK) => return Ok(None),
            (Operand::Reg(reg), None) => {
                (Declaration::Register(scope.register(reg)?), scope.special(reg).is_some())
            }
            (Operand::Symbol(name), _) => (scope.symbol(name)?.clone(), false),
            _ => return Err(self.mismatch(operand, &"not possible in this vector")),
        };
        let shape = match declaration {
            Declaration::Register(shape)
            | Declaration::Variable(Variable { shape, is_array: false, .. }) => Some(shape),
            _ => None,
        };
        match shape.filter(|shape| shape.vector == VectorSize::Scalar && self.has(REGISTER)) {
            Some(Shape { ty, .. }) if is_special => {
                lane(Type::untyped(ty.bits()).unwrap_or(ty), Kind::Special)
            }
            Some(Shape { ty, .. }) => lane(ty, Kind::Register),
            None => Err(self.mismatch(operand, &declaration)),
        }
    }
}
