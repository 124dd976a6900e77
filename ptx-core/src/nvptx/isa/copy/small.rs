//! Small asynchronous copies from global to shared memory.

use crate::nvptx::isa::constraints::word;
use crate::nvptx::isa::{CacheOp, PrefetchSize};
use crate::nvptx::rules::*;
use crate::ptx_instr;
use crate::rules::{Checker, Constraint};
use family::CpAsync;

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// Starts a copy of 4, 8 or 16 bytes from global to shared memory.
    #[ptx_instr(
        "cp.async.<cache>.<space>.global<policy?.L2::cache_hint><prefetch><l1_prefetch?.L1::32B> \
         [<dst>], [<src>], <size><read?, <read>><policy?, <policy>>"
    )]
    #[ptx_instr(has(.., CachePolicy), stem = "cp.async", requires = ptx(7, 0).sm(80), check = bytes_read)]
    #[ptx_instr(flags(is_load, is_store, has_side_effects, load_space = Space::Global))]
    #[ptx_instr(flags(store_space = Space::Shared), rules(
        cache == Ca => size is imm_in(&[4, 8, 16]),
        cache == Cg => size is imm_in(&[16]),
        l1_prefetch => !prefetch,
        policy || prefetch || l1_prefetch => requires(ptx(7, 4)),
    ))]
    pub struct CpAsync {
        /// Which caches keep the data.
        #[ptx_instr(one_of(Ca, Cg))]
        pub cache: CacheOp,
        /// How the destination's space is spelled.
        pub space: CopySpace,
        /// How much around the source to fetch as well.
        pub prefetch: Option<PrefetchSize>,
        /// Fetches 32 bytes into L1. The manual does not list it.
        pub l1_prefetch: bool,
        /// The destination, in shared memory.
        #[ptx_instr(is = address(Space::Shared))]
        pub dst: Address,
        /// The source, in global memory.
        #[ptx_instr(is = address(Space::Global))]
        pub src: Address,
        /// How many bytes to write.
        pub size: Imm,
        /// How many bytes to read, or a predicate that says to read none. The rest are zeros.
        pub read: Option<Operand>,
    }

    /// The two spellings of the destination of `cp.async`. Unlike elsewhere, both are as old as the instruction.
    #[ptx_instr(modifier)]
    pub enum CopySpace {
        /// The block's shared memory.
        Shared,
        /// The same.
        #[ptx_instr(".shared::cta")]
        SharedCta,
    }

    /// Closes the group of the thread's latest `cp.async` copies.
    #[ptx_instr("cp.async.commit_group", stem = "cp.async.commit_group", requires = ptx(7, 0).sm(80))]
    #[ptx_instr(flags(is_fence, has_side_effects))]
    pub struct CpAsyncCommitGroup;

    /// Waits for the thread's older groups of `cp.async` copies.
    #[ptx_instr("cp.async.wait_group <pending>", stem = "cp.async.wait_group", requires = ptx(7, 0).sm(80))]
    #[ptx_instr(flags(is_fence, has_side_effects))]
    pub struct CpAsyncWaitGroup {
        /// How many of the latest groups may still be under way.
        pub pending: Imm,
    }

    /// Waits for all of the thread's `cp.async` copies.
    #[ptx_instr("cp.async.wait_all", stem = "cp.async.wait_all", requires = ptx(7, 0).sm(80))]
    #[ptx_instr(flags(is_fence, has_side_effects))]
    pub struct CpAsyncWaitAll;
}

fn bytes_read(inst: &CpAsync, checker: &mut Checker<'_, Scope>) {
    let Some(read) = &inst.read else { return };
    if read.as_int().is_none() && pred().check(read, checker.context()).is_ok() {
        checker.require("cp.async with a predicate", ptx(7, 5));
    } else {
        checker.operand("read", read, word().range(0..=inst.size.0));
    }
}
