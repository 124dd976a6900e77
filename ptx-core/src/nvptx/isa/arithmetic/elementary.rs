//! Division, roots and the transcendental functions.

use super::Implied;
use crate::nvptx::modifier::sets::{BRAIN_FLOATS, DIRECTED, FLOATS, HALVES, INTEGERS, ROUNDINGS};
use crate::nvptx::rules::*;
use crate::nvptx::{Operand, Ptx, Reg, Rounding, Type};
use crate::ptx_instr;

const ANY_ACCURACY: &str = "`.rn`, `.rz`, `.rm`, `.rp` or `.approx`";

/// How an instruction that can only estimate its result says so.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Approximation {
    /// With `.approx`.
    #[default]
    #[ptx_instr(".approx")]
    Stated,
    /// Not at all, as before PTX 1.4.
    #[ptx_instr("")]
    Unstated,
}

/// Divides `a` by `b`. A quotient of integers is rounded towards zero.
#[ptx_instr("div<approx?.approx><rnd><ftz?.ftz>.<ty> <d>, <a>, <b>", isa = Ptx, rules(
    approx || ftz => ty == F32,
    rnd => ty in [..FLOATS],
    approx => !rnd,
    approx || ftz => requires(ptx(1, 4)),
    rnd && ty == F32 || rnd in [..DIRECTED] => requires(sm(20)),
    ty in [..FLOATS] && !rnd && !approx => requires(Implied(ANY_ACCURACY)),
))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Div {
    /// Whether a fast estimate will do.
    pub approx: bool,
    #[ptx_instr(default, one_of(Implicit, ..ROUNDINGS))]
    pub rnd: Rounding,
    pub ftz: bool,
    #[ptx_instr(one_of(..INTEGERS, ..FLOATS))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    #[ptx_instr(is = value(ty))]
    pub a: Operand,
    #[ptx_instr(is = value(ty))]
    pub b: Operand,
}

/// Estimates `a / b`, scaling the operands so that it works over the whole range of floats.
#[ptx_instr("div.full<ftz?.ftz>.<ty> <d>, <a>, <b>", isa = Ptx, stem = "div.full", requires = ptx(1, 4))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct DivFull {
    pub ftz: bool,
    #[ptx_instr(one_of(F32))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    #[ptx_instr(is = value(ty))]
    pub a: Operand,
    #[ptx_instr(is = value(ty))]
    pub b: Operand,
}

/// Takes the remainder of dividing the integer `a` by `b`.
#[ptx_instr("rem.<ty> <d>, <a>, <b>", isa = Ptx)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rem {
    #[ptx_instr(one_of(..INTEGERS))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    #[ptx_instr(is = value(ty))]
    pub a: Operand,
    #[ptx_instr(is = value(ty))]
    pub b: Operand,
}

/// Takes the reciprocal.
#[ptx_instr("rcp<approx?.approx><rnd><ftz?.ftz>.<ty> <d>, <a>", isa = Ptx, rules(
    ty == F64 => rnd || approx && ftz,
    approx => !rnd,
    approx || ftz => requires(ptx(1, 4)),
    rnd && ty == F32 || rnd in [..DIRECTED] => requires(sm(20)),
    ty == F64 => requires(ptx(1, 4)),
    approx && ty == F64 => requires(ptx(2, 1).sm(20)),
    ty == F32 && !rnd && !approx => requires(Implied(ANY_ACCURACY)),
))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rcp {
    /// Whether a fast estimate will do.
    pub approx: bool,
    #[ptx_instr(default, one_of(Implicit, ..ROUNDINGS))]
    pub rnd: Rounding,
    pub ftz: bool,
    #[ptx_instr(one_of(..FLOATS))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    #[ptx_instr(is = value(ty))]
    pub a: Operand,
}

