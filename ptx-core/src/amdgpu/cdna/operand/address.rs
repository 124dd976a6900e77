//! The operands of memory instructions.

use alloc::format;
use alloc::string::String;

use super::takes::{SCALAR, Takes, VECTOR, ensure_field};
use crate::amdgpu::cdna::{ByteOffset, CdnaFlags, Cpu, Type};
use crate::amdgpu::{Reg, VectorAddress};
use crate::machine::BitField;
use crate::{Fit, ptx_instr};

/// What an SMEM instruction adds to its base, in bytes.
#[ptx_instr(operand, cpu = Cpu, register = Reg)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SmemOffset {
    /// A number of 21 bits. It cannot be negative in a buffer.
    #[ptx_instr(fixed(17 = 1, 14 = 0))]
    Immediate(#[ptx_instr(bits(52:32), signed)] ByteOffset),
    /// A scalar register.
    #[ptx_instr(fixed(17 = 0, 14 = 0))]
    Reg(#[ptx_instr(bits(38:32))] Reg),
    /// The sum of both.
    #[ptx_instr("<0> offset:<1>", fixed(17 = 1, 14 = 1))]
    Both(#[ptx_instr(bits(63:57))] Reg, #[ptx_instr(bits(52:32), signed)] ByteOffset),
}

impl Default for SmemOffset {
    fn default() -> Self {
        Self::Immediate(ByteOffset(0))
    }
}

/// `self` is what `sbase` takes.
impl Fit<SmemOffset, CdnaFlags> for Takes {
    #[inline]
    fn ensure(self, offset: &SmemOffset, op: CdnaFlags) -> Result<(), String> {
        if let SmemOffset::Reg(register) | SmemOffset::Both(register, _) = offset {
            Self::Always(Type::B32, SCALAR).ensure(register, op)?;
        }
        let least = if self.resolve(op).0 == Type::B128 { 0 } else { -0x10_0000 };
        match *offset {
            SmemOffset::Immediate(ByteOffset(bytes)) | SmemOffset::Both(_, ByteOffset(bytes))
                if !(least..=0xF_FFFF).contains(&bytes) =>
            {
                Err(format!("is {bytes}, but must be from {least} to 1048575"))
            }
            _ => Ok(()),
        }
    }
}

/// The part of an address that all lanes share.
#[ptx_instr(operand, cpu = Cpu, register = Reg)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScalarAddress {
    /// None.
    #[ptx_instr(code = 127)]
    #[default]
    Off,
    /// A pair of scalar registers, or in scratch memory one.
    #[ptx_instr(codes(0..=126))]
    Reg(Reg),
}

impl From<Reg> for ScalarAddress {
    fn from(scalars: Reg) -> Self {
        Self::Reg(scalars)
    }
}

impl Fit<ScalarAddress, CdnaFlags> for Takes {
    #[inline]
    fn complete(self, address: &mut ScalarAddress, op: CdnaFlags) {
        if let ScalarAddress::Reg(register) = address {
            self.complete(register, op);
        }
    }

    #[inline]
    fn ensure(self, address: &ScalarAddress, op: CdnaFlags) -> Result<(), String> {
        match address {
            ScalarAddress::Off => Ok(()),
            ScalarAddress::Reg(register) => self.ensure(register, op),
        }
    }
}

/// The part of an address in scratch memory that differs from lane to lane.
#[ptx_instr(operand, no_bits, register = Reg)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ScratchAddress(pub VectorAddress);

impl From<Reg> for ScratchAddress {
    fn from(vector: Reg) -> Self {
        Self(vector.into())
    }
}

impl ScratchAddress {
    /// What gfx90a's 0 is until `saddr` has been read: `v0` if that is off, and otherwise `off`.
    const UNDECIDED: Self = Self(VectorAddress::Reg(Reg::Vector { first: 0, count: 0 }));

    pub(crate) fn complete(&mut self, saddr: ScalarAddress) {
        if *self == Self::UNDECIDED {
            *self = if saddr == ScalarAddress::Off { Reg::v(0).into() } else { Self::default() };
        }
    }

    pub(crate) fn ensure_for(self, saddr: ScalarAddress, cpu: Cpu) -> Result<(), String> {
        match cpu == Cpu::Gfx90a && (self.0 == VectorAddress::Off) == (saddr == ScalarAddress::Off)
        {
            true => Err("gfx90a needs one of `addr` and `saddr`, and `off` for the other".into()),
            false => Ok(()),
        }
    }

    pub(crate) fn ensure(self) -> Result<(), String> {
        match self.0 {
            VectorAddress::Off => Ok(()),
            VectorAddress::Reg(vector) => ensure_field("addr", vector, VECTOR, 1),
        }
    }
}

/// After gfx90a, a bit above the register's number says that there is one.
impl BitField<Cpu> for ScratchAddress {
    fn to_field(&self, cpu: Cpu) -> Result<i128, String> {
        let is_marked = cpu != Cpu::Gfx90a && self.0 != VectorAddress::Off;
        Ok(i128::from(is_marked) << 8 | self.0.to_field(cpu)?)
    }

    fn from_field(number: i128, cpu: Cpu) -> Option<Self> {
        match number {
            0 if cpu == Cpu::Gfx90a => Some(Self::UNDECIDED),
            _ if cpu == Cpu::Gfx90a => VectorAddress::from_field(number, cpu).map(Self),
            0 => Some(Self(VectorAddress::Off)),
            _ => VectorAddress::from_field(number - 256, cpu).map(Self),
        }
    }
}

/// Vector registers or accumulators, whichever the instruction's other data is in: one bit of the
/// word says that for all.
#[ptx_instr(operand, no_bits, register = Reg)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Alike(pub Reg);

impl From<Reg> for Alike {
    fn from(registers: Reg) -> Self {
        Self(registers)
    }
}

impl BitField<Cpu> for Alike {
    #[inline]
    fn to_field(&self, cpu: Cpu) -> Result<i128, String> {
        Ok(self.0.to_field(cpu)? & 0xFF)
    }

    #[inline]
    fn from_field(number: i128, _: Cpu) -> Option<Self> {
        number.try_into().ok().map(|first| Self(Reg::v(first)))
    }
}

impl Fit<Alike, CdnaFlags> for Takes {
    #[inline]
    fn complete(self, data: &mut Alike, op: CdnaFlags) {
        self.complete(&mut data.0, op);
    }

    #[inline]
    fn ensure(self, data: &Alike, op: CdnaFlags) -> Result<(), String> {
        self.ensure(&data.0, op)
    }
}

/// Moves vector registers to the accumulators, if `leader` is there.
#[inline]
pub(crate) fn follow(follower: &mut Reg, leader: Reg) {
    if let (Reg::Vector { first, count }, Reg::Accumulator { .. }) = (*follower, leader) {
        *follower = Reg::Accumulator { first, count };
    }
}

#[inline]
pub(crate) fn ensure_alike(a: Reg, b: Reg) -> Result<(), String> {
    match matches!(a, Reg::Accumulator { .. }) == matches!(b, Reg::Accumulator { .. }) {
        true => Ok(()),
        false => {
            Err(format!("`{a}` and `{b}` must both be vector registers, or both accumulators"))
        }
    }
}

/// Where an atomic puts the value that memory held.
#[ptx_instr(operand, no_bits, register = Reg)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Returned {
    /// Nowhere, as without `glc` or `sc0`. An instruction then prints no such operand.
    #[default]
    Off,
    /// In registers of the same kind as the data.
    Reg(Reg),
}

impl From<Reg> for Returned {
    fn from(registers: Reg) -> Self {
        Self::Reg(registers)
    }
}

/// No register is 0, as are `v0` and `a0`: the cache bits tell them apart.
impl BitField<Cpu> for Returned {
    #[inline]
    fn to_field(&self, cpu: Cpu) -> Result<i128, String> {
        match *self {
            Self::Off => Ok(0),
            Self::Reg(registers) => Alike(registers).to_field(cpu),
        }
    }

    #[inline]
    fn from_field(number: i128, cpu: Cpu) -> Option<Self> {
        Alike::from_field(number, cpu).map(|data| Self::Reg(data.0))
    }
}
