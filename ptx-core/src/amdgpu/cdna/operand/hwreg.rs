//! The operand of `s_getreg_b32` and `s_setreg_b32`.

use alloc::format;
use alloc::string::String;

use crate::amdgpu::cdna::{Cpu, Number};
use crate::machine::BitField;
use crate::ptx_instr;

/// A hardware register that has a name.
#[ptx_instr(operand)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[rustfmt::skip]
pub enum HwRegName {
    #[ptx_instr("HW_REG_MODE")] Mode = 1,
    #[ptx_instr("HW_REG_STATUS")] Status,
    #[ptx_instr("HW_REG_TRAPSTS")] TrapSts,
    #[ptx_instr("HW_REG_HW_ID")] HwId,
    #[ptx_instr("HW_REG_GPR_ALLOC")] GprAlloc,
    #[ptx_instr("HW_REG_LDS_ALLOC")] LdsAlloc,
    #[ptx_instr("HW_REG_IB_STS")] IbSts,
    #[ptx_instr("HW_REG_SH_MEM_BASES")] ShMemBases = 15,
    #[ptx_instr("HW_REG_TBA_LO")] TbaLo,
    #[ptx_instr("HW_REG_TBA_HI")] TbaHi,
    #[ptx_instr("HW_REG_TMA_LO")] TmaLo,
    #[ptx_instr("HW_REG_TMA_HI")] TmaHi,
    /// This and those after it are not on gfx90a.
    #[ptx_instr("HW_REG_XCC_ID")] XccId,
    #[ptx_instr("HW_REG_SQ_PERF_SNAPSHOT_DATA")] SnapshotData,
    #[ptx_instr("HW_REG_SQ_PERF_SNAPSHOT_DATA1")] SnapshotData1,
    #[ptx_instr("HW_REG_SQ_PERF_SNAPSHOT_PC_LO")] SnapshotPcLo,
    #[ptx_instr("HW_REG_SQ_PERF_SNAPSHOT_PC_HI")] SnapshotPcHi,
}

impl HwRegName {
    fn is_on(self, cpu: Cpu) -> bool {
        self < Self::XccId || cpu != Cpu::Gfx90a
    }
}

/// Which hardware register.
#[ptx_instr(operand, no_bits)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HwRegId {
    /// By its name.
    Name(HwRegName),
    /// By its number. Disassembling gives the name, where the processor has one.
    Number(#[ptx_instr(range(0..=63))] u8),
}

/// Some bits of a hardware register.
#[ptx_instr(operand, no_bits)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HwReg {
    /// All 32.
    #[ptx_instr("hwreg(<0>)")]
    Whole(HwRegId),
    /// A run of them.
    #[ptx_instr("hwreg(<id>, <offset>, <size>)")]
    Part {
        /// The register.
        id: HwRegId,
        /// The lowest bit.
        #[ptx_instr(range(0..=31))]
        offset: u8,
        /// How many.
        #[ptx_instr(range(1..=32))]
        size: u8,
    },
    /// The 16 bits of the operand. Disassembling never gives this.
    Bits(Number),
}

impl BitField<Cpu> for HwReg {
    fn to_field(&self, cpu: Cpu) -> Result<i128, String> {
        let (id, offset, size) = match *self {
            Self::Whole(id) => (id, 0, 32),
            Self::Part { id, offset, size } => (id, offset, size),
            Self::Bits(bits) => return bits.to_field(cpu),
        };
        let id = match id {
            HwRegId::Name(name) if name.is_on(cpu) => name as u8,
            HwRegId::Name(name) => return Err(format!("{cpu} has no `{name}`")),
            HwRegId::Number(number) => number,
        };
        match (id, offset, size) {
            (0..=63, 0..=31, 1..=32) => {
                Ok(i128::from(size - 1) << 11 | i128::from(offset) << 6 | i128::from(id))
            }
            _ => Err("a register is 0 to 63, an offset 0 to 31 and a size 1 to 32".into()),
        }
    }

    fn from_field(number: i128, cpu: Cpu) -> Option<Self> {
        let name = HwRegName::from_field(number & 63, cpu).filter(|name| name.is_on(cpu));
        let id = name.map_or(HwRegId::Number(number as u8 & 63), HwRegId::Name);
        Some(match ((number >> 6 & 31) as u8, (number >> 11 & 31) as u8 + 1) {
            (0, 32) => Self::Whole(id),
            (offset, size) => Self::Part { id, offset, size },
        })
    }
}
