//! Exchanges among the lanes of a warp.

use super::constraints::{ComponentFromSm90, NoComponent, OnlySink, ensure_before_bar, word};
use crate::nvptx::isa::ReduceOp;
use crate::nvptx::rules::*;
use crate::nvptx::{Operand, Type};
use crate::ptx_instr;
use crate::rules::Checker;
use family::MatchSync;

/// What `.no_membermask_overlap` needs.
#[ptx_instr(spelled_out)]
pub(super) const NO_OVERLAP: Needs = ptx(8, 4).sm(50);
/// The forms without `.sync` assume lanes in lockstep, which sm_70 gave up.
const LOCKSTEP: AnyOf<2> = Needs::ANY.before_sm(70).or(Needs::ANY.before_ptx(6, 4));

#[ptx_instr(family = crate::nvptx::isa::common, flags(is_convergent))]
pub mod family {
    /// Which lane a shuffle reads.
    #[ptx_instr(modifier)]
    pub enum ShuffleMode {
        /// The one `b` lanes below.
        Up,
        /// The one `b` lanes above.
        Down,
        /// This lane's number, exclusive-or `b`.
        Bfly,
        /// Lane `b`.
        Idx,
    }

    /// The operands of a shuffle.
    #[ptx_instr(part)]
    struct Shuffle {
        /// The value read.
        #[ptx_instr(def, is = ComponentFromSm90(reg(Type::B32)))]
        pub d: Reg,
        /// Whether that lane was in range.
        #[ptx_instr(def, is = reg(Type::Pred).sink())]
        pub p: Option<Operand>,
        /// The value that this lane offers.
        #[ptx_instr(is = ComponentFromSm90(value(Type::B32)))]
        pub a: Operand,
        /// The lane, or the distance to it.
        #[ptx_instr(is = ComponentFromSm90(value(Type::B32)))]
        pub b: Operand,
        /// The segment mask and the last lane, packed.
        #[ptx_instr(is = ComponentFromSm90(value(Type::B32)))]
        pub c: Operand,
    }

