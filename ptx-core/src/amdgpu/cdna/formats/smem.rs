//! Memory through the scalar cache: SMEM.

use super::prelude::*;
use crate::amdgpu::cdna::{Number, SmemOffset};
use crate::registers::Access;

#[ptx_instr(family = super::common, width = 64, fixed(31:26 = 0x30), op_bits(25:18))]
#[ptx_instr(flags(family = Family::Smem))]
pub mod family {
    #[ptx_instr(part, flags(src1 = Type::B64))]
    struct Address {
        /// A pair that holds an address, or the four registers that describe a buffer.
        #[ptx_instr(bits(5:0), scale = 2, fits = Src1(SCALAR))]
        pub sbase: Reg,
        /// What is added to that.
        #[ptx_instr(default, fits = Src1(SCALAR))]
        pub offset: SmemOffset,
    }

    #[ptx_instr(part, has = Address, flags(is_volatile if glc))]
    struct Coherent {
        /// Globally coherent. An atomic with it returns the old value.
        #[ptx_instr(bits(16))]
        pub glc: bool,
    }

    #[ptx_instr(part)]
    struct Loaded {
        /// The result.
        #[ptx_instr(def, bits(12:6), fits = Dst(PLAIN_SCALAR))]
        pub sdata: Reg,
    }

    /// Loads scalar registers.
    #[ptx_instr("<self> <sdata>, <sbase><?, <offset>><glc? glc>")]
    #[ptx_instr(has(Loaded, Coherent), flags(is_load))]
    pub struct SmemLoad {}

    /// Stores scalar registers.
    #[ptx_instr("<self> <sdata>, <sbase><?, <offset>><glc? glc>", has(.., Coherent), flags(is_store))]
    pub struct SmemStore {
        /// The data.
        #[ptx_instr(bits(12:6), fits = Src0(PLAIN_SCALAR))]
        pub sdata: Reg,
    }

    /// Combines memory with scalar registers.
    #[ptx_instr("<self> <sdata>, <sbase><?, <offset>><glc? glc>", has(.., Coherent))]
    #[ptx_instr(flags(is_load, is_store, is_atomic))]
    pub struct SmemAtomic {
        /// The data. With `glc`, it gets the old value.
        #[ptx_instr(bits(12:6), fits = Src0(PLAIN_SCALAR))]
        #[ptx_instr(def_use, access = if glc { Access::DefUse } else { Access::Use })]
        pub sdata: Reg,
    }

    /// Has an address translated ahead of its use.
    #[ptx_instr("<self> <access>, <sbase><?, <offset>>", has(.., Address), flags(has_side_effects))]
    pub struct SmemProbe {
        /// Bits for reading, writing and executing.
        #[ptx_instr(bits(12:6))]
        pub access: Number,
    }

    /// Drops lines of the cache without writing them back.
    #[ptx_instr("<self> <sbase><?, <offset>>", has = Address, flags(has_side_effects, orders_memory))]
    pub struct SmemDiscard {}

    /// Reads a clock.
    #[ptx_instr("<self> <sdata>", has = Loaded, flags(dst = Type::B64, has_side_effects, is_volatile))]
    pub struct SmemClock {}

    /// Invalidates or writes back the cache.
    #[ptx_instr("<self>", flags(has_side_effects, orders_memory))]
    #[derive(Default)]
    pub struct SmemCache {}
}
