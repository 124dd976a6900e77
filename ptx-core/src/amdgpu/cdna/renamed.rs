//! The products of matrices that gfx942 renamed. Their old names still assemble there.

use super::{Inst, Mfma, MfmaF64};

impl Inst {
    /// The opcode that this one became after gfx90a, if any.
    #[rustfmt::skip]
    pub(super) fn renamed(self) -> Option<Self> {
        Some(match self {
            Self::VMfmaF32_32x32x1f32(it) => Self::VMfmaF32_32x32x1_2bF32(it),
            Self::VMfmaF32_16x16x1f32(it) => Self::VMfmaF32_16x16x1_4bF32(it),
            Self::VMfmaF32_4x4x1f32(it) => Self::VMfmaF32_4x4x1_16bF32(it),
            Self::VMfmaF32_32x32x2f32(it) => Self::VMfmaF32_32x32x2F32(it),
            Self::VMfmaF32_16x16x4f32(it) => Self::VMfmaF32_16x16x4F32(it),
            Self::VMfmaF32_32x32x4f16(it) => Self::VMfmaF32_32x32x4_2bF16(it),
            Self::VMfmaF32_16x16x4f16(it) => Self::VMfmaF32_16x16x4_4bF16(it),
            Self::VMfmaF32_4x4x4f16(it) => Self::VMfmaF32_4x4x4_16bF16(it),
            Self::VMfmaF32_32x32x8f16(it) => Self::VMfmaF32_32x32x8F16(it),
            Self::VMfmaF32_16x16x16f16(it) => Self::VMfmaF32_16x16x16F16(it),
            Self::VMfmaI32_32x32x4i8(it) => Self::VMfmaI32_32x32x4_2bI8(it),
            Self::VMfmaI32_16x16x4i8(it) => Self::VMfmaI32_16x16x4_4bI8(it),
            Self::VMfmaI32_4x4x4i8(it) => Self::VMfmaI32_4x4x4_16bI8(it),
            Self::VMfmaF32_32x32x4bf16_1k(it) => Self::VMfmaF32_32x32x4_2bBf16(it),
            Self::VMfmaF32_16x16x4bf16_1k(it) => Self::VMfmaF32_16x16x4_4bBf16(it),
            Self::VMfmaF32_4x4x4bf16_1k(it) => Self::VMfmaF32_4x4x4_16bBf16(it),
            Self::VMfmaF32_32x32x8bf16_1k(it) => Self::VMfmaF32_32x32x8Bf16(it),
            Self::VMfmaF32_16x16x16bf16_1k(it) => Self::VMfmaF32_16x16x16Bf16(it),
            Self::VMfmaF64_16x16x4f64(it) => Self::VMfmaF64_16x16x4F64(of_doubles(it)?),
            Self::VMfmaF64_4x4x4f64(it) => Self::VMfmaF64_4x4x4_4bF64(of_doubles(it)?),
            _ => return None,
        })
    }
}

/// The bits of `blgp` became those of `neg`, which means something else.
fn of_doubles(old: Mfma) -> Option<MfmaF64> {
    let new = MfmaF64::new(old.vdst, old.src0, old.src1, old.src2);
    (old.blgp == 0).then(|| new.with_cbsz(old.cbsz).with_abid(old.abid))
}
