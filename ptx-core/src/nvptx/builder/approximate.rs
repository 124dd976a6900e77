//! What the special function unit estimates. A method that is not exact says so in its name.

use super::arithmetic::operations;
use super::class::is_narrow_float;
use super::{Approximate, Body, Float, Source, Var};
use crate::nvptx::isa::{Cos, Div, Ex2, Inst, Lg2, Rcp, Rsqrt, Sin, Sqrt, Tanh};
use crate::nvptx::{Rounding, Type};

/// Each row: the method, its sources, and the instruction on `f32`.
macro_rules! on_singles {
    ($($(#[$doc:meta])* $name:ident($d:ident, $($source:ident),*) => $instruction:expr;)*) => {$(
        $(#[$doc])*
        #[track_caller]
        pub fn $name(&self, $($source: impl Source<f32>),*) -> Var<f32> {
            $(let $source = self.operand($source);)*
            self.compute(|$d| $instruction)
        }
    )*};
}

impl<I: From<Inst>> Body<I> {
    operations! {
        /// `ex2.approx`: 2 to the power of `a`. For `bf16` it flushes subnormals, and needs sm_90.
        ex2_approx<Approximate>(d, a) =>
            Ex2::new(T::TYPE, d, a).with_ftz(matches!(T::TYPE, Type::Bf16 | Type::Bf16x2));
        /// `tanh.approx`. For `bf16` it needs sm_90.
        tanh_approx<Approximate>(d, a) => Tanh::new(T::TYPE, d, a);
    }

    on_singles! {
        /// `lg2.approx`: the logarithm to base 2.
        lg2_approx(d, a) => Lg2::new(Type::F32, d, a);
        /// `sin.approx`, of radians.
        sin_approx(d, a) => Sin::new(Type::F32, d, a);
        /// `cos.approx`, of radians.
        cos_approx(d, a) => Cos::new(Type::F32, d, a);
        /// `rcp.approx`: `1 / a`.
        rcp_approx(d, a) => Rcp::new(Type::F32, d, a).with_approx(true);
        /// `rsqrt.approx`: `1 / sqrt(a)`.
        rsqrt_approx(d, a) => Rsqrt::new(Type::F32, d, a);
        /// `sqrt.approx`.
        sqrt_approx(d, a) => Sqrt::new(Type::F32, d, a).with_approx(true);
        /// `div.approx`, which gives 0 for a divisor beyond 2<sup>126</sup>.
        div_approx(d, a, b) => Div::new(Type::F32, d, a, b).with_approx(true);
    }

    /// `rcp.rn`: the nearest to `1 / a`. A 16-bit float goes by way of `f32`.
    #[track_caller]
    pub fn rcp<T: Float>(&self, a: impl Source<T>) -> Var<T> {
        if is_narrow_float::<T>() {
            return self.cvt(self.rcp::<f32>(self.widened(a)));
        }
        let a = self.operand(a);
        self.compute(|d| Rcp::new(T::TYPE, d, a).with_rnd(Rounding::Rn))
    }
}
