//! A thread's stack.

use crate::nvptx::rules::*;
use crate::nvptx::{Imm, Operand, Ptx, Reg, Type};
use crate::ptx_instr;

const STACK: Needs = ptx(7, 3).sm(52);

/// The powers of two up to 2^23.
const ALIGNMENTS: [i64; 24] = {
    let (mut powers, mut exponent) = ([0; 24], 0);
    while exponent < powers.len() {
        powers[exponent] = 1 << exponent;
        exponent += 1;
    }
    powers
};

/// Takes room on the stack until the function returns, and gives its local address.
#[ptx_instr("alloca.<ty> <d>, <size><align?, <align>>", isa = Ptx, flags(has_side_effects, is_volatile), requires = STACK)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Alloca {
    #[ptx_instr(one_of(U32, U64))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    /// How many bytes.
    #[ptx_instr(is = value(ty))]
    pub size: Operand,
    /// The alignment in bytes. At least 8 is given.
    #[ptx_instr(is = imm_in(&ALIGNMENTS))]
    pub align: Option<Imm>,
}

/// Reads the stack pointer.
#[ptx_instr("stacksave.<ty> <d>", isa = Ptx, flags(has_side_effects, is_volatile), requires = STACK)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stacksave {
    #[ptx_instr(one_of(U32, U64))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
}

/// Sets the stack pointer to what `stacksave` gave, which frees what `alloca` has taken since.
#[ptx_instr("stackrestore.<ty> <a>", isa = Ptx, flags(is_fence, has_side_effects), requires = STACK)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stackrestore {
    #[ptx_instr(one_of(U32, U64))]
    pub ty: Type,
    #[ptx_instr(is = reg(ty))]
    pub a: Reg,
}
