//! Asynchronous copies and reductions of a run of bytes.

use crate::nvptx::isa::constraints::{FAMILY_107, word};
use crate::nvptx::isa::{ReduceOp, SyncRestrict};
use crate::nvptx::rules::*;
use crate::ptx_instr;

/// What all bulk copies need.
#[ptx_instr(spelled_out)]
pub(super) const BULK: Needs = ptx(8, 0).sm(90);

#[ptx_instr(family = super::copies)]
pub mod family {
    /// How wide the mask of a multicast is.
    #[ptx_instr(modifier)]
    pub enum MulticastWidth {
        /// 16 bits, implied.
        #[ptx_instr(".multicast::cluster")]
        Plain,
        /// 16 bits.
        #[ptx_instr(".multicast::cluster::16b", requires = ptx(9, 4))]
        B16,
        /// 32 bits.
        #[ptx_instr(".multicast::cluster::32b", requires = FAMILY_107!)]
        B32,
    }

    /// The blocks of a cluster that a copy goes to.
    #[ptx_instr(operand, "<width>, <mask>")]
    #[ptx_instr(rules(width == B32 => mask is word(), width != B32 => mask is value(Type::U16).strict()))]
    pub struct Multicast {
        /// How wide the mask is.
        pub width: MulticastWidth,
        /// One bit for each block, by its rank.
        pub mask: Operand,
    }

    /// The bytes at the ends of a copy that lie out of bounds and are not read.
    #[ptx_instr(operand, "<left>, <right>")]
    pub struct IgnoredBytes {
        /// How many at the start.
        #[ptx_instr(is = word().range(0..=15))]
        pub left: Operand,
        /// How many at the end.
        #[ptx_instr(is = word().range(0..=15))]
        pub right: Operand,
    }

    /// The pattern that marks copied data as not valid, which the mbarrier then reports.
    #[ptx_instr(modifier)]
    #[rustfmt::skip]
    pub enum CopyReport {
        /// None.
        #[ptx_instr(".mbarrier::report::disabled")] Disabled,
        /// `0x8`, looked for once in 16 bytes.
        #[ptx_instr(".mbarrier::report::validity::per_16bytes::8")] Per16Bytes4Bits,
        /// `0x80`, looked for once in 16 bytes.
        #[ptx_instr(".mbarrier::report::validity::per_16bytes::80")] Per16Bytes8Bits,
        /// `0x8000`, looked for once in 16 bytes.
        #[ptx_instr(".mbarrier::report::validity::per_16bytes::8000")] Per16Bytes16Bits,
        /// `0x80000000`, looked for once in 16 bytes.
        #[ptx_instr(".mbarrier::report::validity::per_16bytes::80000000")] Per16Bytes32Bits,
        /// `0xff`, looked for in each element.
        #[ptx_instr(".mbarrier::report::validity::per_element::ff")] PerElement,
    }

