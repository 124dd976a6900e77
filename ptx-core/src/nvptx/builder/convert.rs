//! Conversions between types, and pairs of narrow floats.

use alloc::vec::Vec;

use super::class::{bytes, is_narrow_float, untyped};
use super::{Body, F16x2, Pair, Scalar, Source, Stored, Tf32, Var};
use crate::nvptx::isa::{Cvt, CvtNarrow, CvtPair, CvtWiden, Inst, Mov, Setp, Shr};
use crate::nvptx::{Compare, Operand, Rounding, Type};

/// Whether conversions of it go by way of `f32`, since PTX has no others, or has them only from sm_90.
fn converts_with_f32(ty: Type) -> bool {
    matches!(ty, Type::Bf16 | Type::Tf32 | Type::E4m3 | Type::E5m2)
}

/// The pair of an 8-bit float, which is all that `cvt` knows of it.
fn byte_pair(ty: Type) -> Option<Type> {
    match ty {
        Type::E4m3 | Type::E4m3x2 => Some(Type::E4m3x2),
        Type::E5m2 | Type::E5m2x2 => Some(Type::E5m2x2),
        _ => None,
    }
}

impl<I: From<Inst>> Body<I> {
    /// `cvt`: rounds toward zero to an integer, and once, to the nearest, to a float.
    ///
    /// An 8-bit float saturates at its largest finite value, and needs sm_89. [`Bf16`](super::Bf16)
    /// and [`Tf32`] need sm_80.
    #[track_caller]
    pub fn cvt<T: Scalar>(&self, a: Var<impl Scalar>) -> Var<T> {
        self.converted(a)
    }

    #[track_caller]
    fn converted<T: Scalar, F: Scalar>(&self, a: Var<F>) -> Var<T> {
        if F::TYPE == T::TYPE && is_narrow_float::<T>() {
            self.mov::<F>(a).retyped()
        } else if converts_with_f32(F::TYPE) || converts_with_f32(T::TYPE) {
            self.single_as(self.as_single(a))
        } else {
            self.in_one_step(a)
        }
    }

    #[track_caller]
    fn in_one_step<T: Scalar, F: Scalar>(&self, a: Var<F>) -> Var<T> {
        let (from, to, a) = (F::TYPE, T::TYPE, self.operand(a));
        let rounding = match (from.is_float(), to.is_float()) {
            (true, false) => Rounding::Rzi,
            (false, true) => Rounding::Rn,
            (true, true) if to.bits() < from.bits() => Rounding::Rn,
            _ => Rounding::Implicit,
        };
        self.compute(|d| Cvt::new(to, from, d, a).with_rnd(rounding))
    }

    /// `a` as an `f32` that any narrower float rounds as it would round `a` itself.
    #[track_caller]
    fn as_single<F: Scalar>(&self, a: Var<F>) -> Var<f32> {
        match (F::TYPE, byte_pair(F::TYPE)) {
            (Type::F32, _) => a.retyped(),
            (Type::Tf32, _) => self.bitcast(self.and::<u32>(a.retyped::<u32>(), Tf32::KEPT)),
            (_, Some(pair)) => self.in_one_step(self.unpack(self.bytes_as_halves(pair, a))[0]),
            _ if bytes::<F>() <= 2 => self.in_one_step(a),
            _ => self.rounded_to_odd(a),
        }
    }

    /// Cuts `a` to an `f32`, whose last bit then tells whether anything was lost. So a second
    /// rounding cannot take it for a tie.
    #[track_caller]
    fn rounded_to_odd<F: Scalar>(&self, a: Var<F>) -> Var<f32> {
        let a = self.register(a);
        let cut: Var<f32> =
            self.compute(|d| Cvt::new(Type::F32, F::TYPE, d, &a).with_rnd(Rounding::Rz));
        let back: Var<F> = self.in_one_step(cut);
        let is_inexact: Var<bool> = self.compute(|p| Setp::new(Compare::Ne, F::TYPE, p, back, a));
        self.bitcast(self.or::<u32>(self.bitcast::<u32>(cut), self.selp::<u32>(1, 0, is_inexact)))
    }

    #[track_caller]
    fn single_as<T: Scalar>(&self, a: Var<f32>) -> Var<T> {
        let source = self.operand(a);
        match (T::TYPE, byte_pair(T::TYPE)) {
            (Type::F32, _) => a.retyped(),
            (Type::Tf32, _) => {
                self.compute(|d| Cvt::new(T::TYPE, Type::F32, d, source).with_rnd(Rounding::Rna))
            }
            (_, Some(pair)) => self.singles_as_bytes(pair, source, 0.0_f32.into()),
            _ => self.in_one_step(a),
        }
    }

