//! Products, and sums of products.

use alloc::format;
use alloc::string::String;

use super::OmitsModifier;
use crate::nvptx::rules::*;
use crate::nvptx::{Rounding, Type};
use crate::ptx_instr;
use crate::rules::Requirement;
use family::MulMode;

const ANY_ROUNDING: &str = "`.rn`, `.rz`, `.rm` or `.rp`";

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// Which part of an integer product is kept.
    #[ptx_instr(modifier)]
    pub enum MulMode {
        /// The low half.
        Lo,
        /// The high half.
        Hi,
        /// All of it, in a register twice as wide as the factors.
        Wide,
    }

    /// A product of integers, of which `mode` keeps a part.
    #[ptx_instr(part, rules(mode == Wide => ty not in [S64, U64]))]
    struct IntegerProduct {
        #[ptx_instr(one_of(..INTEGERS!))]
        pub ty: Type,
        #[ptx_instr(def, is = reg(mode.result(ty)))]
        pub d: Reg,
        #[ptx_instr(is = value(ty))]
        pub a: Operand,
        #[ptx_instr(is = value(ty))]
        pub b: Operand,
    }

    /// Multiplies two integers.
    #[ptx_instr("mul.<mode>.<ty> <d>, <a>, <b>", has(.., IntegerProduct), stem = "mul.<mode>")]
    pub struct Mul {
        pub mode: MulMode,
    }

    /// Multiplies two floats, or packed ones lane by lane.
    #[ptx_instr("mul<rnd><ftz?.ftz><sat?.sat>.<ty> <d>, <a>, <b>", has(RoundedFloats, .., Binary))]
    #[ptx_instr(rules(sat => ty in [F32, ..HALVES!]))]
    pub struct MulFloat {
        #[ptx_instr(one_of(..FLOATS!, ..HALVES!, ..BRAIN_FLOATS!, F32x2))]
        pub ty: Type,
    }

    /// Multiplies two integers and adds `c`.
    #[ptx_instr("mad.<mode><sat?.sat><cc?.cc>.<ty> <d>, <a>, <b>, <c>", stem = "mad.<mode>")]
    #[ptx_instr(rules(sat => mode == Hi && ty == S32, cc => mode != Wide, cc => requires(ptx(3, 0).sm(20))))]
    pub struct Mad {
        pub mode: MulMode,
        pub sat: bool,
        #[ptx_instr(has)]
        carry: Carry,
        #[ptx_instr(has)]
        integer_product: IntegerProduct,
        #[ptx_instr(is = value(mode.result(ty)))]
        pub c: Operand,
    }

    /// Which half of a product is kept.
    #[ptx_instr(part)]
    struct Half {
        #[ptx_instr(one_of(Lo, Hi))]
        pub mode: MulMode,
    }

    /// Multiplies two integers, and adds `c` and the carry flag.
    #[ptx_instr("madc.<mode><sat?.sat><cc?.cc>.<ty> <d>, <a>, <b>, <c>", has(Half, .., Ternary))]
    #[ptx_instr(stem = "madc.<mode>", requires = ptx(3, 0).sm(20), flags(reads_carry))]
    #[ptx_instr(rules(sat => mode == Hi && ty == S32))]
    pub struct Madc {
        pub sat: bool,
        #[ptx_instr(has)]
        carry: Carry,
        #[ptx_instr(one_of(..INTEGERS!))]
        pub ty: Type,
    }

    /// Multiplies two floats and adds `c`. With a rounding mode it is the same as [`Fma`].
    #[ptx_instr("mad<rnd><ftz?.ftz><sat?.sat>.<ty> <d>, <a>, <b>, <c>", has(.., Ternary), rules(
        ftz || sat => ty == F32,
        ftz => requires(ptx(1, 4)),
        rnd && ty == F32 => requires(sm(20)),
        rnd in [Rm, Rp] && ty == F64 => requires(sm(13)),
        ty == F32 && !rnd => requires(Unfused),
        ty == F64 && !rnd => requires(OmitsModifier(ANY_ROUNDING)),
    ))]
    pub struct MadFloat {
        #[ptx_instr(default, one_of(Implicit, ..ROUNDINGS!))]
        pub rnd: Rounding,
        pub ftz: bool,
        pub sat: bool,
        #[ptx_instr(one_of(..FLOATS!))]
        pub ty: Type,
    }

    /// Multiplies two floats and adds `c`, rounding only once.
    #[ptx_instr("fma<rnd><ftz?.ftz><oob?.oob><sat?.sat><relu?.relu>.<ty> <d>, <a>, <b>, <c>", has(.., Ternary))]
    #[ptx_instr(rules(
        ty in [..HALVES!] => rnd == Rn,
        ftz => ty in [F32, F32x2, ..HALVES!] && !oob,
        sat => ty in [F32, ..HALVES!] && !relu,
        oob || relu => ty in [..HALVES!, ..BRAIN_FLOATS!],
        ty == F64 => requires(ptx(1, 4)),
        rnd in [Rm, Rp] && ty == F64 => requires(sm(13)),
        ty == F32 => requires(ptx(2, 0).sm(20)),
        ty in [..HALVES!] => requires(ptx(4, 2).sm(53)),
        relu || ty in [..BRAIN_FLOATS!] => requires(ptx(7, 0).sm(80)),
        oob => requires(ptx(8, 1).sm(90)),
        ty == F32x2 => requires(ptx(8, 6).sm(100)),
    ))]
    pub struct Fma {
        #[ptx_instr(one_of(..ROUNDINGS!))]
        pub rnd: Rounding,
        pub ftz: bool,
        /// Whether the result is 0 if a factor is the NaN that marks a tensor read out of bounds.
        pub oob: bool,
        pub sat: bool,
        /// Whether a negative result becomes 0.
        pub relu: bool,
        #[ptx_instr(one_of(..FLOATS!, ..HALVES!, ..BRAIN_FLOATS!, F32x2))]
        pub ty: Type,
    }

    /// Multiplies two 24-bit integers, and keeps the low or the high 32 bits of the 48.
    #[ptx_instr("mul24.<mode>.<ty> <d>, <a>, <b>", has(Half, .., Binary), stem = "mul24.<mode>")]
    pub struct Mul24 {
        #[ptx_instr(one_of(S32, U32))]
        pub ty: Type,
    }

    /// Multiplies as [`Mul24`] does and adds `c`.
    #[ptx_instr("mad24.<mode><sat?.sat>.<ty> <d>, <a>, <b>, <c>", has(Half, .., Ternary))]
    #[ptx_instr(stem = "mad24.<mode>", rules(sat => mode == Hi && ty == S32))]
    pub struct Mad24 {
        pub sat: bool,
        #[ptx_instr(one_of(S32, U32))]
        pub ty: Type,
    }

    /// Multiplies and adds without carries, as polynomials whose coefficients are bits.
    #[ptx_instr("clmad.<mode>.<ty> <d>, <a>, <b>, <c>", has(Half, .., Ternary), stem = "clmad.<mode>")]
    #[ptx_instr(requires = ptx(9, 3).sm(80))]
    pub struct Clmad {
        #[ptx_instr(one_of(U64, S64))]
        pub ty: Type,
    }

    /// The operands of a dot product of packed integers.
    #[ptx_instr(part, requires = ptx(5, 0).sm(61))]
    struct DotProduct {
        #[ptx_instr(one_of(S32, U32))]
        pub atype: Type,
        #[ptx_instr(one_of(S32, U32))]
        pub btype: Type,
        #[ptx_instr(def, is = reg(Type::U32).strict())]
        pub d: Reg,
        #[ptx_instr(is = value(atype))]
        pub a: Operand,
        #[ptx_instr(is = value(btype))]
        pub b: Operand,
        #[ptx_instr(is = value(Type::U32).strict())]
        pub c: Operand,
    }

    /// Adds the dot product of the four bytes of `a` and of `b` to `c`.
    #[ptx_instr("dp4a.<atype>.<btype> <d>, <a>, <b>, <c>", has = DotProduct)]
    pub struct Dp4a {}

    /// Which two bytes of `b` a [`Dp2a`] reads.
    #[ptx_instr(modifier)]
    pub enum Dp2aBytes {
        /// Bytes 0 and 1.
        Lo,
        /// Bytes 2 and 3.
        Hi,
    }

    /// Adds the dot product of the two halves of `a` and two bytes of `b` to `c`.
    #[ptx_instr("dp2a.<bytes>.<atype>.<btype> <d>, <a>, <b>, <c>", has(.., DotProduct), stem = "dp2a.<bytes>")]
    pub struct Dp2a {
        pub bytes: Dp2aBytes,
    }
}

impl MulMode {
    fn result(self, factors: Type) -> Type {
        if self == Self::Wide { factors.widened() } else { factors }
    }
}

/// `mad.f32` with no rounding mode, as the first GPUs had it.
struct Unfused;

impl Requirement<Scope> for Unfused {
    fn check(&self, scope: &mut Scope) -> Result<(), String> {
        let tolerated = Needs::ANY.before_sm(20).or(Needs::ANY.before_ptx(3, 2));
        tolerated.check(scope).map_err(|_| format!("{ANY_ROUNDING} on sm_20 and later"))
    }
}
