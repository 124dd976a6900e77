//! The vector instructions that have a word of 32 bits, VOP1, VOP2 and VOPC, in all their forms.
//!
//! A mnemonic with no suffix takes the first form that fits.

use alloc::string::String;

use super::prelude::*;
use super::vop3::Vop3Word;
use crate::amdgpu::cdna::operand::lanes::{ByWidth, SetIfWritten};
use crate::amdgpu::cdna::{Constant, DppControl, LaneMask, SdwaMask, Select, Unused};
use crate::registers::Access;

#[ptx_instr(cpu = Cpu, width = 32, fixed(31:25 = 0x3f), op_bits(16:9))]
struct Vop1Word;

#[ptx_instr(cpu = Cpu, width = 32, fixed(31 = 0), op_bits(30:25))]
struct Vop2Word;

#[ptx_instr(cpu = Cpu, width = 32, fixed(31:25 = 0x3e), op_bits(24:17))]
struct VopcWord;

const VCC: Source = Source::Reg(Reg::VCC);

#[ptx_instr(family = super::common)]
pub mod family {
    #[ptx_instr(part)]
    struct Result32 {
        /// The result.
        #[ptx_instr(def, bits(24:17), bias = 256, fits = Dst(VECTOR))]
        pub vdst: Reg,
    }

    #[ptx_instr(part)]
    struct OneSource {
        /// The first source.
        #[ptx_instr(bits(8:0), fits = Src0(ANY | LITERAL))]
        pub src0: Source,
    }

    #[ptx_instr(part, has = OneSource)]
    struct TwoSources {
        /// The second source.
        #[ptx_instr(bits(16:9), bias = 256, fits = Src1(VECTOR))]
        pub src1: Reg,
    }

    #[ptx_instr(part, has = TwoInputs, like = Vop3Word)]
    #[ptx_instr(verify = ensure_bus([src0.source, src1.source]))]
    struct Long;

    #[ptx_instr(part)]
    struct CarryOut {
        /// A bit for each lane that carries or borrows.
        #[ptx_instr(def, bits(14:8), fits = Always(Type::B64, SCALAR))]
        pub sdst: Reg,
        /// The first source.
        #[ptx_instr(bits(40:32), fits = Src0(ANY))]
        pub src0: Source,
        /// The second source.
        #[ptx_instr(bits(49:41), fits = Src1(ANY))]
        pub src1: Source,
    }

    #[ptx_instr(part)]
    struct MaskIn {
        /// A bit for each lane.
        #[ptx_instr(bits(58:50), fits = Always(Type::B64, SCALAR))]
        pub mask: Reg,
    }

    /// The word marks a source that is *not* a vector register, so its code has 256 taken away.
    #[ptx_instr(part, width = 64, fixed(8:0 = 249), flags(is_move = false), verify = has_sdwa(flags))]
    struct SdwaOne {
        /// The first source.
        #[ptx_instr(bits(55, 39:32, 52, 53, 51), signed, bias = 2048)]
        #[ptx_instr(fits = Src0(ANY | NEG | ABS | SELECTED))]
        pub src0: Input,
        /// Which part of it is read.
        #[ptx_instr(bits(50:48))]
        pub src0_sel: Select,
    }

    #[ptx_instr(part, has = SdwaOne)]
    struct SdwaTwo {
        /// The second source.
        #[ptx_instr(bits(63, 16:9, 60, 61, 59), signed, bias = 2048)]
        #[ptx_instr(fits = Src1(ANY | NEG | ABS | SELECTED))]
        pub src1: Input,
        /// Which part of it is read.
        #[ptx_instr(bits(58:56))]
        pub src1_sel: Select,
    }

