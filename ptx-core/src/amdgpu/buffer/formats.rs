//! The words of MUBUF and MTBUF, and the operands of each kind of opcode.

use alloc::string::String;

use super::address::Mode;
use crate::amdgpu::shape::{Shape, ensure_vectors, loaded, set_count};
use crate::amdgpu::{Cpu, Descriptor, GcnFlags, Reg, ScalarOffset, Space};
use crate::amdgpu::{ElementFormat, VectorAddress};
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

/// Declares the structs that address a buffer by lane. `@address` stands for the fields that do.
macro_rules! addressed {
    ($(
        $(#[$attribute:meta])*
        $name:ident { $($(#[$role:meta])* $vdata:ident: Reg,)? @address $(, $own:ident: $ty:ty)* }
    )*) => {
        formats! {$(
            $(#[$attribute])*
            pub struct $name {
                $($(#[$role])* pub $vdata: Reg,)?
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
                $(pub $own: $ty,)*
            }
        )*}

        $(impl Shape for $name {
            #[inline]
            fn ensure(&self, _flags: GcnFlags) -> Result<(), String> {
                $(ensure_vectors("vdata", &self.$vdata, self.data_count(_flags))?;)?
                self.vaddr.ensure(Mode { idxen: self.idxen, offen: self.offen, addr64: self.addr64 })
            }

            #[inline]
            fn complete(&mut self, _flags: GcnFlags) {
                $(let count = self.data_count(_flags); set_count(&mut self.$vdata, count);)?
                self.vaddr.complete(Mode { idxen: self.idxen, offen: self.offen, addr64: self.addr64 });
            }
        })*
    };
}

addressed! {
    /// Loads from a buffer. With `tfe`, one more register of `vdata` says whether that failed.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc>, <soffset><idxen? idxen><offen? offen><addr64? addr64>\
         <offset? offset:<offset>><glc? glc><slc? slc><tfe? tfe>",
        like = MubufWord, fixed(16 = 0), flags(is_load, is_volatile if glc)
    )]
    BufferLoad { #[ptx_instr(def, access = loaded(tfe))] vdata: Reg, @address, tfe: bool }

    /// Loads from a buffer into the local data share, at the address in `m0`.
    #[ptx_instr(
        "<self> <vaddr>, <srsrc>, <soffset><idxen? idxen><offen? offen><addr64? addr64>\
         <offset? offset:<offset>><glc? glc><slc? slc> lds",
        like = MubufWord, fixed(16 = 1), flags(is_load, is_store, store_space = Space::Lds, reads_m0, is_volatile if glc)
    )]
    BufferLoadLds { @address }

    /// Stores to a buffer.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc>, <soffset><idxen? idxen><offen? offen><addr64? addr64>\
         <offset? offset:<offset>><glc? glc><slc? slc>",
        like = MubufWord, flags(is_store)
    )]
    BufferStore { vdata: Reg, @address }

    /// Combines `vdata` with a buffer's element. With `glc`, `vdata` gets the old value.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc>, <soffset><idxen? idxen><offen? offen><addr64? addr64>\
         <offset? offset:<offset>><glc? glc><slc? slc>",
        like = MubufWord, flags(is_load, is_store, is_atomic)
    )]
    BufferAtomic { #[ptx_instr(def_use)] vdata: Reg, @address }

    /// Loads an element in the given format.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc>, <soffset><format? format:<format>><idxen? idxen>\
         <offen? offen><addr64? addr64><offset? offset:<offset>><glc? glc><slc? slc>",
        like = MtbufWord, flags(is_load, is_volatile if glc)
    )]
    TbufferLoad { #[ptx_instr(def)] vdata: Reg, @address, format: ElementFormat }

    /// Stores an element in the given format.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc>, <soffset><format? format:<format>><idxen? idxen>\
         <offen? offen><addr64? addr64><offset? offset:<offset>><glc? glc><slc? slc>",
        like = MtbufWord, flags(is_store)
    )]
    TbufferStore { vdata: Reg, @address, format: ElementFormat }
}

/// How many registers `vdata` takes.
trait Data {
    #[inline]
    fn data_count(&self, flags: GcnFlags) -> u8 {
        flags.data_dwords()
    }
}

impl Data for BufferLoad {
    #[inline]
    fn data_count(&self, flags: GcnFlags) -> u8 {
        flags.data_dwords() + u8::from(self.tfe)
    }
}

impl Data for BufferStore {}
impl Data for BufferAtomic {}
impl Data for TbufferLoad {}
impl Data for TbufferStore {}

formats! {
    /// Stores a dword of the local data share, at the address in `m0`, to a buffer.
    #[ptx_instr(
        "<self> <srsrc>, <soffset><offset? offset:<offset>> lds<glc? glc><slc? slc>",
        like = MubufWord, fixed(16 = 1), flags(is_load, is_store, load_space = Space::Lds, reads_m0)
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

shapes! {
    BufferStoreLds {}
    CacheControl {}
}
