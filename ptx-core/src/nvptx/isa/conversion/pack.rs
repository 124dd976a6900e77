//! Building a word from parts of others.

use crate::ptx_instr;

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// Clamps two integers to a narrower type, and packs them into the low bits of a word.
    #[ptx_instr("cvt.pack.sat.<ty>.s32<c?.b32> <d>, <a>, <b><c?, <c>>", stem = "cvt.pack")]
    #[ptx_instr(requires = ptx(6, 5).sm(72), rules(
        ty in [U16, S16] => !c,
        ty not in [U16, S16] => c,
        ty in [U4, S4, U2, S2] => requires(sm(75)),
    ))]
    pub struct CvtPack {
        /// The type of each part.
        #[ptx_instr(one_of(U16, S16, U8, S8, U4, S4, U2, S2))]
        pub ty: Type,
        /// The result.
        #[ptx_instr(def, is = reg(Type::U32).wider())]
        pub d: Reg,
        /// The higher part.
        #[ptx_instr(is = value(Type::S32).wider())]
        pub a: Operand,
        /// The lower part.
        #[ptx_instr(is = value(Type::S32).wider())]
        pub b: Operand,
        /// Its low bits fill the rest of the word.
        #[ptx_instr(is = value(Type::B32).wider())]
        pub c: Option<Operand>,
    }

    /// A fixed pattern of `prmt`, of which the two low bits of the selector choose one variation.
    #[ptx_instr(modifier)]
    pub enum PrmtMode {
        /// Four bytes in a row, counting up.
        F4e,
        /// Four bytes in a row, counting down.
        B4e,
        /// One byte, four times.
        Rc8,
        /// The bytes of `a`, with one repeated over those below it.
        Ecl,
        /// The bytes of `a`, with one repeated over those above it.
        Ecr,
        /// One half-word, twice.
        Rc16,
    }

    /// Picks four of the eight bytes of `a` and `b`.
    #[ptx_instr("prmt.b32<mode> <d>, <a>, <b>, <c>", requires = ptx(2, 0).sm(20))]
    pub struct Prmt {
        /// The pattern. Without one, each nibble of `c` picks a byte.
        pub mode: Option<PrmtMode>,
        /// The result.
        #[ptx_instr(def, is = reg(Type::B32))]
        pub d: Reg,
        /// Bytes 0 to 3.
        #[ptx_instr(is = value(Type::B32))]
        pub a: Operand,
        /// Bytes 4 to 7.
        #[ptx_instr(is = value(Type::B32))]
        pub b: Operand,
        /// The selector.
        #[ptx_instr(is = value(Type::B32))]
        pub c: Operand,
    }
}
