//! Buffers: MUBUF, and MTBUF with the format in the instruction.

use alloc::string::String;

use super::prelude::*;
use crate::amdgpu::{ElementFormat, VectorAddress};
use crate::registers::Access;

/// What the two families share.
#[ptx_instr(cpu = Cpu, width = 64)]
#[rustfmt::skip]
struct BufferWord {
    #[ptx_instr(bits(11:0))] offset: u16,
    #[ptx_instr(bits(12))] offen: bool,
    #[ptx_instr(bits(13))] idxen: bool,
    #[ptx_instr(bits(Gfx90a = 14))] glc: bool,
    #[ptx_instr(bits(Gfx942 = 14, Gfx950 = 14))] sc0: bool,
    #[ptx_instr(bits(39:32))] vaddr: VectorAddress,
    #[ptx_instr(bits(55, 47:40), bias = 256)] vdata: Reg,
    #[ptx_instr(bits(52:48), scale = 4)] srsrc: Reg,
    #[ptx_instr(bits(63:56))] soffset: Source,
}

#[ptx_instr(like = BufferWord, fixed(31:26 = 0x38), op_bits(24:18))]
#[rustfmt::skip]
struct MubufWord {
    #[ptx_instr(bits(Gfx90a = 15))] scc: bool,
    #[ptx_instr(bits(Gfx90a = 17))] slc: bool,
    #[ptx_instr(bits(Gfx942 = 15, Gfx950 = 15))] sc1: bool,
    #[ptx_instr(bits(Gfx942 = 17, Gfx950 = 17))] nt: bool,
}

#[ptx_instr(like = BufferWord, fixed(31:26 = 0x3a), op_bits(18:15))]
#[rustfmt::skip]
struct MtbufWord {
    #[ptx_instr(bits(25:19))] format: ElementFormat,
    #[ptx_instr(bits(Gfx90a = 53))] scc: bool,
    #[ptx_instr(bits(Gfx90a = 54))] slc: bool,
    #[ptx_instr(bits(Gfx942 = 53, Gfx950 = 53))] sc1: bool,
    #[ptx_instr(bits(Gfx942 = 54, Gfx950 = 54))] nt: bool,
}

#[ptx_instr(family = super::common, uses(Reg::EXEC))]
pub mod family {
    #[ptx_instr(part, has(.., Cache))]
    struct Buffer {
        /// The four scalar registers that describe the buffer.
        #[ptx_instr(fits = Always(Type::B128, SCALAR))]
        pub srsrc: Reg,
        /// An offset in bytes for all lanes.
        #[ptx_instr(fits = Always(Type::B32, UNIFORM))]
        pub soffset: Source,
        /// A further offset in bytes.
        #[ptx_instr(range(0..=4095))]
        pub offset: u16,
    }

    #[ptx_instr(part, has(.., Buffer))]
    #[ptx_instr(verify = ensure_address(*vaddr, u8::from(idxen) + u8::from(offen)))]
    #[ptx_instr(complete = (|it: &mut Self, _| it.vaddr.complete(u8::from(it.idxen) + u8::from(it.offen))))]
    struct ByLane {
        /// Each lane's index, offset or both.
        #[ptx_instr(default)]
        pub vaddr: VectorAddress,
        /// `vaddr` has an index.
        pub idxen: bool,
        /// `vaddr` has an offset, after any index.
        pub offen: bool,
    }

    #[ptx_instr(part, has(.., ByLane), flags(is_load))]
    struct Loads {
        /// The result.
        #[ptx_instr(def, fits = Dst(DATA))]
        pub vdata: Reg,
    }

    #[ptx_instr(part, has(.., ByLane), flags(is_store))]
    struct Stores {
        /// The data.
        #[ptx_instr(fits = Src0(DATA))]
        pub vdata: Reg,
    }

    #[ptx_instr(part, like = MubufWord, flags(family = Family::Mubuf))]
    struct Untyped;

    #[ptx_instr(part, like = MtbufWord, flags(family = Family::Mtbuf))]
    struct Typed {
        /// The format of an element.
        pub format: ElementFormat,
    }

