//! The Rust types that stand for PTX's, and what each can do.

use core::fmt::Debug;

use super::var::sealed;
use super::{Bf16, Bf16x2, Body, E4m3, E4m3x2, E5m2, E5m2x2, F16, F16x2, Tf32};
use crate::nvptx::isa::{Inst, Mov};
use crate::nvptx::{Operand, RegClass, Type};

/// A Rust type that a [`Var`](super::Var) can have: `bool`, an integer of up to 64 bits, a float, a
/// pair of narrow floats, or a [`Ptr`](super::Ptr).
#[diagnostic::on_unimplemented(message = "no register holds a `{Self}`")]
pub trait Class: sealed::Source + Debug + 'static {
    /// Its type in an instruction.
    const TYPE: Type;
    /// The registers that hold it.
    const REGISTERS: RegClass;
    /// Whether it is a [`Ptr`](super::Ptr).
    const IS_POINTER: bool = false;
    /// The unsigned type of its width.
    type Bits: Class;
}

/// Each group: how a constant becomes an operand, and then its types.
macro_rules! classes {
    ($($constant:ident { $($rust:ty: $ty:ident in $class:ident as $bits:ty;)* })*) => {$($(
        impl Class for $rust {
            const TYPE: Type = Type::$ty;
            const REGISTERS: RegClass = RegClass::$class;
            type Bits = $bits;
        }

        impl sealed::Source for $rust {
            fn operand<I: From<Inst>>(self, body: &Body<I>) -> Operand {
                classes!(@$constant self body)
            }
        }
    )*)*};
    (@truth $value:ident $body:ident) => {{ _ = $body; Operand::Int($value.into()) }};
    (@literal $value:ident $body:ident) => {{ _ = $body; $value.into() }};
    // PTX has no literals of these types.
    (@bits $value:ident $body:ident) => {
        $body.compute::<Self, _>(|d| Mov::new(Self::REGISTERS.ty(), d, $value.to_bits())).into()
    };
}
classes! {
    truth {
        bool: Pred in Pred as bool;
    }
    literal {
        u8: U8 in B16 as u8;
        i8: S8 in B16 as u8;
        u16: U16 in B16 as u16;
        i16: S16 in B16 as u16;
        u32: U32 in B32 as u32;
        i32: S32 in B32 as u32;
        u64: U64 in B64 as u64;
        i64: S64 in B64 as u64;
        f32: F32 in F32 as u32;
        f64: F64 in F64 as u64;
    }
    bits {
        F16: F16 in F16 as u16;
        Bf16: Bf16 in F16 as u16;
        F16x2: F16x2 in F16x2 as u32;
        Bf16x2: Bf16x2 in F16x2 as u32;
        Tf32: Tf32 in B32 as u32;
        E4m3: E4m3 in B16 as u8;
        E5m2: E5m2 in B16 as u8;
        E4m3x2: E4m3x2 in B16 as u16;
        E5m2x2: E5m2x2 in B16 as u16;
    }
}

macro_rules! abilities {
    ($($(#[$doc:meta])* $name:ident: $base:ident $(+ $more:ident)?, $lack:literal, $($rust:ty)*;)*) => {$(
        $(#[$doc])*
        #[diagnostic::on_unimplemented(message = $lack)]
        pub trait $name: $base $(+ $more)? {}

        $(impl $name for $rust {})*
    )*};
}
abilities! {
    /// A [`Class`] that memory can hold: a number or a pair.
    Stored: Class, "memory cannot hold a `{Self}`",
        u8 i8 u16 i16 u32 i32 u64 i64 f32 f64 F16 Bf16 Tf32 E4m3 E5m2 F16x2 Bf16x2 E4m3x2 E5m2x2;
    /// One number, which converts to any other.
    Scalar: Stored, "`{Self}` is not a single number",
        u8 i8 u16 i16 u32 i32 u64 i64 f32 f64 F16 Bf16 Tf32 E4m3 E5m2;
    /// What can be added and multiplied: a [`Number`], or a pair of 16-bit floats, half by half.
    Arithmetic: Stored, "PTX has no arithmetic on `{Self}`",
        u16 i16 u32 i32 u64 i64 f32 f64 F16 Bf16 F16x2 Bf16x2;
    /// An integer or a float of 16 bits or more, which can also be divided and compared.
    Number: Arithmetic + Scalar, "`{Self}` is not a single number of 16 bits or more",
        u16 i16 u32 i32 u64 i64 f32 f64 F16 Bf16;
    /// A [`Number`] that is an integer.
    Integer: Number + Logical, "`{Self}` is not an integer of 16 bits or more",
        u16 i16 u32 i32 u64 i64;
    /// A [`Number`] that is a float.
    Float: Number + Signed, "`{Self}` is not a float of 16 bits or more", f32 f64 F16 Bf16;
    /// An [`Arithmetic`] type with a sign.
    Signed: Arithmetic, "`{Self}` is not a signed number of 16 bits or more",
        i16 i32 i64 f32 f64 F16 Bf16 F16x2 Bf16x2;
    /// What has `ex2` and `tanh`: `f32`, a 16-bit float, or a pair of those.
    Approximate: Signed, "PTX has no such approximation for `{Self}`", f32 F16 Bf16 F16x2 Bf16x2;
    /// A [`Class`] with `and`, `or`, `xor` and `not`: `bool` or an [`Integer`].
    Logical: Class, "PTX has no logic on `{Self}`", bool u16 i16 u32 i32 u64 i64;
}

/// Two narrow floats in one register. The first is in the low bits, and at the lower address.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a pair of narrow floats")]
pub trait Pair: Stored {
    /// The type of each.
    type Half: Scalar;
}

/// The type of the instructions that take `T` as plain bits.
pub(super) const fn untyped<T: Class>() -> Type {
    <T::Bits as Class>::REGISTERS.ty()
}

/// Whether `T` is a float of less precision than `f32`, or a pair of those.
pub(super) const fn is_narrow_float<T: Class>() -> bool {
    T::TYPE.is_float() && !matches!(T::TYPE, Type::F32 | Type::F64)
}

/// The type that `ld`, `st` and declarations have for a `T`.
pub(super) const fn in_memory<T: Class>() -> Type {
    match Type::untyped(T::TYPE.bits()) {
        Some(bits) if is_narrow_float::<T>() => bits,
        _ => T::TYPE,
    }
}

pub(super) const fn bytes<T: Class>() -> u32 {
    T::TYPE.bits() / 8
}