    #[track_caller]
    fn singles_as_bytes<T: Stored>(&self, pair: Type, low: Operand, high: Operand) -> Var<T> {
        self.compute(|d| CvtNarrow::new(Rounding::Rn, pair, d, high, low).with_satfinite(true))
    }

    #[track_caller]
    fn bytes_as_halves(&self, pair: Type, a: Var<impl Stored>) -> Var<F16x2> {
        let a = self.operand(a);
        self.compute(|d| CvtWiden::new(Rounding::Rn, Type::F16x2, pair, d, a))
    }

    /// `cvt`: rounds two `f32`s to the nearest, into one register.
    #[track_caller]
    pub fn cvt_pair<P: Pair>(&self, low: impl Source<f32>, high: impl Source<f32>) -> Var<P> {
        if P::TYPE == Type::F16x2 && !self.has_sm(80) {
            return self.pack([self.cvt(self.mov::<f32>(low)), self.cvt(self.mov::<f32>(high))]);
        }
        let (low, high) = (self.operand(low), self.operand(high));
        match byte_pair(P::TYPE) {
            Some(pair) => self.singles_as_bytes(pair, low, high),
            None => self.compute(|d| CvtPair::new(Rounding::Rn, P::TYPE, d, high, low)),
        }
    }

    /// `cvt`: the low and the high half of a pair, as `f32`s.
    #[track_caller]
    pub fn widen<P: Pair>(&self, pair: Var<P>) -> [Var<f32>; 2] {
        if let Some(ty) = byte_pair(P::TYPE) {
            return self.widen(self.bytes_as_halves(ty, pair));
        }
        let [low, high] = self.unpack(pair);
        [self.cvt(low), self.cvt(high)]
    }

    /// `mov`: the pair of a low and a high half.
    #[track_caller]
    pub fn pack<P: Pair>(&self, halves: [Var<P::Half>; 2]) -> Var<P> {
        self.join(&halves)
    }

    /// `mov`: the low and the high half of a pair.
    #[track_caller]
    pub fn unpack<P: Pair>(&self, pair: Var<P>) -> [Var<P::Half>; 2] {
        let halves = self.vars();
        self.split(pair, &halves);
        halves
    }

    /// `mov`: the same bits as another type of the same width.
    #[track_caller]
    pub fn bitcast<T: Stored>(&self, a: Var<impl Stored<Bits = T::Bits>>) -> Var<T> {
        let a = self.operand(a);
        self.compute(|d| Mov::new(untyped::<T>(), d, a))
    }

    /// The registers of `parts`, in braces.
    #[track_caller]
    pub(super) fn vector<T: Stored>(&self, parts: &[Var<T>]) -> Operand {
        let mut registers = Vec::with_capacity(parts.len());
        for &part in parts {
            registers.push(self.register(part));
        }
        registers.into()
    }

    /// The `W` whose bits are those of `parts`, from the lowest on.
    #[track_caller]
    pub(super) fn join<W: Stored, T: Stored>(&self, parts: &[Var<T>]) -> Var<W> {
        match (bytes::<T>(), parts) {
            // A byte has a register of 16 bits, which `mov` would pack whole.
            (1, &[low, high]) => {
                let low = self.and::<u16>(low.retyped::<u16>(), 0xFF);
                self.or::<u16>(low, self.shl::<u16>(high.retyped::<u16>(), 8)).retyped()
            }
            (1, _) => self.join::<W, u16>(&[self.join(&parts[..2]), self.join(&parts[2..])]),
            _ => {
                let parts = self.vector(parts);
                self.compute(|d| Mov::new(untyped::<W>(), d, parts))
            }
        }
    }

    /// The opposite of [`join`](Self::join), which writes `parts`.
    #[track_caller]
    pub(super) fn split<W: Stored, T: Stored>(&self, whole: Var<W>, parts: &[Var<T>]) {
        match (bytes::<T>(), parts) {
            (1, &[low, high]) => {
                let byte = if T::TYPE.is_signed() { Type::S8 } else { Type::U8 };
                self.emit(Cvt::new(byte.widened(), byte, low, self.register(whole)));
                self.emit(Shr::new(byte.widened(), high, whole, 8));
            }
            (1, _) => {
                let halves = self.vars::<u16, 2>();
                self.split(whole, &halves);
                self.split(halves[0], &parts[..2]);
                self.split(halves[1], &parts[2..]);
            }
            _ => self.emit(Mov::new(untyped::<W>(), self.vector(parts), self.register(whole))),
        }
    }
}
