//! Conversions to and from packed numbers of 8 bits or fewer.

use alloc::boxed::Box;
use alloc::string::String;

use super::{STOCHASTIC, random_bits};
use crate::nvptx::isa::constraints::{FAMILY_107, Tuple};
use crate::nvptx::rules::*;
use crate::nvptx::{Rounding, Type, Vector};
use crate::ptx_instr;
use crate::rules::Constraint;
use family::{CvtScale, CvtScaling};

const FP8_TARGETS: AnyOf<2> = ptx(7, 8).sm(90).or(ptx(8, 1).sm(89));
#[ptx_instr(spelled_out)]
const FIXED_POINT: Needs = ptx(9, 1).arch(&[100, 103, 107, 110, 120, 121]);

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// How many `.ue8m0` factors scale a pair.
    #[ptx_instr(modifier)]
    pub enum CvtScaling {
        /// One for both lanes.
        #[ptx_instr(".scaled::n1::ue8m0")]
        Shared,
        /// One for each lane.
        #[ptx_instr(".scaled::n2::ue8m0")]
        PerLane,
    }

    /// The modifier and the last operand of a scaled conversion.
    #[ptx_instr(operand, "<mode> <factors>")]
    pub struct CvtScale {
        /// How many factors there are.
        pub mode: CvtScaling,
        /// The factors, a byte each.
        pub factors: Reg,
    }

    /// The modifiers of a conversion to a narrow pair.
    #[ptx_instr(part, rules(
        dtype not in [..SCALE_PAIRS!] => rnd in [Rn, Rz] && satfinite,
        dtype == Ue8m0x2 => rnd in [Rz, Rp] && !scale,
        dtype == Ue5m3x2 => rnd in [Rn, Rz, Rp],
        relu => dtype not in [..SCALE_PAIRS!],
        pzo => dtype in [..FLOAT8_PAIRS!, ..FLOAT6_4_PAIRS!],
        dtype == Ue5m3x2 && scale => rnd in [Rn, Rz],
        dtype in [..FLOAT8_PAIRS!] => requires(FP8_TARGETS),
        dtype == Ue8m0x2 => requires(microscaling(8, 6)),
        dtype == Ue5m3x2 => requires(FAMILY_107!),
        dtype == S2f6x2 => requires(FIXED_POINT!),
        dtype == S2f6x2 && rnd == Rz => requires(FAMILY_107!),
        dtype in [..FLOAT8_PAIRS!, ..FLOAT6_4_PAIRS!] && rnd == Rz => requires(FAMILY_107!),
        dtype in [..FLOAT8_PAIRS!, ..FLOAT6_4_PAIRS!] && scale => requires(FAMILY_107!),
        pzo => requires(FAMILY_107!),
    ))]
    struct Narrowing {
        /// How the results are rounded.
        pub rnd: Rounding,
        /// Gives the largest finite value in place of a greater one.
        pub satfinite: bool,
        /// Makes a negative result zero.
        pub relu: bool,
        /// Makes a negative zero positive.
        pub pzo: bool,
        /// The type of the result.
        #[ptx_instr(one_of(..FLOAT8_PAIRS!, ..FLOAT6_4_PAIRS!, ..SCALE_PAIRS!, S2f6x2))]
        pub dtype: Type,
    }

    /// Converts two `.f32` to a pair of narrow numbers.
    #[ptx_instr(
        "cvt<rnd><satfinite?.satfinite><relu?.relu><pzo?.pzo><scale?.<scale.mode>>.<dtype>.f32 \
         <d>, <a>, <b><scale?, <scale.factors>>"
    )]
    #[ptx_instr(has = Narrowing, rules(dtype in [..FLOAT6_4_PAIRS!] => requires(microscaling(8, 6))))]
    pub struct CvtNarrow {
        /// The result.
        #[ptx_instr(def, is = narrow_result(dtype))]
        pub d: Reg,
        /// The source of the high lane.
        #[ptx_instr(is = value(Type::F32))]
        pub a: Operand,
        /// The source of the low lane.
        #[ptx_instr(is = value(Type::F32))]
        pub b: Operand,
        /// What the sources are divided by.
        #[ptx_instr(is = ScaledBy::narrowing_to(dtype))]
        pub scale: Option<Box<CvtScale>>,
    }

    /// Converts a pair of 16-bit floats to a pair of narrow numbers.
    #[ptx_instr(
        "cvt<rnd><satfinite?.satfinite><relu?.relu><pzo?.pzo><scale?.<scale.mode>>.<dtype>.<atype> \
         <d>, <a><scale?, <scale.factors>>"
    )]
    #[ptx_instr(has = Narrowing, rules(
        dtype in [Ue8m0x2, S2f6x2] => atype == Bf16x2,
        atype == F16x2 || dtype == S2f6x2 || dtype != E2m1x2 && !scale => a is value(atype),
        atype == Bf16x2 && dtype == E2m1x2 && !scale => a is Tuple::padded(Type::B32, value(atype)),
        atype == Bf16x2 && dtype != S2f6x2 && scale =>
            a is Tuple::padded(Type::B32, reg(Type::B32).or(value(Type::F32))),
        dtype in [..FLOAT6_4_PAIRS!] => requires(microscaling(9, 1)),
        dtype in [..FLOAT8_PAIRS!] && atype == Bf16x2 => requires(microscaling(9, 1)),
    ))]
    pub struct CvtNarrowPacked {
        /// The type of the source.
        #[ptx_instr(one_of(F16x2, Bf16x2))]
        pub atype: Type,
        /// The result.
        #[ptx_instr(def, is = narrow_result(dtype))]
        pub d: Reg,
        /// The source.
        pub a: Operand,
        /// What the sources are divided by.
        #[ptx_instr(is = ScaledBy::narrowing_to(dtype))]
        pub scale: Option<Box<CvtScale>>,
    }

    /// Converts a pair of narrow numbers to a pair of 16-bit floats.
    #[ptx_instr(
        "cvt<rnd><relu?.relu><satfinite?.satfinite><scale?.<scale.mode>>.<dtype>.<atype> \
         <d>, <a><scale?, <scale.factors>>"
    )]
    #[ptx_instr(rules(
        atype in [..FLOAT8_PAIRS!, ..FLOAT6_4_PAIRS!, ..SCALE_PAIRS!, S2f6x2] => rnd == Rn,
        atype in [Ue8m0x2, S2f6x2] => dtype == Bf16x2,
        relu => atype not in [..SCALE_PAIRS!],
        satfinite || scale => dtype == Bf16x2 && atype != Ue8m0x2,
        dtype == F16x2 && atype in [..FLOAT8_PAIRS!] => requires(FP8_TARGETS),
        dtype == F16x2 && atype in [..FLOAT6_4_PAIRS!] => requires(microscaling(8, 6)),
        dtype == Bf16x2 && atype in [..FLOAT8_PAIRS!, ..FLOAT6_4_PAIRS!] => requires(microscaling(9, 2)),
        atype == Ue8m0x2 => requires(microscaling(8, 6)),
        atype == Ue5m3x2 => requires(FAMILY_107!),
        atype == S2f6x2 => requires(FIXED_POINT!),
    ))]
    pub struct CvtWiden {
        /// How the results are rounded.
        pub rnd: Rounding,
        /// Makes a negative result zero.
        pub relu: bool,
        /// Gives the largest finite value in place of an infinity.
        pub satfinite: bool,
        /// The type of the result.
        #[ptx_instr(one_of(F16x2, Bf16x2))]
        pub dtype: Type,
        /// The type of the source.
        #[ptx_instr(one_of(..FLOAT8_PAIRS!, ..FLOAT6_4_PAIRS!, ..SCALE_PAIRS!, S2f6x2))]
        pub atype: Type,
        /// The result.
        #[ptx_instr(def, is = reg(dtype))]
        pub d: Reg,
        /// The source.
        #[ptx_instr(is = reg(atype))]
        pub a: Operand,
        /// What the results are multiplied by.
        #[ptx_instr(is = ScaledBy(CvtScaling::PerLane))]
        pub scale: Option<Box<CvtScale>>,
    }

    /// Converts four `.f32` to narrow floats, rounding by random bits.
    #[ptx_instr("cvt.rs<relu?.relu>.satfinite.<dtype>.f32 <d>, <a>, <rbits>", stem = "cvt")]
    #[ptx_instr(requires = STOCHASTIC!)]
    pub struct CvtQuad {
        /// Makes a negative result zero.
        pub relu: bool,
        /// The type of the result.
        #[ptx_instr(one_of(E4m3x4, E5m2x4, E2m3x4, E3m2x4, E2m1x4))]
        pub dtype: Type,
        /// The result.
        #[ptx_instr(def, is = reg(dtype))]
        pub d: Reg,
        /// The sources, from the highest lane down.
        #[ptx_instr(is = value(Type::F32).vector(4))]
        pub a: Vector,
        /// The random bits.
        #[ptx_instr(is = random_bits())]
        pub rbits: Operand,
    }
}

/// This version, on a target with the block-scaled formats.
const fn microscaling(major: u8, minor: u8) -> Needs {
    ptx(major, minor).family(&[100, 110, 120])
}

/// The one way of scaling that a conversion has.
struct ScaledBy(CvtScaling);

impl ScaledBy {
    fn narrowing_to(dtype: Type) -> Self {
        Self(if dtype == Type::S2f6x2 { CvtScaling::PerLane } else { CvtScaling::Shared })
    }
}

impl Constraint<Box<CvtScale>, Scope> for ScaledBy {
    fn check(&self, scale: &Box<CvtScale>, scope: &mut Scope) -> Result<(), String> {
        if scale.mode != self.0 {
            return Err(alloc::format!(
                "these types scale with `{}`, not `{}`",
                self.0,
                scale.mode
            ));
        }
        let ty = if self.0 == CvtScaling::Shared { Type::Ue8m0 } else { Type::Ue8m0x2 };
        reg(ty).check(&scale.factors, scope)
    }
}

/// The fixed-point pair goes into any register of its width, the floats into untyped ones only.
fn narrow_result(dtype: Type) -> Value {
    reg(if dtype == Type::S2f6x2 { Type::B16 } else { dtype })
}
