//! A thread's stack.

use crate::ptx_instr;

/// The powers of two up to 2^23.
const ALIGNMENTS: [i64; 24] = {
    let (mut powers, mut exponent) = ([0; 24], 0);
    while exponent < powers.len() {
        powers[exponent] = 1 << exponent;
        exponent += 1;
    }
    powers
};

#[ptx_instr(family = crate::nvptx::isa::common, requires = ptx(7, 3).sm(52), flags(has_side_effects))]
pub mod family {
    /// Takes room on the stack until the function returns, and gives its local address.
    #[ptx_instr("alloca.<ty> <d>, <size><align?, <align>>", flags(is_volatile))]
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
    #[ptx_instr("stacksave.<ty> <d>", flags(is_volatile))]
    pub struct Stacksave {
        #[ptx_instr(one_of(U32, U64))]
        pub ty: Type,
        #[ptx_instr(def, is = reg(ty))]
        pub d: Reg,
    }

    /// Sets the stack pointer to what `stacksave` gave, which frees what `alloca` has taken since.
    #[ptx_instr("stackrestore.<ty> <a>", flags(is_fence))]
    pub struct Stackrestore {
        #[ptx_instr(one_of(U32, U64))]
        pub ty: Type,
        #[ptx_instr(is = reg(ty))]
        pub a: Reg,
    }
}
