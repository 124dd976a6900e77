//! Judges an operand that is not in braces.

use alloc::format;
use alloc::string::String;

use super::{LITERAL, PACKED, REGISTER, SINK, SPECIAL, STRICT, SYMBOL, Value, WIDER};
use crate::nvptx::operand::WARP_SIZE;
use crate::nvptx::quoted::Quoted;
use crate::nvptx::rules::place::indexed;
use crate::nvptx::rules::typing::{are_floats, can_be_widened, has_kind, is_integral, takes_float};
use crate::nvptx::rules::{Declaration, Scope, Shape, Variable, VariableRole, ptx};
use crate::nvptx::{Address, Base, Name, Operand, Reg, Space, SpecialReg, Type, VectorSize};

impl Value {
    /// Whether a register of this type can be the operand, or an element of it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn takes_type(&self, actual: Type) -> bool {
        let (bits, expected) = (actual.bits(), self.ty.bits());
        self.has(REGISTER)
            && (bits == expected || bits > expected && self.has(WIDER) && can_be_widened(self.ty))
            && has_kind(self.ty, actual)
            && !(actual == Type::F16x2 && self.ty.is_integer() && self.has(STRICT))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn takes_shape(&self, shape: Shape) -> bool {
        match shape.vector.lanes() {
            1 => self.lanes() == 1 && self.takes_type(shape.ty),
            lanes => self.for_lanes(lanes).is_some_and(|element| element.takes_vector_of(shape.ty)),
        }
    }

    pub(super) fn any_register(&self, reg: &Reg, scope: &mut Scope) -> Result<(), String> {
        let shape = scope.register(reg)?;
        match scope.special(reg) {
            Some(SpecialReg::WarpSz) => self.integer(WARP_SIZE),
            Some(special) => self.special_register(reg, special, shape),
            None if self.takes_shape(shape) => Ok(()),
            None => {
                let (found, hint) =
                    (Declaration::Register(shape), self.missing_modifier(shape.vector.lanes()));
                Err(self.mismatch(reg, &format_args!("{found}{hint}")))
            }
        }
    }

    fn special_register(&self, reg: &Reg, special: SpecialReg, shape: Shape) -> Result<(), String> {
        use SpecialReg::{Ctaid, Gridid, Nctaid, Ntid, Tid};
        if !self.has(SPECIAL) || self.ty.is_float() {
            return Err(self
                .mismatch(reg, &"a special register, which only `mov` and an integer `cvt` read"));
        }
        // These were narrower in early versions of PTX, and can still be read so.
        let narrower: &[Type] = match special {
            Tid | Ntid | Ctaid | Nctaid => &[Type::U16],
            Gridid => &[Type::U16, Type::U32],
            _ => &[],
        };
        if narrower.iter().chain([&shape.ty]).any(|&ty| self.takes_shape(Shape { ty, ..shape })) {
            Ok(())
        } else {
            Err(self.mismatch(reg, &Declaration::Register(shape)))
        }
    }

    #[inline]
    pub(super) fn takes_integers(&self) -> bool {
        self.has(LITERAL) && (is_integral(self.ty) || self.ty == Type::Pred)
    }

    #[inline]
    pub(super) fn is_in_bounds(&self, value: i64) -> bool {
        (self.min..=self.max).contains(&value)
            && (self.step <= 1 || value % i64::from(self.step) == 0)
            && (self.among.is_empty() || self.among.contains(&value))
    }

    #[inline]
    pub(super) fn integer(&self, value: i64) -> Result<(), String> {
        if !self.takes_integers() || self.lanes() > 1 {
            Err(self.mismatch(&value, &"an integer"))
        } else if self.is_in_bounds(value) {
            Ok(())
        } else {
            Err(self.out_of_bounds(value))
        }
    }

    /// Whether it is a scalar that need not be in a register.
    fn takes_expressions(&self) -> bool {
        self.has(REGISTER) && self.has(LITERAL) && self.lanes() == 1
    }

