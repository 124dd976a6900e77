//! The memories.

use crate::passes::AddressSpace;
use crate::ptx_instr;

/// A memory that instructions read and write.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Space {
    /// The device's memory, where buffers and images lie.
    #[ptx_instr("global")]
    Global,
    /// The local data share, which belongs to a workgroup.
    #[ptx_instr("lds")]
    Lds,
    /// The global data share, which all wavefronts see.
    #[ptx_instr("gds")]
    Gds,
    /// Each lane's own memory.
    #[ptx_instr("scratch")]
    Scratch,
    /// The device's memory, the local data share or scratch memory, as the address says.
    #[ptx_instr("flat")]
    Flat,
}

impl AddressSpace for Space {
    fn is_shared(&self) -> bool {
        matches!(self, Self::Lds | Self::Gds)
    }

    fn may_be_shared(&self) -> bool {
        self.is_shared() || *self == Self::Flat
    }
}
