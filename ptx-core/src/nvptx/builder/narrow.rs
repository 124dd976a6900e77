//! Floats that Rust has no type for. A value of one is a constant of a kernel.

use super::Pair;

/// The layout of a float.
#[derive(Clone, Copy)]
struct Format {
    exponent_bits: u32,
    fraction_bits: u32,
    /// The bits of what a number becomes that is too large: infinity, or the largest one.
    overflow: u32,
}

impl Format {
    /// The bits of the number nearest to `value`, as `cvt.rn` gives them.
    const fn round(self, value: f32) -> u32 {
        let sign_bit = 1 << (self.exponent_bits + self.fraction_bits);
        if value.is_nan() {
            return sign_bit - 1;
        }
        // The exponent of its leading digit, or of the least normal number if it is below that.
        let least = 2 - (1 << (self.exponent_bits - 1));
        let own = (value.abs().to_bits() >> 23) as i32 - 127;
        let exponent = if own > least { own } else { least };
        // Adding 2^52 steps rounds to whole steps, ties to even, and leaves their count in the low bits.
        let shift = exponent - self.fraction_bits as i32 + 52;
        let offset = f64::from_bits(((1023 + shift) as u64) << 52);
        let steps = (value.abs() as f64 + offset).to_bits() as u32;
        let bits = (((exponent - least) as u32) << self.fraction_bits) + steps;
        let magnitude =
            if value.is_infinite() || bits > self.overflow { self.overflow } else { bits };
        if value.is_sign_negative() { sign_bit | magnitude } else { magnitude }
    }
}

macro_rules! bit_patterns {
    ($($(#[$doc:meta])* $name:ident($bits:ty);)*) => {$(
        $(#[$doc])*
        ///
        /// Two are equal if their bits are.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name($bits);

        impl $name {
            /// The value with these bits.
            pub const fn from_bits(bits: $bits) -> Self {
                Self(bits)
            }

            /// Its bits, as memory holds them.
            pub const fn to_bits(self) -> $bits {
                self.0
            }
        }
    )*};
}
bit_patterns! {
    /// IEEE 754's half: 5 bits of exponent and 10 of fraction.
    F16(u16);
    /// The upper half of an `f32`: 8 bits of exponent and 7 of fraction.
    Bf16(u16);
    /// An `f32` with 10 bits of fraction, which `mma` multiplies.
    Tf32(u32);
    /// 4 bits of exponent and 3 of fraction. It reaches 448, and has no infinity.
    E4m3(u8);
    /// 5 bits of exponent and 2 of fraction. It reaches 57,344.
    E5m2(u8);
    /// Two [`F16`]s.
    F16x2(u32);
    /// Two [`Bf16`]s.
    Bf16x2(u32);
    /// Two [`E4m3`]s.
    E4m3x2(u16);
    /// Two [`E5m2`]s.
    E5m2x2(u16);
}

macro_rules! formats {
    ($($half:ident, $pair:ident($bits:ty): $exponent:literal $fraction:literal $overflow:literal;)*) => {$(
        impl $half {
            /// The nearest to `value`: what [`cvt`](super::Body::cvt) would give at run time.
            pub const fn from_f32(value: f32) -> Self {
                let format =
                    Format { exponent_bits: $exponent, fraction_bits: $fraction, overflow: $overflow };
                Self(format.round(value) as _)
            }
        }

        impl $pair {
            /// The pair of these two.
            pub const fn new(low: $half, high: $half) -> Self {
                Self(low.0 as $bits | (high.0 as $bits) << (<$bits>::BITS / 2))
            }

            /// The nearest to `value`, in both halves.
            pub const fn splat(value: f32) -> Self {
                Self::new($half::from_f32(value), $half::from_f32(value))
            }
        }

        impl Pair for $pair {
            type Half = $half;
        }
    )*};
}
formats! {
    F16, F16x2(u32): 5 10 0x7C00;
    Bf16, Bf16x2(u32): 8 7 0x7F80;
    E4m3, E4m3x2(u16): 4 3 0x7E;
    E5m2, E5m2x2(u16): 5 2 0x7B;
}

impl Tf32 {
    /// The bits of an `f32` that it keeps.
    pub(super) const KEPT: u32 = !0x1FFF;

    /// The nearest to `value`, and at a tie the one away from 0: what [`cvt`](super::Body::cvt)
    /// would give at run time.
    pub const fn from_f32(value: f32) -> Self {
        let rounded = if value.is_nan() { u32::MAX >> 1 } else { value.to_bits() + 0x1000 };
        Self(rounded & Self::KEPT)
    }
}
