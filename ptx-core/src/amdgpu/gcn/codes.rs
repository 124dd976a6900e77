//! The numbers that stand for each operand in the words of gfx7 and gfx8.

use alloc::format;
use alloc::string::String;
use core::fmt::Display;

use super::Cpu;
use crate::Spelled;
use crate::amdgpu::scalar::{LEAST_INLINE, MOST_INLINE};
use crate::amdgpu::{
    Descriptor, ElementFormat, InlineFloat, NumFormat, Reg, ScalarOffset, SpecialReg,
};
use crate::machine::BitField;

// Scalar registers and inline constants share one range of 8-bit codes.
const FIRST_TRAP: u8 = 112;
const TRAP_COUNT: u8 = 12;
const ZERO: u8 = 128;
/// The code of 64. Those of -1, -2 and so on follow.
const BEFORE_NEGATIVE: u8 = ZERO + MOST_INLINE.unsigned_abs();
const FIRST_NEGATIVE: u8 = BEFORE_NEGATIVE + 1;
const LAST_NEGATIVE: u8 = BEFORE_NEGATIVE + LEAST_INLINE.unsigned_abs();
const FIRST_FLOAT: u8 = 240;

/// How many of `s0`, `s1` and so on there are. `flat_scratch` has the next two codes.
#[inline]
const fn scalar_count(cpu: Cpu) -> u8 {
    match cpu {
        Cpu::Gfx7 => 104,
        Cpu::Gfx8 => 102,
    }
}

#[inline]
const fn special_code(special: SpecialReg, cpu: Cpu) -> Option<u8> {
    Some(match special {
        SpecialReg::FlatScratchLo => scalar_count(cpu),
        SpecialReg::FlatScratchHi => scalar_count(cpu) + 1,
        SpecialReg::VccLo => 106,
        SpecialReg::VccHi => 107,
        SpecialReg::TbaLo => 108,
        SpecialReg::TbaHi => 109,
        SpecialReg::TmaLo => 110,
        SpecialReg::TmaHi => 111,
        SpecialReg::M0 => 124,
        SpecialReg::ExecLo => 126,
        SpecialReg::ExecHi => 127,
        SpecialReg::Vccz => 251,
        SpecialReg::Execz => 252,
        SpecialReg::Scc => 253,
        _ => return None,
    })
}

/// The code of the first of `count` numbered registers, if `run` is that many and `cpu` has them.
#[cfg_attr(not(debug_assertions), inline(always))]
fn code_of(run: &Reg, count: u8, cpu: Cpu) -> Option<u8> {
    let fits =
        |first, has, size| has == count && u32::from(first) + u32::from(count) <= u32::from(size);
    match *run {
        Reg::Scalar { first, count } if fits(first, count, scalar_count(cpu)) => Some(first),
        Reg::Trap { first, count } if fits(first, count, TRAP_COUNT) => Some(FIRST_TRAP + first),
        _ => None,
    }
}

/// The `count` numbered registers from `code` on, if `cpu` has them.
#[inline]
fn run_at(code: u8, count: u8, cpu: Cpu) -> Option<Reg> {
    let run = match code.checked_sub(FIRST_TRAP) {
        Some(first) => Reg::Trap { first, count },
        None => Reg::Scalar { first: code, count },
    };
    code_of(&run, count, cpu).and(Some(run))
}

/// Why `operand` has no code on `cpu`, given what `ensure` says of it.
#[cold]
fn refusal(operand: &dyn Display, verdict: Result<(), String>, cpu: Cpu) -> String {
    let (scalar, trap) = (scalar_count(cpu) - 1, TRAP_COUNT - 1);
    let ends = format!("its scalar registers end at `s{scalar}` and `ttmp{trap}`");
    verdict.err().unwrap_or_else(|| format!("{cpu} has no `{operand}`: {ends}"))
}

#[cold]
fn not_vector(register: &Reg) -> String {
    format!("`{register}` is not a vector register")
}

/// A field for vector registers holds the first one's number. The instruction knows the count.
impl BitField<Cpu> for Reg {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_field(&self, _: Cpu) -> Result<i128, String> {
        match *self {
            Self::Vector { first, .. } => Ok(first.into()),
            _ => Err(not_vector(self)),
        }
    }

    #[inline]
    fn from_field(number: i128, _: Cpu) -> Option<Self> {
        number.try_into().ok().map(Self::v)
    }
}

impl<const N: u8> BitField<Cpu> for Descriptor<N> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_field(&self, cpu: Cpu) -> Result<i128, String> {
        let code = code_of(&self.0, N, cpu).filter(|code| code % 4 == 0);
        code.map(i128::from).ok_or_else(|| refusal(self, self.ensure(()), cpu))
    }

    #[inline]
    fn from_field(number: i128, cpu: Cpu) -> Option<Self> {
        let code = u8::try_from(number).ok().filter(|code| code % 4 == 0)?;
        run_at(code, N, cpu).map(Self)
    }
}

impl InlineFloat {
    #[inline]
    fn is_on(self, cpu: Cpu) -> bool {
        self != Self::WideInverseTau && (self != Self::InverseTau || cpu >= Cpu::Gfx8)
    }
}

impl BitField<Cpu> for ScalarOffset {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_field(&self, cpu: Cpu) -> Result<i128, String> {
        let code = match self {
            Self::Reg(Reg::Special(special)) => special_code(*special, cpu),
            Self::Reg(register) => code_of(register, 1, cpu),
            Self::Integer(value @ 0..=MOST_INLINE) => Some(ZERO + value.unsigned_abs()),
            Self::Integer(value @ LEAST_INLINE..0) => Some(BEFORE_NEGATIVE + value.unsigned_abs()),
            Self::Integer(_) => None,
            Self::Float(value) if value.is_on(cpu) => Some(FIRST_FLOAT + *value as u8),
            Self::Float(value) => return Err(format!("{cpu} has no code for `{value}`")),
        };
        code.map(i128::from).ok_or_else(|| refusal(self, self.ensure(()), cpu))
    }

    #[inline]
    fn from_field(number: i128, cpu: Cpu) -> Option<Self> {
        let code = u8::try_from(number).ok()?;
        let float = || InlineFloat::ALL.get(usize::from(code.checked_sub(FIRST_FLOAT)?)).copied();
        let special =
            || SpecialReg::ALL.iter().copied().find(|&it| special_code(it, cpu) == Some(code));
        match code {
            ZERO..=BEFORE_NEGATIVE => Some(Self::Integer((code - ZERO) as i8)),
            FIRST_NEGATIVE..=LAST_NEGATIVE => {
                Some(Self::Integer(-((code - BEFORE_NEGATIVE) as i8)))
            }
            _ => (run_at(code, 1, cpu).map(Self::Reg))
                .or_else(|| float().filter(|float| float.is_on(cpu)).map(Self::Float))
                .or_else(|| special().map(Self::from)),
        }
    }
}

/// The number format that has code 6.
#[inline]
const fn sixth_format(cpu: Cpu) -> NumFormat {
    match cpu {
        Cpu::Gfx7 => NumFormat::SnormOgl,
        Cpu::Gfx8 => NumFormat::Reserved6,
    }
}

impl BitField<Cpu> for ElementFormat {
    #[inline]
    fn to_field(&self, cpu: Cpu) -> Result<i128, String> {
        let code = self.code(sixth_format(cpu));
        code.map(i128::from).ok_or_else(|| format!("{cpu} has no `{}`", self.number))
    }

    #[inline]
    fn from_field(number: i128, cpu: Cpu) -> Option<Self> {
        Self::with_code(number.try_into().ok()?, sixth_format(cpu))
    }
}
