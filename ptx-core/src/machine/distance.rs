//! From the address of a target to its field's number, and back.

use alloc::format;

use super::AssembleError;
use super::bits::{on_cpu, sign_extend, width_of};
use super::encoding::Encoding;
use super::placement::{FieldBits, Origin};

/// The instruction that a field is in.
#[derive(Clone, Copy)]
pub(super) struct Site {
    /// The address of its first byte.
    pub start: u64,
    /// Its bytes up to the end of this field.
    pub len: u8,
    pub cpu: usize,
}

impl FieldBits {
    /// The address that it counts from.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn base(&self, site: Site) -> u64 {
        match self.origin {
            Origin::Zero => 0,
            Origin::Start => site.start,
            Origin::End => site.start.wrapping_add(site.len.into()),
            Origin::Computed(base) => base(site.start),
        }
    }

    /// The size of the address space that it goes round, if it is `modular` and `site` lies in that.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn modulus(&self, site: Site) -> Option<i128> {
        let step = i128::from(self.scale) * i128::from(self.unit);
        let size = || step.saturating_mul(1 << width_of(on_cpu(self.places, site.cpu)));
        self.is_modular.then(size).filter(|&size| i128::from(site.start) < size)
    }

    /// The number that stands for `address`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn number_for(&self, address: u64, site: Site) -> Result<i128, AssembleError> {
        // Addresses have 64 bits, so the one before 0 is the last.
        let bytes = address.wrapping_sub(self.base(site));
        let is_address = !self.is_relative() && self.bits(bytes.into(), site.cpu).is_some();
        let distance = if is_address { i128::from(bytes) } else { bytes.cast_signed().into() };
        let unit = i128::from(self.unit);
        if distance % unit != 0 {
            return Err(
                self.refusal(format!("{address:#x} is not a multiple of {unit} bytes away"))
            );
        }
        // A distance has one sign, even where a number may be written with either.
        let has_both = self.either_sign && self.is_relative();
        let own = Self { signed: self.signed || has_both, either_sign: false, ..*self };
        let (value, (min, max)) = (distance / unit, own.limits(on_cpu(self.places, site.cpu)));
        match self.modulus(site) {
            Some(size) if i128::from(address) < size => {
                Ok(min + (value - min).rem_euclid(size / unit))
            }
            _ if has_both && !(min..=max).contains(&value) => {
                let (field, scale) = (self.name, self.scale);
                Err(AssembleError::OutOfRange { field, value, min, max, scale })
            }
            _ => Ok(value),
        }
    }

    /// The address that `number` stands for, unless that lies below 0 or has more than 64 bits.
    #[inline(never)]
    pub(super) fn address_for(&self, mut number: i128, site: Site) -> Option<u64> {
        if self.either_sign && self.is_relative() {
            let (scale, width) = (i128::from(self.scale), width_of(on_cpu(self.places, site.cpu)));
            number = sign_extend((number - self.bias) / scale, width) * scale + self.bias;
        }
        let address = i128::from(self.base(site)) + number * i128::from(self.unit);
        self.modulus(site).map_or(address, |size| address.rem_euclid(size)).try_into().ok()
    }
}

/// Whether a number is known to mean the same in the targets of both.
#[cold]
pub(super) fn counts_alike(a: &Encoding, b: &Encoding) -> bool {
    let targets = |it: &Encoding| it.layout.format.fields.iter().filter(|it| it.numbers.is_address);
    targets(a).zip(targets(b)).all(|(a, b)| {
        use Origin::*;
        a.unit == b.unit
            && matches!((a.origin, b.origin), (Zero, Zero) | (Start, Start) | (End, End))
    })
}
