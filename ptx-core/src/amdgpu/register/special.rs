//! The registers that have names.

use crate::{Spelled, ptx_instr};

/// A scalar register that has a name.
#[ptx_instr(register, no_bits)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[rustfmt::skip]
pub enum SpecialReg {
    #[ptx_instr("flat_scratch_lo")] FlatScratchLo,
    #[ptx_instr("flat_scratch_hi")] FlatScratchHi,
    #[ptx_instr("vcc_lo")] VccLo,
    #[ptx_instr("vcc_hi")] VccHi,
    #[ptx_instr("tba_lo")] TbaLo,
    #[ptx_instr("tba_hi")] TbaHi,
    #[ptx_instr("tma_lo")] TmaLo,
    #[ptx_instr("tma_hi")] TmaHi,
    #[ptx_instr("m0")] M0,
    #[ptx_instr("exec_lo")] ExecLo,
    #[ptx_instr("exec_hi")] ExecHi,
    #[ptx_instr("src_vccz")] Vccz,
    #[ptx_instr("src_execz")] Execz,
    /// The scalar condition code.
    #[ptx_instr("src_scc")] Scc,
    #[ptx_instr("xnack_mask_lo")] XnackMaskLo,
    #[ptx_instr("xnack_mask_hi")] XnackMaskHi,
    /// Both halves.
    #[ptx_instr("flat_scratch")] FlatScratch,
    /// Both halves.
    #[ptx_instr("xnack_mask")] XnackMask,
    /// The vector condition code: a bit for each lane.
    #[ptx_instr("vcc")] Vcc,
    /// A bit for each lane that is active.
    #[ptx_instr("exec")] Exec,
    #[ptx_instr("src_shared_base")] SharedBase,
    #[ptx_instr("src_shared_limit")] SharedLimit,
    #[ptx_instr("src_private_base")] PrivateBase,
    #[ptx_instr("src_private_limit")] PrivateLimit,
    #[ptx_instr("src_pops_exiting_wave_id")] PopsExitingWaveId,
}

impl SpecialReg {
    /// The two halves of a pair.
    #[inline]
    pub(super) const fn halves(self) -> Option<[Self; 2]> {
        match self {
            Self::FlatScratch => Some([Self::FlatScratchLo, Self::FlatScratchHi]),
            Self::XnackMask => Some([Self::XnackMaskLo, Self::XnackMaskHi]),
            Self::Vcc => Some([Self::VccLo, Self::VccHi]),
            Self::Exec => Some([Self::ExecLo, Self::ExecHi]),
            _ => None,
        }
    }

    /// The pair whose low half this is.
    #[inline]
    pub(super) const fn pair(self) -> Option<Self> {
        match self {
            Self::FlatScratchLo => Some(Self::FlatScratch),
            Self::XnackMaskLo => Some(Self::XnackMask),
            Self::VccLo => Some(Self::Vcc),
            Self::ExecLo => Some(Self::Exec),
            _ => None,
        }
    }

    /// Whether its name starts with `src_`: an operand can only read it, at any width.
    #[inline]
    #[cfg(feature = "amdgpu-cdna")]
    pub(in crate::amdgpu) const fn is_status(self) -> bool {
        use SpecialReg::*;
        matches!(self, Vccz | Execz | Scc | PopsExitingWaveId)
            || matches!(self, SharedBase | SharedLimit | PrivateBase | PrivateLimit)
    }

    /// The one called `word`, which may leave out `src_`.
    pub(super) fn named(word: &[u8]) -> Option<Self> {
        let is_named = |name: &str| {
            name.as_bytes() == word || name.strip_prefix("src_").map(str::as_bytes) == Some(word)
        };
        match word {
            b"vcc" => Some(Self::Vcc),
            b"exec" => Some(Self::Exec),
            _ => Self::ALL.iter().copied().find(|special| is_named(special.spelling())),
        }
    }
}
