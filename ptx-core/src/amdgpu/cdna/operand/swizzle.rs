//! The lane patterns that CDNA adds to `ds_swizzle_b32`.

use alloc::string::String;

use crate::amdgpu::Swizzle;
use crate::machine::BitField;
use crate::ptx_instr;

/// Which lane each lane reads in `ds_swizzle_b32`.
#[ptx_instr(operand, no_bits)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LanePattern {
    /// Rotates each group of 32 lanes.
    #[ptx_instr("swizzle(ROTATE,<right>,<by>)")]
    Rotate {
        /// 0 to the left, and 1 to the right.
        #[ptx_instr(range(0..=1))]
        right: u8,
        /// How many lanes.
        #[ptx_instr(range(0..=31))]
        by: u8,
    },
    /// A step of a Fourier transform.
    #[ptx_instr("swizzle(FFT,<0>)")]
    Fft(#[ptx_instr(range(0..=31))] u8),
    /// A pattern of GCN, or any 16 bits.
    Basic(Swizzle),
}

impl Default for LanePattern {
    fn default() -> Self {
        Self::Basic(Swizzle(0))
    }
}

impl<C> BitField<C> for LanePattern {
    fn to_field(&self, cpu: C) -> Result<i128, String> {
        match *self {
            Self::Rotate { right: right @ 0..=1, by: by @ 0..=31 } => {
                Ok(0xC000 | i128::from(right) << 10 | i128::from(by) << 5)
            }
            Self::Fft(step @ 0..=31) => Ok(0xE000 | i128::from(step)),
            Self::Basic(swizzle) => swizzle.to_field(cpu),
            _ => Err("a direction is 0 or 1, and a count of lanes from 0 to 31".into()),
        }
    }

    fn from_field(number: i128, cpu: C) -> Option<Self> {
        match number {
            _ if number & !0x7E0 == 0xC000 => {
                Some(Self::Rotate { right: (number >> 10) as u8 & 1, by: (number >> 5) as u8 & 31 })
            }
            0xE000..=0xE01F => Some(Self::Fft(number as u8)),
            _ => Swizzle::from_field(number, cpu).map(Self::Basic),
        }
    }
}
