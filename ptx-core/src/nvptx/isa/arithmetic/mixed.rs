//! Arithmetic whose operands differ in precision, and arithmetic on the narrow floats.

use crate::nvptx::Rounding;
use crate::nvptx::rules::*;
use crate::ptx_instr;

#[ptx_instr(spelled_out)]
const MIXED_PAIRS: Needs = ptx(9, 4).family(&[107]);

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// Arithmetic on 16-bit floats that gives a 32-bit one.
    #[ptx_instr(part, requires = ptx(8, 6).sm(100))]
    struct Mixed {
        #[ptx_instr(default, one_of(Implicit, ..ROUNDINGS!))]
        pub rnd: Rounding,
        pub sat: bool,
        #[ptx_instr(one_of(F16, Bf16))]
        pub atype: Type,
        #[ptx_instr(def, is = reg(Type::F32))]
        pub d: Reg,
        #[ptx_instr(is = value(atype))]
        pub a: Operand,
    }

    /// The sum or the difference of a 16-bit and a 32-bit float.
    #[ptx_instr(part, has = Mixed)]
    struct MixedSum {
        #[ptx_instr(is = value(Type::F32))]
        pub b: Operand,
    }

    /// Adds a 16-bit float to a 32-bit one.
    #[ptx_instr("add<rnd><sat?.sat>.f32.<atype> <d>, <a>, <b>", has = MixedSum)]
    pub struct AddMixed {}

    /// Subtracts a 32-bit float from a 16-bit one.
    #[ptx_instr("sub<rnd><sat?.sat>.f32.<atype> <d>, <a>, <b>", has = MixedSum)]
    pub struct SubMixed {}

    /// Multiplies two 16-bit floats and adds a 32-bit one, rounding only once.
    #[ptx_instr("fma<rnd><sat?.sat>.f32.<atype> <d>, <a>, <b>, <c>", has = Mixed)]
    pub struct FmaMixed {
        #[ptx_instr(one_of(..ROUNDINGS!))]
        pub rnd: Rounding,
        #[ptx_instr(is = value(atype))]
        pub b: Operand,
        #[ptx_instr(is = value(Type::F32))]
        pub c: Operand,
    }

    /// The sum or the difference of pairs: `d` or `a` holds 16-bit floats.
    #[ptx_instr(part, requires = MIXED_PAIRS!, rules(
        ty == F32x2 => atype != F32x2,
        ty != F32x2 => atype == F32x2 && rnd in [Implicit, Rz],
        ty == F16x2 => ftz,
        ftz => ty == F16x2,
    ))]
    struct PairSum {
        #[ptx_instr(default, one_of(Implicit, ..ROUNDINGS!))]
        pub rnd: Rounding,
        pub ftz: bool,
        #[ptx_instr(one_of(F32x2, F16x2, Bf16x2))]
        pub ty: Type,
        #[ptx_instr(one_of(F32x2, F16x2, Bf16x2))]
        pub atype: Type,
        #[ptx_instr(def, is = reg(ty))]
        pub d: Reg,
        #[ptx_instr(is = value(atype))]
        pub a: Operand,
        #[ptx_instr(is = value(Type::F32x2))]
        pub b: Operand,
    }

    /// Adds pairs of floats, widening `a` or narrowing the result.
    #[ptx_instr("add<rnd><ftz?.ftz>.<ty>.<atype>.f32x2 <d>, <a>, <b>", has = PairSum)]
    pub struct AddMixedPair {}

    /// Subtracts pairs of floats, widening `a` or narrowing the result.
    #[ptx_instr("sub<rnd><ftz?.ftz>.<ty>.<atype>.f32x2 <d>, <a>, <b>", has = PairSum)]
    pub struct SubMixedPair {}

    /// A result and two factors, each of a type of its own.
    #[ptx_instr(part)]
    struct Factors {
        #[ptx_instr(def, is = reg(ty))]
        pub d: Reg,
        #[ptx_instr(is = value(atype))]
        pub a: Operand,
        #[ptx_instr(is = value(btype))]
        pub b: Operand,
    }

    /// Multiplies pairs of 32-bit floats, or a pair of each 16-bit format, into 16-bit floats.
    #[ptx_instr("mul<rnd><ftz?.ftz>.<ty>.<atype>.<btype> <d>, <a>, <b>", has(.., Factors))]
    #[ptx_instr(requires = MIXED_PAIRS!, rules(
        atype == F32x2 => btype == F32x2 && rnd == Rz,
        atype == F16x2 => ty == F16x2 && btype == Bf16x2 && !rnd,
        atype == Bf16x2 => ty == Bf16x2 && btype == F16x2 && !rnd,
        ty == F16x2 && atype == F32x2 => ftz,
        ftz => ty == F16x2 && atype == F32x2,
    ))]
    pub struct MulMixedPair {
        #[ptx_instr(default, one_of(Implicit, Rz))]
        pub rnd: Rounding,
        pub ftz: bool,
        #[ptx_instr(one_of(F16x2, Bf16x2))]
        pub ty: Type,
        #[ptx_instr(one_of(F32x2, F16x2, Bf16x2))]
        pub atype: Type,
        #[ptx_instr(one_of(F32x2, F16x2, Bf16x2))]
        pub btype: Type,
    }

    /// Multiplies a pair of 16-bit floats by a pair of 32-bit ones and adds `c`.
    #[ptx_instr("fma<rnd>.f32x2.<atype>.f32x2.f32x2 <d>, <a>, <b>, <c>", requires = MIXED_PAIRS!)]
    pub struct FmaMixedPair {
        #[ptx_instr(one_of(..ROUNDINGS!))]
        pub rnd: Rounding,
        #[ptx_instr(one_of(F16x2, Bf16x2))]
        pub atype: Type,
        #[ptx_instr(def, is = reg(Type::F32x2))]
        pub d: Reg,
        #[ptx_instr(is = value(atype))]
        pub a: Operand,
        #[ptx_instr(is = value(Type::F32x2))]
        pub b: Operand,
        #[ptx_instr(is = value(Type::F32x2))]
        pub c: Operand,
    }

    /// Arithmetic on four narrow floats, which gives four 8-bit ones.
    #[ptx_instr(part, requires = ptx(9, 4).arch(&[100, 103]))]
    struct Narrow {
        #[ptx_instr(default, one_of(Implicit, Rn))]
        pub rnd: Rounding,
        /// Whether a result that is too large becomes the largest finite value.
        pub satfinite: bool,
        #[ptx_instr(one_of(E4m3x4, E5m2x4))]
        pub ty: Type,
        #[ptx_instr(one_of(..NARROW_QUADS!))]
        pub atype: Type,
    }

    /// The sum or the difference of narrow floats.
    #[ptx_instr(part, has = Narrow)]
    struct NarrowSum {
        #[ptx_instr(def, is = reg(ty))]
        pub d: Reg,
        #[ptx_instr(is = value(atype))]
        pub a: Operand,
        #[ptx_instr(is = value(ty))]
        pub b: Operand,
    }

    /// Adds four narrow floats to four 8-bit ones.
    #[ptx_instr("add<rnd><satfinite?.satfinite>.<ty>.<atype> <d>, <a>, <b>", has = NarrowSum)]
    pub struct AddNarrow {}

    /// Subtracts four 8-bit floats from four narrow ones.
    #[ptx_instr("sub<rnd><satfinite?.satfinite>.<ty>.<atype> <d>, <a>, <b>", has = NarrowSum)]
    pub struct SubNarrow {}

    /// The product of narrow floats.
    #[ptx_instr(part, has(Narrow, .., Factors))]
    struct NarrowProduct {
        #[ptx_instr(one_of(..NARROW_QUADS!))]
        pub btype: Type,
    }

    /// Multiplies four narrow floats by four others, into 8-bit floats.
    #[ptx_instr("mul<rnd><satfinite?.satfinite>.<ty>.<atype>.<btype> <d>, <a>, <b>", has = NarrowProduct)]
    pub struct MulNarrow {}

    /// Multiplies four narrow floats by four others and adds four 8-bit floats.
    #[ptx_instr("fma<rnd><satfinite?.satfinite>.<ty>.<atype>.<btype> <d>, <a>, <b>, <c>", has = NarrowProduct)]
    pub struct FmaNarrow {
        #[ptx_instr(is = value(ty))]
        pub c: Operand,
    }
}