/// Takes the square root.
#[ptx_instr("sqrt<approx?.approx><rnd><ftz?.ftz>.<ty> <d>, <a>", isa = Ptx, rules(
    approx || ftz => ty == F32,
    approx => !rnd,
    approx || ftz => requires(ptx(1, 4)),
    rnd && ty == F32 || rnd in [..DIRECTED] => requires(sm(20)),
    !rnd && !approx => requires(Implied(ANY_ACCURACY)),
))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sqrt {
    /// Whether a fast estimate will do.
    pub approx: bool,
    #[ptx_instr(default, one_of(Implicit, ..ROUNDINGS))]
    pub rnd: Rounding,
    pub ftz: bool,
    #[ptx_instr(one_of(..FLOATS))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    #[ptx_instr(is = value(ty))]
    pub a: Operand,
}

/// Estimates the reciprocal of the square root.
#[ptx_instr("rsqrt<approx><ftz?.ftz>.<ty> <d>, <a>", isa = Ptx, rules(
    approx || ftz => requires(ptx(1, 4)),
    !approx => requires(Implied("`.approx`")),
    ftz && ty == F64 => requires(ptx(4, 0).sm(20)),
))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rsqrt {
    #[ptx_instr(default)]
    pub approx: Approximation,
    pub ftz: bool,
    #[ptx_instr(one_of(..FLOATS))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    #[ptx_instr(is = value(ty))]
    pub a: Operand,
}

/// What the functions that exist only for `.f32` have in common.
macro_rules! estimates {
    ($($(#[$($attribute:tt)*])* $name:ident;)*) => {$(
        $(#[$($attribute)*])*
        #[ptx_instr(isa = Ptx, rules(
            approx || ftz => requires(ptx(1, 4)),
            !approx => requires(Implied("`.approx`")),
        ))]
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub struct $name {
            #[ptx_instr(default)]
            pub approx: Approximation,
            pub ftz: bool,
            #[ptx_instr(one_of(F32))]
            pub ty: Type,
            #[ptx_instr(def, is = reg(ty))]
            pub d: Reg,
            #[ptx_instr(is = value(ty))]
            pub a: Operand,
        }
    )*};
}

estimates! {
    /// Estimates the sine of an angle in radians.
    #[ptx_instr("sin<approx><ftz?.ftz>.<ty> <d>, <a>")]
    Sin;

    /// Estimates the cosine of an angle in radians.
    #[ptx_instr("cos<approx><ftz?.ftz>.<ty> <d>, <a>")]
    Cos;

    /// Estimates the logarithm to base 2.
    #[ptx_instr("lg2<approx><ftz?.ftz>.<ty> <d>, <a>")]
    Lg2;
}

/// Estimates 2 to the power of `a`.
#[ptx_instr("ex2<approx><ftz?.ftz>.<ty> <d>, <a>", isa = Ptx, rules(
    ty in [..HALVES] => !ftz,
    ty in [..BRAIN_FLOATS] => ftz,
    approx || ftz => requires(ptx(1, 4)),
    !approx => requires(Implied("`.approx`")),
    ty in [..HALVES] => requires(ptx(7, 0).sm(75)),
    ty in [..BRAIN_FLOATS] => requires(ptx(7, 8).sm(90)),
))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ex2 {
    #[ptx_instr(default)]
    pub approx: Approximation,
    pub ftz: bool,
    #[ptx_instr(one_of(F32, ..HALVES, ..BRAIN_FLOATS))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    #[ptx_instr(is = value(ty))]
    pub a: Operand,
}

/// Estimates the hyperbolic tangent.
#[ptx_instr("tanh.approx.<ty> <d>, <a>", isa = Ptx, requires = ptx(7, 0).sm(75), rules(
    ty in [..BRAIN_FLOATS] => requires(ptx(7, 8).sm(90)),
))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tanh {
    #[ptx_instr(one_of(F32, ..HALVES, ..BRAIN_FLOATS))]
    pub ty: Type,
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    #[ptx_instr(is = value(ty))]
    pub a: Operand,
}