    #[ptx_instr(part)]
    struct SdwaResult {
        /// The result.
        #[ptx_instr(bits(24:17), bias = 256, fits = Dst(VECTOR))]
        #[ptx_instr(def, access = selected(*dst_sel, *dst_unused))]
        pub vdst: Reg,
        /// Which part of it is written.
        #[ptx_instr(bits(42:40))]
        pub dst_sel: Select,
        /// What becomes of the rest.
        #[ptx_instr(bits(44:43))]
        pub dst_unused: Unused,
        /// Saturates an integer result, and holds a float one between 0 and 1.
        #[ptx_instr(bits(45))]
        pub clamp: bool,
    }

    #[ptx_instr(part, verify = scales_float(*omod, flags))]
    struct SdwaScaled {
        /// Scales a float result.
        #[ptx_instr(bits(47:46))]
        pub omod: Omod,
    }

    #[ptx_instr(part, width = 64, fixed(8:0 = 250), flags(is_convergent, is_move = false))]
    struct Dpp {
        /// Which lane supplies each lane's first source.
        #[ptx_instr(bits(48:40), fits = ByWidth)]
        pub control: DppControl,
        /// The rows that are written.
        #[ptx_instr(bits(63:60))]
        pub row_mask: LaneMask,
        /// The banks of each row that are written.
        #[ptx_instr(bits(59:56))]
        pub bank_mask: LaneMask,
        /// With 1, a lane that has no supplier reads 0. With 0, it keeps its old result.
        #[ptx_instr(bits(51), fits = SetIfWritten)]
        pub bound_ctrl: u8,
    }

    #[ptx_instr(part, has(.., Dpp))]
    struct DppOne {
        /// The result, in the lanes that are written.
        #[ptx_instr(def, access = Access::PartialDef, bits(24:17), bias = 256, fits = Dst(VECTOR))]
        pub vdst: Reg,
        /// The first source.
        #[ptx_instr(bits(39:32, 52, 53), scale = 2, bias = 2048, fits = Src0(VECTOR | NEG | ABS))]
        pub src0: Input,
    }

    #[ptx_instr(part, has = DppOne)]
    struct DppTwo {
        /// The second source.
        #[ptx_instr(bits(16:9, 54, 55), scale = 2, bias = 2048, fits = Src1(VECTOR | NEG | ABS))]
        pub src1: Input,
    }

