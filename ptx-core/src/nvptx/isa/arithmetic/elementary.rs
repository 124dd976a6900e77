//! Division, roots and the transcendental functions.

use super::OmitsModifier;
use crate::nvptx::Rounding;
use crate::ptx_instr;

const ANY_ACCURACY: &str = "`.rn`, `.rz`, `.rm`, `.rp` or `.approx`";

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// How an instruction that can only estimate its result says so.
    #[ptx_instr(modifier)]
    #[derive(Default)]
    pub enum Approximation {
        /// With `.approx`.
        #[default]
        #[ptx_instr(".approx")]
        Stated,
        /// Not at all, as before PTX 1.4.
        #[ptx_instr("")]
        Unstated,
    }

    /// A result that is either rounded or estimated.
    #[ptx_instr(part, rules(
        approx => !rnd,
        approx || ftz => requires(ptx(1, 4)),
        rnd && ty == F32 || rnd in [..DIRECTED!] => requires(sm(20)),
    ))]
    struct ExactOrEstimate {
        /// Whether a fast estimate will do.
        pub approx: bool,
        #[ptx_instr(default, one_of(Implicit, ..ROUNDINGS!))]
        pub rnd: Rounding,
        pub ftz: bool,
    }

    /// Divides `a` by `b`. A quotient of integers is rounded towards zero.
    #[ptx_instr("div<approx?.approx><rnd><ftz?.ftz>.<ty> <d>, <a>, <b>", has(ExactOrEstimate, .., Binary))]
    #[ptx_instr(rules(
        approx || ftz => ty == F32,
        rnd => ty in [..FLOATS!],
        ty in [..FLOATS!] && !rnd && !approx => requires(OmitsModifier(ANY_ACCURACY)),
    ))]
    pub struct Div {
        #[ptx_instr(one_of(..INTEGERS!, ..FLOATS!))]
        pub ty: Type,
    }

    /// Estimates `a / b`, scaling the operands so that it works over the whole range of floats.
    #[ptx_instr("div.full<ftz?.ftz>.<ty> <d>, <a>, <b>", has(.., Binary), stem = "div.full")]
    #[ptx_instr(requires = ptx(1, 4))]
    pub struct DivFull {
        pub ftz: bool,
        #[ptx_instr(one_of(F32))]
        pub ty: Type,
    }

    /// Takes the remainder of dividing the integer `a` by `b`.
    #[ptx_instr("rem.<ty> <d>, <a>, <b>", has(.., Binary))]
    pub struct Rem {
        #[ptx_instr(one_of(..INTEGERS!))]
        pub ty: Type,
    }

    /// The operands of a function of one float.
    #[ptx_instr(part, has(.., Unary))]
    struct OfFloat {
        #[ptx_instr(one_of(..FLOATS!))]
        pub ty: Type,
    }

    /// Takes the reciprocal.
    #[ptx_instr("rcp<approx?.approx><rnd><ftz?.ftz>.<ty> <d>, <a>", has(ExactOrEstimate, OfFloat), rules(
        ty == F64 => rnd || approx && ftz,
        ty == F64 => requires(ptx(1, 4)),
        approx && ty == F64 => requires(ptx(2, 1).sm(20)),
        ty == F32 && !rnd && !approx => requires(OmitsModifier(ANY_ACCURACY)),
    ))]
    pub struct Rcp {}

    /// Takes the square root.
    #[ptx_instr("sqrt<approx?.approx><rnd><ftz?.ftz>.<ty> <d>, <a>", has(ExactOrEstimate, OfFloat))]
    #[ptx_instr(rules(approx || ftz => ty == F32, !rnd && !approx => requires(OmitsModifier(ANY_ACCURACY))))]
    pub struct Sqrt {}

    /// A result that can only be estimated.
    #[ptx_instr(part, rules(approx || ftz => requires(ptx(1, 4)), !approx => requires(OmitsModifier("`.approx`"))))]
    struct Estimate {
        #[ptx_instr(default)]
        pub approx: Approximation,
        pub ftz: bool,
    }

    /// Estimates the reciprocal of the square root.
    #[ptx_instr("rsqrt<approx><ftz?.ftz>.<ty> <d>, <a>", has(Estimate, OfFloat))]
    #[ptx_instr(rules(ftz && ty == F64 => requires(ptx(4, 0).sm(20))))]
    pub struct Rsqrt {}

    /// A function that exists only for `.f32`.
    #[ptx_instr(part, has(Estimate, .., Unary))]
    struct SingleEstimate {
        #[ptx_instr(one_of(F32))]
        pub ty: Type,
    }

    /// Estimates the sine of an angle in radians.
    #[ptx_instr("sin<approx><ftz?.ftz>.<ty> <d>, <a>", has = SingleEstimate)]
    pub struct Sin {}

    /// Estimates the cosine of an angle in radians.
    #[ptx_instr("cos<approx><ftz?.ftz>.<ty> <d>, <a>", has = SingleEstimate)]
    pub struct Cos {}

    /// Estimates the logarithm to base 2.
    #[ptx_instr("lg2<approx><ftz?.ftz>.<ty> <d>, <a>", has = SingleEstimate)]
    pub struct Lg2 {}

    /// Estimates 2 to the power of `a`.
    #[ptx_instr("ex2<approx><ftz?.ftz>.<ty> <d>, <a>", has(Estimate, .., Unary), rules(
        ty in [..HALVES!] => !ftz,
        ty in [..BRAIN_FLOATS!] => ftz,
        ty in [..HALVES!] => requires(ptx(7, 0).sm(75)),
        ty in [..BRAIN_FLOATS!] => requires(ptx(7, 8).sm(90)),
    ))]
    pub struct Ex2 {
        #[ptx_instr(one_of(F32, ..HALVES!, ..BRAIN_FLOATS!))]
        pub ty: Type,
    }

    /// Estimates the hyperbolic tangent.
    #[ptx_instr("tanh.approx.<ty> <d>, <a>", has(.., Unary), requires = ptx(7, 0).sm(75))]
    #[ptx_instr(rules(ty in [..BRAIN_FLOATS!] => requires(ptx(7, 8).sm(90))))]
    pub struct Tanh {
        #[ptx_instr(one_of(F32, ..HALVES!, ..BRAIN_FLOATS!))]
        pub ty: Type,
    }
}
