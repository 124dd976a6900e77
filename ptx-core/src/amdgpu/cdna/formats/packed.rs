//! Arithmetic on packed values, and moves to and from accumulators: VOP3P.
//!
//! A bit of `op_sel_hi` that has no source is set.

use alloc::string::String;

use super::prelude::*;

#[ptx_instr(cpu = Cpu, width = 64, fixed(31:23 = 0x1a7), op_bits(22:16))]
pub(super) struct Vop3pWord;

#[ptx_instr(family = super::common, like = Vop3pWord, flags(family = Family::Vop3p), uses(Reg::EXEC))]
pub mod family {
    #[ptx_instr(part)]
    struct TwoSources {
        /// The first source.
        #[ptx_instr(bits(40:32), fits = Src0(ANY))]
        pub src0: Source,
        /// The second source.
        #[ptx_instr(bits(49:41), fits = Src1(ANY))]
        pub src1: Source,
    }

    #[ptx_instr(part, verify = ensure_bus([*src0, *src1]))]
    struct TwoHalves {
        /// For the low half of the result: whether each source gives its high half.
        #[ptx_instr(bits(12:11))]
        pub op_sel: PerSource<2>,
        /// The same for the high half.
        // The bias sets bit 14. As a fixed bit, it would keep MFMA_SCALE from lying inside.
        #[ptx_instr(bits(14, 60:59), bias = -4)]
        pub op_sel_hi: PerSource<2, 0b11>,
    }

    /// Combines the halves of two sources.
    #[ptx_instr(
        "<self><!_e64> <vdst>, <src0>, <src1><op_sel? op_sel:<op_sel>><op_sel_hi? op_sel_hi:<op_sel_hi>>\
         <neg_lo? neg_lo:<neg_lo>><neg_hi? neg_hi:<neg_hi>><clamp? clamp>"
    )]
    #[ptx_instr(has(Result64, TwoSources, TwoHalves, .., Clamp), flags(has_clamp, has_op_sel))]
    pub struct PackedBinary {
        /// For the low half of the result: whether each source is negated.
        #[ptx_instr(bits(62:61))]
        pub neg_lo: PerSource<2>,
        /// The same for the high half.
        #[ptx_instr(bits(9:8))]
        pub neg_hi: PerSource<2>,
    }

    /// Combines the halves of three sources.
    #[ptx_instr(
        "<self><!_e64> <vdst>, <src0>, <src1>, <src2><op_sel? op_sel:<op_sel>>\
         <op_sel_hi? op_sel_hi:<op_sel_hi>><neg_lo? neg_lo:<neg_lo>><neg_hi? neg_hi:<neg_hi>><clamp? clamp>"
    )]
    #[ptx_instr(has(Result64, TwoSources, .., Clamp), flags(has_clamp, has_op_sel))]
    #[ptx_instr(verify = ensure_bus([*src0, *src1, *src2]))]
    #[ptx_instr(verify = ensure_dot(*op_sel, *op_sel_hi, flags, cpu))]
    pub struct PackedTernary {
        /// The third source.
        #[ptx_instr(bits(58:50), fits = Src2(ANY))]
        pub src2: Source,
        /// For the low half of the result: whether each source gives its high half.
        #[ptx_instr(bits(13:11), fits = Needs(CdnaFlags::HAS_OP_SEL_MASK))]
        pub op_sel: PerSource<3>,
        /// The same for the high half.
        #[ptx_instr(bits(14, 60:59), fits = Needs(CdnaFlags::HAS_OP_SEL_MASK))]
        pub op_sel_hi: PerSource<3, 0b111>,
        /// For the low half of the result: whether each source is negated.
        #[ptx_instr(bits(63:61))]
        pub neg_lo: PerSource<3>,
        /// The same for the high half.
        #[ptx_instr(bits(10:8))]
        pub neg_hi: PerSource<3>,
    }

    /// Multiplies and adds floats of 16 and of 32 bits.
    #[ptx_instr(
        "<self><!_e64> <vdst>, <src0>, <src1>, <src2><op_sel? op_sel:<op_sel>>\
         <op_sel_hi? op_sel_hi:<op_sel_hi>><clamp? clamp>"
    )]
    #[ptx_instr(has(Result64, ThreeInputs, .., Clamp), flags(has_clamp, has_op_sel))]
    #[ptx_instr(verify = ensure_bus([src0.source, src1.source, src2.source]))]
    pub struct Mix {
        /// Whether each source of 16 bits is the high half.
        #[ptx_instr(bits(13:11))]
        pub op_sel: PerSource<3>,
        /// Whether each source has 16 bits.
        #[ptx_instr(bits(14, 60:59))]
        pub op_sel_hi: PerSource<3>,
    }

    /// Loads the scales of the matrix product that follows.
    #[ptx_instr(
        "<self><!_e64> <src0>, <src1><op_sel? op_sel:<op_sel>><op_sel_hi? op_sel_hi:<op_sel_hi>>"
    )]
    #[ptx_instr(has(TwoSources, TwoHalves), flags(has_op_sel, has_side_effects))]
    pub struct LoadScale {}

    /// Copies an accumulator to a vector register.
    #[ptx_instr("<self><!_e64> <vdst>, <src0>", has = Result64, flags(is_move))]
    #[ptx_instr(fixed(14 = 1, 40 = 1, 60:59 = 3))]
    pub struct AccRead {
        /// The source.
        #[ptx_instr(bits(39:32), bias = 512, fits = Src0(ACCUMULATOR))]
        pub src0: Reg,
    }

    /// Copies a source to an accumulator.
    #[ptx_instr("<self><!_e64> <vdst>, <src0>", fixed(14 = 1, 60:59 = 3), flags(is_move))]
    pub struct AccWrite {
        /// The result.
        #[ptx_instr(def, bits(7:0), bias = 512, fits = Dst(ACCUMULATOR))]
        pub vdst: Reg,
        /// The source.
        #[ptx_instr(bits(40:32), fits = Src0(ANY))]
        pub src0: Source,
    }
}

#[inline]
fn ensure_dot(
    low: PerSource<3>,
    high: PerSource<3, 0b111>,
    op: CdnaFlags,
    cpu: Cpu,
) -> Result<(), String> {
    let selects = low != PerSource::default() || high != PerSource::default();
    match selects && op.is_dot() && cpu != Cpu::Gfx90a {
        true => Err("only gfx90a takes `op_sel` and `op_sel_hi` in a dot product".into()),
        false => Ok(()),
    }
}