    /// The forms of an opcode with one source.
    #[ptx_instr(format, uses(Reg::EXEC), flags(family = Family::Vop1, has_sdwa))]
    pub enum Vop1 {
        /// 32 bits, and a literal if it needs one.
        #[ptx_instr("<self><?_e32> <vdst>, <src0>", like = Vop1Word, has(Result32, OneSource))]
        E32 {},
        /// 64 bits, with modifiers.
        #[ptx_instr("<self><?_e64> <vdst>, <src0><clamp? clamp><omod? <omod>>")]
        #[ptx_instr(like = Vop3Word, op_offset = 320, has(Result64, OneInput, Scaled))]
        E64 {},
        /// On parts of registers.
        #[ptx_instr(
            "<self><?_sdwa> <vdst>, <src0><clamp? clamp><omod? <omod>><? dst_sel:<dst_sel>>\
             <? dst_unused:<dst_unused>><? src0_sel:<src0_sel>>"
        )]
        #[ptx_instr(like = Vop1Word, has(SdwaResult, SdwaOne, SdwaScaled))]
        Sdwa {},
        /// On another lane's source.
        #[ptx_instr(
            "<self><?_dpp> <vdst>, <src0> <control><? row_mask:<row_mask>><? bank_mask:<bank_mask>>\
             <bound_ctrl? bound_ctrl:<bound_ctrl>>"
        )]
        #[ptx_instr(like = Vop1Word, has = DppOne)]
        Dpp {},
    }

    /// The forms of a conversion from floats of 8 bits, whose `_sdwa` always writes whole registers.
    #[ptx_instr(format, uses(Reg::EXEC))]
    #[ptx_instr(flags(family = Family::Vop1, src0 = Type::PkF8, has_sdwa, has_clamp, has_omod))]
    pub enum Widen {
        /// 32 bits, and a literal if it needs one.
        #[ptx_instr("<self><?_e32> <vdst>, <src0>", like = Vop1Word, has(Result32, OneSource))]
        E32 {},
        /// 64 bits, with modifiers.
        #[ptx_instr("<self><?_e64> <vdst>, <src0><clamp? clamp><omod? <omod>>")]
        #[ptx_instr(like = Vop3Word, op_offset = 320, has(Result64, OneInput, Scaled))]
        E64 {},
        /// On a part of a register.
        #[ptx_instr(
            "<self><?_sdwa> <vdst>, <src0><clamp? clamp><omod? <omod>><? src0_sel:<src0_sel>>"
        )]
        #[ptx_instr(like = Vop1Word, fixed(42:40 = 6), has(Result32, SdwaOne, SdwaScaled))]
        Sdwa {
            /// Holds the result between 0 and 1.
            #[ptx_instr(bits(45))]
            clamp: bool,
        },
        /// On another lane's source.
        #[ptx_instr(
            "<self><?_dpp> <vdst>, <src0> <control><? row_mask:<row_mask>><? bank_mask:<bank_mask>>\
             <bound_ctrl? bound_ctrl:<bound_ctrl>>"
        )]
        #[ptx_instr(like = Vop1Word, has = DppOne)]
        Dpp {},
    }

    /// The forms of `v_nop`.
    #[ptx_instr(format, uses(Reg::EXEC), flags(family = Family::Vop1, has_side_effects))]
    pub enum Nop {
        /// 32 bits.
        #[ptx_instr("<self><!_e32>", like = Vop1Word, fixed(8:0 = 0))]
        E32 {},
        /// With a control of lanes.
        #[ptx_instr(
            "<self><!_dpp> <control><? row_mask:<row_mask>><? bank_mask:<bank_mask>>\
             <bound_ctrl? bound_ctrl:<bound_ctrl>>"
        )]
        #[ptx_instr(like = Vop1Word, has = Dpp)]
        Dpp {},
    }

    #[ptx_instr(part, like = Vop1Word, uses(Reg::EXEC), flags(family = Family::Vop1))]
    struct OnlyVop1;

    /// Has no operand.
    #[ptx_instr("<self><!_e32>", has = OnlyVop1, flags(has_side_effects))]
    #[derive(Default)]
    pub struct Vop1Control {}

    /// Copies the first active lane to a scalar register.
    #[ptx_instr("<self><!_e32> <sdst>, <src0>", has = OnlyVop1, flags(is_convergent))]
    pub struct ReadFirstLane {
        /// The result.
        #[ptx_instr(def, bits(24:17), fits = Dst(PLAIN_SCALAR | EXEC))]
        pub sdst: Reg,
        /// The source.
        #[ptx_instr(bits(8:0), fits = Src0(VECTOR))]
        pub src0: Reg,
    }

    /// Copies one accumulator to another.
    #[ptx_instr("<self><!_e32> <vdst>, <src0>", has = OnlyVop1, fixed(8 = 1), flags(is_move))]
    pub struct AccMove {
        /// The result.
        #[ptx_instr(def, bits(24:17), bias = 512, fits = Dst(ACCUMULATOR))]
        pub vdst: Reg,
        /// The source.
        #[ptx_instr(bits(7:0), bias = 512, fits = Src0(ACCUMULATOR))]
        pub src0: Reg,
    }

    #[ptx_instr(part)]
    struct Exchanged {
        /// One register.
        #[ptx_instr(def_use, bits(24:17), bias = 256, fits = Dst(VECTOR))]
        pub vdst: Reg,
        /// The other.
        #[ptx_instr(def_use, bits(8:0), fits = Src0(VECTOR))]
        pub src0: Reg,
    }

    /// Exchanges two vector registers.
    #[ptx_instr("<self><!_e32> <vdst>, <src0>", has(OnlyVop1, Exchanged))]
    pub struct Swap {}

    /// The forms of an opcode that exchanges some lanes of one register with others of another.
    #[ptx_instr(format, uses(Reg::EXEC), flags(family = Family::Vop1, is_convergent))]
    pub enum SwapLanes {
        /// 32 bits.
        #[ptx_instr("<self><?_e32> <vdst>, <src0>", like = Vop1Word, has = Exchanged)]
        E32 {},
        /// 64 bits, with modifiers.
        #[ptx_instr(
            "<self><?_e64> <vdst>, <src0><bound_ctrl? bound_ctrl:<bound_ctrl>><fi? fi:<fi>>"
        )]
        #[ptx_instr(like = Vop3Word, op_offset = 320)]
        E64 {
            /// One register.
            #[ptx_instr(def_use, bits(7:0), bias = 256, fits = Dst(VECTOR))]
            vdst: Reg,
            /// The other.
            #[ptx_instr(def_use, bits(40:32), fits = Src0(VECTOR))]
            src0: Reg,
            /// With 1, an inactive lane supplies 0.
            #[ptx_instr(bits(12), fits = SetIfWritten)]
            bound_ctrl: u8,
            /// With 1, an inactive lane supplies its value.
            #[ptx_instr(bits(11), range(0..=1))]
            fi: u8,
        },
    }

    /// The forms of an opcode with two sources.
    #[ptx_instr(format, uses(Reg::EXEC), flags(family = Family::Vop2, has_sdwa))]
    pub enum Vop2 {
        /// 32 bits, and a literal if it needs one.
        #[ptx_instr("<self><?_e32> <vdst>, <src0>, <src1>", like = Vop2Word, has(Result32, TwoSources))]
        E32 {},
        /// 64 bits, with any second source and modifiers.
        #[ptx_instr("<self><?_e64> <vdst>, <src0>, <src1><clamp? clamp><omod? <omod>>")]
        #[ptx_instr(op_offset = 256, has(Result64, Long, Scaled))]
        E64 {},
        /// On parts of registers.
        #[ptx_instr(
            "<self><?_sdwa> <vdst>, <src0>, <src1><clamp? clamp><omod? <omod>><? dst_sel:<dst_sel>>\
             <? dst_unused:<dst_unused>><? src0_sel:<src0_sel>><? src1_sel:<src1_sel>>"
        )]
        #[ptx_instr(like = Vop2Word, has(SdwaResult, SdwaTwo, SdwaScaled))]
        #[ptx_instr(verify = ensure_bus([src0.source, src1.source]))]
        Sdwa {},
        /// On another lane's first source.
        #[ptx_instr(
            "<self><?_dpp> <vdst>, <src0>, <src1> <control><? row_mask:<row_mask>>\
             <? bank_mask:<bank_mask>><bound_ctrl? bound_ctrl:<bound_ctrl>>"
        )]
        #[ptx_instr(like = Vop2Word, has = DppTwo)]
        Dpp {},
    }

    /// The forms of `v_cndmask_b32`, which takes its second source where a mask is set.
    #[ptx_instr(format, uses(Reg::EXEC))]
    #[ptx_instr(flags(family = Family::Vop2, src0 = Type::F32, src1 = Type::F32, has_sdwa))]
    pub enum Choose {
        /// 32 bits, with the mask in `vcc`.
        #[ptx_instr("<self><?_e32> <vdst>, <src0>, <src1><?, vcc>", uses(Reg::VCC))]
        #[ptx_instr(like = Vop2Word, has(Result32, TwoSources))]
        #[ptx_instr(verify = ensure_bus([*src0, VCC]))]
        E32 {},
        /// 64 bits, with any mask.
        #[ptx_instr("<self><?_e64> <vdst>, <src0>, <src1>, <mask>")]
        #[ptx_instr(like = Vop3Word, op_offset = 256, has(Result64, TwoInputs, MaskIn))]
        #[ptx_instr(verify = ensure_bus([src0.source, src1.source, (*mask).into()]))]
        E64 {},
        /// On parts of registers.
        #[ptx_instr(
            "<self><?_sdwa> <vdst>, <src0>, <src1>, vcc<clamp? clamp><? dst_sel:<dst_sel>>\
             <? dst_unused:<dst_unused>><? src0_sel:<src0_sel>><? src1_sel:<src1_sel>>"
        )]
        #[ptx_instr(like = Vop2Word, has(SdwaResult, SdwaTwo), uses(Reg::VCC))]
        #[ptx_instr(verify = ensure_bus([src0.source, src1.source, VCC]))]
        Sdwa {},
        /// On another lane's first source.
        #[ptx_instr(
            "<self><?_dpp> <vdst>, <src0>, <src1>, vcc <control><? row_mask:<row_mask>>\
             <? bank_mask:<bank_mask>><bound_ctrl? bound_ctrl:<bound_ctrl>>"
        )]
        #[ptx_instr(like = Vop2Word, has = DppTwo, uses(Reg::VCC))]
        Dpp {},
    }

    /// The forms of an addition or a subtraction that gives a carry.
    #[ptx_instr(format, uses(Reg::EXEC), flags(family = Family::Vop2, has_sdwa, has_clamp))]
    pub enum Carry {
        /// 32 bits, with the carry in `vcc`.
        #[ptx_instr("<self><?_e32> <vdst>, <?vcc, ><src0>, <src1>", defs(Reg::VCC))]
        #[ptx_instr(like = Vop2Word, has(Result32, TwoSources))]
        E32 {},
        /// 64 bits, with the carry in any pair.
        #[ptx_instr("<self><?_e64> <vdst>, <sdst>, <src0>, <src1><clamp? clamp>")]
        #[ptx_instr(like = Vop3Word, op_offset = 256, has(Result64, CarryOut, Clamp))]
        #[ptx_instr(verify = ensure_bus([*src0, *src1]))]
        E64 {},
        /// On parts of registers.
        #[ptx_instr(
            "<self><?_sdwa> <vdst>, vcc, <src0>, <src1><clamp? clamp><? dst_sel:<dst_sel>>\
             <? dst_unused:<dst_unused>><? src0_sel:<src0_sel>><? src1_sel:<src1_sel>>"
        )]
        #[ptx_instr(like = Vop2Word, has(SdwaResult, SdwaTwo), defs(Reg::VCC))]
        #[ptx_instr(verify = ensure_bus([src0.source, src1.source]))]
        Sdwa {},
        /// On another lane's first source.
        #[ptx_instr(
            "<self><?_dpp> <vdst>, vcc, <src0>, <src1> <control><? row_mask:<row_mask>>\
             <? bank_mask:<bank_mask>><bound_ctrl? bound_ctrl:<bound_ctrl>>"
        )]
        #[ptx_instr(like = Vop2Word, has = DppTwo, defs(Reg::VCC))]
        Dpp {},
    }

    /// The forms of an addition or a subtraction that takes a carry and gives one.
    #[ptx_instr(format, uses(Reg::EXEC), flags(family = Family::Vop2, has_sdwa, has_clamp))]
    pub enum CarryChain {
        /// 32 bits, with both in `vcc`.
        #[ptx_instr(
            "<self><?_e32> <vdst>, vcc, <src0>, <src1>, vcc",
            defs(Reg::VCC),
            uses(Reg::VCC)
        )]
        #[ptx_instr(like = Vop2Word, has(Result32, TwoSources))]
        #[ptx_instr(verify = ensure_bus([*src0, VCC]))]
        E32 {},
        /// 64 bits, with each in any pair.
        #[ptx_instr("<self><?_e64> <vdst>, <sdst>, <src0>, <src1>, <mask><clamp? clamp>")]
        #[ptx_instr(like = Vop3Word, op_offset = 256, has(Result64, CarryOut, MaskIn, Clamp))]
        #[ptx_instr(verify = ensure_bus([*src0, *src1, (*mask).into()]))]
        E64 {},
        /// On parts of registers.
        #[ptx_instr(
            "<self><?_sdwa> <vdst>, vcc, <src0>, <src1>, vcc<clamp? clamp><? dst_sel:<dst_sel>>\
             <? dst_unused:<dst_unused>><? src0_sel:<src0_sel>><? src1_sel:<src1_sel>>"
        )]
        #[ptx_instr(like = Vop2Word, has(SdwaResult, SdwaTwo), defs(Reg::VCC), uses(Reg::VCC))]
        #[ptx_instr(verify = ensure_bus([src0.source, src1.source, VCC]))]
        Sdwa {},
        /// On another lane's first source.
        #[ptx_instr(
            "<self><?_dpp> <vdst>, vcc, <src0>, <src1>, vcc <control><? row_mask:<row_mask>>\
             <? bank_mask:<bank_mask>><bound_ctrl? bound_ctrl:<bound_ctrl>>"
        )]
        #[ptx_instr(like = Vop2Word, has = DppTwo, defs(Reg::VCC), uses(Reg::VCC))]
        Dpp {},
    }

    #[ptx_instr(part, like = Vop2Word, has(Result32, TwoSources), uses(Reg::EXEC))]
    #[ptx_instr(flags(family = Family::Vop2), verify = ensure_beside(*src0, *constant))]
    struct WithConstant {
        /// The constant. The first source may be a literal with the same bits.
        #[ptx_instr(trailing = 32, shared, fits = Src0(0))]
        pub constant: Constant,
    }

    /// Multiplies the first source by a constant, and adds the second.
    #[ptx_instr("<self><!_e32> <vdst>, <src0>, <constant>, <src1>", has = WithConstant)]
    pub struct ConstantFactor {}

    /// Multiplies two sources, and adds a constant.
    #[ptx_instr("<self><!_e32> <vdst>, <src0>, <src1>, <constant>", has = WithConstant)]
    pub struct ConstantAddend {}

    /// The forms of a comparison, which gives a bit for each lane.
    #[ptx_instr(format, uses(Reg::EXEC), flags(family = Family::Vopc, dst = Type::B64, has_sdwa))]
    pub enum Vopc {
        /// 32 bits, with the result in `vcc`.
        #[ptx_instr("<self><?_e32> <?vcc, ><src0>, <src1>", like = VopcWord, has = TwoSources, defs(Reg::VCC))]
        E32 {},
        /// 64 bits, with the result in any pair.
        #[ptx_instr("<self><?_e64> <sdst>, <src0>, <src1><clamp? clamp>", has(.., Long, Clamp))]
        E64 {
            /// The result.
            #[ptx_instr(def, bits(7:0), fits = Dst(SCALAR))]
            sdst: Reg,
        },
        /// On parts of registers.
        #[ptx_instr(
            "<self><?_sdwa> <sdst>, <src0>, <src1><? src0_sel:<src0_sel>><? src1_sel:<src1_sel>>"
        )]
        #[ptx_instr(like = VopcWord, has(.., SdwaTwo))]
        #[ptx_instr(verify = ensure_bus([src0.source, src1.source]))]
        Sdwa {
            /// The result.
            #[ptx_instr(def, bits(47:40), fits = Dst(SCALAR))]
            sdst: SdwaMask,
        },
    }
}

#[inline]
fn has_sdwa(op: CdnaFlags) -> Result<(), String> {
    if op.has_sdwa() { Ok(()) } else { Err("this opcode has no form `_sdwa`".into()) }
}

#[inline]
fn scales_float(omod: Omod, op: CdnaFlags) -> Result<(), String> {
    match omod == Omod::One || op.dst().is_float() || op.dst() == Type::PkF32 {
        true => Ok(()),
        false => Err("only a float result can be scaled in `_sdwa`".into()),
    }
}

/// The constant is on the constant bus, as a literal is.
fn ensure_beside(src0: Source, constant: Constant) -> Result<(), String> {
    ensure_bus([src0, Source::Literal(crate::amdgpu::cdna::Literal::Plain(constant.0))])
}

/// What `_sdwa` does to its result.
fn selected(part: Select, rest: Unused) -> Access {
    if part != Select::Dword && rest == Unused::Preserve { Access::PartialDef } else { Access::Def }
}
