//! Conversions of addresses, and questions about them.

use alloc::format;
use alloc::string::String;

use crate::nvptx::isa::constraints::word;
use crate::nvptx::quoted::Quoted;
use crate::nvptx::rules::*;
use crate::nvptx::{Address, Base, Operand, Space, Type};
use crate::ptx_instr;
use crate::rules::{Checker, Constraint, Requirement, ViolationKind};
use family::Cvta;

#[ptx_instr(spelled_out)]
const NAMED_SPACES: &[Space] =
    &[Space::Global, Space::Const, Space::Local, Space::Param, Space::ParamEntry];

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// Converts an address in a space to a generic one, or back.
    #[ptx_instr("cvta<to?.to>.<space>.<ty> <d>, <a>", stem = "cvta<to?.to>", requires = ptx(2, 0).sm(20))]
    #[ptx_instr(check = has_address_size, rules(
        to => a is value(ty),
        !to => a is Pointer(ty, space),
        space == Const => requires(ptx(3, 1)),
        space == Const => requires(NoConstPointers),
        space in [Param, ParamEntry] => requires(ptx(7, 7).sm(70)),
    ))]
    pub struct Cvta {
        /// Converts to the space, and not from it.
        pub to: bool,
        /// The space that is not the generic one.
        #[ptx_instr(one_of(..NAMED_SPACES!, ..SHARED!))]
        pub space: Space,
        #[ptx_instr(one_of(U32, U64))]
        pub ty: Type,
        #[ptx_instr(def, is = reg(ty))]
        pub d: Reg,
        pub a: Operand,
    }

    /// Asks whether a generic address lies in a space.
    #[ptx_instr("isspacep.<space> <p>, <a>", requires = ptx(2, 0).sm(20), rules(
        space == Const => requires(ptx(3, 1)),
        space in [Param, ParamEntry] => requires(ptx(7, 7).sm(70)),
    ))]
    pub struct Isspacep {
        /// The space.
        #[ptx_instr(one_of(..NAMED_SPACES!, ..SHARED!))]
        pub space: Space,
        /// The answer.
        #[ptx_instr(def, is = reg(Type::Pred))]
        pub p: Reg,
        #[ptx_instr(is = value(Type::U64).strict().or(word()))]
        pub a: Operand,
    }

    /// Finds the same place in the shared memory of another block of the cluster.
    #[ptx_instr("mapa<space>.<ty> <d>, <a>, <rank>", requires = ptx(7, 8).sm(90))]
    pub struct Mapa {
        /// The space of both addresses.
        #[ptx_instr(default, one_of(Generic, SharedCluster))]
        pub space: Space,
        #[ptx_instr(one_of(..WORDS!))]
        pub ty: Type,
        #[ptx_instr(def, is = reg(ty))]
        pub d: Reg,
        #[ptx_instr(is = SharedPointer(ty))]
        pub a: Operand,
        /// The other block's rank.
        #[ptx_instr(is = word())]
        pub rank: Operand,
    }

    /// Gives the rank of the block whose shared memory holds an address.
    #[ptx_instr("getctarank<space>.<ty> <d>, <a>", requires = ptx(7, 8).sm(90))]
    pub struct Getctarank {
        /// The space of the address.
        #[ptx_instr(default, one_of(Generic, SharedCluster))]
        pub space: Space,
        /// The type of the address.
        #[ptx_instr(one_of(..WORDS!))]
        pub ty: Type,
        #[ptx_instr(def, is = reg(Type::U32).strict())]
        pub d: Reg,
        #[ptx_instr(is = SharedPointer(ty))]
        pub a: Operand,
    }
}

/// An address as a value of a type: any such value, or a variable that lies in the space.
#[derive(Clone, Copy)]
struct Pointer(Type, Space);

impl Constraint<Operand, Scope> for Pointer {
    fn check(&self, operand: &Operand, scope: &mut Scope) -> Result<(), String> {
        let Self(ty, space) = *self;
        match operand {
            Operand::Symbol(name)
                if !matches!(scope.lookup(name), Some(Declaration::Register(_))) =>
            {
                address(space).check(&Address::from(name), scope)
            }
            Operand::Offset(sum) if matches!(sum.base, Base::Symbol(_)) => {
                address(space).check(sum, scope)
            }
            Operand::Element(element) => address(space).check(element, scope),
            _ => value(ty).check(operand, scope),
        }
    }
}

/// A [`Pointer`] into shared memory. Here ptxas takes the name of a function too.
#[derive(Clone, Copy)]
struct SharedPointer(Type);

impl Constraint<Operand, Scope> for SharedPointer {
    fn check(&self, operand: &Operand, scope: &mut Scope) -> Result<(), String> {
        match operand {
            Operand::Symbol(_) if value(self.0).check(operand, scope).is_ok() => Ok(()),
            _ => Pointer(self.0, Space::Shared).check(operand, scope),
        }
    }
}

/// No kernel of the module has a parameter that is `.ptr .const`.
#[derive(Clone, Copy)]
struct NoConstPointers;

impl Requirement<Scope> for NoConstPointers {
    fn check(&self, scope: &mut Scope) -> Result<(), String> {
        scope.kernel_with_const_pointer().map_or(Ok(()), |kernel| {
            let kernel = Quoted(kernel);
            Err(format!("a module with no `.ptr .const` parameter to use `cvta`; {kernel} has one"))
        })
    }
}

/// A generic address has the module's `.address_size`.
fn has_address_size(cvta: &Cvta, checker: &mut Checker<'_, Scope>) {
    let bits = checker.context().address_size();
    if cvta.ty.bits() < bits {
        let message = format!("expected `.u{bits}`{}", checker.context().why_64_bits());
        checker.report(ViolationKind::Modifier, message);
    }
}
