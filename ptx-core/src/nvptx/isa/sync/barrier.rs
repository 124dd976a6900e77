//! Barriers among the threads of a warp, a block or a cluster.

use crate::nvptx::isa::constraints::word;
use crate::nvptx::isa::warp::NO_OVERLAP;
use crate::nvptx::rules::*;
use crate::nvptx::{MemoryOrder, Operand, Ptx, Reg, Type};
use crate::ptx_instr;

/// How a barrier combines the predicates of its threads.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BarrierReduction {
    /// Counts those that are true.
    Popc,
    /// Whether all are true.
    And,
    /// Whether any is true.
    Or,
}

/// A qualifier of `bar` that ptxas takes although the manual does not list it.
#[ptx_instr(modifier, isa = Ptx)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BarrierQuorum {
    /// Spelled `.all`.
    #[ptx_instr(requires = ptx(6, 0).sm(30))]
    All,
    /// Spelled `.any`.
    #[ptx_instr(requires = ptx(6, 0).sm(30))]
    Any,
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

/// Waits, a whole warp at a time, until the threads of the block have reached a barrier.
#[ptx_instr("bar<cta?.cta>.sync<quorum> <id><count?, <count>>", isa = Ptx, stem = "bar<cta?.cta>")]
#[ptx_instr(flags(is_barrier, is_convergent, has_side_effects))]
#[ptx_instr(rules(cta => requires(ptx(7, 8).sm(20)), cta => !quorum))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BarSync {
    /// Spells out `.cta`, which is implied.
    pub cta: bool,
    /// An undocumented qualifier.
    pub quorum: Option<BarrierQuorum>,
    /// Which of the 16 barriers.
    #[ptx_instr(is = barrier_id())]
    pub id: Operand,
    /// How many threads take part; all of the block if absent.
    #[ptx_instr(is = thread_count())]
    pub count: Option<Operand>,
}

/// Marks the warp's arrival at a barrier and goes on.
#[ptx_instr("bar<cta?.cta>.arrive<quorum> <id>, <count>", isa = Ptx, stem = "bar<cta?.cta>.arrive")]
#[ptx_instr(flags(is_barrier, is_convergent, has_side_effects), requires = ptx(2, 0).sm(20))]
#[ptx_instr(rules(cta => requires(ptx(7, 8)), cta => !quorum))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BarArrive {
    /// Spells out `.cta`, which is implied.
    pub cta: bool,
    /// An undocumented qualifier.
    #[ptx_instr(one_of(Any))]
    pub quorum: Option<BarrierQuorum>,
    /// Which of the 16 barriers.
    #[ptx_instr(is = barrier_id())]
    pub id: Operand,
    /// How many threads take part.
    #[ptx_instr(is = arrival_count())]
    pub count: Operand,
}

/// Waits at a barrier, a whole warp at a time, and combines a predicate of each thread.
#[ptx_instr("bar<cta?.cta>.red.<op><quorum>.<ty> <d>, <id><count?, <count>>, <c>", isa = Ptx)]
#[ptx_instr(stem = "bar<cta?.cta>.red", flags(is_barrier, is_convergent, has_side_effects))]
#[ptx_instr(requires = ptx(2, 0).sm(20), rules(
    op == Popc => ty == U32,
    op != Popc => ty == Pred,
    cta => requires(ptx(7, 8)),
    cta => !quorum,
))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BarRed {
    /// Spells out `.cta`, which is implied.
    pub cta: bool,
    /// How the predicates are combined.
    pub op: BarrierReduction,
    /// An undocumented qualifier.
    #[ptx_instr(one_of(Any))]
    pub quorum: Option<BarrierQuorum>,
    /// The type of the result.
    #[ptx_instr(one_of(U32, Pred))]
    pub ty: Type,
    /// The result.
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    /// Which of the 16 barriers.
    #[ptx_instr(is = barrier_id())]
    pub id: Operand,
    /// How many threads take part; all of the block if absent.
    #[ptx_instr(is = thread_count())]
    pub count: Option<Operand>,
    /// This thread's predicate.
    #[ptx_instr(is = pred())]
    pub c: Operand,
}

/// Waits until the named lanes of the warp have got here.
#[ptx_instr("bar.warp.sync<no_overlap?.no_membermask_overlap> <mask>", isa = Ptx, stem = "bar.warp")]
#[ptx_instr(flags(is_barrier, is_convergent, has_side_effects), requires = ptx(6, 0).sm(30))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BarWarpSync {
    /// Promises that the masks of different groups of lanes are disjoint.
    #[ptx_instr(requires = NO_OVERLAP)]
    pub no_overlap: bool,
    /// The lanes that take part.
    #[ptx_instr(is = word())]
    pub mask: Operand,
}