    /// Starts a copy from global to shared memory.
    #[ptx_instr(
        "cp.async.bulk<order><scope>.<space>.global.mbarrier::complete_tx::bytes<multicast?.<multicast.width>><report>\
         <policy?.L2::cache_hint><ignored?.ignore_oob><b128?.b128> \
         [<dst>], [<src>], <size><ignored?, <ignored>>, [<mbar>]<multicast?, <multicast.mask>><policy?, <policy>>"
    )]
    #[ptx_instr(has(BulkCopy, .., CachePolicy), stem = "cp.async.bulk", requires = BULK!)]
    #[ptx_instr(flags(load_space = Space::Global, store_space = Space::Shared), rules(
        multicast => space == SharedCluster,
        ignored => space == SharedCta,
        ignored && report => report == Disabled,
        ignored => requires(ptx(9, 2)),
        space == SharedCta => requires(ptx(8, 6)),
        space == SharedCluster && order == Relaxed => requires(ptx(9, 3).arch(&[90]).family(&[100, 110])),
    ))]
    pub struct CpAsyncBulkLoad {
        /// The destination's space.
        #[ptx_instr(one_of(SharedCta, SharedCluster))]
        pub space: Space,
        /// What the mbarrier reports about the data.
        #[ptx_instr(requires = FAMILY_107!)]
        pub report: Option<CopyReport>,
        /// Each 128 bits move in one access.
        pub b128: bool,
        #[ptx_instr(has)]
        to_shared: ToShared,
        /// The source, in global memory.
        #[ptx_instr(is = address(Space::Global))]
        pub src: Address,
        /// How many bytes.
        #[ptx_instr(is = bulk_size())]
        pub size: Operand,
        /// The bytes at the ends that are not read.
        pub ignored: Option<IgnoredBytes>,
        #[ptx_instr(has)]
        completion: Completion,
        /// The blocks of the cluster that also receive the data.
        pub multicast: Option<Multicast>,
    }

    /// A run of bytes that goes to the shared memory of another block.
    #[ptx_instr(part, has(ToShared, .., Completion), requires = BULK!, flags(store_space = Space::Shared))]
    struct WithinCluster {
        /// The source, in shared memory.
        #[ptx_instr(is = address(Space::Shared))]
        pub src: Address,
        /// How many bytes.
        #[ptx_instr(is = bulk_size())]
        pub size: Operand,
    }

    /// Starts a copy from the block's shared memory to that of another block of the cluster.
    #[ptx_instr(
        "cp.async.bulk<order><scope>.shared::cluster.shared::cta.mbarrier::complete_tx::bytes<b128?.b128> \
         [<dst>], [<src>], <size>, [<mbar>]"
    )]
    #[ptx_instr(has(BulkCopy, .., WithinCluster), stem = "cp.async.bulk", flags(load_space = Space::Shared))]
    pub struct CpAsyncBulkCluster {
        /// The threads that the ordering holds for.
        #[ptx_instr(one_of(Cta, Cluster))]
        pub scope: Option<MemoryScope>,
        /// Each 128 bits move in one access.
        pub b128: bool,
    }

    /// Starts a copy from shared to global memory.
    #[ptx_instr(
        "cp.async.bulk<order><scope>.global.shared::cta.bulk_group<policy?.L2::cache_hint><byte_mask?.cp_mask>\
         <b128?.b128> [<dst>], [<src>], <size><policy?, <policy>><byte_mask?, <byte_mask>>"
    )]
    #[ptx_instr(has = BulkCopy, stem = "cp.async.bulk", requires = BULK!, flags(load_space = Space::Shared))]
    pub struct CpAsyncBulkStore {
        /// Each 128 bits move in one access.
        pub b128: bool,
        #[ptx_instr(has)]
        to_global: ToGlobal,
        #[ptx_instr(has)]
        cache_policy: CachePolicy,
        /// Which of each 16 bytes to copy.
        #[ptx_instr(is = value(Type::U16).strict(), requires = ptx(8, 6).sm(100))]
        pub byte_mask: Option<Operand>,
    }

    /// Starts to bring a run of global memory into the L2 cache.
    #[ptx_instr(
        "cp.async.bulk.prefetch.L2.global<policy?.L2::cache_hint><evict_last?.L2::evict_last> \
         [<src>], <size><policy?, <policy>>"
    )]
    #[ptx_instr(has(.., CachePolicy), stem = "cp.async.bulk.prefetch", requires = BULK!)]
    #[ptx_instr(flags(has_side_effects, is_convergent), rules(evict_last => !policy))]
    pub struct CpAsyncBulkPrefetch {
        /// Keeps the data in the cache for as long as possible.
        #[ptx_instr(requires = ptx(9, 0).family(&[107]))]
        pub evict_last: bool,
        /// The source, in global memory.
        #[ptx_instr(is = address(Space::Global))]
        pub src: Address,
        /// How many bytes.
        #[ptx_instr(is = bulk_size())]
        pub size: Operand,
    }

    /// Starts to combine an array in shared memory into one in global memory.
    #[ptx_instr(
        "cp.reduce.async.bulk<order><scope>.global.shared::cta.bulk_group<policy?.L2::cache_hint>.<op><noftz?.noftz>.<ty> \
         [<dst>], [<src>], <size><policy?, <policy>>"
    )]
    #[ptx_instr(has(GlobalReduction, CachePolicy), stem = "cp.reduce.async.bulk", requires = BULK!)]
    pub struct CpReduceAsyncBulkStore {}

    /// Starts to combine an array in the block's shared memory into one of another block of the cluster.
    #[ptx_instr(
        "cp.reduce.async.bulk<order><scope>.shared::cluster.shared::cta.mbarrier::complete_tx::bytes.<op>.<ty> \
         [<dst>], [<src>], <size>, [<mbar>]"
    )]
    #[ptx_instr(has(BulkReduction, .., WithinCluster), stem = "cp.reduce.async.bulk", rules(
        op == Add => ty in [U32, S32, U64],
        op in [Min, Max] => ty in [U32, S32],
        op in [And, Or, Xor] => ty == B32,
    ))]
    pub struct CpReduceAsyncBulkCluster {
        /// The threads that the ordering holds for.
        #[ptx_instr(one_of(Cta, Cluster))]
        pub scope: Option<MemoryScope>,
        /// The type of the elements.
        #[ptx_instr(one_of(B32, U32, S32, U64))]
        pub ty: Type,
    }

    /// Closes the group of the thread's latest `.bulk_group` copies.
    #[ptx_instr("cp.async.bulk.commit_group", stem = "cp.async.bulk.commit_group", requires = BULK!)]
    #[ptx_instr(flags(is_fence, has_side_effects))]
    pub struct CpAsyncBulkCommitGroup;

    /// Waits for the thread's older groups of bulk copies.
    #[ptx_instr(
        "cp.async.bulk.wait_group<read?.read><restrict> <pending>",
        stem = "cp.async.bulk.wait_group"
    )]
    #[ptx_instr(requires = BULK!, flags(is_fence, has_side_effects), rules(read => restrict != ProxyAsync))]
    pub struct CpAsyncBulkWaitGroup {
        /// Waits only until their sources have been read.
        pub read: bool,
        /// Limits the accesses that are ordered.
        #[ptx_instr(one_of(SharedCta, SharedCluster, ProxyAsync))]
        pub restrict: Option<SyncRestrict>,
        /// How many of the latest groups may still be under way.
        pub pending: Imm,
    }
}

pub(in crate::nvptx::isa) fn bulk_size() -> Value {
    word().range(0..=(1 << 20) - 16).multiple_of(16)
}
