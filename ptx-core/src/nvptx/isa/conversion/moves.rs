//! Moves between registers.

use crate::nvptx::rules::*;
use crate::nvptx::{Operand, VectorSize};
use crate::ptx_instr;
use crate::rules::Checker;
use family::Mov;

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// Copies a register, a constant or an address, or packs or unpacks a vector.
    #[ptx_instr("mov<vector>.<ty> <d>, <a>", check = packs_one_side)]
    #[ptx_instr(flags(is_simple_move, is_simple_move = false if vector != Scalar), rules(
        vector != Scalar => ty not in [Pred, B128],
        vector == V4 => ty not in [..OF_64_BITS!],
        ty == B128 => requires(ptx(8, 3).sm(70)),
    ))]
    pub struct Mov {
        /// How many elements are copied.
        #[ptx_instr(default, one_of(Scalar, V2, V4))]
        pub vector: VectorSize,
        #[ptx_instr(one_of(..OF_32_BITS!, ..OF_64_BITS!, Pred, B16, U16, S16, B128))]
        pub ty: Type,
        #[ptx_instr(def, is = shaped(reg(ty).sink_if(vector != VectorSize::Scalar || ty.is_untyped()), vector))]
        pub d: Operand,
        #[ptx_instr(is = source(value(ty).special().symbol(), vector))]
        pub a: Operand,
    }
}

#[inline]
fn shaped(value: Value, vector: VectorSize) -> Value {
    if vector == VectorSize::Scalar { value.packed() } else { value.vector(vector) }
}

/// One value can fill all elements of a vector.
#[inline]
fn source(value: Value, vector: VectorSize) -> Either<Value, Value> {
    shaped(value, vector).or(value)
}

/// Without `.v2` or `.v4`, at most one operand is a vector.
#[inline]
fn packs_one_side(mov: &Mov, checker: &mut Checker<'_, Scope>) {
    let mut is_vector = |operand: &Operand| match operand {
        Operand::Reg(reg) => {
            checker.context().register(reg).is_ok_and(|shape| shape.vector != VectorSize::Scalar)
        }
        _ => operand.as_vector().is_some(),
    };
    if mov.vector == VectorSize::Scalar
        && mov.ty.is_untyped()
        && is_vector(&mov.d)
        && is_vector(&mov.a)
    {
        let message = "both operands are vectors; expected a scalar, or `.v2` or `.v4`";
        checker.report_operand("a", message.into());
    }
}
