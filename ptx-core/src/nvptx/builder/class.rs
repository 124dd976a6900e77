//! The Rust types that stand for PTX's, and what each can do.

use core::fmt::Debug;

use crate::nvptx::{Operand, RegClass, Type};

pub(super) mod sealed {
    use super::Operand;

    pub trait Constant {
        fn operand(self) -> Operand;
    }
}

/// A Rust type that a [`Var`](super::Var) can have: `bool`, an integer of up to 64 bits, or a float.
#[diagnostic::on_unimplemented(message = "no register holds a `{Self}`")]
pub trait Class: sealed::Constant + Copy + Debug + 'static {
    /// Its type in an instruction.
    const TYPE: Type;
    /// The registers that hold it.
    const REGISTERS: RegClass;
    /// The unsigned type of its width.
    type Bits: Class;
}

macro_rules! classes {
    ($($rust:ty: $ty:ident in $class:ident as $bits:ty;)*) => {$(
        impl Class for $rust {
            const TYPE: Type = Type::$ty;
            const REGISTERS: RegClass = RegClass::$class;
            type Bits = $bits;
        }
    )*};
}
classes! {
    bool: Pred in Pred as bool;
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

impl sealed::Constant for bool {
    fn operand(self) -> Operand {
        Operand::Int(self.into())
    }
}

impl<T: Stored> sealed::Constant for T {
    fn operand(self) -> Operand {
        self.into()
    }
}

macro_rules! abilities {
    ($($(#[$doc:meta])* $name:ident: $base:ident $(+ $more:path)?, $lack:literal, $($rust:ty)*;)*) => {$(
        $(#[$doc])*
        #[diagnostic::on_unimplemented(message = $lack)]
        pub trait $name: $base $(+ $more)? {}

        $(impl $name for $rust {})*
    )*};
}
abilities! {
    /// A [`Class`] that memory can hold: any but `bool`.
    Stored: Class + Into<Operand>, "memory cannot hold a `{Self}`", u8 i8 u16 i16 u32 i32 u64 i64 f32 f64;
    /// A [`Class`] with arithmetic: a float, or an integer of 16 bits or more.
    Number: Stored, "PTX has no arithmetic on `{Self}`", u16 i16 u32 i32 u64 i64 f32 f64;
    /// A [`Number`] that is an integer.
    Integer: Number + Logical, "`{Self}` is not an integer of 16 bits or more", u16 i16 u32 i32 u64 i64;
    /// A [`Number`] that is a float.
    Float: Number, "`{Self}` is not a float", f32 f64;
    /// A [`Number`] with a sign.
    Signed: Number, "`{Self}` is not a signed number of 16 bits or more", i16 i32 i64 f32 f64;
    /// A [`Class`] with `and`, `or`, `xor` and `not`: `bool` or an [`Integer`].
    Logical: Class, "PTX has no logic on `{Self}`", bool u16 i16 u32 i32 u64 i64;
}

/// The type of the instructions that take `T` as plain bits.
pub(super) fn untyped<T: Class>() -> Type {
    <T::Bits as Class>::REGISTERS.ty()
}
