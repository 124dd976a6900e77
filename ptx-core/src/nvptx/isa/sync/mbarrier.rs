//! Barriers that live in shared memory and count arrivals and bytes.

use alloc::string::String;

use crate::nvptx::isa::constraints::{FAMILY_107, OnlySink, word};
use crate::nvptx::rules::*;
use crate::nvptx::{Address, Base, Space};
use crate::ptx_instr;
use crate::rules::{Checker, Constraint};
use family::{MbarrierArrival, MbarrierArrive};

/// The most arrivals that a phase can expect.
const MOST_ARRIVALS: i64 = (1 << 20) - 1;
const REMOTE_STATE: OnlySink = OnlySink("an mbarrier in `.shared::cluster` gives no state");

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// How an mbarrier uses its 64 bits.
    #[ptx_instr(modifier, ".layout::<self>")]
    pub enum MbarrierLayout {
        /// The original layout.
        #[ptx_instr(requires = ptx(9, 3).sm(90))]
        V0,
        /// The layout with room for a report.
        #[ptx_instr(requires = ptx(9, 3).sm(90))]
        V1,
    }

    /// Whether a thread that arrives takes part in later phases.
    #[ptx_instr(modifier)]
    pub enum MbarrierArrival {
        /// It does.
        Arrive,
        /// It does not.
        #[ptx_instr(".arrive_drop")]
        ArriveDrop,
    }

    /// Which way the count of awaited bytes moves.
    #[ptx_instr(modifier, ".<self>")]
    pub enum MbarrierTransaction {
        /// More are awaited.
        ExpectTx,
        /// Some have come.
        CompleteTx,
    }

    /// Whether a test of a phase may suspend the thread.
    #[ptx_instr(modifier, ".<self>")]
    pub enum MbarrierWaiting {
        /// It returns at once.
        TestWait,
        /// It may wait for a while.
        #[ptx_instr(requires = ptx(7, 8).sm(90))]
        TryWait,
    }

    /// Which of an mbarrier's phases is tested.
    #[ptx_instr(modifier, ".phase_type::<self>")]
    pub enum MbarrierPhase {
        /// The one that every completion advances.
        Primary,
        /// The one that only a completion without a report advances.
        Conditional,
    }

    /// The start or the end of an mbarrier of this block.
    #[ptx_instr(part, requires = ptx(7, 0).sm(80), flags(is_store, has_side_effects, is_convergent))]
    struct Lifetime {
        /// Where the mbarrier lies.
        #[ptx_instr(space, default, one_of(Generic, Shared, SharedCta))]
        pub space: Space,
        /// The mbarrier.
        #[ptx_instr(is = MbarrierIn(space))]
        pub addr: Address,
    }

    /// Sets up an mbarrier.
    #[ptx_instr("mbarrier.init<layout><space>.b64 [<addr>], <count>", stem = "mbarrier.init")]
    pub struct MbarrierInit {
        /// Its layout.
        pub layout: Option<MbarrierLayout>,
        #[ptx_instr(has)]
        lifetime: Lifetime,
        /// How many arrivals complete a phase.
        #[ptx_instr(is = word().range(1..=MOST_ARRIVALS))]
        pub count: Operand,
    }

    /// Ends an mbarrier, so that its memory can be used for something else.
    #[ptx_instr("mbarrier.inval<space>.b64 [<addr>]", has = Lifetime, stem = "mbarrier.inval")]
    pub struct MbarrierInval {}

    /// A change to an mbarrier, which may lie in another block of the cluster.
    #[ptx_instr(part, flags(is_load, is_store, is_atomic, has_side_effects))]
    #[ptx_instr(rules(order => scope, scope => order, blocks => space in [Generic, SharedCluster]))]
    struct Signal {
        /// The threads that the ordering holds for.
        #[ptx_instr(one_of(Cta, Cluster))]
        pub scope: Option<MemoryScope>,
        /// Where the mbarrier lies.
        #[ptx_instr(space, default, one_of(Generic, Shared, SharedCta, SharedCluster))]
        pub space: Space,
    }

    /// An arrival, and the state that it gives.
    #[ptx_instr(part, has = Signal, flags(is_barrier), rules(space == SharedCluster => state is REMOTE_STATE))]
    struct Arrival {
        /// The mbarrier's state before the arrival.
        #[ptx_instr(def, is = reg(Type::U64).sink())]
        pub state: Operand,
        /// The mbarrier.
        #[ptx_instr(is = MbarrierIn(space))]
        pub addr: Address,
    }

    /// The operand of `.multicast`.
    #[ptx_instr(part)]
    struct Multicasting {
        /// The blocks of the cluster whose mbarriers are signalled.
        #[ptx_instr(is = word(), requires = FAMILY_107!)]
        pub blocks: Option<Operand>,
    }

    /// Arrives at an mbarrier.
    #[ptx_instr(
        "mbarrier.<arrival><no_complete?.noComplete><order><scope><space><blocks?.multicast::cluster::32b>.b64 \
         <state>, [<addr>]<count?, <count>><blocks?, <blocks>>"
    )]
    #[ptx_instr(has(.., Multicasting), stem = "mbarrier.<arrival>", requires = ptx(7, 0).sm(80))]
    #[ptx_instr(check = discarded_state, rules(
        order == Relaxed => requires(ptx(8, 6).sm(90)),
        no_complete => count && !blocks && order != Relaxed && scope != Cluster && space != SharedCluster,
        count && !no_complete => requires(ptx(7, 8).sm(90)),
        space == SharedCluster => requires(ptx(8, 0)),
    ))]
    pub struct MbarrierArrive {
        /// Whether the thread takes part in later phases.
        pub arrival: MbarrierArrival,
        /// Promises that this arrival does not complete the phase.
        pub no_complete: bool,
        /// The ordering; release if absent.
        #[ptx_instr(one_of(Release, Relaxed), requires = ptx(8, 0))]
        pub order: Option<MemoryOrder>,
        #[ptx_instr(has)]
        arrival: Arrival,
        /// How many arrivals this is; one if absent.
        #[ptx_instr(is = word().range(1..=i64::MAX))]
        pub count: Option<Operand>,
    }

    /// Adds to the bytes that an mbarrier awaits, then arrives at it.
    #[ptx_instr(
        "mbarrier.<arrival>.expect_tx<order><scope><space><blocks?.multicast::cluster::32b>.b64 \
         <state>, [<addr>], <bytes><blocks?, <blocks>>"
    )]
    #[ptx_instr(has(.., Multicasting), stem = "mbarrier.<arrival>.expect_tx", requires = ptx(8, 0).sm(90))]
    #[ptx_instr(rules(order == Relaxed => requires(ptx(8, 6))))]
    pub struct MbarrierArriveExpectTx {
        /// Whether the thread takes part in later phases.
        pub arrival: MbarrierArrival,
        /// The ordering; release if absent.
        #[ptx_instr(one_of(Release, Relaxed))]
        pub order: Option<MemoryOrder>,
        #[ptx_instr(has)]
        arrival: Arrival,
        /// How many more bytes to await.
        #[ptx_instr(is = word())]
        pub bytes: Operand,
    }

    /// Changes the count of bytes that an mbarrier awaits.
    #[ptx_instr(
        "mbarrier.<change><order><scope><space><blocks?.multicast::cluster::32b>.b64 [<addr>], <bytes><blocks?, <blocks>>"
    )]
    #[ptx_instr(has(.., Multicasting), stem = "mbarrier.<change>", requires = ptx(8, 0).sm(90))]
    #[ptx_instr(flags(is_convergent))]
    pub struct MbarrierTx {
        /// Which way the count moves.
        pub change: MbarrierTransaction,
        /// Spells out `.relaxed`, which is implied.
        #[ptx_instr(one_of(Relaxed))]
        pub order: Option<MemoryOrder>,
        #[ptx_instr(has)]
        signal: Signal,
        /// The mbarrier.
        #[ptx_instr(is = MbarrierIn(space))]
        pub addr: Address,
        /// By how many bytes.
        #[ptx_instr(is = word())]
        pub bytes: Operand,
    }

    /// Tests whether a phase of an mbarrier is complete.
    #[ptx_instr(
        "mbarrier.<waiting><parity?.parity><phase><order><scope><space>.b64 \
         <done><reported?|<reported>><report?, <report>>, [<addr>], <state><timeout?, <timeout>>"
    )]
    #[ptx_instr(stem = "mbarrier.<waiting><parity?.parity>", requires = ptx(7, 0).sm(80))]
    #[ptx_instr(flags(is_load, is_barrier, has_side_effects, is_volatile), rules(
        order => scope,
        scope => order,
        order == Relaxed => requires(ptx(8, 6).sm(90)),
        timeout => waiting == TryWait,
        phase == Conditional => parity,
        report => phase == Primary,
        phase != Primary => reported is OnlySink("only `.phase_type::primary` gives a report"),
        parity && !report => state is word().range(0..=1),
        parity && report => state is word(),
        !parity => state is value(Type::U64).strict(),
    ))]
    pub struct MbarrierWait {
        /// Whether the thread may be suspended.
        pub waiting: MbarrierWaiting,
        /// The phase is named by its parity, not by a state.
        #[ptx_instr(requires = ptx(7, 1))]
        pub parity: bool,
        /// Which phase.
        #[ptx_instr(requires = ptx(9, 3).sm(90))]
        pub phase: Option<MbarrierPhase>,
        /// The ordering; acquire if absent.
        #[ptx_instr(one_of(Acquire, Relaxed), requires = ptx(8, 0))]
        pub order: Option<MemoryOrder>,
        /// The threads that the ordering holds for.
        #[ptx_instr(one_of(Cta, Cluster))]
        pub scope: Option<MemoryScope>,
        /// Where the mbarrier lies.
        #[ptx_instr(space, default, one_of(Generic, Shared, SharedCta))]
        pub space: Space,
        /// Whether the phase is complete.
        #[ptx_instr(def, is = reg(Type::Pred))]
        pub done: Reg,
        /// Whether there is a report.
        #[ptx_instr(def, is = reg(Type::Pred).sink())]
        pub reported: Option<Operand>,
        /// The report.
        #[ptx_instr(def, is = reg(Type::B8))]
        pub report: Option<Reg>,
        /// The mbarrier.
        #[ptx_instr(is = MbarrierIn(space))]
        pub addr: Address,
        /// The state that an arrival gave, or the phase's parity.
        pub state: Operand,
        /// For how many nanoseconds to wait at most.
        #[ptx_instr(is = word())]
        pub timeout: Option<Operand>,
    }

    /// Reads the number of missing arrivals from an mbarrier's state.
    #[ptx_instr("mbarrier.pending_count<layout>.b64 <d>, <state>", stem = "mbarrier.pending_count")]
    #[ptx_instr(requires = ptx(7, 0).sm(80), flags(is_convergent))]
    pub struct MbarrierPendingCount {
        /// The mbarrier's layout.
        #[ptx_instr(one_of(V0))]
        pub layout: Option<MbarrierLayout>,
        /// The number.
        #[ptx_instr(def, is = reg(Type::U32).strict())]
        pub d: Reg,
        /// The state that a `.noComplete` arrival gave.
        #[ptx_instr(is = value(Type::U64).strict())]
        pub state: Operand,
    }

    /// Tests whether an mbarrier has a layout.
    #[ptx_instr("mbarrier.check_layout.<layout><scope><space>.b64 <p>, [<addr>]")]
    #[ptx_instr(stem = "mbarrier.check_layout", flags(is_load))]
    pub struct MbarrierCheckLayout {
        /// The layout.
        pub layout: MbarrierLayout,
        /// A scope, which ptxas takes although the manual lists none.
        pub scope: Option<MemoryScope>,
        /// Where the mbarrier lies.
        #[ptx_instr(space, default, one_of(Generic, Shared, SharedCta))]
        pub space: Space,
        /// Whether it has.
        #[ptx_instr(def, is = reg(Type::Pred))]
        pub p: Reg,
        /// The mbarrier.
        #[ptx_instr(is = address(space).full_width())]
        pub addr: Address,
    }

    /// Arrives at an mbarrier once the thread's earlier `cp.async` copies are done.
    #[ptx_instr("cp.async.mbarrier.arrive<noinc?.noinc><space>.b64 [<addr>]")]
    #[ptx_instr(stem = "cp.async.mbarrier.arrive", requires = ptx(7, 0).sm(80))]
    #[ptx_instr(flags(is_load, is_store, is_atomic, is_barrier, has_side_effects))]
    pub struct CpAsyncMbarrierArrive {
        /// The arrival is one of those that the mbarrier was set up to expect.
        pub noinc: bool,
        /// Where the mbarrier lies.
        #[ptx_instr(space, default, one_of(Generic, Shared, SharedCta))]
        pub space: Space,
        /// The mbarrier.
        #[ptx_instr(is = address(space))]
        pub addr: Address,
    }
}

/// The address of an mbarrier, which lies in shared memory even if the address is generic.
#[derive(Clone, Copy)]
struct MbarrierIn(Space);

impl Constraint<Address, Scope> for MbarrierIn {
    fn check(&self, addr: &Address, scope: &mut Scope) -> Result<(), String> {
        if !matches!(addr.base, Base::Reg(_)) {
            address(Space::Shared).check(addr, scope)?;
        }
        address(self.0).full_width().check(addr, scope)
    }
}

fn discarded_state(inst: &MbarrierArrive, checker: &mut Checker<'_, Scope>) {
    if inst.arrival == MbarrierArrival::Arrive && inst.state.is_sink() {
        checker.require("_", ptx(7, 1));
    }
}
