//! Products, and sums of products.

use alloc::format;
use alloc::string::String;

use super::Implied;
use crate::nvptx::modifier::sets::{
    BRAIN_FLOATS, DIRECTED, FLOATS, HALVES, INTEGERS, ROUNDINGS, WORDS,
};
use crate::nvptx::rules::*;
use crate::nvptx::{Operand, Ptx, Reg, Rounding, Type};
use crate::ptx_instr;
use crate::rules::Requirement;

/// Which part of an integer product is kept.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MulMode {
    /// The low half.
    Lo,
    /// The high half.
    Hi,
    /// All of it, in a register twice as wide as the factors.
    Wide,
}

impl MulMode {
    fn result(self, factors: Type) -> Type {
        if self == Self::Wide { factors.widened() } else { factors }
    }
}

/// Multiplies two integers.
#[ptx_instr("mul.<mode>.<ty> <d>, <a>, <b>", isa = Ptx, stem = "mul.<mode>", rules(
    mode == Wide => ty not in [S64, U64],
))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Mul {
    pub mode: MulMode,
    #[ptx_instr(one_of(..INTEGERS))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(mode.result(ty)))]
    pub d: Reg,
    #[ptx_instr(is = value(ty))]
    pub a: Operand,
    #[ptx_instr(is = value(ty))]
    pub b: Operand,
}

/// Multiplies two floats, or packed ones lane by lane.
#[ptx_instr("mul<rnd><ftz?.ftz><sat?.sat>.<ty> <d>, <a>, <b>", isa = Ptx, rules(
    sat => ty in [F32, ..HALVES],
    rnd in [..DIRECTED] => ty in [F32, F64, F32x2],
    ftz => ty in [F32, F32x2, ..HALVES],
    ftz => requires(ptx(1, 4)),
    rnd in [Rm, Rp] && ty == F32 => requires(sm(20)),
    rnd in [Rm, Rp] && ty == F64 => requires(sm(13)),
    ty in [..HALVES] => requires(ptx(4, 2).sm(53)),
    ty == F32x2 => requires(ptx(8, 6).sm(100)),
    ty in [..BRAIN_FLOATS] => requires(ptx(7, 8).sm(90)),
))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MulFloat {
    #[ptx_instr(default, one_of(Implicit, ..ROUNDINGS))]
    pub rnd: Rounding,
    pub ftz: bool,
    pub sat: bool,
    #[ptx_instr(one_of(..FLOATS, ..HALVES, ..BRAIN_FLOATS, F32x2))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    #[ptx_instr(is = value(ty))]
    pub a: Operand,
    #[ptx_instr(is = value(ty))]
    pub b: Operand,
}

/// Multiplies two integers and adds `c`.
#[ptx_instr(
    "mad.<mode><sat?.sat><cc?.cc>.<ty> <d>, <a>, <b>, <c>",
    isa = Ptx,
    stem = "mad.<mode>",
    flags(writes_carry if cc),
    rules(
        mode == Wide => ty not in [S64, U64],
        sat => mode == Hi && ty == S32,
        cc => mode != Wide,
        cc => requires(ptx(3, 0).sm(20)),
        cc => ty in [..WORDS] && !sat,
        cc && ty in [S64, U64] => requires(ptx(4, 3).sm(20)),
    )
)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Mad {
    pub mode: MulMode,
    pub sat: bool,
    /// Whether it sets the carry flag.
    pub cc: bool,
    #[ptx_instr(one_of(..INTEGERS))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(mode.result(ty)))]
    pub d: Reg,
    #[ptx_instr(is = value(ty))]
    pub a: Operand,
    #[ptx_instr(is = value(ty))]
    pub b: Operand,
    #[ptx_instr(is = value(mode.result(ty)))]
    pub c: Operand,
}

/// Multiplies two integers, and adds `c` and the carry flag.
#[ptx_instr(
    "madc.<mode><sat?.sat><cc?.cc>.<ty> <d>, <a>, <b>, <c>",
    isa = Ptx,
    stem = "madc.<mode>",
    requires = ptx(3, 0).sm(20), flags(reads_carry, writes_carry if cc),
    rules(
        sat => mode == Hi && ty == S32,
        cc => ty in [..WORDS] && !sat,
        cc && ty in [S64, U64] => requires(ptx(4, 3).sm(20)),
    )
)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Madc {
    #[ptx_instr(one_of(Lo, Hi))]
    pub mode: MulMode,
    pub sat: bool,
    /// Whether it sets the carry flag.
    pub cc: bool,
    #[ptx_instr(one_of(..INTEGERS))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    #[ptx_instr(is = value(ty))]
    pub a: Operand,
    #[ptx_instr(is = value(ty))]
    pub b: Operand,
    #[ptx_instr(is = value(ty))]
    pub c: Operand,
}

/// Multiplies two floats and adds `c`. With a rounding mode it is the same as [`Fma`].
#[ptx_instr("mad<rnd><ftz?.ftz><sat?.sat>.<ty> <d>, <a>, <b>, <c>", isa = Ptx, rules(
    ftz || sat => ty == F32,
    ftz => requires(ptx(1, 4)),
    rnd && ty == F32 => requires(sm(20)),
    rnd in [Rm, Rp] && ty == F64 => requires(sm(13)),
    ty == F32 && !rnd => requires(Unfused),
    ty == F64 && !rnd => requires(Implied(ANY_ROUNDING)),
))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MadFloat {
    #[ptx_instr(default, one_of(Implicit, ..ROUNDINGS))]
    pub rnd: Rounding,
    pub ftz: bool,
    pub sat: bool,
    #[ptx_instr(one_of(..FLOATS))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    #[ptx_instr(is = value(ty))]
    pub a: Operand,
    #[ptx_instr(is = value(ty))]
    pub b: Operand,
    #[ptx_instr(is = value(ty))]
    pub c: Operand,
}

