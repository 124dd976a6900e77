//! Rust's operators on registers and pointers.

use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Rem, Shl, Shr, Sub};

use super::open::body_of;
use super::pointer::{AsPointer, Direction};
use super::{
    Arithmetic, Bf16, Bf16x2, F16, F16x2, Integer, Logical, Number, Predicate, Ptr, Signed, Source,
    Stored, Var,
};

/// Each row: the operator, its method in `Body`, the types that have it, and the constants that
/// can stand on its left.
macro_rules! binary {
    ($($name:ident::$operator:ident = $method:ident for $bound:ident: $($constant:ty)*;)*) => {$(
        impl<T: $bound, B: Source<T>> $name<B> for Var<T> {
            type Output = Self;

            #[track_caller]
            fn $operator(self, b: B) -> Self {
                body_of(self.owner).$method::<T>(self, b)
            }
        }

        $(impl $name<Var<$constant>> for $constant {
            type Output = Var<$constant>;

            #[track_caller]
            fn $operator(self, b: Var<$constant>) -> Var<$constant> {
                body_of(b.owner).$method::<$constant>(self, b)
            }
        })*
    )*};
}
binary! {
    Add::add = add for Arithmetic: u16 i16 u32 i32 u64 i64 f32 f64 F16 Bf16 F16x2 Bf16x2;
    Sub::sub = sub for Arithmetic: u16 i16 u32 i32 u64 i64 f32 f64 F16 Bf16 F16x2 Bf16x2;
    Mul::mul = mul for Arithmetic: u16 i16 u32 i32 u64 i64 f32 f64 F16 Bf16 F16x2 Bf16x2;
    Div::div = div for Number: u16 i16 u32 i32 u64 i64 f32 f64 F16 Bf16;
    Rem::rem = rem for Integer: u16 i16 u32 i32 u64 i64;
    BitAnd::bitand = and for Logical: bool u16 i16 u32 i32 u64 i64;
    BitOr::bitor = or for Logical: bool u16 i16 u32 i32 u64 i64;
    BitXor::bitxor = xor for Logical: bool u16 i16 u32 i32 u64 i64;
}

macro_rules! on_predicates {
    ($($name:ident::$operator:ident = $method:ident;)*) => {$(
        impl<B: Source<bool>> $name<B> for Predicate {
            type Output = Var<bool>;

            #[track_caller]
            fn $operator(self, b: B) -> Var<bool> {
                body_of(self.register.owner).$method::<bool>(self, b)
            }
        }
    )*};
}
on_predicates! {
    BitAnd::bitand = and;
    BitOr::bitor = or;
    BitXor::bitxor = xor;
}

macro_rules! shifts {
    ($($name:ident::$method:ident),*) => {$(
        impl<T: Integer, B: Source<u32>> $name<B> for Var<T> {
            type Output = Self;

            #[track_caller]
            fn $method(self, count: B) -> Self {
                body_of(self.owner).$method::<T>(self, count)
            }
        }

        // With a second type of constant, rustc would take the 1 of `mask & 1 << lane` for an `i32`.
        impl $name<Var<u32>> for u32 {
            type Output = Var<u32>;

            #[track_caller]
            fn $method(self, count: Var<u32>) -> Var<u32> {
                body_of(count.owner).$method::<u32>(self, count)
            }
        }
    )*};
}
shifts!(Shl::shl, Shr::shr);

impl<T: Signed> Neg for Var<T> {
    type Output = Self;

    #[track_caller]
    fn neg(self) -> Self {
        body_of(self.owner).neg::<T>(self)
    }
}

impl<T: Integer> Not for Var<T> {
    type Output = Self;

    #[track_caller]
    fn not(self) -> Self {
        body_of(self.owner).not::<T>(self)
    }
}

/// A pointer steps by elements: by those in a register, or by a constant.
macro_rules! steps {
    ($($name:ident::$operator:ident $direction:ident $sign:literal: $($pointer:ty),*;)*) => {$($(
        impl<T: Stored, N: Integer> $name<Var<N>> for $pointer {
            type Output = Ptr<T>;

            #[track_caller]
            fn $operator(self, count: Var<N>) -> Ptr<T> {
                body_of(count.owner).step::<T, N>(self.pointer(), count, Direction::$direction)
            }
        }

        impl<T: Stored> $name<i64> for $pointer {
            type Output = Ptr<T>;

            #[track_caller]
            fn $operator(self, count: i64) -> Ptr<T> {
                self.value().moved(count.checked_mul($sign))
            }
        }
    )*)*};
}
steps! {
    Add::add Forward 1: Ptr<T>, Var<Ptr<T>>;
    Sub::sub Backward -1: Ptr<T>, Var<Ptr<T>>;
}

impl<T: Stored> Ptr<T> {
    fn value(self) -> Self {
        self
    }
}

impl<T: Stored> Var<Ptr<T>> {
    /// What it holds now, which a later assignment leaves as it is.
    #[track_caller]
    fn value(self) -> Ptr<T> {
        body_of(self.owner).mov::<Ptr<T>>(self).pointer()
    }
}
