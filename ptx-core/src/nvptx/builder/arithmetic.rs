//! The common instructions on registers, each in one call.

use super::class::untyped;
use super::control::as_source;
use super::{Body, Class, Float, Integer, Logical, Number, Predicate, Signed, Source, Stored, Var};
use crate::nvptx::isa::{
    Abs, Add, And, Cvt, Div, Fma, Inst, Mad, Max, Min, Mov, Mul, MulFloat, MulMode, Neg, Not, Or,
    Rem, Selp, Setp, ShflSync, Shl, Shr, ShuffleMode, Sqrt, Sub, Xor,
};
use crate::nvptx::{Compare, Reg, Rounding, Type};

/// Each row: the method, what its type must be, its sources, and the instruction.
macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident<$bound:ident>($d:ident, $($source:ident),*) => $instruction:expr;)*) => {$(
        $(#[$doc])*
        #[track_caller]
        pub fn $name<T: $bound>(&self, $($source: impl Source<T>),*) -> Var<T> {
            $(let $source = self.operand($source);)*
            self.compute(|$d| $instruction)
        }
    )*};
}

impl<I: From<Inst>> Body<I> {
    operations! {
        /// `mov`: a fresh register that starts as `a`.
        mov<Class>(d, a) => Mov::new(T::REGISTERS.ty(), d, a);
        /// `add`. Integers wrap around.
        add<Number>(d, a, b) => Add::new(T::TYPE, d, a, b);
        /// `sub`. Integers wrap around.
        sub<Number>(d, a, b) => Sub::new(T::TYPE, d, a, b);
        /// `mul.lo`, or `mul` for floats.
        mul<Number>(d, a, b) => if T::TYPE.is_float() {
            Inst::from(MulFloat::new(T::TYPE, d, a, b))
        } else {
            Mul::new(MulMode::Lo, T::TYPE, d, a, b).into()
        };
        /// `a * b + c`: `mad.lo`, or `fma.rn` for floats.
        mad<Number>(d, a, b, c) => if T::TYPE.is_float() {
            Inst::from(Fma::new(Rounding::Rn, T::TYPE, d, a, b, c))
        } else {
            Mad::new(MulMode::Lo, T::TYPE, d, a, b, c).into()
        };
        /// `div`, or `div.rn` for floats.
        div<Number>(d, a, b) => Div::new(T::TYPE, d, a, b)
            .with_rnd(if T::TYPE.is_float() { Rounding::Rn } else { Rounding::Implicit });
        /// `rem`.
        rem<Integer>(d, a, b) => Rem::new(T::TYPE, d, a, b);
        /// `min`.
        min<Number>(d, a, b) => Min::new(T::TYPE, d, a, b);
        /// `max`.
        max<Number>(d, a, b) => Max::new(T::TYPE, d, a, b);
        /// `neg`.
        neg<Signed>(d, a) => Neg::new(T::TYPE, d, a);
        /// `abs`.
        abs<Signed>(d, a) => Abs::new(T::TYPE, d, a);
        /// `sqrt.rn`.
        sqrt<Float>(d, a) => Sqrt::new(T::TYPE, d, a).with_rnd(Rounding::Rn);
        /// `and`.
        and<Logical>(d, a, b) => And::new(untyped::<T>(), d, a, b);
        /// `or`.
        or<Logical>(d, a, b) => Or::new(untyped::<T>(), d, a, b);
        /// `xor`.
        xor<Logical>(d, a, b) => Xor::new(untyped::<T>(), d, a, b);
        /// `not`.
        not<Logical>(d, a) => Not::new(untyped::<T>(), d, a);
    }

    /// `mov`: gives `d` a new value.
    #[track_caller]
    pub fn assign<T: Class>(&self, d: Var<T>, a: impl Source<T>) {
        self.emit(Mov::new(T::REGISTERS.ty(), self.operand(d), self.operand(a)));
        if let Some((guard, is_assigned)) = &mut self.state.borrow_mut().guard {
            *is_assigned |= *guard == d.reg();
        }
    }

    /// `mov`: reads a special register of 32 bits, such as `SpecialReg::Tid.x()`.
    #[track_caller]
    pub fn special(&self, special: impl Into<Reg>) -> Var<u32> {
        self.compute(|d| Mov::new(Type::U32, d, special.into()))
    }

    /// `mov`: reads a special register of 64 bits, such as `SpecialReg::Clock64`.
    #[track_caller]
    pub fn special64(&self, special: impl Into<Reg>) -> Var<u64> {
        self.compute(|d| Mov::new(Type::U64, d, special.into()))
    }

    /// `shl`.
    #[track_caller]
    pub fn shl<T: Integer>(&self, a: impl Source<T>, count: impl Source<u32>) -> Var<T> {
        let (a, count) = (self.operand(a), self.operand(count));
        self.compute(|d| Shl::new(untyped::<T>(), d, a, count))
    }

    /// `shr`, which keeps the sign of a signed type.
    #[track_caller]
    pub fn shr<T: Integer>(&self, a: impl Source<T>, count: impl Source<u32>) -> Var<T> {
        let (a, count) = (self.operand(a), self.operand(count));
        self.compute(|d| Shr::new(T::TYPE, d, a, count))
    }

    /// `setp`: compares `a` with `b`.
    #[track_caller]
    pub fn setp<T: Number>(
        &self,
        compare: Compare,
        a: impl Source<T>,
        b: impl Source<T>,
    ) -> Var<bool> {
        let (a, b) = (self.operand(a), self.operand(b));
        self.compute(|p| Setp::new(compare, T::TYPE, p, a, b))
    }

    /// `selp`: `a` if `p` holds, and otherwise `b`.
    #[track_caller]
    pub fn selp<T: Stored>(
        &self,
        a: impl Source<T>,
        b: impl Source<T>,
        p: impl Into<Predicate>,
    ) -> Var<T> {
        let (a, b, p) = (self.operand(a), self.operand(b), as_source(&self.condition(p).into()));
        self.compute(|d| Selp::new(T::REGISTERS.ty(), d, a, b, p))
    }

    /// `cvt`: rounds toward zero to an integer, and to the nearest to a float.
    #[track_caller]
    pub fn cvt<T: Stored>(&self, a: Var<impl Stored>) -> Var<T> {
        let (from, to, a) = (a.ty(), T::TYPE, self.operand(a));
        let rounding = match (from.is_float(), to.is_float()) {
            (true, false) => Rounding::Rzi,
            (false, true) => Rounding::Rn,
            (true, true) if to.bits() < from.bits() => Rounding::Rn,
            _ => Rounding::Implicit,
        };
        self.compute(|d| Cvt::new(to, from, d, a).with_rnd(rounding))
    }

    /// `mov`: the same bits as another type of the same width.
    #[track_caller]
    pub fn bitcast<T: Stored>(&self, a: Var<impl Stored<Bits = T::Bits>>) -> Var<T> {
        let a = self.operand(a);
        self.compute(|d| Mov::new(untyped::<T>(), d, a))
    }

    /// `shfl.sync` across the whole warp: another lane's `a`, or this one's if there is no such lane.
    #[track_caller]
    pub fn shfl<T: Class<Bits = u32>>(
        &self,
        mode: ShuffleMode,
        a: Var<T>,
        lanes: impl Source<u32>,
    ) -> Var<T> {
        let (a, lanes) = (self.operand(a), self.operand(lanes));
        let furthest_lane = if mode == ShuffleMode::Up { 0 } else { 31 };
        self.compute(|d| ShflSync::new(mode, d, a, lanes, furthest_lane, -1))
    }
}