/// Waits until the threads of the block have reached a barrier.
#[ptx_instr("barrier<cta?.cta>.sync<aligned?.aligned> <id><count?, <count>>", isa = Ptx)]
#[ptx_instr(stem = "barrier<cta?.cta>", flags(is_barrier, is_convergent, has_side_effects))]
#[ptx_instr(requires = ptx(6, 0).sm(30), rules(cta => requires(ptx(7, 8))))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BarrierSync {
    /// Spells out `.cta`, which is implied.
    pub cta: bool,
    /// All threads of the warp execute this very instruction.
    pub aligned: bool,
    /// Which of the 16 barriers.
    #[ptx_instr(is = barrier_id())]
    pub id: Operand,
    /// How many threads take part; all of the block if absent.
    #[ptx_instr(is = thread_count())]
    pub count: Option<Operand>,
}

/// Marks the thread's arrival at a barrier and goes on.
#[ptx_instr("barrier<cta?.cta>.arrive<aligned?.aligned> <id>, <count>", isa = Ptx)]
#[ptx_instr(stem = "barrier<cta?.cta>.arrive", flags(is_barrier, is_convergent, has_side_effects))]
#[ptx_instr(requires = ptx(6, 0).sm(30), rules(cta => requires(ptx(7, 8))))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BarrierArrive {
    /// Spells out `.cta`, which is implied.
    pub cta: bool,
    /// All threads of the warp execute this very instruction.
    pub aligned: bool,
    /// Which of the 16 barriers.
    #[ptx_instr(is = barrier_id())]
    pub id: Operand,
    /// How many threads take part.
    #[ptx_instr(is = arrival_count())]
    pub count: Operand,
}

/// Waits at a barrier and combines a predicate of each thread.
#[ptx_instr("barrier<cta?.cta>.red.<op><aligned?.aligned>.<ty> <d>, <id><count?, <count>>, <c>", isa = Ptx)]
#[ptx_instr(stem = "barrier<cta?.cta>.red", flags(is_barrier, is_convergent, has_side_effects))]
#[ptx_instr(requires = ptx(6, 0).sm(30), rules(
    op == Popc => ty == U32,
    op != Popc => ty == Pred,
    cta => requires(ptx(7, 8)),
))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BarrierRed {
    /// Spells out `.cta`, which is implied.
    pub cta: bool,
    /// How the predicates are combined.
    pub op: BarrierReduction,
    /// All threads of the warp execute this very instruction.
    pub aligned: bool,
    /// The type of the result.
    #[ptx_instr(one_of(U32, Pred))]
    pub ty: Type,
    /// The result.
    #[ptx_instr(def, is = reg(ty))]
    pub d: Reg,
    /// Which of the 16 barriers.
    #[ptx_instr(is = barrier_id())]
    pub id: Operand,
    /// How many threads take part; all of the block if absent.
    #[ptx_instr(is = thread_count())]
    pub count: Option<Operand>,
    /// This thread's predicate.
    #[ptx_instr(is = pred())]
    pub c: Operand,
}

/// Marks the thread's arrival at the cluster's barrier and goes on.
#[ptx_instr("barrier.cluster.arrive<order><aligned?.aligned>", isa = Ptx, stem = "barrier.cluster.arrive")]
#[ptx_instr(flags(is_barrier, is_convergent, has_side_effects), requires = ptx(7, 8).sm(90))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BarrierClusterArrive {
    /// The ordering of earlier accesses; release if absent.
    #[ptx_instr(one_of(Release, Relaxed), requires = ptx(8, 0))]
    pub order: Option<MemoryOrder>,
    /// All threads of the warp execute this very instruction.
    pub aligned: bool,
}

/// Waits until all threads of the cluster have arrived at its barrier.
#[ptx_instr("barrier.cluster.wait<order><aligned?.aligned>", isa = Ptx, stem = "barrier.cluster.wait")]
#[ptx_instr(flags(is_barrier, is_convergent, has_side_effects), requires = ptx(7, 8).sm(90))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BarrierClusterWait {
    /// Spells out `.acquire`, which is implied.
    #[ptx_instr(one_of(Acquire), requires = ptx(8, 0))]
    pub order: Option<MemoryOrder>,
    /// All threads of the warp execute this very instruction.
    pub aligned: bool,
}