const ANY_ROUNDING: &str = "`.rn`, `.rz`, `.rm` or `.rp`";

/// `mad.f32` with no rounding mode, as the first GPUs had it.
struct Unfused;

impl Requirement<Scope> for Unfused {
    fn check(&self, scope: &mut Scope) -> Result<(), String> {
        let tolerated = Needs::ANY.before_sm(20).or(Needs::ANY.before_ptx(3, 2));
        tolerated.check(scope).map_err(|_| format!("{ANY_ROUNDING} on sm_20 and later"))
    }
}

/// Multiplies two floats and adds `c`, rounding only once.
#[ptx_instr(
    "fma<rnd><ftz?.ftz><oob?.oob><sat?.sat><relu?.relu>.<ty> <d>, <a>, <b>, <c>",
    isa = Ptx,
    rules(
        ty in [..HALVES] => rnd == Rn,
        ftz => ty in [F32, F32x2, ..HALVES] && !oob,
        sat => ty in [F32, ..HALVES] && !relu,
        oob || relu => ty in [..HALVES, ..BRAIN_FLOATS],
        ty == F64 => requires(ptx(1, 4)),
        rnd in [Rm, Rp] && ty == F64 => requires(sm(13)),
        ty == F32 => requires(ptx(2, 0).sm(20)),
        ty in [..HALVES] => requires(ptx(4, 2).sm(53)),
        relu || ty in [..BRAIN_FLOATS] => requires(ptx(7, 0).sm(80)),
        oob => requires(ptx(8, 1).sm(90)),
        ty == F32x2 => requires(ptx(8, 6).sm(100)),
    )
)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Fma {
    #[ptx_instr(one_of(..ROUNDINGS))]
    pub rnd: Rounding,
    pub ftz: bool,
    /// Whether the result is 0 if a factor is the NaN that marks a tensor read out of bounds.
    pub oob: bool,
    pub sat: bool,
    /// Whether a negative result becomes 0.
    pub relu: bool,
    #[ptx_instr(one_of(..FLOATS, ..HALVES, ..BRAIN_FLOATS, F32x2))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    #[ptx_instr(is = value(ty))]
    pub a: Operand,
    #[ptx_instr(is = value(ty))]
    pub b: Operand,
    #[ptx_instr(is = value(ty))]
    pub c: Operand,
}

/// Multiplies two 24-bit integers, and keeps the low or the high 32 bits of the 48.
#[ptx_instr("mul24.<mode>.<ty> <d>, <a>, <b>", isa = Ptx, stem = "mul24.<mode>")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Mul24 {
    #[ptx_instr(one_of(Lo, Hi))]
    pub mode: MulMode,
    #[ptx_instr(one_of(S32, U32))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    #[ptx_instr(is = value(ty))]
    pub a: Operand,
    #[ptx_instr(is = value(ty))]
    pub b: Operand,
}

/// Multiplies as [`Mul24`] does and adds `c`.
#[ptx_instr(
    "mad24.<mode><sat?.sat>.<ty> <d>, <a>, <b>, <c>",
    isa = Ptx,
    stem = "mad24.<mode>",
    rules(
        sat => mode == Hi && ty == S32,
    )
)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Mad24 {
    #[ptx_instr(one_of(Lo, Hi))]
    pub mode: MulMode,
    pub sat: bool,
    #[ptx_instr(one_of(S32, U32))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    #[ptx_instr(is = value(ty))]
    pub a: Operand,
    #[ptx_instr(is = value(ty))]
    pub b: Operand,
    #[ptx_instr(is = value(ty))]
    pub c: Operand,
}

/// Multiplies and adds without carries, as polynomials whose coefficients are bits.
#[ptx_instr("clmad.<mode>.<ty> <d>, <a>, <b>, <c>", isa = Ptx, stem = "clmad.<mode>", requires = ptx(9, 3).sm(80))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Clmad {
    #[ptx_instr(one_of(Lo, Hi))]
    pub mode: MulMode,
    #[ptx_instr(one_of(U64, S64))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    #[ptx_instr(is = value(ty))]
    pub a: Operand,
    #[ptx_instr(is = value(ty))]
    pub b: Operand,
    #[ptx_instr(is = value(ty))]
    pub c: Operand,
}

/// Adds the dot product of the four bytes of `a` and of `b` to `c`.
#[ptx_instr("dp4a.<atype>.<btype> <d>, <a>, <b>, <c>", isa = Ptx, requires = ptx(5, 0).sm(61))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Dp4a {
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

/// Which two bytes of `b` a [`Dp2a`] reads.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dp2aBytes {
    /// Bytes 0 and 1.
    Lo,
    /// Bytes 2 and 3.
    Hi,
}

/// Adds the dot product of the two halves of `a` and two bytes of `b` to `c`.
#[ptx_instr("dp2a.<bytes>.<atype>.<btype> <d>, <a>, <b>, <c>", isa = Ptx, stem = "dp2a.<bytes>", requires = ptx(5, 0).sm(61))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Dp2a {
    pub bytes: Dp2aBytes,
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
