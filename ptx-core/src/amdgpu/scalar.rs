//! The operands that scalar registers and inline constants supply, and their 8-bit codes.

use alloc::format;
use alloc::string::String;
use core::fmt::Display;

use super::shape::registers;
use super::{Cpu, Reg, SpecialReg};
use crate::machine::BitField;
use crate::{Spelled, ptx_instr};

const FIRST_TRAP: u8 = 112;
const TRAP_COUNT: u8 = 12;
const ZERO: u8 = 128;
const MOST_INLINE: i8 = 64;
const LEAST_INLINE: i8 = -16;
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
const fn special_code(special: SpecialReg, cpu: Cpu) -> u8 {
    match special {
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
    }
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

/// `N` scalar registers that describe a buffer (4), a sampler (4) or an image (8). The first one's
/// number is a multiple of 4.
#[ptx_instr(operand, register = Reg, no_bits, ensure = Self::ensure)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Descriptor<const N: u8>(pub Reg);

impl<const N: u8> Descriptor<N> {
    /// What holds on every processor.
    #[inline(never)]
    fn ensure(&self, (): ()) -> Result<(), String> {
        if let Reg::Scalar { first, count } | Reg::Trap { first, count } = self.0
            && (count, first % 4) == (N, 0)
        {
            return Ok(());
        }
        let wanted = registers(N, "scalar");
        Err(format!("expected {wanted} that start at a multiple of 4, found `{self}`"))
    }
}

impl<const N: u8> From<Reg> for Descriptor<N> {
    fn from(registers: Reg) -> Self {
        Self(registers)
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
}

impl InlineFloat {
    #[inline]
    fn is_on(self, cpu: Cpu) -> bool {
        self != Self::InverseTau || cpu >= Cpu::Gfx8
    }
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
    fn ensure(&self, (): ()) -> Result<(), String> {
        let is_legal = match *self {
            Self::Reg(register) => !matches!(register, Reg::Vector { .. }) && register.count() == 1,
            Self::Integer(value) => (LEAST_INLINE..=MOST_INLINE).contains(&value),
            Self::Float(_) => true,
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

impl BitField<Cpu> for ScalarOffset {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_field(&self, cpu: Cpu) -> Result<i128, String> {
        let code = match self {
            Self::Reg(Reg::Special(special)) => Some(special_code(*special, cpu)),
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
        let special = || SpecialReg::ALL.iter().copied().find(|&it| special_code(it, cpu) == code);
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
