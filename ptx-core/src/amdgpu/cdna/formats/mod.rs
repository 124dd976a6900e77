//! The operands that opcodes share, with their text and their bits. There is a file for each
//! chapter of AMD's manual.

pub(super) mod buffer;
pub(super) mod ds;
pub(super) mod flat;
pub(super) mod image;
pub(super) mod matrix;
pub(super) mod packed;
pub(super) mod scalar;
pub(super) mod smem;
pub(super) mod vector;
pub(super) mod vop3;

use alloc::format;
use alloc::string::String;

use super::{CdnaFlags, Cpu};
use crate::ptx_instr;

/// What every file of formats needs.
mod prelude {
    pub(super) use super::ensure_cache;
    pub(super) use crate::amdgpu::cdna::operand::source::{ensure_bus, ensure_one_literal};
    pub(super) use crate::amdgpu::cdna::operand::takes::Takes::{Always, Dst, Src0, Src1, Src2};
    pub(super) use crate::amdgpu::cdna::operand::takes::*;
    pub(super) use crate::amdgpu::cdna::{
        CdnaFlags, Cpu, Family, Input, Omod, PerSource, Source, Type,
    };
    pub(super) use crate::amdgpu::{Reg, Space};
    pub(super) use crate::ptx_instr;
}

#[ptx_instr(family, base, cpu = Cpu, flags = CdnaFlags, register = Reg, comment = ";")]
#[ptx_instr(derive(Clone, Copy, Debug, PartialEq, Eq, Hash), non_exhaustive)]
mod common {
    use super::*;

    #[ptx_instr(part)]
    struct Clamp {
        /// Saturates an integer result, and holds a float one between 0 and 1.
        #[ptx_instr(bits(15), fits = Needs(CdnaFlags::HAS_CLAMP_MASK))]
        pub clamp: bool,
    }

    #[ptx_instr(part, has = Clamp)]
    struct Scaled {
        /// Scales a float result.
        #[ptx_instr(bits(60:59), fits = Needs(CdnaFlags::HAS_OMOD_MASK))]
        pub omod: Omod,
    }

    /// The result of a vector instruction of 64 bits.
    #[ptx_instr(part)]
    struct Result64 {
        /// The result.
        #[ptx_instr(def, bits(7:0), bias = 256, fits = Dst(VECTOR))]
        pub vdst: Reg,
    }

    #[ptx_instr(part)]
    struct OneInput {
        /// The first source.
        #[ptx_instr(bits(40:32, 61, 8), scale = 2, fits = Src0(ANY | NEG | ABS))]
        pub src0: Input,
    }

    #[ptx_instr(part, has = OneInput)]
    struct TwoInputs {
        /// The second source.
        #[ptx_instr(bits(49:41, 62, 9), scale = 2, fits = Src1(ANY | NEG | ABS))]
        pub src1: Input,
    }

    #[ptx_instr(part, has = TwoInputs)]
    struct ThreeInputs {
        /// The third source.
        #[ptx_instr(bits(58:50, 63, 10), scale = 2, fits = Src2(ANY | NEG | ABS))]
        pub src2: Input,
    }

    /// The same three bits have other names, and other meanings, after gfx90a. Each family places
    /// them.
    #[ptx_instr(part, flags(is_volatile if glc || scc || sc0 || sc1))]
    #[ptx_instr(verify = ensure_cache([glc, slc, scc], [sc0, nt, sc1], flags, cpu))]
    struct Cache {
        /// Globally coherent, on gfx90a. An atomic with it returns the old value.
        pub glc: bool,
        /// Streaming, on gfx90a.
        pub slc: bool,
        /// Coherent across the system, on gfx90a.
        pub scc: bool,
        /// The low bit of the scope, after gfx90a. An atomic with it returns the old value.
        pub sc0: bool,
        /// Streaming, after gfx90a.
        pub nt: bool,
        /// The high bit of the scope, after gfx90a.
        pub sc1: bool,
    }
}

#[inline]
pub(in crate::amdgpu) fn ensure_cache(
    old: [bool; 3],
    new: [bool; 3],
    op: CdnaFlags,
    cpu: Cpu,
) -> Result<(), String> {
    match if cpu == Cpu::Gfx90a { new } else { old } {
        [false, false, false] if !(old[2] && op.is_float_atomic()) => Ok(()),
        foreign => Err(refuse_cache(foreign, cpu)),
    }
}

#[cold]
fn refuse_cache(foreign: [bool; 3], cpu: Cpu) -> String {
    let names = [["glc", "slc", "scc"], ["sc0", "nt", "sc1"]];
    let [own, other] = if cpu == Cpu::Gfx90a { names } else { [names[1], names[0]] };
    match foreign.iter().position(|&is_set| is_set) {
        Some(at) => format!("{cpu} has no `{}`: it calls that bit `{}`", other[at], own[at]),
        None => format!("{cpu} has no `scc` in an atomic on floats"),
    }
}
