//! Addition, subtraction and changes of sign.

use super::PACKED_BYTES;
use crate::nvptx::modifier::sets::{
    BRAIN_FLOATS, BYTE_VECTORS, DIRECTED, FLOATS, HALVES, INTEGERS, PACKED_INTEGERS, ROUNDINGS,
    WORDS,
};
use crate::nvptx::rules::*;
use crate::nvptx::{Operand, Ptx, Reg, Rounding, Type};
use crate::ptx_instr;

/// What `add` and `sub` have in common.
macro_rules! sums {
    ($($(#[$($attribute:tt)*])* $name:ident;)*) => {$(
        $(#[$($attribute)*])*
        #[ptx_instr(isa = Ptx, flags(writes_carry if cc), rules(
            rnd => ty not in [..INTEGERS, ..PACKED_INTEGERS],
            rnd in [..DIRECTED] => ty in [F32, F64, F32x2],
            ftz => ty in [F32, F32x2, ..HALVES],
            ftz => requires(ptx(1, 4)),
            rnd in [Rm, Rp] && ty == F32 => requires(sm(20)),
            rnd in [Rm, Rp] && ty == F64 => requires(sm(13)),
            ty in [..HALVES] => requires(ptx(4, 2).sm(53)),
            ty == F32x2 => requires(ptx(8, 6).sm(100)),
            ty in [..BRAIN_FLOATS] => requires(ptx(7, 8).sm(90)),
            ty in [..BYTE_VECTORS] => requires(PACKED_BYTES),
            cc => ty in [..WORDS] && !sat,
            cc && ty in [S64, U64] => requires(ptx(4, 3).sm(20)),
        ))]
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub struct $name {
            #[ptx_instr(default, one_of(Implicit, ..ROUNDINGS))]
            pub rnd: Rounding,
            pub ftz: bool,
            pub sat: bool,
            /// Whether it sets the carry flag.
            pub cc: bool,
            #[ptx_instr(one_of(..INTEGERS, ..FLOATS, ..HALVES, ..BRAIN_FLOATS, F32x2, ..PACKED_INTEGERS))]
            pub ty: Type,
            #[ptx_instr(def, is = reg(ty))]
            pub d: Reg,
            #[ptx_instr(is = value(ty))]
            pub a: Operand,
            #[ptx_instr(is = value(ty))]
            pub b: Operand,
        }
    )*};
}

sums! {
    /// Adds two integers or floats, or packed ones lane by lane.
    #[ptx_instr("add<rnd><ftz?.ftz><sat?.sat><cc?.cc>.<ty> <d>, <a>, <b>", rules(
        sat => ty in [S32, U32, F32, ..HALVES, ..PACKED_INTEGERS],
        sat && ty in [U32, S16x2, U16x2] => requires(PACKED_BYTES),
        ty in [S16x2, U16x2] => requires(ptx(8, 0).sm(90)),
        cc => requires(ptx(1, 2)),
    ))]
    Add;

    /// Subtracts `b` from `a`: integers or floats, or packed ones lane by lane.
    #[ptx_instr("sub<rnd><ftz?.ftz><sat?.sat><cc?.cc>.<ty> <d>, <a>, <b>", rules(
        ty not in [S16x2, U16x2],
        sat => ty in [S32, F32, ..HALVES, ..BYTE_VECTORS],
        cc => requires(ptx(1, 3)),
    ))]
    Sub;
}

/// What `addc` and `subc` have in common.
macro_rules! carried_sums {
    ($($(#[$($attribute:tt)*])* $name:ident;)*) => {$(
        $(#[$($attribute)*])*
        #[ptx_instr(isa = Ptx, flags(reads_carry, writes_carry if cc), rules(
            sat => ty == S32,
            cc => ty in [..WORDS] && !sat,
            cc && ty in [S64, U64] => requires(ptx(4, 3).sm(20)),
        ))]
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub struct $name {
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
        }
    )*};
}

carried_sums! {
    /// Adds two integers and the carry flag.
    #[ptx_instr("addc<sat?.sat><cc?.cc>.<ty> <d>, <a>, <b>", requires = ptx(1, 2))]
    Addc;

    /// Subtracts `b` and the carry flag, which stands for a borrow, from `a`.
    #[ptx_instr("subc<sat?.sat><cc?.cc>.<ty> <d>, <a>, <b>", requires = ptx(1, 3))]
    Subc;
}

/// Adds the distance between `a` and `b` to `c`.
#[ptx_instr("sad.<ty> <d>, <a>, <b>, <c>", isa = Ptx)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sad {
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

/// Takes the absolute value.
#[ptx_instr("abs<ftz?.ftz>.<ty> <d>, <a>", isa = Ptx, rules(
    ftz => ty in [F32, ..HALVES],
    ftz => requires(ptx(1, 4)),
    ty in [..HALVES] => requires(ptx(6, 5).sm(53)),
    ty in [..BRAIN_FLOATS] => requires(ptx(7, 0).sm(80)),
))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Abs {
    pub ftz: bool,
    #[ptx_instr(one_of(S32, S64, S16, ..FLOATS, ..HALVES, ..BRAIN_FLOATS))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    #[ptx_instr(is = value(ty))]
    pub a: Operand,
}

/// Changes the sign.
#[ptx_instr("neg<ftz?.ftz>.<ty> <d>, <a>", isa = Ptx, rules(
    ftz => ty in [F32, ..HALVES],
    ftz => requires(ptx(1, 4)),
    ty in [..HALVES] => requires(ptx(6, 0).sm(53)),
    ty in [..BRAIN_FLOATS] => requires(ptx(7, 0).sm(80)),
    ty == S8x4 => requires(PACKED_BYTES),
))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Neg {
    pub ftz: bool,
    #[ptx_instr(one_of(S32, S64, S16, S8x4, ..FLOATS, ..HALVES, ..BRAIN_FLOATS))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    #[ptx_instr(is = value(ty))]
    pub a: Operand,
}

/// Gives `b` the sign of `a`.
#[ptx_instr("copysign.<ty> <d>, <a>, <b>", isa = Ptx, requires = ptx(2, 0).sm(20))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Copysign {
    #[ptx_instr(one_of(..FLOATS))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    #[ptx_instr(is = value(ty))]
    pub a: Operand,
    #[ptx_instr(is = value(ty))]
    pub b: Operand,
}
