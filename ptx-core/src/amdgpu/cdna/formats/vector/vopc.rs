//! The vector comparisons: VOPC.

use super::*;

#[ptx_instr(cpu = Cpu, width = 32, fixed(31:25 = 0x3e), op_bits(24:17))]
struct VopcWord;

#[ptx_instr(family = super::forms)]
pub mod family {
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