    pub(super) fn rare_operand(&self, operand: &Operand, scope: &mut Scope) -> Result<(), String> {
        let is_source = self.takes_expressions();
        let (is_legal, what) = match operand {
            Operand::Symbol(name) => return self.name(name, scope),
            Operand::Offset(sum) if is_source => return self.sum(operand, sum, scope),
            Operand::Not(predicate) if is_source && self.ty == Type::Pred => {
                return self.any_register(predicate, scope);
            }
            Operand::Element(element) if self.has(SYMBOL) => {
                let variable = indexed(element, scope)?.clone();
                return self.address_of(&element.array, &variable, scope);
            }
            Operand::F32(_) => (is_source && takes_float(self.ty, 32), "a 32-bit float"),
            Operand::F64(_) => (is_source && takes_float(self.ty, 64), "a 64-bit float"),
            Operand::Sink => (self.has(SINK) && self.lanes() == 1 && !self.has(PACKED), "the sink"),
            Operand::Not(_) => (false, "a negated predicate"),
            Operand::Element(_) => (false, "an element of an array"),
            _ => (false, "an expression"),
        };
        if is_legal { Ok(()) } else { Err(self.mismatch(operand, &what)) }
    }

    fn name(&self, name: &Name, scope: &mut Scope) -> Result<(), String> {
        let takes_functions = self.takes_expressions() && !self.has(STRICT);
        match scope.symbol(name)?.clone() {
            Declaration::Register(shape) if self.takes_shape(shape) => Ok(()),
            Declaration::Variable(variable) if self.has(SYMBOL) => {
                self.address_of(name, &variable, scope)
            }
            Declaration::Function(_) if takes_functions => scope.require_for(name, ptx(2, 1)),
            Declaration::Kernel(_) if takes_functions => scope.require_for(name, ptx(3, 1).sm(35)),
            other => Err(self.mismatch(name, &other)),
        }
    }

    fn address_of(
        &self,
        name: &Name,
        variable: &Variable,
        scope: &mut Scope,
    ) -> Result<(), String> {
        let is_global = variable.space == Space::Global;
        let fault = match variable.shape.ty {
            _ if !is_integral(self.ty) || self.lanes() > 1 => {
                return Err(self.mismatch(name, &"an address"));
            }
            ty if ty.is_opaque() && self.ty == Type::U64 => {
                return scope.require_for(name, ptx(3, 1).sm(20));
            }
            ty if ty.is_opaque() => "is opaque, so it needs the type .u64",
            _ if variable.space == Space::Param && variable.role == VariableRole::Plain => {
                "is an argument of a call, which has no address; use `ld.param` or `st.param`"
            }
            _ if is_global && self.ty.bits() == 32 && scope.address_size() == 64 => {
                let (name, why) = (Quoted(name), scope.why_64_bits());
                return Err(format!("the address of {name} needs a 64-bit type{why}"));
            }
            _ => return Ok(()),
        };
        Err(format!("{} {fault}", Quoted(name)))
    }

    /// ptxas gives a sum the kind of its base, and mostly any width.
    fn sum(&self, operand: &Operand, sum: &Address, scope: &mut Scope) -> Result<(), String> {
        let base = match &sum.base {
            Base::Absolute => return self.integer(sum.offset),
            Base::Reg(reg) if reg.component().is_some() => {
                return Err(self.mismatch(operand, &"a sum on a component"));
            }
            Base::Reg(reg) => Declaration::Register(scope.register(reg)?),
            Base::Symbol(name) => scope.symbol(name)?.clone(),
        };
        let is_legal = match base {
            Declaration::Register(Shape { ty, vector: VectorSize::Scalar }) if self.has(STRICT) => {
                self.takes_type(ty)
            }
            Declaration::Register(Shape { ty, vector: VectorSize::Scalar }) => {
                has_kind(self.ty, ty) || are_floats(self.ty, ty)
            }
            Declaration::Variable(_) | Declaration::Function(_) | Declaration::Kernel(_) => {
                is_integral(self.ty)
            }
            _ => false,
        };
        if is_legal {
            Ok(())
        } else {
            Err(self.mismatch(operand, &format_args!("a sum on {base}")))
        }
    }
}
