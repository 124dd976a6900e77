//! The part of a buffer address that differs from lane to lane.

use alloc::format;
use alloc::string::String;

use super::Reg;
use crate::machine::BitField;
use crate::ptx_instr;

/// The `vaddr` of a buffer instruction.
#[ptx_instr(operand, register = Reg)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VectorAddress {
    /// None, as without `idxen`, `offen` and `addr64`.
    #[default]
    Off,
    /// One vector register with `idxen` or `offen`; two with both, or with `addr64`.
    Reg(Reg),
}

impl VectorAddress {
    /// Gives a disassembled address the `count` of registers that its modifiers ask for. With none,
    /// a register other than 0 stays, and is then refused.
    #[inline]
    pub(super) fn complete(&mut self, count: u8) {
        match (*self, count) {
            (Self::Reg(Reg::Vector { first: 0, .. }), 0) => *self = Self::Off,
            (Self::Reg(vectors), 1..) => *self = Self::Reg(vectors.with_count(count)),
            _ => {}
        }
    }
}

impl From<Reg> for VectorAddress {
    fn from(vectors: Reg) -> Self {
        Self::Reg(vectors)
    }
}

/// `off` is 0, as is `v0`: the instruction's other fields tell them apart.
impl<C> BitField<C> for VectorAddress {
    #[inline]
    fn to_field(&self, _: C) -> Result<i128, String> {
        match *self {
            Self::Off => Ok(0),
            Self::Reg(Reg::Vector { first, .. }) => Ok(first.into()),
            Self::Reg(other) => Err(format!("`{other}` is not a vector register")),
        }
    }

    #[inline]
    fn from_field(number: i128, _: C) -> Option<Self> {
        number.try_into().ok().map(|first| Self::Reg(Reg::v(first)))
    }
}
