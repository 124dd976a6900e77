//! The numbers that stand for registers in the words of CDNA.

use alloc::format;
use alloc::string::String;

use crate::Spelled;
use crate::amdgpu::cdna::Cpu;
use crate::amdgpu::{ElementFormat, InlineFloat, NumFormat, Reg, SpecialReg};
use crate::machine::BitField;

/// How many of `s0`, `s1` and so on there are.
pub(super) const SCALARS: u8 = 102;
/// How many of `ttmp0`, `ttmp1` and so on.
pub(super) const TRAPS: u8 = 16;
const FIRST_TRAP: u8 = 108;
pub(super) const FIRST_VECTOR: u16 = 256;
pub(super) const FIRST_ACCUMULATOR: u16 = 512;

/// A pair has the code of its low half.
#[inline]
const fn special_code(special: SpecialReg) -> Option<u8> {
    use SpecialReg::*;
    Some(match special {
        FlatScratch | FlatScratchLo => 102,
        FlatScratchHi => 103,
        XnackMask | XnackMaskLo => 104,
        XnackMaskHi => 105,
        Vcc | VccLo => 106,
        VccHi => 107,
        M0 => 124,
        Exec | ExecLo => 126,
        ExecHi => 127,
        SharedBase => 235,
        SharedLimit => 236,
        PrivateBase => 237,
        PrivateLimit => 238,
        PopsExitingWaveId => 239,
        Vccz => 251,
        Execz => 252,
        Scc => 253,
        TbaLo | TbaHi | TmaLo | TmaHi => return None,
    })
}

/// The single register that each scalar code stands for.
static BY_CODE: [Option<Reg>; 256] = {
    let (mut all, mut at) = ([None; 256], 0);
    while at < SCALARS {
        all[at as usize] = Some(Reg::s(at));
        if at < TRAPS {
            all[(FIRST_TRAP + at) as usize] = Some(Reg::ttmp(at));
        }
        at += 1;
    }
    let mut specials = SpecialReg::ALL;
    while let [special, rest @ ..] = specials {
        if let (Some(code), 1) = (special_code(*special), Reg::Special(*special).count()) {
            all[code as usize] = Some(Reg::Special(*special));
        }
        specials = rest;
    }
    all
};

#[cold]
fn refusal(register: Reg, cpu: Cpu) -> String {
    format!("{cpu} has no `{register}`")
}

/// The number of the first register: its scalar code, 256 and up for a vector register, and 512
/// and up for an accumulator. So `bias = 256` leaves a vector register's own number, and above
/// it the bit that marks an accumulator. The opcode knows how many registers there are.
impl BitField<Cpu> for Reg {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_field(&self, cpu: Cpu) -> Result<i128, String> {
        let code = match *self {
            Self::Vector { first, .. } => Some(FIRST_VECTOR + u16::from(first)),
            Self::Accumulator { first, .. } => Some(FIRST_ACCUMULATOR + u16::from(first)),
            Self::Scalar { first, .. } => (first < SCALARS).then_some(first.into()),
            Self::Trap { first, .. } => (first < TRAPS).then(|| (FIRST_TRAP + first).into()),
            Self::Special(special) => special_code(special).map(u16::from),
        };
        code.map(i128::from).ok_or_else(|| refusal(*self, cpu))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from_field(number: i128, _: Cpu) -> Option<Self> {
        match u16::try_from(number).ok()?.to_le_bytes() {
            [code, 0] => BY_CODE[usize::from(code)],
            [first, 1] => Some(Self::v(first)),
            [first, 2] => Some(Self::a(first)),
            _ => None,
        }
    }
}

/// Its place among the codes of floats. The operand's type tells the two forms of 1/(2π) apart.
impl<C> BitField<C> for InlineFloat {
    #[inline]
    fn to_field(&self, _: C) -> Result<i128, String> {
        Ok((*self as i128).min(Self::InverseTau as i128))
    }

    #[inline]
    fn from_field(number: i128, _: C) -> Option<Self> {
        Self::ALL.get(usize::try_from(number).ok()?).copied()
    }
}

impl BitField<Cpu> for ElementFormat {
    #[inline]
    fn to_field(&self, cpu: Cpu) -> Result<i128, String> {
        let code = self.code(NumFormat::Reserved6);
        code.map(i128::from).ok_or_else(|| format!("{cpu} has no `{}`", self.number))
    }

    #[inline]
    fn from_field(number: i128, _: Cpu) -> Option<Self> {
        Self::with_code(number.try_into().ok()?, NumFormat::Reserved6)
    }
}
