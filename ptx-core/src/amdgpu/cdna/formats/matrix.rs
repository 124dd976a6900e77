//! Products of matrices: MFMA, and SMFMAC for sparse ones.

use alloc::format;
use alloc::string::String;

use super::packed::Vop3pWord;
use super::prelude::*;
use crate::amdgpu::cdna::operand::address::{ensure_alike, follow};

#[ptx_instr(like = Vop3pWord, fixed(40 = 1, 49 = 1))]
#[rustfmt::skip]
struct MfmaWord {
    #[ptx_instr(bits(15, 7:0), bias = 256)] vdst: Reg,
    #[ptx_instr(bits(59, 39:32), bias = 256)] src0: Reg,
    #[ptx_instr(bits(60, 48:41), bias = 256)] src1: Reg,
    #[ptx_instr(bits(58:50), scale = 8)] src2: Input,
    #[ptx_instr(bits(58:50))] index: Reg,
    #[ptx_instr(bits(10:8))] cbsz: u8,
    #[ptx_instr(bits(14:11))] abid: u8,
    #[ptx_instr(bits(63:61))] blgp: u8,
}

/// A word of `v_mfma_ld_scale_b32`, and then one of MFMA with `abid:1`.
#[ptx_instr(cpu = Cpu, width = 128, fixed(31:15 = 0x1a758, 95:87 = 0x1a7, 78:75 = 1), op_bits(86:80))]
#[ptx_instr(fixed(104 = 1, 113 = 1))]
#[rustfmt::skip]
struct ScaleWord {
    #[ptx_instr(bits(79, 71:64), bias = 256)] vdst: Reg,
    #[ptx_instr(bits(123, 103:96), bias = 256)] src0: Reg,
    #[ptx_instr(bits(124, 112:105), bias = 256)] src1: Reg,
    #[ptx_instr(bits(122:114), scale = 8)] src2: Input,
    #[ptx_instr(bits(74:72))] cbsz: u8,
    #[ptx_instr(bits(127:125))] blgp: u8,
    #[ptx_instr(bits(40:32))] scale0: Reg,
    #[ptx_instr(bits(49:41))] scale1: Reg,
    #[ptx_instr(bits(13:11))] op_sel: PerSource<3>,
    #[ptx_instr(bits(14, 60:59))] op_sel_hi: PerSource<3>,
}

#[ptx_instr(family = super::common, flags(family = Family::Matrix, is_convergent), uses(Reg::EXEC))]
pub mod family {
    #[ptx_instr(part)]
    struct Factors {
        /// The matrix D: the product of A and B, plus C.
        #[ptx_instr(def, fits = Dst(DATA))]
        pub vdst: Reg,
        /// The matrix A.
        #[ptx_instr(fits = Src0(DATA))]
        pub src0: Reg,
        /// The matrix B.
        #[ptx_instr(fits = Src1(DATA))]
        pub src1: Reg,
    }

    #[ptx_instr(part, complete = (|it: &mut Self, _| complete_addend(&mut it.src2, it.vdst)))]
    #[ptx_instr(verify = ensure_addend(*src2, *vdst))]
    struct Addend {
        /// The matrix C, in registers of the same kind as D; or a constant for all of it.
        #[ptx_instr(fits = Dst(DATA | INLINE))]
        pub src2: Input,
    }

    #[ptx_instr(part)]
    struct Broadcast {
        /// Each group of 2 to this power blocks of A takes one of its blocks.
        #[ptx_instr(range(0..=7))]
        pub cbsz: u8,
        /// Which one.
        #[ptx_instr(range(0..=15))]
        pub abid: u8,
    }

    #[ptx_instr(part, like = MfmaWord, has(Factors, Addend, Broadcast))]
    #[ptx_instr(verify = ensure_same_or_apart(*src2, *vdst))]
    #[ptx_instr(verify = ensure_has_old_name(old_name, flags))]
    #[ptx_instr(verify = ensure_name_for(old_name, flags, cpu))]
    struct Dense {
        /// It is written as on gfx90a, if gfx942 renamed it. gfx90a needs that, and later ones
        /// take either name.
        #[ptx_instr(implied = flags.is_renamed() && cpu == Cpu::Gfx90a)]
        pub old_name: bool,
    }

