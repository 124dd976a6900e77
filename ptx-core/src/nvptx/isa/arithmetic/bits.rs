//! Logic, shifts and bit fields.

use crate::nvptx::isa::constraints::{NoComponent, ensure_before_bar};
use crate::nvptx::rules::*;
use crate::nvptx::{BoolOp, Type};
use crate::ptx_instr;

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// What `and`, `or` and `xor` share.
    #[ptx_instr(part, has(.., Binary))]
    struct Connective {
        #[ptx_instr(one_of(..BITS!, Pred))]
        pub ty: Type,
    }

    /// Keeps the bits that are set in both operands.
    #[ptx_instr("and.<ty> <d>, <a>, <b>", has = Connective)]
    pub struct And {}

    /// Keeps the bits that are set in either operand.
    #[ptx_instr("or.<ty> <d>, <a>, <b>", has = Connective)]
    pub struct Or {}

    /// Keeps the bits that are set in just one operand.
    #[ptx_instr("xor.<ty> <d>, <a>, <b>", has = Connective)]
    pub struct Xor {}

    /// Inverts every bit.
    #[ptx_instr("not.<ty> <d>, <a>", has(.., Unary))]
    pub struct Not {
        #[ptx_instr(one_of(..BITS!, Pred))]
        pub ty: Type,
    }

    /// Gives 1 if `a` is 0, and 0 otherwise.
    #[ptx_instr("cnot.<ty> <d>, <a>", has(.., Unary))]
    pub struct Cnot {
        #[ptx_instr(one_of(..BITS!))]
        pub ty: Type,
    }

    /// Three inputs, and the function of them.
    #[ptx_instr(part)]
    struct TruthTable {
        #[ptx_instr(is = value(Type::B32))]
        pub a: Operand,
        #[ptx_instr(is = value(Type::B32))]
        pub b: Operand,
        #[ptx_instr(is = value(Type::B32))]
        pub c: Operand,
        /// The truth table: the function applied to `0xF0`, `0xCC` and `0xAA`.
        #[ptx_instr(is = any_imm())]
        pub table: Imm,
    }

    /// Applies any logical function of three inputs to each bit.
    #[ptx_instr("lop3.b32 <d>, <a>, <b>, <c>, <table>", has(.., TruthTable), requires = ptx(4, 3).sm(50))]
    pub struct Lop3 {
        #[ptx_instr(def, is = reg(Type::B32).sink())]
        pub d: Operand,
    }

    /// Does what [`Lop3`] does, and sets `p` to whether the result is not 0, combined with `q`.
    #[ptx_instr("lop3.<op>.b32 <d>|<p>, <a>, <b>, <c>, <table>, <q>", requires = ptx(8, 2).sm(70))]
    #[ptx_instr(ensure = (|it: &Self, _| ensure_before_bar(&it.d, true)))]
    pub struct Lop3Pred {
        #[ptx_instr(one_of(And, Or))]
        pub op: BoolOp,
        #[ptx_instr(def, is = NoComponent(reg(Type::B32).sink()))]
        pub d: Operand,
        #[ptx_instr(def, is = reg(Type::Pred))]
        pub p: Reg,
        #[ptx_instr(has)]
        truth_table: TruthTable,
        #[ptx_instr(is = pred())]
        pub q: Operand,
    }

    /// The operands of a shift by `b` bits.
    #[ptx_instr(part, has = Unary)]
    struct Shift {
        #[ptx_instr(is = count())]
        pub b: Operand,
    }

    /// Shifts `a` left by `b` bits.
    #[ptx_instr("shl.<ty> <d>, <a>, <b>", has(.., Shift))]
    pub struct Shl {
        #[ptx_instr(one_of(..BITS!))]
        pub ty: Type,
    }

    /// Shifts `a` right by `b` bits. A signed type repeats its sign bit.
    #[ptx_instr("shr.<ty> <d>, <a>, <b>", has(.., Shift))]
    pub struct Shr {
        #[ptx_instr(one_of(..INTEGERS!, ..BITS!))]
        pub ty: Type,
    }

    /// What becomes of a number of bits that is 32 or more.
    #[ptx_instr(modifier)]
    pub enum BitCountMode {
        /// It counts as 32.
        Clamp,
        /// It is taken modulo 32.
        Wrap,
    }

    /// Which way a [`Shf`] shifts.
    #[ptx_instr(modifier)]
    pub enum ShfDirection {
        /// Left, keeping the high word.
        #[ptx_instr(".l")]
        Left,
        /// Right, keeping the low word.
        #[ptx_instr(".r")]
        Right,
    }

    /// Shifts the 64 bits whose low word is `a` and whose high word is `b` by `c` bits.
    #[ptx_instr("shf.<direction>.<mode>.b32 <d>, <a>, <b>, <c>", stem = "shf.<direction>")]
    #[ptx_instr(requires = ptx(3, 1).sm(32))]
    pub struct Shf {
        pub direction: ShfDirection,
        pub mode: BitCountMode,
        #[ptx_instr(def, is = reg(Type::B32))]
        pub d: Reg,
        #[ptx_instr(is = value(Type::B32))]
        pub a: Operand,
        #[ptx_instr(is = value(Type::B32))]
        pub b: Operand,
        #[ptx_instr(is = count())]
        pub c: Operand,
    }

    /// What `popc` and `clz` share.
    #[ptx_instr(part, requires = ptx(2, 0).sm(20))]
    struct BitCount {
        #[ptx_instr(one_of(B32, B64))]
        pub ty: Type,
        #[ptx_instr(def, is = reg(Type::U32).strict())]
        pub d: Reg,
        #[ptx_instr(is = value(ty))]
        pub a: Operand,
    }

    /// Counts the bits that are set.
    #[ptx_instr("popc.<ty> <d>, <a>", has = BitCount)]
    pub struct Popc {}

    /// Counts the zeros above the highest bit that is set.
    #[ptx_instr("clz.<ty> <d>, <a>", has = BitCount)]
    pub struct Clz {}

    /// Finds the highest bit that differs from the sign. Gives `0xFFFFFFFF` if there is none.
    #[ptx_instr("bfind<shiftamt?.shiftamt>.<ty> <d>, <a>", requires = ptx(2, 0).sm(20))]
    pub struct Bfind {
        /// Whether the position is counted from the top.
        pub shiftamt: bool,
        #[ptx_instr(one_of(..WORDS!))]
        pub ty: Type,
        #[ptx_instr(def, is = reg(Type::U32).strict())]
        pub d: Reg,
        #[ptx_instr(is = value(ty))]
        pub a: Operand,
    }

    /// Finds the `offset`th set bit of `mask`, counting up or down from the bit `base`.
    #[ptx_instr("fns.b32 <d>, <mask>, <base>, <offset>", requires = ptx(6, 0).sm(30))]
    pub struct Fns {
        #[ptx_instr(def, is = reg(Type::B32))]
        pub d: Reg,
        #[ptx_instr(is = value(Type::B32))]
        pub mask: Operand,
        #[ptx_instr(is = value(Type::B32))]
        pub base: Operand,
        #[ptx_instr(is = value(Type::B32))]
        pub offset: Operand,
    }

    /// Reverses the order of the bits.
    #[ptx_instr("brev.<ty> <d>, <a>", has(.., Unary), requires = ptx(2, 0).sm(20))]
    pub struct Brev {
        #[ptx_instr(one_of(B32, B64))]
        pub ty: Type,
    }

    /// An operation on a run of bits in a word.
    #[ptx_instr(part, requires = ptx(2, 0).sm(20))]
    struct BitField {
        /// The lowest bit of the field.
        #[ptx_instr(is = count().range(0..=255))]
        pub start: Operand,
        /// How many bits it has.
        #[ptx_instr(is = count().range(0..=255))]
        pub len: Operand,
    }

    /// Extracts a bit field from `a`. A signed type extends its sign.
    #[ptx_instr("bfe.<ty> <d>, <a>, <start>, <len>", has(.., Unary, BitField))]
    pub struct Bfe {
        #[ptx_instr(one_of(..WORDS!))]
        pub ty: Type,
    }

    /// Copies `b`, with the low bits of `a` in place of one of its bit fields.
    #[ptx_instr("bfi.<ty> <d>, <a>, <b>, <start>, <len>", has(.., Binary, BitField))]
    pub struct Bfi {
        #[ptx_instr(one_of(B32, B64))]
        pub ty: Type,
    }

    /// Makes a mask of `len` set bits, from the bit `start` up.
    #[ptx_instr("bmsk.<mode>.b32 <d>, <start>, <len>", requires = ptx(7, 6).sm(70))]
    pub struct Bmsk {
        pub mode: BitCountMode,
        #[ptx_instr(def, is = reg(Type::U32).strict())]
        pub d: Reg,
        #[ptx_instr(is = count())]
        pub start: Operand,
        #[ptx_instr(is = count())]
        pub len: Operand,
    }

    /// Extends the low `len` bits of `a` to 32, with their sign if the type has one.
    #[ptx_instr("szext.<mode>.<ty> <d>, <a>, <len>", requires = ptx(7, 6).sm(70))]
    pub struct Szext {
        pub mode: BitCountMode,
        #[ptx_instr(one_of(S32, U32))]
        pub ty: Type,
        #[ptx_instr(has)]
        unary: Unary,
        #[ptx_instr(is = count())]
        pub len: Operand,
    }
}

/// A number of bits, or the position of one.
fn count() -> Value {
    value(Type::U32).strict()
}
