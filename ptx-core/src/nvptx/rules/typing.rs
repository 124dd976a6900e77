//! Which registers and literals fit an instruction's type.

use crate::nvptx::Type;

/// The types that a register can be declared with.
pub(super) const DECLARABLE: [Type; 18] = {
    use Type::{
        B8, B16, B32, B64, B128, F16, F16x2, F32, F64, Pred, S8, S16, S32, S64, U8, U16, U32, U64,
    };
    [Pred, B8, U8, S8, B16, U16, S16, F16, B32, U32, S32, F32, F16x2, B64, U64, S64, F64, B128]
};

/// Whether a register of the type `actual` holds the kind of value that is `expected`, at any width.
#[inline]
pub(super) fn has_kind(expected: Type, actual: Type) -> bool {
    match (expected, actual) {
        _ if expected == actual => true,
        (Type::Pred, _) | (_, Type::Pred) => false,
        _ if expected.is_untyped() || actual.is_untyped() => true,
        (Type::U16x2 | Type::S16x2 | Type::U8x4 | Type::S8x4, _) => actual == Type::F16x2,
        _ => expected.is_integer() && (actual.is_integer() || actual == Type::F16x2),
    }
}

/// Whether `ld`, `st` and `cvt` can keep a value of this type in a wider register.
pub(super) fn can_be_widened(ty: Type) -> bool {
    ty != Type::Pred && DECLARABLE.contains(&ty)
}

/// Whether an integer or an address can be of this type.
#[inline]
pub(super) fn is_integral(ty: Type) -> bool {
    ty.is_untyped() || ty.is_integer()
}

/// Whether the type takes a float literal that is written with this many bits.
pub(super) fn takes_float(ty: Type, bits: u32) -> bool {
    matches!(ty, Type::F32 | Type::F64) || ty.is_untyped() && ty.bits() == bits
}

/// Whether both are IEEE floats, whatever their widths.
pub(super) fn are_floats(a: Type, b: Type) -> bool {
    [a, b].iter().all(|ty| matches!(ty, Type::F16 | Type::F32 | Type::F64))
}
