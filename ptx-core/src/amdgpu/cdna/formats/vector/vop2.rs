//! The vector instructions with two sources: VOP2.

use super::*;

#[ptx_instr(cpu = Cpu, width = 32, fixed(31 = 0), op_bits(30:25))]
struct Vop2Word;

const VCC: Source = Source::Reg(Reg::VCC);

#[ptx_instr(family = super::forms)]
pub mod family {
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
}

/// The constant is on the constant bus, as a literal is.
fn ensure_beside(src0: Source, constant: Constant) -> Result<(), String> {
    ensure_bus([src0, Source::Literal(crate::amdgpu::cdna::Literal::Plain(constant.0))])
}
