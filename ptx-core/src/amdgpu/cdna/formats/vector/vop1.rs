//! The vector instructions with one source: VOP1.

use super::*;

#[ptx_instr(cpu = Cpu, width = 32, fixed(31:25 = 0x3f), op_bits(16:9))]
struct Vop1Word;

#[ptx_instr(family = super::forms)]
pub mod family {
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
}
