//! The type modifier.

use crate::ptx_instr;

/// The type of an instruction, a register or a variable.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Type {
    /// 32 untyped bits.
    B32,
    /// A signed integer of 32 bits.
    S32,
    /// An unsigned integer of 32 bits.
    U32,
    /// An IEEE float of 32 bits.
    F32,
    /// 64 untyped bits.
    B64,
    /// A signed integer of 64 bits.
    S64,
    /// An unsigned integer of 64 bits.
    U64,
    /// An IEEE float of 64 bits.
    F64,
    /// A predicate.
    Pred,
    /// 16 untyped bits.
    B16,
    /// An unsigned integer of 16 bits.
    U16,
    /// A signed integer of 16 bits.
    S16,
    /// 8 untyped bits.
    B8,
    /// An unsigned integer of 8 bits.
    U8,
    /// A signed integer of 8 bits.
    S8,
    /// An IEEE float of 16 bits.
    F16,
    /// Two `.f16`.
    F16x2,
    /// The upper half of an `.f32`.
    Bf16,
    /// Two `.bf16`.
    Bf16x2,
    /// An `.f32` with 10 mantissa bits.
    Tf32,
    /// 128 untyped bits.
    B128,
    /// Two `.f32`.
    F32x2,
    /// Two `.u16`.
    U16x2,
    /// Two `.s16`.
    S16x2,
    /// Four `.u8`.
    U8x4,
    /// Four `.s8`.
    S8x4,
    /// A float with 4 exponent bits and 3 mantissa bits.
    E4m3,
    /// A float with 5 exponent bits and 2 mantissa bits.
    E5m2,
    /// A float with 2 exponent bits and 3 mantissa bits.
    E2m3,
    /// A float with 3 exponent bits and 2 mantissa bits.
    E3m2,
    /// A float with 2 exponent bits and 1 mantissa bit.
    E2m1,
    /// Two `.e4m3`.
    E4m3x2,
    /// Two `.e5m2`.
    E5m2x2,
    /// Two `.e2m3`.
    E2m3x2,
    /// Two `.e3m2`.
    E3m2x2,
    /// Two `.e2m1`.
    E2m1x2,
    /// Four `.e4m3`.
    E4m3x4,
    /// Four `.e5m2`.
    E5m2x4,
    /// Four `.e2m3`.
    E2m3x4,
    /// Four `.e3m2`.
    E3m2x4,
    /// Four `.e2m1`.
    E2m1x4,
    /// Four `.e2m1`, each padded to a byte.
    E2m1p4x4,
    /// An unsigned float with 4 exponent bits and 3 mantissa bits.
    Ue4m3,
    /// An unsigned float with 8 exponent bits and no mantissa.
    Ue8m0,
    /// Two `.ue8m0`.
    Ue8m0x2,
    /// Four `.ue8m0`.
    Ue8m0x4,
    /// Two unsigned floats with 5 exponent bits and 3 mantissa bits.
    Ue5m3x2,
    /// Two signed fixed-point bytes with 6 fraction bits.
    S2f6x2,
    /// 1 untyped bit.
    B1,
    /// 2 untyped bits.
    B2,
    /// 4 untyped bits.
    B4,
    /// An unsigned integer of 2 bits.
    U2,
    /// A signed integer of 2 bits.
    S2,
    /// An unsigned integer of 4 bits.
    U4,
    /// A signed integer of 4 bits.
    S4,
    /// Sixteen elements of a byte each.
    B8x16,
    /// Sixteen elements of 4 bits, then 64 bits of padding.
    #[ptx_instr(".b4x16_p64")]
    B4x16P64,
    /// Sixteen elements of 6 bits, then 32 bits of padding.
    #[ptx_instr(".b6x16_p32")]
    B6x16P32,
    /// An opaque texture.
    Texref,
    /// An opaque sampler.
    Samplerref,
    /// An opaque surface.
    Surfref,
}

#[allow(clippy::enum_glob_use)]
use Type::*;

impl Type {
    /// The width of one value. A 6-bit float takes a byte, and an opaque type the 64 bits of a handle.
    #[inline]
    pub const fn bits(self) -> u32 {
        match self {
            Pred | B1 => 1,
            B2 | U2 | S2 => 2,
            B4 | U4 | S4 | E2m1 => 4,
            B8 | U8 | S8 | E4m3 | E5m2 | E2m3 | E3m2 | E2m1x2 | Ue4m3 | Ue8m0 => 8,
            B16 | U16 | S16 | F16 | Bf16 | E4m3x2 | E5m2x2 | E2m3x2 | E3m2x2 | E2m1x4 => 16,
            Ue8m0x2 | Ue5m3x2 | S2f6x2 => 16,
            B32 | U32 | S32 | F32 | Tf32 | F16x2 | Bf16x2 | U16x2 | S16x2 | U8x4 | S8x4 => 32,
            E4m3x4 | E5m2x4 | E2m3x4 | E3m2x4 | E2m1p4x4 | Ue8m0x4 => 32,
            B64 | U64 | S64 | F64 | F32x2 | Texref | Samplerref | Surfref => 64,
            B128 | B8x16 | B4x16P64 | B6x16P32 => 128,
        }
    }

    /// The untyped register type of this width, from `.b8` to `.b128`.
    pub const fn untyped(bits: u32) -> Option<Self> {
        match bits {
            8 => Some(B8),
            16 => Some(B16),
            32 => Some(B32),
            64 => Some(B64),
            128 => Some(B128),
            _ => None,
        }
    }

    /// The integer of twice the width, as `mul.wide` gives it. Any other type stays as it is.
    #[must_use]
    pub const fn widened(self) -> Self {
        match self {
            U8 => U16,
            S8 => S16,
            U16 => U32,
            S16 => S32,
            U32 => U64,
            S32 => S64,
            _ => self,
        }
    }

    /// Whether it is `.b` and a width.
    #[inline]
    pub const fn is_untyped(self) -> bool {
        matches!(self, B1 | B2 | B4 | B8 | B16 | B32 | B64 | B128)
    }

    /// Whether it is one signed integer.
    #[inline]
    pub const fn is_signed(self) -> bool {
        matches!(self, S2 | S4 | S8 | S16 | S32 | S64)
    }

    /// Whether it is one unsigned integer.
    #[inline]
    pub const fn is_unsigned(self) -> bool {
        matches!(self, U2 | U4 | U8 | U16 | U32 | U64)
    }

    /// Whether it is one integer, signed or not.
    #[inline]
    pub const fn is_integer(self) -> bool {
        self.is_signed() || self.is_unsigned()
    }

    /// Whether it is a float or several packed floats.
    pub const fn is_float(self) -> bool {
        let is_other_pack =
            matches!(self, U16x2 | S16x2 | U8x4 | S8x4 | S2f6x2 | B8x16 | B4x16P64 | B6x16P32);
        !(is_other_pack
            || self.is_untyped()
            || self.is_integer()
            || self.is_opaque()
            || matches!(self, Pred))
    }

    /// Whether it is a texture, a sampler or a surface.
    pub const fn is_opaque(self) -> bool {
        matches!(self, Texref | Samplerref | Surfref)
    }
}
