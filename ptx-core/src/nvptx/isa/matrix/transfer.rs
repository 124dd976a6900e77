//! Moves of small matrices between shared memory and the registers of a warp.

use alloc::string::String;

use super::SPECIFIC_100;
use super::fragment::{Word, any_register, lanes, words};
use crate::nvptx::Operand;
use crate::nvptx::isa::MatrixRepeat;
use crate::nvptx::rules::*;
use crate::ptx_instr;
use crate::rules::Constraint;
use family::MatrixShape;

#[ptx_instr(family = crate::nvptx::isa::common, flags(is_convergent))]
pub mod family {
    /// The size of a matrix that is loaded or stored.
    #[ptx_instr(modifier)]
    pub enum MatrixShape {
        /// 8 rows of 8.
        M8n8,
        /// 8 rows of 16.
        M8n16,
        /// 16 rows of 8.
        M16n8,
        /// 16 rows of 16.
        M16n16,
    }

    /// The matrices that are moved.
    #[ptx_instr(part)]
    struct Transfer {
        /// How many matrices.
        pub num: MatrixRepeat,
        /// Whether they are transposed.
        pub trans: bool,
        /// A generic address must point into shared memory too.
        #[ptx_instr(default, one_of(Generic, Shared, SharedCta))]
        pub space: Space,
    }

    /// Loads matrices from shared memory, each row from the address that one thread gives.
    #[ptx_instr(
        "ldmatrix.sync.aligned.<shape>.<num><trans?.trans><space>.<ty><source> <d>, [<addr>]"
    )]
    #[ptx_instr(stem = "ldmatrix", requires = ptx(6, 5).sm(75), flags(is_load, load_space = Space::Shared))]
    #[ptx_instr(rules(
        shape == M8n8 => ty == B16,
        shape == M8n16 => ty in [B8x16, S8] && !trans,
        shape == M16n16 => ty in [B8, B8x16] && trans && num != X4,
        ty in [B16, B8] => !source,
        ty == B8x16 => source in [B4x16P64, B6x16P32],
        ty == S8 => source == S4,
        ty in [B8, B8x16] => requires(SPECIFIC_100!),
        ty == S8 => requires(ptx(9, 4).sm(90).specific()),
        space == SharedCta => requires(ptx(7, 8)),
    ))]
    pub struct Ldmatrix {
        #[ptx_instr(one_of(M8n8, M8n16, M16n16))]
        pub shape: MatrixShape,
        #[ptx_instr(has)]
        transfer: Transfer,
        /// The type of the elements in the registers.
        pub ty: Type,
        /// Their type in memory, if they are widened.
        pub source: Option<Type>,
        #[ptx_instr(def, is = Matrices { shape, num, is_result: true })]
        pub d: Operand,
        #[ptx_instr(is = address(space))]
        pub addr: Address,
    }

    /// Stores matrices in shared memory, each row at the address that one thread gives.
    #[ptx_instr("stmatrix.sync.aligned.<shape>.<num><trans?.trans><space>.<ty> [<addr>], <a>")]
    #[ptx_instr(stem = "stmatrix", requires = ptx(7, 8).sm(90), flags(is_store, store_space = Space::Shared))]
    #[ptx_instr(rules(
        shape == M8n8 => ty == B16,
        shape == M16n8 => ty == B8 && trans,
        shape == M16n8 => requires(SPECIFIC_100!),
    ))]
    pub struct Stmatrix {
        #[ptx_instr(one_of(M8n8, M16n8))]
        pub shape: MatrixShape,
        #[ptx_instr(has)]
        transfer: Transfer,
        pub ty: Type,
        #[ptx_instr(is = address(space))]
        pub addr: Address,
        #[ptx_instr(is = Matrices { shape, num, is_result: false })]
        pub a: Operand,
    }

    /// Transposes a matrix that a warp holds in registers.
    #[ptx_instr("movmatrix.sync.aligned.m8n8.trans.b16 <d>, <a>", stem = "movmatrix")]
    #[ptx_instr(requires = ptx(7, 8).sm(75))]
    pub struct Movmatrix {
        #[ptx_instr(def, is = any_register())]
        pub d: Reg,
        #[ptx_instr(is = Word::Scalar)]
        pub a: Operand,
    }
}

/// The registers of so many matrices.
#[derive(Clone, Copy)]
struct Matrices {
    shape: MatrixShape,
    num: MatrixRepeat,
    is_result: bool,
}

impl Constraint<Operand, Scope> for Matrices {
    fn check(&self, operand: &Operand, scope: &mut Scope) -> Result<(), String> {
        let registers = match (self.num as usize, lanes(operand, scope)) {
            // ptxas takes a count above 4, which the manual lacks, with up to 4 registers.
            (8.., None) if self.is_result => return any_register().check(operand, scope),
            (8.., None) => return Word::Scalar.check(operand, scope),
            (8.., Some(given @ (1 | 2))) => given,
            (8.., _) => 4,
            (num, _) if self.shape == MatrixShape::M16n16 => 2 * num,
            (num, _) => num,
        };
        let fragment = words(registers);
        if self.is_result { fragment.result() } else { fragment }.check(operand, scope)
    }
}
