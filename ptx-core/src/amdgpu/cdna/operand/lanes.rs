//! The modifiers of vector instructions: scaling, SDWA's parts of registers and DPP's lanes.

use alloc::string::String;

use super::takes::Takes;
use crate::amdgpu::cdna::{CdnaFlags, Cpu};
use crate::amdgpu::{Reg, SpecialReg};
use crate::machine::BitField;
use crate::parse::{Mismatch, Parser};
use crate::{Fit, ptx_instr};

/// What a float result is multiplied by.
#[ptx_instr(operand)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[rustfmt::skip]
pub enum Omod {
    #[ptx_instr("mul:1", reads("div:1"))] #[default] One,
    #[ptx_instr("mul:2")] Two,
    #[ptx_instr("mul:4")] Four,
    #[ptx_instr("div:2")] Half,
}

/// The part of a register that `_sdwa` reads or writes.
#[ptx_instr(operand)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[rustfmt::skip]
pub enum Select {
    #[ptx_instr("BYTE_0")] Byte0,
    #[ptx_instr("BYTE_1")] Byte1,
    #[ptx_instr("BYTE_2")] Byte2,
    #[ptx_instr("BYTE_3")] Byte3,
    #[ptx_instr("WORD_0")] Word0,
    #[ptx_instr("WORD_1")] Word1,
    #[ptx_instr("DWORD")] #[default] Dword,
}

/// What `_sdwa` does with the rest of the register that it writes.
#[ptx_instr(operand)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[rustfmt::skip]
pub enum Unused {
    /// Clears it.
    #[ptx_instr("UNUSED_PAD")] Pad,
    /// Fills the bits above with the sign, and clears those below.
    #[ptx_instr("UNUSED_SEXT")] Sext,
    /// Keeps it.
    #[ptx_instr("UNUSED_PRESERVE")] #[default] Preserve,
}

/// The pair of scalar registers that a comparison with `_sdwa` writes.
#[ptx_instr(operand, no_bits, register = Reg)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SdwaMask(pub Reg);

impl From<Reg> for SdwaMask {
    fn from(pair: Reg) -> Self {
        Self(pair)
    }
}

/// 0 for `vcc`, and 128 more than its code for any other pair.
impl BitField<Cpu> for SdwaMask {
    #[inline]
    fn to_field(&self, cpu: Cpu) -> Result<i128, String> {
        if self.0 == SpecialReg::Vcc.into() { Ok(0) } else { Ok(128 + self.0.to_field(cpu)?) }
    }

    fn from_field(number: i128, cpu: Cpu) -> Option<Self> {
        let pair = match number {
            0 => Some(SpecialReg::Vcc.into()),
            _ => Reg::from_field(number - 128, cpu).filter(|&it| it != SpecialReg::VccLo.into()),
        };
        pair.map(Self)
    }
}

impl Fit<SdwaMask, CdnaFlags> for Takes {
    fn complete(self, mask: &mut SdwaMask, op: CdnaFlags) {
        self.complete(&mut mask.0, op);
    }

    #[inline]
    fn ensure(self, mask: &SdwaMask, op: CdnaFlags) -> Result<(), String> {
        self.ensure(&mask.0, op)
    }
}

/// Which of its four lanes each lane of a quad reads.
#[ptx_instr(operand, "[<0>,<1>,<2>,<3>]")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Quad(
    #[ptx_instr(bits(1:0), range(0..=3))] pub u8,
    #[ptx_instr(bits(3:2), range(0..=3))] pub u8,
    #[ptx_instr(bits(5:4), range(0..=3))] pub u8,
    #[ptx_instr(bits(7:6), range(0..=3))] pub u8,
);

/// Which lane supplies the first source of each lane in `_dpp`. A row has 16 lanes.
#[ptx_instr(operand)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[rustfmt::skip]
pub enum DppControl {
    #[ptx_instr("quad_perm:<0>", codes = 0..=0xFF)] QuadPerm(Quad),
    #[ptx_instr("row_shl:<0>", codes = 0x101..=0x10F)] RowShl(#[ptx_instr(bias = 1)] u8),
    #[ptx_instr("row_shr:<0>", codes = 0x111..=0x11F)] RowShr(#[ptx_instr(bias = 1)] u8),
    #[ptx_instr("row_ror:<0>", codes = 0x121..=0x12F)] RowRor(#[ptx_instr(bias = 1)] u8),
    #[ptx_instr("wave_shl:1", code = 0x130)] WaveShl,
    #[ptx_instr("wave_rol:1", code = 0x134)] WaveRol,
    #[ptx_instr("wave_shr:1", code = 0x138)] WaveShr,
    #[ptx_instr("wave_ror:1", code = 0x13C)] WaveRor,
    #[ptx_instr("row_mirror", code = 0x140)] RowMirror,
    #[ptx_instr("row_half_mirror", code = 0x141)] RowHalfMirror,
    #[ptx_instr("row_bcast:15", code = 0x142)] RowBcast15,
    #[ptx_instr("row_bcast:31", code = 0x143)] RowBcast31,
    /// That lane of its row. An opcode with an operand of 64 bits takes no other control.
    #[ptx_instr("row_newbcast:<0>", codes = 0x150..=0x15F)] RowNewBcast(u8),
}

/// Holds a [`DppControl`] to the widths of its opcode's operands.
#[derive(Clone, Copy)]
pub(crate) struct ByWidth;

impl Fit<DppControl, CdnaFlags> for ByWidth {
    #[inline]
    fn ensure(self, control: &DppControl, op: CdnaFlags) -> Result<(), String> {
        let is_wide = op.dst().registers() > 1 || op.src0().registers() > 1;
        match is_wide && !matches!(control, DppControl::RowNewBcast(_)) {
            true => Err("must be `row_newbcast`, since an operand has 64 bits".into()),
            false => Ok(()),
        }
    }
}

/// A bit for each of the four rows or banks that `_dpp` writes. The default is all.
#[ptx_instr(operand, "<0:#x>")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LaneMask(#[ptx_instr(range(0..=15))] pub u8);

impl Default for LaneMask {
    fn default() -> Self {
        Self(15)
    }
}

/// `bound_ctrl:0` is an old way to write `bound_ctrl:1`.
#[derive(Clone, Copy)]
pub(crate) struct SetIfWritten;

impl Fit<u8, CdnaFlags> for SetIfWritten {
    fn parse(self, parser: &mut Parser<'_>, _: CdnaFlags) -> Result<u8, Mismatch> {
        parser.integer(0..=1).map(|_| 1)
    }
}
