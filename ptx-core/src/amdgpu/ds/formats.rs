//! The word of DS, and the operands of each kind of opcode.

use super::swizzle::Swizzle;
use crate::amdgpu::shape::Shape;
use crate::amdgpu::{Cpu, GcnFlags, Reg, Space};
use crate::ptx_instr;

#[ptx_instr(cpu = Cpu, width = 64, fixed(31:26 = 0x36), op_bits(Gfx7 = 25:18, Gfx8 = 24:17))]
#[rustfmt::skip]
struct DsWord {
    #[ptx_instr(bits(15:0))] offset: u16,
    #[ptx_instr(bits(7:0))] offset0: u8,
    #[ptx_instr(bits(15:8))] offset1: u8,
    #[ptx_instr(bits(Gfx7 = 17, Gfx8 = 16))] gds: bool,
    #[ptx_instr(bits(39:32))] addr: Reg,
    #[ptx_instr(bits(47:40))] data0: Reg,
    #[ptx_instr(bits(55:48))] data1: Reg,
    #[ptx_instr(bits(63:56))] vdst: Reg,
}

/// The word of an instruction that always has `gds`. A lone value goes where an address would.
#[ptx_instr(like = DsWord, fixed(Gfx7: 17 = 1, Gfx8: 16 = 1))]
struct GdsWord {
    #[ptx_instr(bits(39:32))]
    value: Reg,
}

