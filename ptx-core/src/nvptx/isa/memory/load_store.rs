//! Loads and stores.

use alloc::boxed::Box;

use super::location::{Unified, readable, writable};
use crate::nvptx::isa::{CacheOp, L2Eviction, MemoryOperand, PrefetchSize};
use crate::nvptx::rules::*;
use crate::nvptx::{Type, VectorSize};
use crate::ptx_instr;

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// How soon L1 gives up a line.
    #[ptx_instr(modifier, ".L1::evict_<self>")]
    pub enum L1Eviction {
        /// As soon as any other.
        Normal,
        /// Before others.
        First,
        /// After others.
        Last,
        /// As it would have anyway.
        Unchanged,
        /// It never takes the line in.
        #[ptx_instr(".L1::no_allocate")]
        NoAllocate,
    }

    /// A bank of constant memory, as in `ld.const[2]`.
    #[ptx_instr(modifier)]
    #[rustfmt::skip]
    pub enum ConstBank {
        /// Bank 0.
        #[ptx_instr("[0]")] B0,
        /// Bank 1.
        #[ptx_instr("[1]")] B1,
        /// Bank 2.
        #[ptx_instr("[2]")] B2,
        /// Bank 3.
        #[ptx_instr("[3]")] B3,
        /// Bank 4.
        #[ptx_instr("[4]")] B4,
        /// Bank 5.
        #[ptx_instr("[5]")] B5,
        /// Bank 6.
        #[ptx_instr("[6]")] B6,
        /// Bank 7.
        #[ptx_instr("[7]")] B7,
        /// Bank 8.
        #[ptx_instr("[8]")] B8,
        /// Bank 9.
        #[ptx_instr("[9]")] B9,
        /// Bank 10.
        #[ptx_instr("[10]")] B10,
    }

    /// What `ld` and `ldu` read, and where it goes.
    #[ptx_instr(part)]
    struct Loaded {
        #[ptx_instr(one_of(..OF_32_BITS!, ..OF_64_BITS!, ..UP_TO_16_BITS!, B128))]
        pub ty: Type,
        #[ptx_instr(def, is = loaded(ty, vector))]
        pub d: Operand,
        /// What is read.
        #[ptx_instr(is = readable(space))]
        pub addr: MemoryOperand,
    }

    /// What `ld` and `st` share: the modifiers that go together, and how soon the caches give up
    /// the data.
    #[ptx_instr(part, conditions(
        is_ordered = order in [Relaxed, Acquire, Release],
        has_256_bits = vector == V8 && ty in [..OF_32_BITS!] || vector == V4 && ty in [..OF_64_BITS!],
    ))]
    #[ptx_instr(rules(
        is_ordered => scope && space in [..GLOBAL!, ..SHARED!],
        scope => is_ordered,
        order == Volatile => space in [..GLOBAL!, ..SHARED!, Local] && !l1 && !policy,
        cache => order not in [Volatile, Relaxed, Acquire, Release] && !l1,
        mmio => scope == Sys && space in [..GLOBAL!] && !l1 && !l2 && !policy,
        l1 || policy => space in [..GLOBAL!],
        vector == V8 => ty in [..UP_TO_16_BITS!, ..OF_32_BITS!],
        vector != Scalar => ty != B128,
        has_256_bits => space in [..GLOBAL!] && !mmio,
        has_256_bits => requires(ptx(8, 8).sm(100)),
        l2 => has_256_bits,
        space == Generic || cache => requires(ptx(2, 0).sm(20)),
        order == Volatile => requires(ptx(1, 1)),
        order == Volatile && space == Local => requires(ptx(9, 1)),
        mmio => requires(ptx(8, 2).sm(70)),
        mmio && order != Relaxed => requires(ptx(9, 3)),
        l1 => requires(ptx(7, 4).sm(70)),
        policy => requires(ptx(7, 4).sm(80)),
        ty == B128 => requires(ptx(8, 3).sm(70)),
        ty == B128 && scope == Sys => requires(ptx(8, 4)),
    ))]
    struct Access {
        /// How soon L1 gives up the data.
        pub l1: Option<L1Eviction>,
        /// How soon L2 gives up the data.
        #[ptx_instr(one_of(Normal, First, Last))]
        pub l2: Option<L2Eviction>,
    }

    /// Loads from memory.
    #[ptx_instr(
        "ld<mmio?.mmio><order><scope><space><bank><cache><nc?.nc><l1><l2><policy?.L2::cache_hint><prefetch>\
         <l1_prefetch?.L1::32B><readonly?.proxy::readonly><vector>.<ty> <d>, <addr><unified?.unified><policy?, <policy>>"
    )]
    #[ptx_instr(flags(is_load, has_side_effects if sees_others, is_volatile if sees_others))]
    #[ptx_instr(flags(orders_memory if order == Acquire))]
    #[ptx_instr(conditions(sees_others = order in [Volatile, Relaxed, Acquire] || cache == Cv), rules(
        nc => space == Global && !order && cache not in [Lu, Cv],
        prefetch || l1_prefetch => space in [..GLOBAL!] && !mmio,
        l1_prefetch => !prefetch,
        readonly => space in [..GLOBAL!] && !order && !cache && !l1 && !prefetch && !l1_prefetch && !policy,
        unified => space in [..GLOBAL!],
        unified => addr is Unified,
        bank => space == Const,
        readonly => requires(ptx(9, 4).sm(90)),
        nc => requires(ptx(3, 1).sm(32)),
        prefetch || l1_prefetch => requires(ptx(7, 4).sm(75)),
        prefetch == Bytes256 => requires(sm(80)),
    ))]
    pub struct Ld {
        /// Where the data lies.
        #[ptx_instr(space, default)]
        pub space: Space,
        /// How many elements are read.
        #[ptx_instr(default)]
        pub vector: VectorSize,
        #[ptx_instr(has)]
        loaded: Loaded,
        /// Reads through a cache that stores do not keep up to date.
        pub nc: bool,
        /// The ordering of the access.
        #[ptx_instr(one_of(Weak, Volatile, Relaxed, Acquire))]
        pub order: Option<MemoryOrder>,
        /// The threads that the ordering holds for.
        pub scope: Option<MemoryScope>,
        /// Which caches keep the data.
        #[ptx_instr(one_of(Ca, Cg, Cs, Lu, Cv))]
        pub cache: Option<CacheOp>,
        #[ptx_instr(has)]
        access: Access,
        /// How much around the data to fetch as well.
        pub prefetch: Option<PrefetchSize>,
        /// The L2 cache policy, from `createpolicy`.
        #[ptx_instr(is = value(Type::U64).strict())]
        pub policy: Option<Box<Operand>>,
        /// Reads a device's register: exactly once, and past the caches.
        pub mmio: bool,
        /// The address is the same on the host and on every device.
        pub unified: bool,
        /// Fetches 32 bytes into L1.
        pub l1_prefetch: bool,
        /// Nothing writes the data while the kernel runs.
        pub readonly: bool,
        /// The bank of constant memory, which PTX named until 2.1.
        #[ptx_instr(requires = Needs::ANY.before_ptx(2, 2))]
        pub bank: Option<ConstBank>,
    }

    /// Stores to memory.
    #[ptx_instr(
        "st<mmio?.mmio><order><scope><space><cache><l1><l2><policy?.L2::cache_hint><vector>.<ty> \
         <addr>, <a><policy?, <policy>>"
    )]
    #[ptx_instr(flags(is_store, has_side_effects, orders_memory if order == Release))]
    pub struct St {
        /// Where the data goes.
        #[ptx_instr(space, default, one_of(..GLOBAL!, ..SHARED!, Local, Param, ParamFunc))]
        pub space: Space,
        /// How many elements are written.
        #[ptx_instr(default)]
        pub vector: VectorSize,
        #[ptx_instr(one_of(..OF_32_BITS!, ..OF_64_BITS!, ..UP_TO_16_BITS!, B128))]
        pub ty: Type,
        /// What is written to.
        #[ptx_instr(is = writable(space))]
        pub addr: MemoryOperand,
        #[ptx_instr(is = stored(ty, vector))]
        pub a: Operand,
        /// The ordering of the access.
        #[ptx_instr(one_of(Weak, Volatile, Relaxed, Release))]
        pub order: Option<MemoryOrder>,
        /// The threads that the ordering holds for.
        pub scope: Option<MemoryScope>,
        /// Which caches keep the data.
        #[ptx_instr(one_of(Wb, Cg, Cs, Wt))]
        pub cache: Option<CacheOp>,
        #[ptx_instr(has)]
        access: Access,
        /// The L2 cache policy, from `createpolicy`.
        #[ptx_instr(is = value(Type::U64).strict())]
        pub policy: Option<Box<Operand>>,
        /// Writes a device's register: exactly once, and past the caches.
        pub mmio: bool,
    }

    /// Loads read-only global data from an address that all threads of the warp agree on.
    #[ptx_instr("ldu<space><vector>.<ty> <d>, <addr><unified?.unified>", requires = ptx(2, 0).sm(20))]
    #[ptx_instr(flags(is_load), rules(
        unified => addr is Unified,
        vector == V4 => ty not in [..OF_64_BITS!],
        vector != Scalar => ty != B128,
        ty == B128 => requires(ptx(8, 3).sm(70)),
    ))]
    pub struct Ldu {
        /// Where the data lies.
        #[ptx_instr(space, default, one_of(..GLOBAL!))]
        pub space: Space,
        /// How many elements are read.
        #[ptx_instr(default, one_of(Scalar, V2, V4))]
        pub vector: VectorSize,
        #[ptx_instr(has)]
        loaded: Loaded,
        /// The address is the same on the host and on every device.
        pub unified: bool,
    }
}

/// The data of an access. Only one of 256 bits can leave out elements of what it stores.
#[inline]
fn stored(ty: Type, vector: VectorSize) -> Value {
    value(ty).wider().vector(vector).sink_if(ty.bits() as usize * vector.lanes() == 256)
}

#[inline]
fn loaded(ty: Type, vector: VectorSize) -> Value {
    reg(ty).wider().vector(vector).sink_if(vector != VectorSize::Scalar)
}
