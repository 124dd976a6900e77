//! The words of MUBUF and MTBUF, and the operands of each kind of opcode.

use super::address::Mode;
use crate::amdgpu::gcn::width::{Vectors, ensure_vectors, loaded, set_count};
use crate::amdgpu::{
    Cpu, Descriptor, ElementFormat, GcnFlags, Reg, ScalarOffset, Space, VectorAddress,
};
use crate::ptx_instr;

/// What the two families share.
#[ptx_instr(cpu = Cpu, width = 64)]
#[rustfmt::skip]
struct BufferWord {
    #[ptx_instr(bits(11:0))] offset: u16,
    #[ptx_instr(bits(12))] offen: bool,
    #[ptx_instr(bits(13))] idxen: bool,
    #[ptx_instr(bits(14))] glc: bool,
    #[ptx_instr(bits(Gfx7 = 15))] addr64: bool,
    #[ptx_instr(bits(39:32))] vaddr: VectorAddress,
    #[ptx_instr(bits(47:40))] vdata: Reg,
    #[ptx_instr(bits(52:48), scale = 4)] srsrc: Descriptor<4>,
    #[ptx_instr(bits(63:56))] soffset: ScalarOffset,
}

#[ptx_instr(like = BufferWord, fixed(31:26 = 0x38), op_bits(24:18))]
#[rustfmt::skip]
struct MubufWord {
    #[ptx_instr(bits(Gfx7 = 54, Gfx8 = 17))] slc: bool,
    #[ptx_instr(bits(55))] tfe: bool,
}

#[ptx_instr(like = BufferWord, fixed(31:26 = 0x3a), op_bits(Gfx7 = 18:16, Gfx8 = 18:15))]
#[rustfmt::skip]
struct MtbufWord {
    #[ptx_instr(bits(25:19))] format: ElementFormat,
    #[ptx_instr(bits(54))] slc: bool,
}

#[ptx_instr(family, cpu = Cpu, flags = GcnFlags, register = Reg, comment = ";", uses(Reg::EXEC))]
#[ptx_instr(derive(Clone, Copy, Debug, PartialEq, Eq, Hash), non_exhaustive)]
pub mod family {
    use super::*;

    /// The data, in as many registers as the opcode says.
    #[ptx_instr(part)]
    struct Data {
        #[ptx_instr(fits = Vectors::OfData)]
        pub vdata: Reg,
    }

    /// Where each lane goes in the buffer.
    #[ptx_instr(part)]
    #[ptx_instr(verify = vaddr.ensure(Mode::new(idxen, offen, addr64)))]
    #[ptx_instr(complete = (|it: &mut Self, _| it.vaddr.complete(Mode::new(it.idxen, it.offen, it.addr64).count())))]
    struct ByLane {
        /// Each lane's index, offset or address.
        #[ptx_instr(default)]
        pub vaddr: VectorAddress,
        /// The buffer.
        pub srsrc: Descriptor<4>,
        /// An offset in bytes for all lanes.
        pub soffset: ScalarOffset,
        /// `vaddr` has an index.
        pub idxen: bool,
        /// `vaddr` has an offset, after any index.
        pub offen: bool,
        /// `vaddr` is a 64-bit address. Only gfx7 has this.
        pub addr64: bool,
        /// A further offset in bytes, up to 4095.
        pub offset: u16,
        /// Globally coherent. An atomic with it returns the old value.
        pub glc: bool,
        /// System-level coherent.
        pub slc: bool,
    }

    /// Loads from a buffer. With `tfe`, one more register of `vdata` says whether that failed.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc>, <soffset><idxen? idxen><offen? offen><addr64? addr64>\
         <offset? offset:<offset>><glc? glc><slc? slc><tfe? tfe>"
    )]
    #[ptx_instr(like = MubufWord, fixed(16 = 0), flags(is_load, is_volatile if glc))]
    #[ptx_instr(verify = ensure_vectors("vdata", vdata, data_count(tfe, flags)))]
    #[ptx_instr(complete = (|it: &mut Self, op| set_count(&mut it.vdata, data_count(it.tfe, op))))]
    pub struct BufferLoad {
        #[ptx_instr(def, access = loaded(tfe))]
        pub vdata: Reg,
        #[ptx_instr(has)]
        address: ByLane,
        pub tfe: bool,
    }

    /// Loads from a buffer into the local data share, at the address in `m0`.
    #[ptx_instr(
        "<self> <vaddr>, <srsrc>, <soffset><idxen? idxen><offen? offen><addr64? addr64>\
         <offset? offset:<offset>><glc? glc><slc? slc> lds"
    )]
    #[ptx_instr(like = MubufWord, fixed(16 = 1), has = ByLane)]
    #[ptx_instr(flags(is_load, is_store, store_space = Space::Lds, is_volatile if glc), uses(Reg::M0))]
    pub struct BufferLoadLds {}

    /// Stores to a buffer.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc>, <soffset><idxen? idxen><offen? offen><addr64? addr64>\
         <offset? offset:<offset>><glc? glc><slc? slc>"
    )]
    #[ptx_instr(like = MubufWord, has(Data, ByLane), flags(is_store))]
    pub struct BufferStore {}

    /// Combines `vdata` with a buffer's element. With `glc`, `vdata` gets the old value.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc>, <soffset><idxen? idxen><offen? offen><addr64? addr64>\
         <offset? offset:<offset>><glc? glc><slc? slc>"
    )]
    #[ptx_instr(like = MubufWord, has(Data, ByLane), flags(is_load, is_store, is_atomic))]
    pub struct BufferAtomic {
        #[ptx_instr(def_use, fits = Vectors::OfData)]
        pub vdata: Reg,
    }

    /// Loads an element in the given format.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc>, <soffset><format? format:<format>><idxen? idxen>\
         <offen? offen><addr64? addr64><offset? offset:<offset>><glc? glc><slc? slc>"
    )]
    #[ptx_instr(like = MtbufWord, has(Data, ByLane), flags(is_load, is_volatile if glc))]
    pub struct TbufferLoad {
        #[ptx_instr(def, fits = Vectors::OfData)]
        pub vdata: Reg,
        pub format: ElementFormat,
    }

    /// Stores an element in the given format.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc>, <soffset><format? format:<format>><idxen? idxen>\
         <offen? offen><addr64? addr64><offset? offset:<offset>><glc? glc><slc? slc>"
    )]
    #[ptx_instr(like = MtbufWord, has(Data, ByLane), flags(is_store))]
    pub struct TbufferStore {
        pub format: ElementFormat,
    }

    /// Stores a dword of the local data share, at the address in `m0`, to a buffer.
    #[ptx_instr(
        "<self> <srsrc>, <soffset><offset? offset:<offset>> lds<glc? glc><slc? slc>",
        like = MubufWord, fixed(16 = 1), flags(is_load, is_store, load_space = Space::Lds), uses(Reg::M0)
    )]
    pub struct BufferStoreLds {
        pub srsrc: Descriptor<4>,
        pub soffset: ScalarOffset,
        pub offset: u16,
        pub glc: bool,
        pub slc: bool,
    }

    /// Writes back and invalidates the first-level cache.
    #[ptx_instr("<self>", like = MubufWord, flags(has_side_effects, orders_memory))]
    #[derive(Default)]
    pub struct CacheControl {}
}

/// How many registers a load fills: the status of `tfe` follows the data.
#[inline]
fn data_count(tfe: bool, flags: GcnFlags) -> u8 {
    flags.data_dwords() + u8::from(tfe)
}