    /// Loads from a buffer.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc>, <soffset><idxen? idxen><offen? offen>\
         <offset? offset:<offset>><glc? glc><slc? slc><scc? scc><sc0? sc0><nt? nt><sc1? sc1>"
    )]
    #[ptx_instr(has(Untyped, Loads), fixed(16 = 0))]
    pub struct BufferLoad {}

    /// Loads from a buffer into the local data share, at the address in `m0`.
    #[ptx_instr(
        "<self> <vaddr>, <srsrc>, <soffset><idxen? idxen><offen? offen>\
         <offset? offset:<offset>><glc? glc><slc? slc><scc? scc><sc0? sc0><nt? nt><sc1? sc1> lds"
    )]
    #[ptx_instr(has(Untyped, ByLane), fixed(16 = 1), uses(Reg::M0))]
    #[ptx_instr(flags(is_load, is_store, store_space = Space::Lds))]
    pub struct BufferLoadLds {}

    /// Stores to a buffer.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc>, <soffset><idxen? idxen><offen? offen>\
         <offset? offset:<offset>><glc? glc><slc? slc><scc? scc><sc0? sc0><nt? nt><sc1? sc1>"
    )]
    #[ptx_instr(has(Untyped, Stores))]
    pub struct BufferStore {}

    /// Combines a buffer's element with `vdata`.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc>, <soffset><idxen? idxen><offen? offen>\
         <offset? offset:<offset>><glc? glc><slc? slc><scc? scc><sc0? sc0><nt? nt><sc1? sc1>"
    )]
    #[ptx_instr(has(Untyped, Stores), flags(is_load, is_atomic))]
    pub struct BufferAtomic {
        /// The data. With `glc` or `sc0`, it gets the old value.
        #[ptx_instr(def_use, access = if glc || sc0 { Access::DefUse } else { Access::Use })]
        #[ptx_instr(fits = Src0(DATA))]
        pub vdata: Reg,
    }

    /// Loads an element in the given format.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc>, <soffset><format? format:<format>><idxen? idxen><offen? offen>\
         <offset? offset:<offset>><glc? glc><slc? slc><scc? scc><sc0? sc0><nt? nt><sc1? sc1>"
    )]
    #[ptx_instr(has(Loads, Typed))]
    pub struct TbufferLoad {}

    /// Stores an element in the given format.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc>, <soffset><format? format:<format>><idxen? idxen><offen? offen>\
         <offset? offset:<offset>><glc? glc><slc? slc><scc? scc><sc0? sc0><nt? nt><sc1? sc1>"
    )]
    #[ptx_instr(has(Stores, Typed))]
    pub struct TbufferStore {}

    /// Stores a dword of the local data share, at the address in `m0`, to a buffer.
    #[ptx_instr(
        "<self> <srsrc>, <soffset><offset? offset:<offset>> lds\
         <glc? glc><slc? slc><scc? scc><sc0? sc0><nt? nt><sc1? sc1>"
    )]
    #[ptx_instr(has(Untyped, Buffer), fixed(16 = 1), uses(Reg::M0))]
    #[ptx_instr(flags(is_load, is_store, load_space = Space::Lds))]
    pub struct BufferStoreLds {}

    /// Writes back or invalidates a cache.
    #[ptx_instr("<self><sc0? sc0><sc1? sc1>", has = Untyped, flags(has_side_effects, orders_memory))]
    #[derive(Default)]
    pub struct CacheControl {
        /// The low bit of the scope, after gfx90a.
        pub sc0: bool,
        /// Its high bit.
        pub sc1: bool,
    }

    /// Writes back the second-level cache.
    #[ptx_instr("<self><glc? glc><scc? scc><sc0? sc0><sc1? sc1>", has = Untyped)]
    #[ptx_instr(flags(has_side_effects, orders_memory), ensure(glc => scc, scc => glc))]
    #[derive(Default)]
    pub struct WriteBack {
        /// On gfx90a, clang sets this and `scc` together, though llvm-mc has no text for them.
        pub glc: bool,
        /// See `glc`.
        pub scc: bool,
        /// The low bit of the scope, after gfx90a.
        pub sc0: bool,
        /// Its high bit.
        pub sc1: bool,
    }
}

#[inline]
fn ensure_address(vaddr: VectorAddress, count: u8) -> Result<(), String> {
    match (vaddr, count) {
        (VectorAddress::Off, 0) => Ok(()),
        (VectorAddress::Reg(vectors), 1..) => ensure_field("vaddr", vectors, VECTOR, count),
        _ => Err("`vaddr` has a register for each of `idxen` and `offen`, or else is `off`".into()),
    }
}
