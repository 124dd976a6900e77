//! The vector instructions that have only a word of 64 bits: VOP3.

use super::prelude::*;
use crate::amdgpu::SpecialReg;
use crate::amdgpu::cdna::Number;

#[ptx_instr(cpu = Cpu, width = 64, fixed(31:26 = 0x34), op_bits(25:16))]
pub(super) struct Vop3Word;

#[ptx_instr(family = super::common, like = Vop3Word, flags(family = Family::Vop3))]
pub mod family {
    #[ptx_instr(part, has(Result64, TwoInputs), uses(Reg::EXEC))]
    #[ptx_instr(verify = ensure_bus([src0.source, src1.source]))]
    struct Two;

    #[ptx_instr(part, has(Result64, ThreeInputs), uses(Reg::EXEC))]
    #[ptx_instr(verify = ensure_bus([src0.source, src1.source, src2.source, hidden(flags)]))]
    struct Three;

    #[ptx_instr(part)]
    struct FourHalves {
        /// The high half of each source in turn, and last that of the result.
        #[ptx_instr(bits(14:11), fits = Needs(CdnaFlags::HAS_OP_SEL_MASK))]
        pub op_sel: PerSource<4>,
    }

    /// Combines two sources.
    #[ptx_instr(
        "<self><!_e64> <vdst>, <src0>, <src1><op_sel? op_sel:<op_sel>><clamp? clamp><omod? <omod>>"
    )]
    #[ptx_instr(has(Two, .., Scaled))]
    pub struct Binary {
        /// The high half of each source in turn, and last that of the result.
        #[ptx_instr(bits(14, 12:11), fits = Needs(CdnaFlags::HAS_OP_SEL_MASK))]
        pub op_sel: PerSource<3>,
    }

    /// Converts two sources to one byte of the result, which the last two of `op_sel` choose.
    #[ptx_instr(
        "<self><!_e64> <vdst>, <src0>, <src1><op_sel? op_sel:<op_sel>>",
        has(Two, FourHalves)
    )]
    pub struct ToByte {}

    /// Combines three sources.
    #[ptx_instr(
        "<self><!_e64> <vdst>, <src0>, <src1>, <src2><op_sel? op_sel:<op_sel>><clamp? clamp><omod? <omod>>"
    )]
    #[ptx_instr(has(Three, FourHalves, Scaled))]
    pub struct Ternary {}

    #[ptx_instr(part, uses(Reg::EXEC), verify = ensure_bus([src0.source, src1.source, src2.source]))]
    struct Negatable {
        /// The first source.
        #[ptx_instr(bits(40:32, 61), scale = 4, fits = Src0(ANY | NEG))]
        pub src0: Input,
        /// The second source.
        #[ptx_instr(bits(49:41, 62), scale = 4, fits = Src1(ANY | NEG))]
        pub src1: Input,
        /// The third source.
        #[ptx_instr(bits(58:50, 63), scale = 4, fits = Src2(ANY | NEG))]
        pub src2: Input,
    }

    /// Combines three sources, and also gives a bit for each lane.
    #[ptx_instr("<self><!_e64> <vdst>, <sdst>, <src0>, <src1>, <src2><clamp? clamp><omod? <omod>>")]
    #[ptx_instr(has(Result64, .., Negatable, Scaled))]
    pub struct TernaryCarry {
        /// The bits.
        #[ptx_instr(def, bits(14:8), fits = Always(Type::B64, SCALAR))]
        pub sdst: Reg,
    }

    /// Any function of three bits, on each bit of three sources.
    #[ptx_instr(
        "<self><!_e64> <vdst>, <src0>, <src1>, <src2><bitop3? bitop3:<bitop3>><op_sel? op_sel:<op_sel>>"
    )]
    #[ptx_instr(has(Result64, .., FourHalves), uses(Reg::EXEC))]
    #[ptx_instr(verify = ensure_bus([*src0, *src1, *src2]))]
    pub struct Bitop3 {
        /// The first source.
        #[ptx_instr(bits(40:32), fits = Src0(ANY))]
        pub src0: Source,
        /// The second source.
        #[ptx_instr(bits(49:41), fits = Src1(ANY))]
        pub src1: Source,
        /// The third source.
        #[ptx_instr(bits(58:50), fits = Src2(ANY))]
        pub src2: Source,
        /// The function's table of 8 bits.
        #[ptx_instr(bits(60:59, 10:8, 63:61))]
        pub bitop3: Number<10>,
    }

    #[ptx_instr(part, flags(is_convergent))]
    struct OneLane {
        /// The lane, whether it is active or not.
        #[ptx_instr(bits(49:41), fits = Src1(UNIFORM))]
        pub lane: Source,
    }

    /// Copies one lane to a scalar register.
    #[ptx_instr("<self> <sdst>, <src0>, <lane>", has(.., OneLane))]
    pub struct ReadLane {
        /// The result.
        #[ptx_instr(def, bits(7:0), fits = Dst(PLAIN_SCALAR | EXEC))]
        pub sdst: Reg,
        /// The source.
        #[ptx_instr(bits(40:32), fits = Src0(VECTOR))]
        pub src0: Reg,
    }

    /// Copies a scalar to one lane.
    #[ptx_instr("<self> <vdst>, <src0>, <lane>", has(.., OneLane))]
    #[ptx_instr(verify = ensure_bus([*src0, on_bus(*lane)]))]
    pub struct WriteLane {
        /// The register, whose other lanes stay.
        #[ptx_instr(def_use, bits(7:0), bias = 256, fits = Dst(VECTOR))]
        pub vdst: Reg,
        /// The source.
        #[ptx_instr(bits(40:32), fits = Src0(UNIFORM))]
        pub src0: Source,
    }
}

/// A source that takes no room on the constant bus.
const FREE: Source = Source::Integer(0);

#[inline]
fn hidden(op: CdnaFlags) -> Source {
    if op.has_hidden_vcc() { Source::Reg(Reg::VCC) } else { FREE }
}

/// `m0` has a way of its own to choose a lane.
fn on_bus(lane: Source) -> Source {
    if lane == SpecialReg::M0.into() { FREE } else { lane }
}