    /// Waits for the named lanes, then reads a value from another lane.
    #[ptx_instr(
        "shfl.sync.<mode><no_overlap?.no_membermask_overlap>.b32 <d><p?|<p>>, <a>, <b>, <c>, <mask>"
    )]
    #[ptx_instr(has(.., DisjointMasks, Shuffle, Members), requires = ptx(6, 0).sm(30), flags(has_side_effects))]
    pub struct ShflSync {
        /// Which lane to read.
        pub mode: ShuffleMode,
    }

    /// Reads a value from another lane, on targets whose lanes run in lockstep.
    #[ptx_instr("shfl.<mode>.b32 <d><p?|<p>>, <a>, <b>, <c>", has(.., Shuffle), requires = ptx(3, 0).sm(30))]
    #[ptx_instr(requires = LOCKSTEP, flags(has_side_effects))]
    pub struct Shfl {
        /// Which lane to read.
        pub mode: ShuffleMode,
        /// The value read.
        #[ptx_instr(def, is = reg(Type::B32))]
        pub d: Reg,
        /// The value that this lane offers.
        #[ptx_instr(is = value(Type::B32))]
        pub a: Operand,
        /// The lane, or the distance to it.
        #[ptx_instr(is = value(Type::B32))]
        pub b: Operand,
        /// The segment mask and the last lane, packed.
        #[ptx_instr(is = value(Type::B32))]
        pub c: Operand,
    }

    /// What a vote finds out about the lanes' predicates.
    #[ptx_instr(modifier)]
    pub enum VoteMode {
        /// Whether all are true.
        All,
        /// Whether any is true.
        Any,
        /// Whether all are equal.
        Uni,
        /// Each of them, as one bit.
        Ballot,
    }

    /// The result of a vote, and what each lane puts in.
    #[ptx_instr(part, flags(has_side_effects))]
    #[ptx_instr(rules(mode == Ballot => ty == B32, mode != Ballot => ty == Pred))]
    struct Poll {
        /// The type of the result.
        #[ptx_instr(one_of(Pred, B32))]
        pub ty: Type,
        /// The result.
        #[ptx_instr(def, is = reg(ty))]
        pub d: Reg,
        /// This lane's predicate.
        #[ptx_instr(is = pred())]
        pub a: Operand,
    }

    /// Waits for the named lanes, then combines a predicate of each.
    #[ptx_instr("vote.sync.<mode><no_overlap?.no_membermask_overlap>.<ty> <d>, <a>, <mask>")]
    #[ptx_instr(has(.., DisjointMasks, Poll, Members), requires = ptx(6, 0).sm(30))]
    pub struct VoteSync {
        /// What to find out.
        pub mode: VoteMode,
    }

    /// Combines a predicate of each active lane, on targets whose lanes run in lockstep.
    #[ptx_instr("vote.<mode>.<ty> <d>, <a>", has(.., Poll), requires = ptx(1, 2).sm(12), requires = LOCKSTEP)]
    #[ptx_instr(rules(mode == Ballot => requires(ptx(2, 0).sm(20))))]
    pub struct Vote {
        /// What to find out.
        pub mode: VoteMode,
    }

    /// Which lanes `match` names.
    #[ptx_instr(modifier)]
    pub enum MatchMode {
        /// Those with this lane's value.
        Any,
        /// All of them if they hold one value, and otherwise none.
        All,
    }

    /// Waits for the named lanes, then finds those that hold equal values.
    #[ptx_instr("match.<mode>.sync<no_overlap?.no_membermask_overlap>.<ty> <d><p?|<p>>, <a>, <mask>", has(.., Members))]
    #[ptx_instr(requires = ptx(6, 0).sm(70), check = keeps_a_result)]
    #[ptx_instr(ensure = (|it: &Self, _| ensure_before_bar(&it.d, it.p.is_some())), flags(has_side_effects))]
    #[ptx_instr(rules(mode == Any => p is OnlySink("only `match.all` gives a predicate")))]
    pub struct MatchSync {
        /// Which lanes to name.
        pub mode: MatchMode,
        #[ptx_instr(has)]
        disjoint_masks: DisjointMasks,
        /// The type of the values.
        #[ptx_instr(one_of(B32, B64))]
        pub ty: Type,
        /// The mask of the matching lanes.
        #[ptx_instr(def, is = reg(Type::U32).strict().sink_if(mode == MatchMode::All))]
        pub d: Operand,
        /// Whether all lanes match.
        #[ptx_instr(def, is = reg(Type::Pred).sink())]
        pub p: Option<Operand>,
        /// This lane's value.
        #[ptx_instr(is = ComponentFromSm90(value(ty)))]
        pub a: Operand,
    }

    /// Waits for the named lanes, then reduces a value of each to one.
    #[ptx_instr("redux.sync.<op><abs?.abs><nan?.NaN><no_overlap?.no_membermask_overlap>.<ty> <d>, <a>, <mask>", has(.., Members))]
    #[ptx_instr(requires = ptx(7, 0).sm(80), flags(has_side_effects), rules(
        op == Add => ty in [U32, S32],
        op in [Min, Max] => ty in [U32, S32, F32],
        op in [And, Or, Xor] => ty == B32,
        abs || nan => ty == F32,
        ty == F32 => requires(ptx(8, 6).family(&[100])),
    ))]
    pub struct ReduxSync {
        /// The operation.
        #[ptx_instr(one_of(Add, Min, Max, And, Or, Xor))]
        pub op: ReduceOp,
        /// Takes absolute values.
        pub abs: bool,
        /// Any NaN makes the result NaN.
        pub nan: bool,
        #[ptx_instr(has)]
        disjoint_masks: DisjointMasks,
        /// The type of the values.
        #[ptx_instr(one_of(U32, S32, B32, F32))]
        pub ty: Type,
        /// The result.
        #[ptx_instr(def, is = ComponentFromSm90(reg(redux_operand(ty)).strict()))]
        pub d: Reg,
        /// This lane's value.
        #[ptx_instr(is = ComponentFromSm90(value(redux_operand(ty)).strict()))]
        pub a: Operand,
    }

    /// Waits for the named lanes, then picks one of them as the leader.
    #[ptx_instr("elect.sync <d>|<p>, <mask>", requires = ptx(8, 0).sm(90))]
    #[ptx_instr(ensure = (|it: &Self, _| ensure_before_bar(&it.d, true)), flags(has_side_effects))]
    pub struct ElectSync {
        /// The leader's lane.
        #[ptx_instr(def, is = NoComponent(reg(Type::U32).strict().sink()))]
        pub d: Operand,
        /// Whether this lane is the leader.
        #[ptx_instr(def, is = reg(Type::Pred))]
        pub p: Reg,
        /// The lanes that take part.
        #[ptx_instr(is = word())]
        pub mask: Operand,
    }

    /// Finds the lanes that are executing.
    #[ptx_instr("activemask.b32 <d>", requires = ptx(6, 2).sm(30), flags(is_volatile))]
    pub struct Activemask {
        /// One bit for each lane.
        #[ptx_instr(def, is = reg(Type::B32))]
        pub d: Reg,
    }
}

fn keeps_a_result(inst: &MatchSync, checker: &mut Checker<'_, Scope>) {
    if inst.d.is_sink() && inst.p.as_ref().is_some_and(Operand::is_sink) {
        checker.report_operand("p", "only one of the two results can be `_`".into());
    }
}

/// Unlike elsewhere, `.b32` takes no floats here.
fn redux_operand(ty: Type) -> Type {
    if ty == Type::B32 { Type::U32 } else { ty }
}
