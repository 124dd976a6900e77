//! The allocation of tensor memory, and the ordering of the operations on it.

use alloc::format;
use alloc::string::String;

use super::TCGEN05;
use crate::nvptx::isa::constraints::{FAMILY_107, word};
use crate::nvptx::isa::{CtaGroup, Multicast, MulticastWidth};
use crate::nvptx::rules::*;
use crate::nvptx::{Operand, OtherSpace};
use crate::ptx_instr;
use crate::rules::{Checker, Requirement};
use family::Tcgen05Commit;

#[ptx_instr(family = crate::nvptx::isa::common, requires = TCGEN05!, flags(has_side_effects))]
pub mod family {
    /// Allocates columns of tensor memory, and stores their address in shared memory.
    #[ptx_instr(
        "tcgen05.alloc<exclusive?.exclusive>.<cta_group>.sync.aligned<space>.b32 [<dst>], <columns>"
    )]
    #[ptx_instr(stem = "tcgen05.alloc")]
    #[ptx_instr(flags(is_store, is_convergent, store_space = Space::Shared, orders_memory))]
    pub struct Tcgen05Alloc {
        /// Whether no other allocation may exist beside it.
        #[ptx_instr(requires = ptx(9, 4))]
        pub exclusive: bool,
        #[ptx_instr(has)]
        group: Group,
        /// A generic address must point into shared memory too.
        #[ptx_instr(default, one_of(Generic, SharedCta))]
        pub space: Space,
        /// Where the address goes.
        #[ptx_instr(is = address(space))]
        pub dst: Address,
        /// How many columns.
        #[ptx_instr(is = column_count(exclusive))]
        pub columns: Operand,
    }

    /// Frees columns of tensor memory.
    #[ptx_instr(
        "tcgen05.dealloc<exclusive?.exclusive>.<cta_group>.sync.aligned.b32 <taddr>, <columns>"
    )]
    #[ptx_instr(stem = "tcgen05.dealloc")]
    #[ptx_instr(flags(is_convergent, orders_memory, other_store_space = OtherSpace::Tensor))]
    pub struct Tcgen05Dealloc {
        /// Whether the allocation was exclusive.
        #[ptx_instr(requires = ptx(9, 4))]
        pub exclusive: bool,
        #[ptx_instr(has)]
        group: Group,
        /// The address of the allocation.
        #[ptx_instr(is = word())]
        pub taddr: Operand,
        /// How many columns.
        #[ptx_instr(is = column_count(exclusive))]
        pub columns: Operand,
    }

    /// Promises that the block will allocate no more tensor memory.
    #[ptx_instr("tcgen05.relinquish_alloc_permit.<cta_group>.sync.aligned", has = Group)]
    #[ptx_instr(stem = "tcgen05.relinquish_alloc_permit", flags(is_convergent))]
    pub struct Tcgen05RelinquishAllocPermit {}

    /// The only accesses that `tcgen05.commit` waits for.
    #[ptx_instr(modifier)]
    pub enum CommitRestrict {
        /// The reads of the matrix A from shared memory.
        #[ptx_instr(".sync_restrict::shared::read::mma::a", requires = FAMILY_107!)]
        ReadsOfA,
        /// Those to the block's shared memory. The manual does not list it.
        #[ptx_instr(".sync_restrict::shared::cta")]
        SharedCta,
        /// Those to the cluster's shared memory. The manual does not list it.
        #[ptx_instr(".sync_restrict::shared::cluster")]
        SharedCluster,
    }

    /// Makes an mbarrier learn when this thread's earlier `tcgen05` operations are complete.
    #[ptx_instr(
        "tcgen05.commit.<cta_group>.mbarrier::arrive::one<restrict><space><multicast?.<multicast.width>>.b64 \
         [<mbar>]<multicast?, <multicast.mask>>"
    )]
    #[ptx_instr(has = Group, stem = "tcgen05.commit", check = mask_fits)]
    #[ptx_instr(flags(is_store, store_space = Space::Shared, is_convergent, is_load, is_atomic, is_barrier))]
    #[ptx_instr(flags(load_space = Space::Shared))]
    pub struct Tcgen05Commit {
        /// Limits what is waited for.
        pub restrict: Option<CommitRestrict>,
        /// A generic address must point into shared memory too.
        #[ptx_instr(default, one_of(Generic, SharedCluster))]
        pub space: Space,
        /// The mbarrier.
        #[ptx_instr(is = address(space))]
        pub mbar: Address,
        /// The blocks of the cluster whose mbarriers learn of it.
        pub multicast: Option<Multicast>,
    }

    /// Waits for this thread's loads from tensor memory.
    #[ptx_instr("tcgen05.wait::ld.sync.aligned", stem = "tcgen05.wait::ld")]
    #[ptx_instr(flags(is_fence, is_convergent, orders_registers))]
    pub struct Tcgen05WaitLd;

    /// Waits for this thread's stores to tensor memory.
    #[ptx_instr(
        "tcgen05.wait::st.sync.aligned",
        stem = "tcgen05.wait::st",
        flags(is_fence, is_convergent)
    )]
    pub struct Tcgen05WaitSt;

    /// Orders earlier `tcgen05` operations before a synchronisation of threads that follows.
    #[ptx_instr("tcgen05.fence::before_thread_sync", stem = "tcgen05.fence::before_thread_sync")]
    #[ptx_instr(flags(is_fence))]
    pub struct Tcgen05FenceBefore;

    /// Orders later `tcgen05` operations after a synchronisation of threads that came before.
    #[ptx_instr(
        "tcgen05.fence::after_thread_sync",
        stem = "tcgen05.fence::after_thread_sync",
        flags(is_fence)
    )]
    pub struct Tcgen05FenceAfter;
}

/// All `tcgen05` instructions of a function name the same group of blocks.
#[derive(Clone, Copy)]
pub(super) struct SameGroup(pub CtaGroup);

impl Requirement<Scope> for SameGroup {
    fn check(&self, scope: &mut Scope) -> Result<(), String> {
        let group = match self.0 {
            CtaGroup::One => ".cta_group::1",
            CtaGroup::Two => ".cta_group::2",
        };
        let lack = |earlier| format!("a function in which no other `tcgen05` has `{earlier}`");
        scope.agree("tcgen05", group).map_err(lack)
    }
}

fn column_count(exclusive: bool) -> Value {
    if exclusive {
        word().range(32..=i64::MAX).multiple_of(32)
    } else {
        word().among(&[32, 64, 128, 256, 512])
    }
}

fn mask_fits(inst: &Tcgen05Commit, checker: &mut Checker<'_, Scope>) {
    if let Some(Multicast { width, mask: mask @ Operand::Int(_) }) = &inst.multicast {
        let most = if *width == MulticastWidth::B32 { u32::MAX } else { u16::MAX.into() };
        checker.operand("multicast.mask", mask, imm(0..=most.into()));
    }
}
