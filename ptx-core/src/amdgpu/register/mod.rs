//! Registers, alone and in runs.

mod bytes;
mod special;
mod text;

pub use special::SpecialReg;

use crate::registers::{Access, Register, Registers};

/// A register, or a run of adjacent ones.
///
/// Whether it exists on a processor, and suits its operand, is checked when assembling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reg {
    /// `v4` or `v[4:7]`: a dword for each lane.
    Vector {
        /// The lowest number.
        first: u8,
        /// How many there are.
        count: u8,
    },
    /// `s4` or `s[4:7]`: a dword for the whole wavefront.
    Scalar {
        /// The lowest number.
        first: u8,
        /// How many there are.
        count: u8,
    },
    /// `ttmp4` or `ttmp[4:7]`: the trap handler's scalar registers.
    Trap {
        /// The lowest number.
        first: u8,
        /// How many there are.
        count: u8,
    },
    /// A scalar register that has a name.
    Special(SpecialReg),
    /// `a4` or `a[4:7]`: CDNA's second file of vector registers, for products of matrices.
    Accumulator {
        /// The lowest number.
        first: u8,
        /// How many there are.
        count: u8,
    },
}

/// A file of numbered registers. The discriminant is its number in portable bytes.
#[derive(Clone, Copy, PartialEq)]
enum File {
    Vector = 0,
    Scalar = 1,
    Trap = 2,
    Accumulator = 4,
}

impl File {
    const ALL: [Self; 4] = [Self::Vector, Self::Scalar, Self::Trap, Self::Accumulator];

    #[inline]
    const fn run(self, first: u8, count: u8) -> Reg {
        match self {
            Self::Vector => Reg::Vector { first, count },
            Self::Scalar => Reg::Scalar { first, count },
            Self::Trap => Reg::Trap { first, count },
            Self::Accumulator => Reg::Accumulator { first, count },
        }
    }
}

impl Reg {
    /// The mask of active lanes.
    pub const EXEC: Self = Self::Special(SpecialReg::Exec);
    /// The vector condition code.
    pub const VCC: Self = Self::Special(SpecialReg::Vcc);
    /// The scalar condition code.
    pub const SCC: Self = Self::Special(SpecialReg::Scc);
    /// The register that holds indices, messages and addresses in the data shares.
    pub const M0: Self = Self::Special(SpecialReg::M0);

    /// One vector register.
    pub const fn v(number: u8) -> Self {
        Self::Vector { first: number, count: 1 }
    }

    /// One accumulator.
    pub const fn a(number: u8) -> Self {
        Self::Accumulator { first: number, count: 1 }
    }

    /// One scalar register.
    pub const fn s(number: u8) -> Self {
        Self::Scalar { first: number, count: 1 }
    }

    /// One of the trap handler's registers.
    pub const fn ttmp(number: u8) -> Self {
        Self::Trap { first: number, count: 1 }
    }

    /// How many registers it is.
    #[inline]
    pub const fn count(self) -> u8 {
        match self.as_run() {
            Ok((_, _, count)) => count,
            Err(special) => 1 + special.halves().is_some() as u8,
        }
    }

    /// `count` registers from its first one on. A named register stays, unless it starts a pair.
    #[inline]
    #[must_use]
    pub const fn with_count(mut self, to: u8) -> Self {
        match &mut self {
            Self::Vector { count, .. }
            | Self::Scalar { count, .. }
            | Self::Trap { count, .. }
            | Self::Accumulator { count, .. } => *count = to,
            Self::Special(special) => match (to, special.pair(), special.halves()) {
                (2, Some(other), _) | (1, _, Some([other, _])) => *special = other,
                _ => {}
            },
        }
        self
    }

    /// Whether some register is in both.
    pub fn overlaps(self, other: Self) -> bool {
        let end = |first, count| u16::from(first) + u16::from(count);
        match (self.as_run(), other.as_run()) {
            (Ok((file, a, a_count)), Ok((other_file, b, b_count))) => {
                file == other_file && u16::from(a.max(b)) < end(a, a_count).min(end(b, b_count))
            }
            (Err(_), Err(_)) => {
                let mut is_shared = false;
                self.for_each_unit(&mut |a| other.for_each_unit(&mut |b| is_shared |= a == b));
                is_shared
            }
            _ => false,
        }
    }

    /// Its file, its first number and its count.
    #[inline]
    const fn as_run(self) -> Result<(File, u8, u8), SpecialReg> {
        match self {
            Self::Vector { first, count } => Ok((File::Vector, first, count)),
            Self::Scalar { first, count } => Ok((File::Scalar, first, count)),
            Self::Trap { first, count } => Ok((File::Trap, first, count)),
            Self::Accumulator { first, count } => Ok((File::Accumulator, first, count)),
            Self::Special(special) => Err(special),
        }
    }
}

impl From<SpecialReg> for Reg {
    fn from(special: SpecialReg) -> Self {
        Self::Special(special)
    }
}

impl Registers<Self> for Reg {
    fn visit(&self, access: Access, visit: &mut dyn FnMut(&Self, Access)) {
        visit(self, access);
    }

    fn visit_mut(&mut self, access: Access, visit: &mut dyn FnMut(&mut Self, Access)) {
        visit(self, access);
    }

    fn as_plain_register(&self) -> Option<&Self> {
        (!self.is_special()).then_some(self)
    }
}

impl Register for Reg {
    fn is_special(&self) -> bool {
        matches!(self, Self::Special(_))
    }

    fn for_each_unit(&self, visit: &mut dyn FnMut(&Self)) {
        match self.as_run() {
            Ok((file, first, count)) => {
                (first..=u8::MAX).take(count.into()).for_each(|number| visit(&file.run(number, 1)));
            }
            // Each says whether that pair is zero.
            Err(SpecialReg::Vccz) => Self::VCC.for_each_unit(visit),
            Err(SpecialReg::Execz) => Self::EXEC.for_each_unit(visit),
            Err(special) => match special.halves() {
                Some(halves) => halves.into_iter().for_each(|half| visit(&half.into())),
                None => visit(self),
            },
        }
    }
}
