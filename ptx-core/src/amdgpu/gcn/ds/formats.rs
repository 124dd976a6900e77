//! The word of DS, and the operands of each kind of opcode.

use crate::amdgpu::gcn::width::Vectors;
use crate::amdgpu::{Cpu, GcnFlags, Reg, Space, Swizzle};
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

#[ptx_instr(family, cpu = Cpu, flags = GcnFlags, register = Reg, comment = ";", uses(Reg::EXEC))]
#[ptx_instr(derive(Clone, Copy, Debug, PartialEq, Eq, Hash), non_exhaustive, like = DsWord)]
pub mod family {
    use super::*;

    /// A result, in as many registers as the opcode says.
    #[ptx_instr(part)]
    struct Returns {
        /// The result.
        #[ptx_instr(def, fits = Vectors::OfResult)]
        pub vdst: Reg,
    }

    #[ptx_instr(part)]
    struct Addr {
        /// Each lane's address in bytes, unless the instruction says otherwise.
        #[ptx_instr(fits = Vectors::One)]
        pub addr: Reg,
    }

    /// A value, in as many registers as the opcode says.
    #[ptx_instr(part)]
    struct Data0 {
        /// The first value.
        #[ptx_instr(fits = Vectors::OfData)]
        pub data0: Reg,
    }

    /// A second value of that width.
    #[ptx_instr(part)]
    struct Data1 {
        /// The second value.
        #[ptx_instr(fits = Vectors::OfData)]
        pub data1: Reg,
    }

    /// An access to either data share. `m0` holds its bounds.
    #[ptx_instr(part, uses(Reg::M0), flags(load_space = Space::Lds, store_space = Space::Lds))]
    #[ptx_instr(flags(load_space = Space::Gds if gds, store_space = Space::Gds if gds))]
    struct EitherShare {
        /// The global data share, not the local one.
        pub gds: bool,
    }

    #[ptx_instr(part)]
    struct OneOffset {
        /// An offset in bytes.
        pub offset: u16,
        #[ptx_instr(has)]
        share: EitherShare,
    }

    #[ptx_instr(part)]
    struct TwoOffsets {
        /// The offset of the first element.
        pub offset0: u8,
        /// The offset of the second.
        pub offset1: u8,
        #[ptx_instr(has)]
        share: EitherShare,
    }

    #[ptx_instr(part, flags(is_load, is_store, is_atomic))]
    struct Atomic;

    /// An action on a counter in the global data share, by which wavefronts wait for each other.
    #[ptx_instr(part, like = GdsWord, flags(is_load, is_store, is_convergent), uses(Reg::M0))]
    #[ptx_instr(flags(load_space = Space::Gds, store_space = Space::Gds))]
    struct GlobalCounter {
        pub offset: u16,
    }

    /// Reads at `addr` plus `offset` bytes.
    #[ptx_instr("<self> <vdst>, <addr><offset? offset:<offset>><gds? gds>")]
    #[ptx_instr(has(Returns, Addr, OneOffset), flags(is_load))]
    pub struct DsRead {}

