//! Conversions between integers and floats of 16 bits or more.

use super::scalar_rules::{
    nothing_to_flush, rounding_fits_types, saturation_is_possible, shortens_an_f32,
};
use super::{STOCHASTIC, random_bits};
use crate::nvptx::isa::constraints::FAMILY_107;
use crate::nvptx::rules::*;
use crate::nvptx::{Rounding, Type};
use crate::ptx_instr;

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// Converts one integer or float to another type.
    ///
    /// The pair of types decides the rounding:
    ///
    /// | from | to | rounding |
    /// |---|---|---|
    /// | an integer | an integer | none |
    /// | an integer | a float | `.rn`, `.rz`, `.rm` or `.rp` |
    /// | a float | an integer | `.rni`, `.rzi`, `.rmi` or `.rpi` |
    /// | a float | a narrower float | `.rn`, `.rz`, `.rm` or `.rp` |
    /// | a float | the same type | none, or `.rni`, `.rzi`, `.rmi` or `.rpi` |
    /// | `.f16` or `.f32` | a wider float | none |
    /// | `.bf16`; `.f16` | another float; `.bf16` | none, or `.rn`, `.rz`, `.rm` or `.rp` |
    /// | `.f32` | `.tf32` | `.rna`, `.rn` or `.rz` |
    ///
    /// Between integers, `.sat` is legal only if some source lies outside the result's range. `.ftz` needs
    /// an `.f32` on either side. `.relu`, `.satfinite` and `.pzo` are for an `.f32` that becomes an `.f16`, a
    /// `.bf16` or a `.tf32`.
    ///
    /// ```
    /// use ptx_core::nvptx::isa::Cvt;
    /// use ptx_core::nvptx::{Reg, Rounding, Type};
    ///
    /// let cvt = Cvt::new(Type::F32, Type::S32, Reg::f(1), Reg::r(2)).with_rnd(Rounding::Rn);
    /// assert_eq!(cvt.to_string(), "cvt.rn.f32.s32 %f1, %r2");
    /// ```
    #[ptx_instr(
        "cvt<rnd><ftz?.ftz><sat?.sat><relu?.relu><satfinite?.satfinite><pzo?.pzo>.<dtype>.<atype> <d>, <a>"
    )]
    #[ptx_instr(check = rounding_fits_types, rules(
        dtype == Tf32 => atype == F32 && !ftz && !sat,
        ftz && dtype != F32 && atype != F32 => check(nothing_to_flush),
        dtype == Bf16 || atype == Bf16 => !sat,
        sat => check(saturation_is_possible),
        relu || satfinite || pzo => check(shortens_an_f32),
        relu || satfinite => !ftz && !sat,
        relu => rnd in [Rn, Rz],
        satfinite && dtype != Tf32 => rnd in [Rn, Rz],
        pzo && dtype == F16 => !ftz && !sat,
        rnd == Rna => !pzo,
        ftz => requires(ptx(1, 4)),
        ftz && dtype in [U64, S64, F64] => requires(ptx(1, 5)),
        ftz && atype in [U8, S8] => requires(ptx(1, 5)),
        relu => requires(ptx(7, 0).sm(80)),
        satfinite => requires(ptx(8, 1).sm(70)),
        pzo => requires(FAMILY_107!),
        dtype in [Bf16, Tf32] => requires(ptx(7, 0).sm(80)),
        dtype == Bf16 && atype != F32 => requires(ptx(7, 8).sm(90)),
        atype == Bf16 && dtype == F32 => requires(ptx(7, 1).sm(80)),
        atype == Bf16 && dtype not in [F32, Bf16] => requires(ptx(7, 8).sm(90)),
        atype == Bf16 && ftz => requires(ptx(7, 8).sm(90)),
        dtype == Tf32 && rnd in [Rn, Rz] => requires(ptx(7, 8).sm(90)),
        dtype == Tf32 && rnd in [Rn, Rz] && satfinite => requires(ptx(8, 6).sm(100)),
    ))]
    pub struct Cvt {
        /// How the result is rounded.
        #[ptx_instr(default)]
        pub rnd: Rounding,
        /// Takes a subnormal `.f32` for zero.
        pub ftz: bool,
        /// Clamps an integer to its range, and a float to the range from 0 to 1.
        pub sat: bool,
        /// Makes a negative result zero.
        pub relu: bool,
        /// Gives the largest finite value in place of an infinity.
        pub satfinite: bool,
        /// Makes a negative zero positive.
        pub pzo: bool,
        /// The type of the result.
        #[ptx_instr(one_of(..SCALARS!, Tf32))]
        pub dtype: Type,
        /// The type of the source.
        #[ptx_instr(one_of(..SCALARS!))]
        pub atype: Type,
        /// The result.
        #[ptx_instr(def, is = reg(dtype).wider_if(takes_wider(dtype, atype)))]
        pub d: Reg,
        /// The source.
        #[ptx_instr(is = source(dtype, atype))]
        pub a: Operand,
    }

    /// Converts two `.f32` to a pair of 16-bit floats.
    #[ptx_instr(
        "cvt<rnd><relu?.relu><satfinite?.satfinite><pzo?.pzo>.<dtype>.f32 <d>, <a>, <b><rbits?, <rbits>>"
    )]
    #[ptx_instr(requires = ptx(7, 0).sm(80), rules(
        dtype in [F16x2, Bf16x2] => rnd in [Rn, Rz, Rs],
        rnd == Rs => rbits && !pzo,
        rbits => rnd == Rs,
        rnd == Rs => requires(STOCHASTIC!),
        satfinite => requires(ptx(8, 1)),
        pzo => requires(FAMILY_107!),
    ))]
    pub struct CvtPair {
        /// How the results are rounded.
        pub rnd: Rounding,
        /// Makes a negative result zero.
        pub relu: bool,
        /// Gives the largest finite value in place of an infinity.
        pub satfinite: bool,
        /// Makes a negative zero positive.
        pub pzo: bool,
        /// The type of the result.
        #[ptx_instr(one_of(F16x2, Bf16x2))]
        pub dtype: Type,
        /// The result.
        #[ptx_instr(def, is = reg(dtype).wider())]
        pub d: Reg,
        /// The source of the high lane.
        #[ptx_instr(is = value(Type::F32).wider_if(dtype == Type::F16x2))]
        pub a: Operand,
        /// The source of the low lane.
        #[ptx_instr(is = value(Type::F32).wider_if(dtype == Type::F16x2))]
        pub b: Operand,
        /// The random bits of `.rs`.
        #[ptx_instr(is = random_bits())]
        pub rbits: Option<Operand>,
    }
}

/// One type that no register can be declared with holds all operands to their exact width.
#[inline]
fn takes_wider(dtype: Type, atype: Type) -> bool {
    !matches!(dtype, Type::Bf16 | Type::Tf32) && atype != Type::Bf16
}

#[inline]
fn source(dtype: Type, atype: Type) -> Value {
    value(atype).wider_if(takes_wider(dtype, atype)).special_if(dtype.is_integer())
}
