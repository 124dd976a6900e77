//! The common instructions on registers, each in one call.

use super::class::{is_narrow_float, untyped};
use super::{
    Arithmetic, Bf16x2, Body, Class, Float, Integer, Logical, Number, Predicate, Signed, Source,
    Var,
};
use crate::nvptx::isa::{
    Abs, Add, And, Div, Fma, Inst, Mad, Max, Min, Mov, Mul, MulFloat, MulMode, Neg, Not, Or, Rem,
    Selp, Setp, Shl, Shr, Sqrt, Sub, Xor,
};
use crate::nvptx::{Compare, Operand, Reg, Rounding, Type};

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
pub(super) use operations;

/// A stated rounding keeps ptxas from fusing a `mul` with an `add`.
fn rounding<T: Class>() -> Rounding {
    if T::TYPE.is_float() { Rounding::Rn } else { Rounding::Implicit }
}

/// An unsigned constant that a shift divides by. ptxas would spend a dozen instructions on `x / 32`.
fn power_of_two<T: Class>(divisor: &Operand) -> Option<u64> {
    let value = divisor.as_int()?.cast_unsigned();
    (T::TYPE.is_unsigned() && value.is_power_of_two()).then_some(value)
}

impl<I: From<Inst>> Body<I> {
    operations! {
        /// `a * b + c`: `mad.lo`, or for floats `fma.rn`, which rounds once.
        mad<Arithmetic>(d, a, b, c) => if T::TYPE.is_float() {
            Inst::from(Fma::new(Rounding::Rn, T::TYPE, d, a, b, c))
        } else {
            Mad::new(MulMode::Lo, T::TYPE, d, a, b, c).into()
        };
        /// `min`.
        min<Arithmetic>(d, a, b) => Min::new(T::TYPE, d, a, b);
        /// `max`.
        max<Arithmetic>(d, a, b) => Max::new(T::TYPE, d, a, b);
        /// `neg`.
        neg<Signed>(d, a) => Neg::new(T::TYPE, d, a);
        /// `abs`.
        abs<Signed>(d, a) => Abs::new(T::TYPE, d, a);
        /// `and`.
        and<Logical>(d, a, b) => And::new(untyped::<T>(), d, a, b);
        /// `or`.
        or<Logical>(d, a, b) => Or::new(untyped::<T>(), d, a, b);
        /// `xor`.
        xor<Logical>(d, a, b) => Xor::new(untyped::<T>(), d, a, b);
        /// `not`.
        not<Logical>(d, a) => Not::new(untyped::<T>(), d, a);
    }

    /// `add`. Integers wrap around, and floats round to the nearest.
    #[track_caller]
    pub fn add<T: Arithmetic>(&self, a: impl Source<T>, b: impl Source<T>) -> Var<T> {
        if let Some(one) = self.fma_constant::<T>(1.0) {
            return self.mad(a, one, b);
        }
        let (a, b) = (self.operand(a), self.operand(b));
        self.compute(|d| Add::new(T::TYPE, d, a, b).with_rnd(rounding::<T>()))
    }

    /// `sub`. Integers wrap around, and floats round to the nearest.
    #[track_caller]
    pub fn sub<T: Arithmetic>(&self, a: impl Source<T>, b: impl Source<T>) -> Var<T> {
        if let Some(minus_one) = self.fma_constant::<T>(-1.0) {
            return self.mad(b, minus_one, a);
        }
        let (a, b) = (self.operand(a), self.operand(b));
        self.compute(|d| Sub::new(T::TYPE, d, a, b).with_rnd(rounding::<T>()))
    }

    /// `mul.lo`, or `mul.rn` for floats. An `add` of the product rounds again: only
    /// [`mad`](Self::mad) fuses.
    #[track_caller]
    pub fn mul<T: Arithmetic>(&self, a: impl Source<T>, b: impl Source<T>) -> Var<T> {
        if let Some(zero) = self.fma_constant::<T>(-0.0) {
            return self.mad(a, b, zero);
        }
        let (a, b) = (self.operand(a), self.operand(b));
        self.compute(|d| match T::TYPE.is_float() {
            true => Inst::from(MulFloat::new(T::TYPE, d, a, b).with_rnd(Rounding::Rn)),
            false => Mul::new(MulMode::Lo, T::TYPE, d, a, b).into(),
        })
    }

    /// A register of `value`, if `T` has only `fma`, as `bf16` has before sm_90. With 1, -1 or -0,
    /// that gives the very bits of `add`, `sub` or `mul`.
    #[track_caller]
    fn fma_constant<T: Class>(&self, value: f32) -> Option<Var<T>> {
        if !matches!(T::TYPE, Type::Bf16 | Type::Bf16x2) || self.has_sm(90) {
            return None;
        }
        let bits = Bf16x2::splat(value).to_bits() >> (32 - T::TYPE.bits());
        Some(self.compute(|d| Mov::new(T::REGISTERS.ty(), d, bits)))
    }

