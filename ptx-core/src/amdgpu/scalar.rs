//! The operands that scalar registers and inline constants supply.

use alloc::format;
use alloc::string::String;

use super::{Reg, SpecialReg};
use crate::ptx_instr;

/// The greatest integer that has a code of its own, and so needs no literal after the word.
pub(super) const MOST_INLINE: i8 = 64;
/// The least such integer.
pub(super) const LEAST_INLINE: i8 = -16;

/// `N` scalar registers that describe a buffer (4), a sampler (4) or an image (8). The first one's
/// number is a multiple of 4.
#[ptx_instr(operand, register = Reg, no_bits, ensure = Self::ensure)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Descriptor<const N: u8>(pub Reg);

impl<const N: u8> Descriptor<N> {
    /// What holds on every processor.
    #[inline(never)]
    pub(super) fn ensure(&self, (): ()) -> Result<(), String> {
        if let Reg::Scalar { first, count } | Reg::Trap { first, count } = self.0
            && (count, first % 4) == (N, 0)
        {
            return Ok(());
        }
        Err(format!("expected {N} scalar registers that start at a multiple of 4, found `{self}`"))
    }
}

impl<const N: u8> From<Reg> for Descriptor<N> {
    fn from(registers: Reg) -> Self {
        Self(registers)
    }
}

/// A float that has a scalar code.
#[ptx_instr(operand, no_bits)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[rustfmt::skip]
pub enum InlineFloat {
    #[ptx_instr("0.5")] Half,
    #[ptx_instr("-0.5")] MinusHalf,
    #[ptx_instr("1.0")] One,
    #[ptx_instr("-1.0")] MinusOne,
    #[ptx_instr("2.0")] Two,
    #[ptx_instr("-2.0")] MinusTwo,
    #[ptx_instr("4.0")] Four,
    #[ptx_instr("-4.0")] MinusFour,
    /// 1/(2π), from gfx8 on.
    #[ptx_instr("0.15915494")] InverseTau,
    /// 1/(2π) in an operand of 64 bits, on CDNA.
    #[ptx_instr("0.15915494309189532")] WideInverseTau,
}

/// The part of a buffer address that all lanes share, in bytes.
#[ptx_instr(operand, register = Reg, ensure = Self::ensure)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScalarOffset {
    /// One scalar register.
    Reg(Reg),
    /// An integer from -16 to 64.
    Integer(i8),
    /// The bits of a float.
    Float(InlineFloat),
}

impl ScalarOffset {
    /// What holds on every processor.
    #[inline(never)]
    pub(super) fn ensure(&self, (): ()) -> Result<(), String> {
        let is_legal = match *self {
            Self::Reg(Reg::Vector { .. } | Reg::Accumulator { .. }) => false,
            Self::Reg(register) => register.count() == 1,
            Self::Integer(value) => (LEAST_INLINE..=MOST_INLINE).contains(&value),
            Self::Float(value) => value != InlineFloat::WideInverseTau,
        };
        if is_legal {
            return Ok(());
        }
        let integers = format!("an integer from {LEAST_INLINE} to {MOST_INLINE}");
        Err(format!("expected 1 scalar register or {integers}, found `{self}`"))
    }
}

impl From<Reg> for ScalarOffset {
    fn from(register: Reg) -> Self {
        Self::Reg(register)
    }
}

impl From<SpecialReg> for ScalarOffset {
    fn from(register: SpecialReg) -> Self {
        Self::Reg(register.into())
    }
}

impl From<i8> for ScalarOffset {
    fn from(value: i8) -> Self {
        Self::Integer(value)
    }
}

impl From<InlineFloat> for ScalarOffset {
    fn from(value: InlineFloat) -> Self {
        Self::Float(value)
    }
}
