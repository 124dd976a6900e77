//! The types of operands: their widths, and how they read constants.

use crate::ptx_instr;

/// What an operand holds. It decides how many registers the operand takes, which bits a constant
/// stands for, and whether it can be negated.
#[ptx_instr(operand)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Type {
    /// 32 bits that are no float. An operand that the opcode lacks has this type too.
    B32,
    /// A float of 32 bits.
    F32,
    /// An integer of 16 bits.
    I16,
    /// An integer of 16 bits that is never negative.
    U16,
    /// A float of 16 bits.
    F16,
    /// A bfloat16.
    Bf16,
    /// Two `F16` in one register. A constant is the low one.
    PkF16,
    /// Two `Bf16` in one register. A constant is the low one.
    PkBf16,
    /// Floats of 8 bits in one register, which take no modifier.
    PkF8,
    /// The exponent of `v_ldexp_f16`: an integer whose constants are those of `F16`.
    Exp16,
    /// 64 bits that are no float.
    B64,
    /// A float of 64 bits.
    F64,
    /// Two `F32`. A constant has 32 bits.
    PkF32,
    /// Two `F32` that only vector registers can supply.
    F32x2,
    /// 3 registers.
    B96,
    /// 4 registers.
    B128,
    /// 6 registers.
    B192,
    /// 8 registers.
    B256,
    /// Four `F64`.
    F64x4,
    /// 16 registers.
    B512,
    /// 32 registers.
    B1024,
}

impl Type {
    /// How many registers it takes.
    #[inline]
    pub const fn registers(self) -> u8 {
        // With every type named, this is one look-up in a table.
        match self {
            Self::B32 | Self::F32 | Self::I16 | Self::U16 | Self::F16 | Self::Bf16 => 1,
            Self::PkF16 | Self::PkBf16 | Self::PkF8 | Self::Exp16 => 1,
            Self::B64 | Self::F64 | Self::PkF32 | Self::F32x2 => 2,
            Self::B96 => 3,
            Self::B128 => 4,
            Self::B192 => 6,
            Self::B256 | Self::F64x4 => 8,
            Self::B512 => 16,
            Self::B1024 => 32,
        }
    }

    /// Whether it takes `-x` and `|x|`, where the form has bits for them.
    #[inline]
    pub const fn is_float(self) -> bool {
        use Type::*;
        matches!(self, F16 | Bf16 | PkF16 | PkBf16 | F32 | F64 | F32x2)
    }

    /// Whether only vector registers are wide enough for it.
    #[inline]
    pub(super) const fn needs_vectors(self) -> bool {
        self.registers() > 2 || matches!(self, Self::F32x2)
    }

    /// What it is to the form `_sdwa`, which selects a part of one register.
    #[inline]
    pub(super) const fn in_sdwa(self) -> Self {
        match self {
            Self::Bf16 => Self::F16,
            Self::PkF16 => Self::PkF8,
            Self::Exp16 => Self::I16,
            other => other,
        }
    }
}
