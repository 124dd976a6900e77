//! What the threads of a warp or a block do together. All 32 lanes of the warp must take part.

use alloc::format;

use super::class::{bytes, untyped};
use super::{Arithmetic, Body, Class, Predicate, Source, Stored, Var};
use crate::nvptx::isa::{
    And, BarSync, BarWarpSync, Cvt, Inst, Or, ReduceOp, ReduxSync, ShflSync, ShuffleMode, VoteMode,
    VoteSync, Xor,
};
use crate::nvptx::module::FindingKind;
use crate::nvptx::{Operand, Type};

const ALL_LANES: i32 = -1;

impl<I: From<Inst>> Body<I> {
    /// `bar.sync 0`: waits for all threads of the block.
    #[track_caller]
    pub fn bar_sync(&self) {
        self.emit(BarSync::new(0));
    }

    /// `bar.warp.sync`: waits for all lanes of the warp.
    #[track_caller]
    pub fn warp_sync(&self) {
        self.emit(BarWarpSync::new(ALL_LANES));
    }

    /// `shfl.sync` across the whole warp: another lane's `a`, or this one's if there is no such lane.
    #[track_caller]
    pub fn shfl<T: Stored>(&self, mode: ShuffleMode, a: Var<T>, lanes: impl Source<u32>) -> Var<T> {
        let lanes = self.operand(lanes);
        match bytes::<T>() {
            4 => self.shuffled(mode, a, &lanes),
            8 => {
                let [low, high] = self.vars::<u32, 2>();
                self.split(a, &[low, high]);
                self.join(&[self.shuffled(mode, low, &lanes), self.shuffled(mode, high, &lanes)])
            }
            _ => {
                let a = self.register(a);
                let word: Var<u32> = self.compute(|d| Cvt::new(Type::U32, Type::U16, d, a));
                let word = self.shuffled(mode, word, &lanes);
                self.compute(|d| Cvt::new(Type::U16, Type::U32, d, word))
            }
        }
    }

    #[track_caller]
    fn shuffled<T: Stored>(&self, mode: ShuffleMode, word: Var<T>, lanes: &Operand) -> Var<T> {
        let (word, furthest_lane) =
            (self.register(word), if mode == ShuffleMode::Up { 0 } else { 31 });
        self.compute(|d| ShflSync::new(mode, d, word, lanes.clone(), furthest_lane, ALL_LANES))
    }

    /// `vote.sync.all`: whether `p` holds in every lane of the warp.
    #[track_caller]
    pub fn vote_all(&self, p: impl Into<Predicate>) -> Var<bool> {
        self.vote(VoteMode::All, p.into())
    }

    /// `vote.sync.any`: whether `p` holds in some lane of the warp.
    #[track_caller]
    pub fn vote_any(&self, p: impl Into<Predicate>) -> Var<bool> {
        self.vote(VoteMode::Any, p.into())
    }

    /// `vote.sync.ballot`: a bit for each lane of the warp, which is set if `p` holds there.
    #[track_caller]
    pub fn ballot(&self, p: impl Into<Predicate>) -> Var<u32> {
        self.vote(VoteMode::Ballot, p.into())
    }

    #[track_caller]
    fn vote<T: Class>(&self, mode: VoteMode, p: Predicate) -> Var<T> {
        let p = self.operand(p);
        self.compute(|d| VoteSync::new(mode, untyped::<T>(), d, p, ALL_LANES))
    }

    /// The `a` of all lanes of the warp combined, in each of them: by `Add`, `Min` or `Max`, and for
    /// integers also by `And`, `Or` or `Xor`.
    ///
    /// It takes five shuffles, or for a 32-bit integer one `redux.sync` if the
    /// [target](super::Builder::with_target) is sm_80 or later.
    #[track_caller]
    pub fn warp_reduce<T: Arithmetic>(&self, op: ReduceOp, mut a: Var<T>) -> Var<T> {
        let is_logic = matches!(op, ReduceOp::And | ReduceOp::Or | ReduceOp::Xor);
        let is_arithmetic = matches!(op, ReduceOp::Add | ReduceOp::Min | ReduceOp::Max);
        if !(is_arithmetic || is_logic && T::TYPE.is_integer()) {
            self.report(
                FindingKind::Modifier,
                format!("a warp cannot reduce {} by `{op}`", T::TYPE),
            );
            return a;
        }
        if self.has_sm(80) && matches!(T::TYPE, Type::U32 | Type::S32) {
            let (ty, a) = (if is_logic { Type::B32 } else { T::TYPE }, self.register(a));
            return self.compute(|d| ReduxSync::new(op, ty, d, a, ALL_LANES));
        }
        for distance in [16, 8, 4, 2, 1] {
            let (b, bits) = (self.shfl(ShuffleMode::Bfly, a, distance), untyped::<T>());
            a = match op {
                ReduceOp::Add => self.add::<T>(a, b),
                ReduceOp::Min => self.min::<T>(a, b),
                ReduceOp::Max => self.max::<T>(a, b),
                ReduceOp::And => self.compute(|d| And::new(bits, d, a, b)),
                ReduceOp::Or => self.compute(|d| Or::new(bits, d, a, b)),
                _ => self.compute(|d| Xor::new(bits, d, a, b)),
            };
        }
        a
    }
}