    /// Reads at two offsets from `addr`, which count elements, or for `st64` 64 of them.
    #[ptx_instr(
        "<self> <vdst>, <addr><offset0? offset0:<offset0>><offset1? offset1:<offset1>><gds? gds>"
    )]
    #[ptx_instr(has(Returns, Addr, TwoOffsets), flags(is_load))]
    pub struct DsRead2 {}

    /// Writes at `addr` plus `offset` bytes.
    #[ptx_instr("<self> <addr>, <data0><offset? offset:<offset>><gds? gds>")]
    #[ptx_instr(has(Addr, Data0, OneOffset), flags(is_store))]
    pub struct DsWrite {}

    /// Writes at two offsets from `addr`, which count elements, or for `st64` 64 of them.
    #[ptx_instr(
        "<self> <addr>, <data0>, <data1><offset0? offset0:<offset0>><offset1? offset1:<offset1>><gds? gds>"
    )]
    #[ptx_instr(has(Addr, Data0, Data1, TwoOffsets), flags(is_store))]
    pub struct DsWrite2 {}

    /// Combines memory with one value.
    #[ptx_instr("<self> <addr>, <data0><offset? offset:<offset>><gds? gds>")]
    #[ptx_instr(has(Atomic, Addr, Data0, OneOffset))]
    pub struct DsAtomic {}

    /// Combines memory with one value, and returns what it held.
    #[ptx_instr("<self> <vdst>, <addr>, <data0><offset? offset:<offset>><gds? gds>")]
    #[ptx_instr(has(Atomic, Returns, Addr, Data0, OneOffset))]
    pub struct DsAtomicRtn {}

    /// Combines memory with two values, as a compare-and-store does.
    #[ptx_instr("<self> <addr>, <data0>, <data1><offset? offset:<offset>><gds? gds>")]
    #[ptx_instr(has(Atomic, Addr, Data0, Data1, OneOffset))]
    pub struct DsAtomicPair {}

    /// Combines memory with two values, and returns what it held.
    #[ptx_instr("<self> <vdst>, <addr>, <data0>, <data1><offset? offset:<offset>><gds? gds>")]
    #[ptx_instr(has(Atomic, Returns, Addr, Data0, Data1, OneOffset))]
    pub struct DsAtomicPairRtn {}

    /// Writes at two offsets as [`DsWrite2`] does, and returns what both held.
    #[ptx_instr(
        "<self> <vdst>, <addr>, <data0>, <data1><offset0? offset0:<offset0>><offset1? offset1:<offset1>><gds? gds>"
    )]
    #[ptx_instr(has(Atomic, Returns, Addr, Data0, Data1, TwoOffsets))]
    pub struct DsExchange2 {}

    /// Combines memory with a value that is in memory too.
    #[ptx_instr("<self> <addr><offset? offset:<offset>><gds? gds>")]
    #[ptx_instr(has(Atomic, Addr, OneOffset))]
    pub struct DsAtomicSrc2 {}

    /// Moves a counter by the number of active lanes, and returns what it held.
    #[ptx_instr("<self> <vdst><offset? offset:<offset>><gds? gds>")]
    #[ptx_instr(has(Atomic, Returns, OneOffset), flags(is_convergent))]
    pub struct DsCounter {}

    /// Updates a global counter in the order in which wavefronts were launched.
    #[ptx_instr("<self> <vdst>, <addr><offset? offset:<offset>> gds")]
    #[ptx_instr(has(Returns, Addr, GlobalCounter), flags(is_atomic, orders_memory))]
    pub struct DsOrderedCount {}

    /// Moves `addr`, which is data here, between lanes in a fixed pattern. It touches no memory.
    #[ptx_instr("<self> <vdst>, <addr><offset? offset:<offset>><gds? gds>")]
    #[ptx_instr(has(Returns, Addr), flags(is_convergent))]
    pub struct DsSwizzle {
        pub offset: Swizzle,
        pub gds: bool,
    }

    /// Moves `data0` to or from the lane that `addr` names. It touches no memory.
    #[ptx_instr("<self> <vdst>, <addr>, <data0><offset? offset:<offset>>")]
    #[ptx_instr(has(Returns, Addr, Data0), flags(is_convergent))]
    pub struct DsPermute {
        pub offset: u16,
    }

    /// Acts on a semaphore that all wavefronts share.
    #[ptx_instr("<self><offset? offset:<offset>> gds")]
    #[ptx_instr(has = GlobalCounter, flags(is_barrier))]
    #[derive(Default)]
    pub struct GwsSignal {}

    /// Hands a count to a semaphore or a barrier that all wavefronts share.
    #[ptx_instr("<self> <value><offset? offset:<offset>> gds")]
    #[ptx_instr(flags(is_barrier))]
    pub struct GwsValue {
        #[ptx_instr(fits = Vectors::One)]
        pub value: Reg,
        #[ptx_instr(has)]
        counter: GlobalCounter,
    }

    /// Does nothing.
    #[ptx_instr("<self>")]
    #[ptx_instr(flags(has_side_effects))]
    #[derive(Default)]
    pub struct DsNop {}
}