    /// `div`, which for floats rounds to the nearest. A 16-bit float goes by way of `f32`.
    ///
    /// An unsigned constant that is a power of two becomes a shift, and in [`rem`](Self::rem) a mask.
    #[track_caller]
    pub fn div<T: Number>(&self, a: impl Source<T>, b: impl Source<T>) -> Var<T> {
        if is_narrow_float::<T>() {
            return self.cvt(self.div::<f32>(self.widened(a), self.widened(b)));
        }
        let (a, b) = (self.operand(a), self.operand(b));
        self.compute(|d| match power_of_two::<T>(&b) {
            Some(divisor) => Inst::from(Shr::new(T::TYPE, d, a, divisor.ilog2())),
            None => Div::new(T::TYPE, d, a, b).with_rnd(rounding::<T>()).into(),
        })
    }

    /// `rem`.
    #[track_caller]
    pub fn rem<T: Integer>(&self, a: impl Source<T>, b: impl Source<T>) -> Var<T> {
        let (a, b) = (self.operand(a), self.operand(b));
        self.compute(|d| match power_of_two::<T>(&b) {
            Some(divisor) => Inst::from(And::new(untyped::<T>(), d, a, divisor - 1)),
            None => Rem::new(T::TYPE, d, a, b).into(),
        })
    }

    /// `sqrt.rn`. A 16-bit float goes by way of `f32`.
    #[track_caller]
    pub fn sqrt<T: Float>(&self, a: impl Source<T>) -> Var<T> {
        if is_narrow_float::<T>() {
            return self.cvt(self.sqrt::<f32>(self.widened(a)));
        }
        let a = self.operand(a);
        self.compute(|d| Sqrt::new(T::TYPE, d, a).with_rnd(Rounding::Rn))
    }

    #[track_caller]
    pub(super) fn widened<T: Number>(&self, a: impl Source<T>) -> Var<f32> {
        self.cvt(self.mov::<T>(a))
    }

    /// `mov`: a fresh register that starts as `a`.
    ///
    /// A [`Ptr`](super::Ptr) gives a `Var<Ptr<T>>`: a pointer that can be [assigned](Self::assign).
    #[track_caller]
    pub fn mov<T: Class>(&self, a: impl Source<T>) -> Var<T> {
        let d = self.var_like(a);
        self.assign(d, a);
        d
    }

    /// A fresh register, which for a pointer is of the same space.
    fn var_like<T: Class>(&self, a: impl Source<T>) -> Var<T> {
        let fresh = self.var();
        a.as_pointer().map_or(fresh, |pointer| fresh.pointing_into(pointer.space()))
    }

    /// `mov`: gives `d` a new value. A pointer stays in its space.
    #[track_caller]
    pub fn assign<T: Class>(&self, d: Var<T>, a: impl Source<T>) {
        self.emit(Mov::new(T::REGISTERS.ty(), self.register(d), self.operand_for(d, a)));
    }

    /// The operand with which `a` can be written to `d`.
    #[track_caller]
    fn operand_for<T: Class>(&self, d: Var<T>, a: impl Source<T>) -> Operand {
        match a.as_pointer() {
            Some(pointer) => self.operand(self.in_space(pointer, d.space.unwrap_or_default())),
            None => self.operand(a),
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

    /// `setp`: compares `a` with `b`. With a NaN even `Ne` is false; `Neu` is Rust's `!=`.
    #[track_caller]
    pub fn setp<T: Number>(
        &self,
        compare: Compare,
        a: impl Source<T>,
        b: impl Source<T>,
    ) -> Var<bool> {
        if T::TYPE == Type::Bf16 && !self.has_sm(90) {
            return self.setp::<f32>(compare, self.widened(a), self.widened(b));
        }
        let (a, b) = (self.operand(a), self.operand(b));
        self.compute(|p| Setp::new(compare, T::TYPE, p, a, b))
    }

    /// `selp`: `a` if `p` holds, and otherwise `b`. A pointer is in the space of `a`.
    #[track_caller]
    pub fn selp<T: Class>(
        &self,
        a: impl Source<T>,
        b: impl Source<T>,
        p: impl Into<Predicate>,
    ) -> Var<T> {
        let (d, p) = (self.var_like(a), p.into());
        let (a, b) = (self.operand_for(d, a), self.operand_for(d, b));
        let (holds, fails) = (self.operand(p), self.operand(!p));
        if T::TYPE == Type::Pred {
            // PTX has no `selp.pred`.
            let a = self.compute::<bool, _>(|d| And::new(Type::Pred, d, a, holds));
            let b = self.compute::<bool, _>(|d| And::new(Type::Pred, d, b, fails));
            self.emit(Or::new(Type::Pred, d, a, b));
        } else {
            self.emit(Selp::new(T::REGISTERS.ty(), d, a, b, holds));
        }
        d
    }
}