    /// A dense product.
    #[ptx_instr(
        "<self><!_e64> <vdst>, <src0>, <src1>, <src2><cbsz? cbsz:<cbsz>><abid? abid:<abid>><blgp? blgp:<blgp>>"
    )]
    #[ptx_instr(has = Dense)]
    pub struct Mfma {
        /// How the lanes of B are permuted.
        #[ptx_instr(range(0..=7))]
        pub blgp: u8,
    }

    /// A dense product of doubles.
    #[ptx_instr(
        "<self><!_e64> <vdst>, <src0>, <src1>, <src2><cbsz? cbsz:<cbsz>><abid? abid:<abid>>\
         <blgp? blgp:<blgp>><neg? neg:<neg>>"
    )]
    #[ptx_instr(has = Dense)]
    pub struct MfmaF64 {
        /// How the lanes of B are permuted, on gfx90a.
        #[ptx_instr(bits(Gfx90a = 63:61), range(0..=7))]
        pub blgp: u8,
        /// Whether each of A, B and C is negated, after gfx90a.
        #[ptx_instr(bits(Gfx942 = 63:61, Gfx950 = 63:61))]
        pub neg: PerSource<3>,
    }

    /// Two modifiers say how many bits the factors' elements have, and so how many registers they take.
    #[ptx_instr(part)]
    #[ptx_instr(verify = ensure_field("src0", *src0, DATA, factor_width(cbsz)))]
    #[ptx_instr(verify = ensure_field("src1", *src1, DATA, factor_width(blgp)))]
    #[ptx_instr(complete = (|it: &mut Self, _| it.src0 = it.src0.with_count(factor_width(it.cbsz))))]
    #[ptx_instr(complete = (|it: &mut Self, _| it.src1 = it.src1.with_count(factor_width(it.blgp))))]
    struct Narrow {
        /// The matrix D: the product of A and B, plus C.
        #[ptx_instr(def, fits = Dst(DATA))]
        pub vdst: Reg,
        /// The matrix A.
        pub src0: Reg,
        /// The matrix B.
        pub src1: Reg,
        #[ptx_instr(has)]
        addend: Addend,
        /// The elements of A: fp8, bf8, fp6, bf6 and fp4, from 0.
        #[ptx_instr(range(0..=7))]
        pub cbsz: u8,
        /// The same for B.
        #[ptx_instr(range(0..=7))]
        pub blgp: u8,
    }

    /// A dense product of floats of 8, 6 or 4 bits.
    #[ptx_instr(
        "<self><!_e64> <vdst>, <src0>, <src1>, <src2><cbsz? cbsz:<cbsz>><blgp? blgp:<blgp>>"
    )]
    #[ptx_instr(like = MfmaWord, has = Narrow)]
    pub struct MfmaNarrow {}

    /// The same, with a scale for each block of either factor.
    #[ptx_instr(
        "<self><!_e64> <vdst>, <src0>, <src1>, <src2>, <scale0>, <scale1><op_sel? op_sel:<op_sel>>\
         <? op_sel_hi:<op_sel_hi>><cbsz? cbsz:<cbsz>><blgp? blgp:<blgp>>"
    )]
    #[ptx_instr(like = ScaleWord, has = Narrow)]
    pub struct MfmaScale {
        /// The scales of A.
        #[ptx_instr(fits = Always(Type::B32, VECTOR))]
        pub scale0: Reg,
        /// Those of B.
        #[ptx_instr(fits = Always(Type::B32, VECTOR))]
        pub scale1: Reg,
        /// The low bit of the byte that holds each scale. The third entry chooses nothing, though
        /// AMD's own kernels set it.
        pub op_sel: PerSource<3>,
        /// Its high bit.
        #[ptx_instr(default)]
        pub op_sel_hi: PerSource<3>,
    }

    /// Adds the product of a sparse matrix and a dense one to the result.
    #[ptx_instr(
        "<self><!_e64> <vdst>, <src0>, <src1>, <index><cbsz? cbsz:<cbsz>><abid? abid:<abid>>"
    )]
    #[ptx_instr(like = MfmaWord, has(Factors, .., Broadcast))]
    pub struct Smfmac {
        /// The matrix D, to which the product is added.
        #[ptx_instr(def_use, fits = Dst(DATA))]
        pub vdst: Reg,
        /// Where the elements of A lie.
        #[ptx_instr(fits = Always(Type::B32, VECTOR))]
        pub index: Reg,
    }
}

#[inline]
fn ensure_has_old_name(old_name: bool, op: CdnaFlags) -> Result<(), String> {
    if old_name && !op.is_renamed() { Err("this product has no `old_name`".into()) } else { Ok(()) }
}

#[inline]
fn ensure_name_for(old_name: bool, op: CdnaFlags, cpu: Cpu) -> Result<(), String> {
    const RULE: &str = "gfx90a has only the old name of this product, which ends as `4x4x4f16` or \
                        `4x4x4bf16_1k` does: with no count of blocks, and no `_` before the type";
    if cpu == Cpu::Gfx90a && op.is_renamed() && !old_name { Err(RULE.into()) } else { Ok(()) }
}

#[inline]
const fn factor_width(elements: u8) -> u8 {
    match elements {
        2 | 3 => 6,
        4 => 4,
        _ => 8,
    }
}

#[inline]
fn complete_addend(addend: &mut Input, result: Reg) {
    if let Source::Reg(registers) = &mut addend.source {
        follow(registers, result);
    }
}

#[inline]
fn ensure_addend(addend: Input, result: Reg) -> Result<(), String> {
    if let Source::Reg(registers) = addend.source {
        ensure_alike(result, registers)
    } else {
        Ok(())
    }
}

/// A long result is written while the addend is still being read.
#[inline]
fn ensure_same_or_apart(addend: Input, result: Reg) -> Result<(), String> {
    match addend.source {
        Source::Reg(addend)
            if addend != result && result.count() > 4 && addend.overlaps(result) =>
        {
            Err(format!("`{result}` and `{addend}` must be the same registers, or share none"))
        }
        _ => Ok(()),
    }
}
