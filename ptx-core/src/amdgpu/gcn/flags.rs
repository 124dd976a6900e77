//! The TSFlags of GCN, and what they mean to a pass.

use crate::amdgpu::Space;
use crate::ptx_instr;

/// The layout of an instruction's word.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// A buffer whose descriptor gives the format.
    #[ptx_instr("MUBUF")]
    Mubuf,
    /// A buffer whose format is in the instruction.
    #[ptx_instr("MTBUF")]
    Mtbuf,
    /// The local and the global data share.
    #[ptx_instr("DS")]
    Ds,
    /// An image.
    #[ptx_instr("MIMG")]
    Mimg,
}

pub use layout::GcnFlags;

#[ptx_instr(family = crate::amdgpu::flags::shared)]
mod layout {
    use super::*;

    /// What an opcode does, and how many registers its operands take.
    #[ptx_instr(flags)]
    pub struct GcnFlags {
        /// Its family.
        #[ptx_instr(bits(4:0))]
        family: Family,
        #[ptx_instr(has)]
        transfers: Transfers,
        /// The registers of a buffer's `vdata` without `tfe`, or of each of `data0` and `data1`. For
        /// an image atomic, the registers of `vdata` for a 32-bit texel.
        #[ptx_instr(bits(11:8))]
        data_dwords: u8,
        /// The registers of `vdst`.
        #[ptx_instr(bits(15:12))]
        result_dwords: u8,
        /// The fewest registers of an image's `vaddr`.
        #[ptx_instr(bits(19:16))]
        min_address: u8,
        /// The most registers that an image's `vaddr` needs. From 5 to 7, it may be padded to 8.
        #[ptx_instr(bits(23:20))]
        max_address: u8,
        /// It takes the modifier `d16`, on a processor that has it.
        has_d16: bool,
        /// It reads one channel of four texels.
        is_gather: bool,
        #[ptx_instr(has)]
        effects: Effects,
        /// The memory that it reads, if it is a load.
        #[ptx_instr(bits(34:32), space_of(Load))]
        load_space: Space,
        /// The memory that it writes, if it is a store.
        #[ptx_instr(bits(37:35), space_of(Store))]
        store_space: Space,
    }
}
