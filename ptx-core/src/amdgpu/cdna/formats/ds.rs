//! The local data share, and exchanges between lanes: DS.

use super::prelude::*;
use crate::amdgpu::cdna::operand::address::{ensure_alike, follow};
use crate::amdgpu::cdna::{Alike, LanePattern};

#[ptx_instr(family = super::common, width = 64, fixed(31:26 = 0x36), op_bits(24:17))]
#[ptx_instr(flags(family = Family::Ds, load_space = Space::Lds, store_space = Space::Lds), uses(Reg::EXEC))]
pub mod family {
    #[ptx_instr(part)]
    struct Returns {
        /// The result.
        #[ptx_instr(def, bits(25, 63:56), bias = 256, fits = Dst(DATA))]
        pub vdst: Reg,
    }

    #[ptx_instr(part)]
    struct Addr {
        /// Each lane's address in bytes, unless the instruction says otherwise.
        #[ptx_instr(bits(39:32), bias = 256, fits = Always(Type::B32, VECTOR))]
        pub addr: Reg,
    }

    #[ptx_instr(part)]
    struct Data0 {
        /// The first value.
        #[ptx_instr(bits(25, 47:40), bias = 256, fits = Src0(DATA))]
        pub data0: Reg,
    }

    #[ptx_instr(part, has(Addr, Data0), verify = ensure_alike(*data0, data1.0))]
    #[ptx_instr(complete = (|it: &mut Self, _| follow(&mut it.data1.0, it.data0)))]
    struct TwoValues {
        /// The second value.
        #[ptx_instr(bits(55:48), fits = Src0(DATA))]
        pub data1: Alike,
    }

    #[ptx_instr(part, has(Returns, Addr), verify = ensure_alike(*vdst, data0.0))]
    #[ptx_instr(complete = (|it: &mut Self, _| follow(&mut it.data0.0, it.vdst)))]
    struct ReturnsForOne {
        /// The first value.
        #[ptx_instr(bits(47:40), fits = Src0(DATA))]
        pub data0: Alike,
    }

    #[ptx_instr(part, has = ReturnsForOne, verify = ensure_alike(*vdst, data1.0))]
    #[ptx_instr(complete = (|it: &mut Self, _| follow(&mut it.data1.0, it.vdst)))]
    struct ReturnsForTwo {
        /// The second value.
        #[ptx_instr(bits(55:48), fits = Src0(DATA))]
        pub data1: Alike,
    }

    #[ptx_instr(part)]
    struct OneOffset {
        /// An offset in bytes.
        #[ptx_instr(bits(15:0))]
        pub offset: u16,
    }

    #[ptx_instr(part)]
    struct TwoOffsets {
        /// The offset of the first element. It counts elements, or for `st64` 64 of them.
        #[ptx_instr(bits(7:0))]
        pub offset0: u8,
        /// The offset of the second.
        #[ptx_instr(bits(15:8))]
        pub offset1: u8,
    }

    #[ptx_instr(part, flags(is_load, is_store, is_atomic))]
    struct Atomic;

    /// An action on a counter by which wavefronts wait for each other. `m0` says which.
    #[ptx_instr(part, has = OneOffset, fixed(16 = 1), uses(Reg::M0))]
    #[ptx_instr(flags(is_load, is_store, is_convergent, is_barrier))]
    #[ptx_instr(flags(load_space = Space::Gds, store_space = Space::Gds))]
    struct GlobalCounter;

