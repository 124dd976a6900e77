//! The operands that scalar registers and inline constants supply, and their 8-bit codes.

use alloc::format;
use alloc::string::String;

use super::shape::registers;
use super::{Cpu, Reg, SpecialReg};
use crate::machine::BitField;
use crate::{Spelled, ptx_instr};

const FIRST_TRAP: u8 = 112;
const TRAP_COUNT: u8 = 12;
const ZERO: u8 = 128;
/// The codes after that of this integer stand for -1, -2 and so on.
const MOST_INLINE: u8 = 64;
const LEAST_INLINE: i8 = -16;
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

/// The code of the first register, if `cpu` has all of them as scalars.
#[inline]
fn code_of(register: Reg, cpu: Cpu) -> Option<u8> {
    let within = |first: u8, count, size| first.saturating_add(count) <= size;
    match register {
        Reg::Scalar { first, count } if within(first, count, scalar_count(cpu)) => Some(first),
        Reg::Trap { first, count } if within(first, count, TRAP_COUNT) => Some(FIRST_TRAP + first),
        Reg::Special(special) => Some(special_code(special, cpu)),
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
    code_of(run, cpu).and(Some(run))
}

#[cold]
fn missing(register: Reg, cpu: Cpu) -> String {
    let (scalar, trap) = (scalar_count(cpu) - 1, TRAP_COUNT - 1);
    format!("{cpu} has no `{register}`: its scalar registers end at `s{scalar}` and `ttmp{trap}`")
}

/// `N` scalar registers that describe a buffer (4), a sampler (4) or an image (8). The first one's
/// number is a multiple of 4.
#[ptx_instr(operand, register = Reg, no_bits, ensure = Self::ensure)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Descriptor<const N: u8>(pub Reg);

impl<const N: u8> Descriptor<N> {
    #[inline]
    fn ensure(&self, (): ()) -> Result<(), String> {
        match self.0 {
            Reg::Scalar { first, count } | Reg::Trap { first, count }
                if count == N && first % 4 == 0 =>
            {
                Ok(())
            }
            _ => Err(self.refusal()),
        }
    }

    #[cold]
    fn refusal(self) -> String {
        let wanted = registers(N, "scalar");
        format!("expected {wanted} that start at a multiple of 4, found `{self}`")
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
        self.ensure(())?;
        code_of(self.0, cpu).map(i128::from).ok_or_else(|| missing(self.0, cpu))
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
    #[inline]
    fn ensure(&self, (): ()) -> Result<(), String> {
        let is_legal = match *self {
            Self::Reg(register) => !matches!(register, Reg::Vector { .. }) && register.count() == 1,
            Self::Integer(value) => (LEAST_INLINE..=MOST_INLINE as i8).contains(&value),
            Self::Float(_) => true,
        };
        if is_legal { Ok(()) } else { Err(self.refusal()) }
    }

    #[cold]
    fn refusal(self) -> String {
        let integers = format_args!("an integer from {LEAST_INLINE} to {MOST_INLINE}");
        format!("expected 1 scalar register or {integers}, found `{self}`")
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
        self.ensure(())?;
        let code = match *self {
            Self::Reg(register) => code_of(register, cpu).ok_or_else(|| missing(register, cpu))?,
            Self::Integer(value @ 0..) => ZERO + value.unsigned_abs(),
            Self::Integer(value) => ZERO + MOST_INLINE + value.unsigned_abs(),
            Self::Float(value) if value.is_on(cpu) => FIRST_FLOAT + value as u8,
            Self::Float(value) => return Err(format!("{cpu} has no code for `{value}`")),
        };
        Ok(code.into())
    }

    #[inline]
    fn from_field(number: i128, cpu: Cpu) -> Option<Self> {
        let code = u8::try_from(number).ok()?;
        let float = || InlineFloat::ALL.get(usize::from(code.checked_sub(FIRST_FLOAT)?)).copied();
        let special = || SpecialReg::ALL.iter().copied().find(|&it| special_code(it, cpu) == code);
        match code.checked_sub(ZERO) {
            Some(value @ ..=MOST_INLINE) => Some(Self::Integer(value as i8)),
            Some(value) if value - MOST_INLINE <= LEAST_INLINE.unsigned_abs() => {
                Some(Self::Integer(MOST_INLINE as i8 - value as i8))
            }
            _ => (run_at(code, 1, cpu).map(Self::Reg))
                .or_else(|| float().filter(|float| float.is_on(cpu)).map(Self::Float))
                .or_else(|| special().map(Self::from)),
        }
    }
}
