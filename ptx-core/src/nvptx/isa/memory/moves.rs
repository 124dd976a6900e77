//! Moves between registers, and conversions of addresses.

use alloc::format;
use alloc::string::String;

use super::SHARED;
use super::load_store::{OF_32_BITS, OF_64_BITS};
use crate::nvptx::rules::*;
use crate::nvptx::{Operand, Ptx, Reg, Space, Type, VectorSize};
use crate::ptx_instr;
use crate::rules::{Checker, Constraint};

/// Copies a register, a constant or an address, or packs or unpacks a vector.
#[ptx_instr("mov<vector>.<ty> <d>, <a>", isa = Ptx, flags(is_simple_move), check = moved, rules(
    vector != Scalar => ty not in [Pred, B128],
    vector == V4 => ty not in [..OF_64_BITS],
    ty == B128 => requires(ptx(8, 3).sm(70)),
))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Mov {
    /// How many elements are copied.
    #[ptx_instr(default, one_of(Scalar, V2, V4))]
    pub vector: VectorSize,
    #[ptx_instr(one_of(..OF_32_BITS, ..OF_64_BITS, Pred, B16, U16, S16, B128))]
    pub ty: Type,
    #[ptx_instr(def, is = shaped(reg(ty).sink_if(vector != VectorSize::Scalar || ty.is_untyped()), vector))]
    pub d: Operand,
    #[ptx_instr(is = shaped(value(ty).special().symbol(), vector))]
    pub a: Operand,
}

#[inline]
fn shaped(value: Value, vector: VectorSize) -> Value {
    if vector == VectorSize::Scalar { value.packed() } else { value.vector(vector) }
}

#[inline]
fn moved(mov: &Mov, checker: &mut Checker<'_, Scope>) {
    if mov.vector == VectorSize::Scalar
        && mov.d.as_vector().is_some()
        && mov.a.as_vector().is_some()
    {
        let message = "only one side can be a vector, unless `.v2` or `.v4` is given";
        checker.report_operand("a", message.into());
    }
}

/// An address as a value: in a register, or that of a variable in the space.
#[derive(Clone, Copy)]
struct Pointer(Type, Space);

impl Constraint<Operand, Scope> for Pointer {
    fn check(&self, operand: &Operand, scope: &mut Scope) -> Result<(), String> {
        let Self(ty, space) = *self;
        match operand {
            Operand::Symbol(name)
                if !matches!(scope.lookup(name), Some(Declaration::Register(_))) =>
            {
                address(space).check(&crate::nvptx::Address::from(name), scope)
            }
            Operand::Offset(sum) if matches!(sum.base, crate::nvptx::Base::Symbol(_)) => {
                address(space).check(sum, scope)
            }
            Operand::Element(element) => address(space).check(element, scope),
            Operand::Vector(_) => Err(format!("`{operand}` is a vector; expected an address")),
            _ => value(ty).check(operand, scope),
        }
    }
}

/// Converts an address in a space to a generic one, or back.
#[ptx_instr("cvta<to?.to>.<space>.<ty> <d>, <a>", isa = Ptx, requires = ptx(2, 0).sm(20), rules(
    to => a is value(ty),
    !to => a is Pointer(ty, space),
    space == Const => requires(ptx(3, 1)),
    space in [Param, ParamEntry] => requires(ptx(7, 7).sm(70)),
))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cvta {
    /// Converts to the space, and not from it.
    pub to: bool,
    /// The space that is not the generic one.
    #[ptx_instr(one_of(Global, Const, Local, ..SHARED, Param, ParamEntry))]
    pub space: Space,
    #[ptx_instr(one_of(U32, U64))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    pub a: Operand,
}