    /// Reads at `addr` plus `offset` bytes.
    #[ptx_instr(
        "<self> <vdst>, <addr><offset? offset:<offset>>",
        has(Returns, Addr, OneOffset),
        flags(is_load)
    )]
    pub struct DsRead {}

    /// Reads at two offsets from `addr`.
    #[ptx_instr("<self> <vdst>, <addr><offset0? offset0:<offset0>><offset1? offset1:<offset1>>")]
    #[ptx_instr(has(Returns, Addr, TwoOffsets), flags(is_load))]
    pub struct DsRead2 {}

    /// Writes at `addr` plus `offset` bytes.
    #[ptx_instr(
        "<self> <addr>, <data0><offset? offset:<offset>>",
        has(Addr, Data0, OneOffset),
        flags(is_store)
    )]
    pub struct DsWrite {}

    /// Writes at two offsets from `addr`.
    #[ptx_instr(
        "<self> <addr>, <data0>, <data1><offset0? offset0:<offset0>><offset1? offset1:<offset1>>"
    )]
    #[ptx_instr(has(TwoValues, TwoOffsets), flags(is_store))]
    pub struct DsWrite2 {}

    /// Combines memory with one value.
    #[ptx_instr(
        "<self> <addr>, <data0><offset? offset:<offset>>",
        has(Atomic, Addr, Data0, OneOffset)
    )]
    pub struct DsAtomic {}

    /// Combines memory with one value, and returns what it held.
    #[ptx_instr(
        "<self> <vdst>, <addr>, <data0><offset? offset:<offset>>",
        has(Atomic, ReturnsForOne, OneOffset)
    )]
    pub struct DsAtomicRtn {}

    /// Combines memory with two values, as a compare-and-store does.
    #[ptx_instr(
        "<self> <addr>, <data0>, <data1><offset? offset:<offset>>",
        has(Atomic, TwoValues, OneOffset)
    )]
    pub struct DsAtomicPair {}

    /// Combines memory with two values, and returns what it held.
    #[ptx_instr("<self> <vdst>, <addr>, <data0>, <data1><offset? offset:<offset>>")]
    #[ptx_instr(has(Atomic, ReturnsForTwo, OneOffset))]
    pub struct DsAtomicPairRtn {}

    /// Writes at two offsets from `addr`, and returns what both held.
    #[ptx_instr(
        "<self> <vdst>, <addr>, <data0>, <data1><offset0? offset0:<offset0>><offset1? offset1:<offset1>>"
    )]
    #[ptx_instr(has(Atomic, ReturnsForTwo, TwoOffsets))]
    pub struct DsExchange2 {}

    /// Gives a result from an address that `m0` holds.
    #[ptx_instr(
        "<self> <vdst><offset? offset:<offset>>",
        has(Returns, OneOffset),
        flags(is_load),
        uses(Reg::M0)
    )]
    pub struct DsReadAtM0 {}

    /// Writes at an address that `m0` holds, plus 4 for each lane before.
    #[ptx_instr(
        "<self> <data0><offset? offset:<offset>>",
        has(Data0, OneOffset),
        flags(is_store),
        uses(Reg::M0)
    )]
    pub struct DsWriteAtM0 {}

    /// Moves `addr`, which is data here, between lanes in a fixed pattern. It touches no memory.
    #[ptx_instr(
        "<self> <vdst>, <addr><offset? offset:<offset>>",
        has(Returns, Addr),
        flags(is_convergent)
    )]
    pub struct DsSwizzle {
        /// The pattern.
        #[ptx_instr(bits(15:0))]
        pub offset: LanePattern,
    }

    /// Moves `data0` to or from the lane that `addr` names. It touches no memory.
    #[ptx_instr("<self> <vdst>, <addr>, <data0><offset? offset:<offset>>")]
    #[ptx_instr(has(ReturnsForOne, OneOffset), flags(is_convergent))]
    pub struct DsPermute {}

    /// Acts on a semaphore that all wavefronts share.
    #[ptx_instr("<self><offset? offset:<offset>> gds", has = GlobalCounter)]
    #[derive(Default)]
    pub struct GwsSignal {}

    /// Hands a count to a semaphore or a barrier that all wavefronts share.
    #[ptx_instr("<self> <value><offset? offset:<offset>> gds", has(.., GlobalCounter))]
    #[ptx_instr(verify = ensure_even(*value))]
    pub struct GwsValue {
        /// The count, in an even register.
        #[ptx_instr(bits(25, 39:32), bias = 256, fits = Src0(DATA))]
        pub value: Reg,
    }

    /// Does nothing.
    #[ptx_instr("<self>", flags(has_side_effects))]
    #[derive(Default)]
    pub struct DsNop {}
}

fn ensure_even(value: Reg) -> Result<(), alloc::string::String> {
    match value {
        Reg::Vector { first, .. } | Reg::Accumulator { first, .. } if first % 2 == 1 => {
            Err(alloc::format!("`value` is `{value}`, but must be an even register"))
        }
        _ => Ok(()),
    }
}
