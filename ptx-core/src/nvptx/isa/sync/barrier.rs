//! Barriers among the threads of a warp, a block or a cluster.

use crate::nvptx::isa::constraints::word;
use crate::nvptx::isa::warp::NO_OVERLAP;
use crate::nvptx::rules::*;
use crate::ptx_instr;

#[ptx_instr(family = crate::nvptx::isa::common, flags(is_barrier, is_convergent, has_side_effects))]
pub mod family {
    /// How a barrier combines the predicates of its threads.
    #[ptx_instr(modifier)]
    pub enum BarrierReduction {
        /// Counts those that are true.
        Popc,
        /// Whether all are true.
        And,
        /// Whether any is true.
        Or,
    }

    /// A qualifier of `bar` that ptxas takes although the manual does not list it.
    #[ptx_instr(modifier)]
    pub enum BarrierQuorum {
        /// Spelled `.all`.
        #[ptx_instr(requires = ptx(6, 0).sm(30))]
        All,
        /// Spelled `.any`.
        #[ptx_instr(requires = ptx(6, 0).sm(30))]
        Any,
    }

    /// A barrier to wait at.
    #[ptx_instr(part)]
    struct Waiting {
        /// Which of the 16 barriers.
        #[ptx_instr(is = barrier_id())]
        pub id: Operand,
        /// How many threads take part; all of the block if absent.
        #[ptx_instr(is = thread_count())]
        pub count: Option<Operand>,
    }

    /// `bar`, at which a whole warp arrives at once.
    #[ptx_instr(part, rules(cta => !quorum))]
    struct PerWarp {
        /// Spells out `.cta`, which is implied.
        pub cta: bool,
    }

    /// Waits, a whole warp at a time, until the threads of the block have reached a barrier.
    #[ptx_instr("bar<cta?.cta>.sync<quorum> <id><count?, <count>>", has(PerWarp, .., Waiting))]
    #[ptx_instr(stem = "bar<cta?.cta>", rules(cta => requires(ptx(7, 8).sm(20))))]
    pub struct BarSync {
        /// An undocumented qualifier.
        pub quorum: Option<BarrierQuorum>,
    }

    /// A barrier to arrive at.
    #[ptx_instr(part)]
    struct Arriving {
        /// Which of the 16 barriers.
        #[ptx_instr(is = barrier_id())]
        pub id: Operand,
        /// How many threads take part.
        #[ptx_instr(is = arrival_count())]
        pub count: Operand,
    }

    /// Marks the warp's arrival at a barrier and goes on.
    #[ptx_instr("bar<cta?.cta>.arrive<quorum> <id>, <count>", has(PerWarp, .., Arriving))]
    #[ptx_instr(stem = "bar<cta?.cta>.arrive", requires = ptx(2, 0).sm(20), rules(cta => requires(ptx(7, 8))))]
    pub struct BarArrive {
        /// An undocumented qualifier.
        #[ptx_instr(one_of(Any))]
        pub quorum: Option<BarrierQuorum>,
    }

    /// A barrier that combines a predicate of each thread.
    #[ptx_instr(part, rules(op == Popc => ty == U32, op != Popc => ty == Pred, cta => requires(ptx(7, 8))))]
    struct Reducing {
        /// The type of the result.
        #[ptx_instr(one_of(U32, Pred))]
        pub ty: Type,
        /// The result.
        #[ptx_instr(def, is = reg(ty))]
        pub d: Reg,
        #[ptx_instr(has)]
        waiting: Waiting,
        /// This thread's predicate.
        #[ptx_instr(is = pred())]
        pub c: Operand,
    }

    /// Waits at a barrier, a whole warp at a time, and combines a predicate of each thread.
    #[ptx_instr("bar<cta?.cta>.red.<op><quorum>.<ty> <d>, <id><count?, <count>>, <c>")]
    #[ptx_instr(has(PerWarp, .., Reducing), stem = "bar<cta?.cta>.red", requires = ptx(2, 0).sm(20))]
    pub struct BarRed {
        /// How the predicates are combined.
        pub op: BarrierReduction,
        /// An undocumented qualifier.
        #[ptx_instr(one_of(Any))]
        pub quorum: Option<BarrierQuorum>,
    }

    /// Waits until the named lanes of the warp have got here.
    #[ptx_instr("bar.warp.sync<no_overlap?.no_membermask_overlap> <mask>", has = DisjointMasks)]
    #[ptx_instr(stem = "bar.warp", requires = ptx(6, 0).sm(30))]
    pub struct BarWarpSync {
        /// The lanes that take part.
        #[ptx_instr(is = word())]
        pub mask: Operand,
    }

    /// `.aligned`.
    #[ptx_instr(part)]
    struct Aligned {
        /// All threads of the warp execute this very instruction.
        pub aligned: bool,
    }

    /// `barrier`, which unlike `bar` counts threads and not warps.
    #[ptx_instr(part, requires = ptx(6, 0).sm(30))]
    struct PerThread {
        /// Spells out `.cta`, which is implied.
        pub cta: bool,
    }

    /// Waits until the threads of the block have reached a barrier.
    #[ptx_instr("barrier<cta?.cta>.sync<aligned?.aligned> <id><count?, <count>>")]
    #[ptx_instr(has(PerThread, Aligned, Waiting), stem = "barrier<cta?.cta>")]
    #[ptx_instr(rules(cta => requires(ptx(7, 8))))]
    pub struct BarrierSync {}

    /// Marks the thread's arrival at a barrier and goes on.
    #[ptx_instr(
        "barrier<cta?.cta>.arrive<aligned?.aligned> <id>, <count>",
        has(PerThread, Aligned, Arriving)
    )]
    #[ptx_instr(stem = "barrier<cta?.cta>.arrive", rules(cta => requires(ptx(7, 8))))]
    pub struct BarrierArrive {}

    /// Waits at a barrier and combines a predicate of each thread.
    #[ptx_instr(
        "barrier<cta?.cta>.red.<op><aligned?.aligned>.<ty> <d>, <id><count?, <count>>, <c>"
    )]
    #[ptx_instr(has(PerThread, .., Aligned, Reducing), stem = "barrier<cta?.cta>.red")]
    pub struct BarrierRed {
        /// How the predicates are combined.
        pub op: BarrierReduction,
    }

    /// Marks the thread's arrival at the cluster's barrier and goes on.
    #[ptx_instr("barrier.cluster.arrive<order><aligned?.aligned>", has(.., Aligned))]
    #[ptx_instr(stem = "barrier.cluster.arrive", requires = ptx(7, 8).sm(90))]
    pub struct BarrierClusterArrive {
        /// The ordering of earlier accesses; release if absent.
        #[ptx_instr(one_of(Release, Relaxed), requires = ptx(8, 0))]
        pub order: Option<MemoryOrder>,
    }

    /// Waits until all threads of the cluster have arrived at its barrier.
    #[ptx_instr("barrier.cluster.wait<order><aligned?.aligned>", has(.., Aligned))]
    #[ptx_instr(stem = "barrier.cluster.wait", requires = ptx(7, 8).sm(90))]
    pub struct BarrierClusterWait {
        /// Spells out `.acquire`, which is implied.
        #[ptx_instr(one_of(Acquire), requires = ptx(8, 0))]
        pub order: Option<MemoryOrder>,
    }
}

fn barrier_id() -> Value {
    word().range(0..=15)
}

fn thread_count() -> Value {
    word().multiple_of(32)
}

/// A thread count that must be given, and so cannot be 0.
fn arrival_count() -> Either<Value, Value> {
    thread_count().range(1..=i64::MAX).or(thread_count().range(i64::MIN..=-1))
}