formats! {
    /// Reads at `addr` plus `offset` bytes.
    #[ptx_instr("<self> <vdst>, <addr><offset? offset:<offset>><gds? gds>")]
    #[ptx_instr(like = DsWord, flags(reads_m0, is_load, load_space = Space::Lds, store_space = Space::Lds, load_space = Space::Gds if gds, store_space = Space::Gds if gds))]
    pub struct DsRead {
        #[ptx_instr(def)] pub vdst: Reg, pub addr: Reg,
        pub offset: u16, pub gds: bool,
    }

    /// Reads at two offsets from `addr`, which count elements, or for `st64` 64 of them.
    #[ptx_instr("<self> <vdst>, <addr><offset0? offset0:<offset0>><offset1? offset1:<offset1>><gds? gds>")]
    #[ptx_instr(like = DsWord, flags(reads_m0, is_load, load_space = Space::Lds, store_space = Space::Lds, load_space = Space::Gds if gds, store_space = Space::Gds if gds))]
    pub struct DsRead2 {
        #[ptx_instr(def)] pub vdst: Reg, pub addr: Reg,
        pub offset0: u8, pub offset1: u8, pub gds: bool,
    }

    /// Writes at `addr` plus `offset` bytes.
    #[ptx_instr("<self> <addr>, <data0><offset? offset:<offset>><gds? gds>")]
    #[ptx_instr(like = DsWord, flags(reads_m0, is_store, load_space = Space::Lds, store_space = Space::Lds, load_space = Space::Gds if gds, store_space = Space::Gds if gds))]
    pub struct DsWrite {
        pub addr: Reg, pub data0: Reg,
        pub offset: u16, pub gds: bool,
    }

    /// Writes at two offsets from `addr`, which count elements, or for `st64` 64 of them.
    #[ptx_instr("<self> <addr>, <data0>, <data1><offset0? offset0:<offset0>><offset1? offset1:<offset1>><gds? gds>")]
    #[ptx_instr(like = DsWord, flags(reads_m0, is_store, load_space = Space::Lds, store_space = Space::Lds, load_space = Space::Gds if gds, store_space = Space::Gds if gds))]
    pub struct DsWrite2 {
        pub addr: Reg, pub data0: Reg, pub data1: Reg,
        pub offset0: u8, pub offset1: u8, pub gds: bool,
    }

    /// Combines memory with one value.
    #[ptx_instr("<self> <addr>, <data0><offset? offset:<offset>><gds? gds>")]
    #[ptx_instr(like = DsWord, flags(reads_m0, is_load, is_store, is_atomic, load_space = Space::Lds, store_space = Space::Lds, load_space = Space::Gds if gds, store_space = Space::Gds if gds))]
    pub struct DsAtomic {
        pub addr: Reg, pub data0: Reg,
        pub offset: u16, pub gds: bool,
    }

    /// Combines memory with one value, and returns what it held.
    #[ptx_instr("<self> <vdst>, <addr>, <data0><offset? offset:<offset>><gds? gds>")]
    #[ptx_instr(like = DsWord, flags(reads_m0, is_load, is_store, is_atomic, load_space = Space::Lds, store_space = Space::Lds, load_space = Space::Gds if gds, store_space = Space::Gds if gds))]
    pub struct DsAtomicRtn {
        #[ptx_instr(def)] pub vdst: Reg, pub addr: Reg, pub data0: Reg,
        pub offset: u16, pub gds: bool,
    }

    /// Combines memory with two values, as a compare-and-store does.
    #[ptx_instr("<self> <addr>, <data0>, <data1><offset? offset:<offset>><gds? gds>")]
    #[ptx_instr(like = DsWord, flags(reads_m0, is_load, is_store, is_atomic, load_space = Space::Lds, store_space = Space::Lds, load_space = Space::Gds if gds, store_space = Space::Gds if gds))]
    pub struct DsAtomicPair {
        pub addr: Reg, pub data0: Reg, pub data1: Reg,
        pub offset: u16, pub gds: bool,
    }

    /// Combines memory with two values, and returns what it held.
    #[ptx_instr("<self> <vdst>, <addr>, <data0>, <data1><offset? offset:<offset>><gds? gds>")]
    #[ptx_instr(like = DsWord, flags(reads_m0, is_load, is_store, is_atomic, load_space = Space::Lds, store_space = Space::Lds, load_space = Space::Gds if gds, store_space = Space::Gds if gds))]
    pub struct DsAtomicPairRtn {
        #[ptx_instr(def)] pub vdst: Reg, pub addr: Reg, pub data0: Reg, pub data1: Reg,
        pub offset: u16, pub gds: bool,
    }

    /// Writes at two offsets as [`DsWrite2`] does, and returns what both held.
    #[ptx_instr("<self> <vdst>, <addr>, <data0>, <data1><offset0? offset0:<offset0>><offset1? offset1:<offset1>><gds? gds>")]
    #[ptx_instr(like = DsWord, flags(reads_m0, is_load, is_store, is_atomic, load_space = Space::Lds, store_space = Space::Lds, load_space = Space::Gds if gds, store_space = Space::Gds if gds))]
    pub struct DsExchange2 {
        #[ptx_instr(def)] pub vdst: Reg, pub addr: Reg, pub data0: Reg, pub data1: Reg,
        pub offset0: u8, pub offset1: u8, pub gds: bool,
    }

    /// Combines memory with a value that is in memory too.
    #[ptx_instr("<self> <addr><offset? offset:<offset>><gds? gds>")]
    #[ptx_instr(like = DsWord, flags(reads_m0, is_load, is_store, is_atomic, load_space = Space::Lds, store_space = Space::Lds, load_space = Space::Gds if gds, store_space = Space::Gds if gds))]
    pub struct DsAtomicSrc2 { pub addr: Reg, pub offset: u16, pub gds: bool }

    /// Moves a counter by the number of active lanes, and returns what it held.
    #[ptx_instr("<self> <vdst><offset? offset:<offset>><gds? gds>")]
    #[ptx_instr(like = DsWord, flags(reads_m0, is_load, is_store, is_atomic, load_space = Space::Lds, store_space = Space::Lds, load_space = Space::Gds if gds, store_space = Space::Gds if gds, is_convergent))]
    pub struct DsCounter { #[ptx_instr(def)] pub vdst: Reg, pub offset: u16, pub gds: bool }

    /// Updates a global counter in the order in which wavefronts were launched.
    #[ptx_instr("<self> <vdst>, <addr><offset? offset:<offset>> gds")]
    #[ptx_instr(like = GdsWord, flags(reads_m0, is_load, is_store, is_atomic, load_space = Space::Gds, store_space = Space::Gds, is_convergent, orders_memory))]
    pub struct DsOrderedCount { #[ptx_instr(def)] pub vdst: Reg, pub addr: Reg, pub offset: u16 }

    /// Moves `addr`, which is data here, between lanes in a fixed pattern. It touches no memory.
    #[ptx_instr("<self> <vdst>, <addr><offset? offset:<offset>><gds? gds>", like = DsWord, flags(is_convergent))]
    pub struct DsSwizzle {
        #[ptx_instr(def)] pub vdst: Reg, pub addr: Reg,
        pub offset: Swizzle, pub gds: bool,
    }

    /// Moves `data0` to or from the lane that `addr` names. It touches no memory.
    #[ptx_instr("<self> <vdst>, <addr>, <data0><offset? offset:<offset>>", like = DsWord, flags(is_convergent))]
    pub struct DsPermute {
        #[ptx_instr(def)] pub vdst: Reg, pub addr: Reg, pub data0: Reg,
        pub offset: u16,
    }

    /// Acts on a semaphore that all wavefronts share.
    #[ptx_instr("<self><offset? offset:<offset>> gds", like = GdsWord, flags(reads_m0, is_load, is_store, load_space = Space::Gds, store_space = Space::Gds, is_barrier, is_convergent))]
    #[derive(Default)]
    pub struct GwsSignal { pub offset: u16 }

    /// Hands a count to a semaphore or a barrier that all wavefronts share.
    #[ptx_instr("<self> <value><offset? offset:<offset>> gds")]
    #[ptx_instr(like = GdsWord, flags(reads_m0, is_load, is_store, load_space = Space::Gds, store_space = Space::Gds, is_barrier, is_convergent))]
    pub struct GwsValue { pub value: Reg, pub offset: u16 }

    /// Does nothing.
    #[ptx_instr("<self>", like = DsWord, flags(has_side_effects))]
    #[derive(Default)]
    pub struct DsNop {}
}

const fn one(_: GcnFlags) -> u8 {
    1
}

const fn data(flags: GcnFlags) -> u8 {
    flags.data_dwords()
}

const fn result(flags: GcnFlags) -> u8 {
    flags.result_dwords()
}

shapes! {
    DsRead { vdst: result, addr: one }
    DsRead2 { vdst: result, addr: one }
    DsWrite { addr: one, data0: data }
    DsWrite2 { addr: one, data0: data, data1: data }
    DsAtomic { addr: one, data0: data }
    DsAtomicRtn { vdst: result, addr: one, data0: data }
    DsAtomicPair { addr: one, data0: data, data1: data }
    DsAtomicPairRtn { vdst: result, addr: one, data0: data, data1: data }
    DsExchange2 { vdst: result, addr: one, data0: data, data1: data }
    DsAtomicSrc2 { addr: one }
    DsCounter { vdst: result }
    DsOrderedCount { vdst: result, addr: one }
    DsSwizzle { vdst: result, addr: one }
    DsPermute { vdst: result, addr: one, data0: data }
    GwsSignal {}
    GwsValue { value: one }
    DsNop {}
}
