//! The vector instructions that have a word of 32 bits, VOP1, VOP2 and VOPC, in all their forms.
//!
//! A mnemonic with no suffix takes the first form that fits.

pub(in crate::amdgpu::cdna) mod vop1;
pub(in crate::amdgpu::cdna) mod vop2;
pub(in crate::amdgpu::cdna) mod vopc;

use alloc::string::String;

use super::prelude::*;
use super::vop3::Vop3Word;
use crate::amdgpu::cdna::operand::lanes::{ByWidth, SetIfWritten};
use crate::amdgpu::cdna::{Constant, DppControl, LaneMask, SdwaMask, Select, Unused};
use crate::registers::Access;

/// The parts of the four forms.
#[ptx_instr(family = super::common, base)]
mod forms {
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

/// What `_sdwa` does to its result.
fn selected(part: Select, rest: Unused) -> Access {
    if part != Select::Dword && rest == Unused::Preserve { Access::PartialDef } else { Access::Def }
}
