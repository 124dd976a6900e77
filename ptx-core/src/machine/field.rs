//! One field's way into and out of an instruction word.

use alloc::string::String;

use super::format::{Range, gather, scatter, width_of};
use super::{AssembleError, Cpu, DisassembleError};

/// A value that an instruction word holds as a number, which may depend on the processor `C`.
///
/// The field's `bits`, `signed` and `scale` then say where that number goes. Integers, `bool`,
/// modifiers and derived operands with one field have this trait.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot stand in a field with `bits`",
    note = "implement `ptx_core::machine::BitField`"
)]
pub trait BitField<C = ()>: Sized {
    /// The number for this value.
    ///
    /// # Errors
    /// Why `cpu` has none.
    fn to_field(&self, cpu: C) -> Result<i128, String>;

    /// The value for `number`, or `None` if that is reserved.
    fn from_field(number: i128, cpu: C) -> Option<Self>;
}

macro_rules! integer_fields {
    ($($ty:ty),*) => {$(
        impl<C> BitField<C> for $ty {
            #[inline]
            fn to_field(&self, _: C) -> Result<i128, String> {
                Ok(*self as i128)
            }

            #[inline]
            fn from_field(number: i128, _: C) -> Option<Self> {
                number.try_into().ok()
            }
        }
    )*};
}
integer_fields!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

impl<C> BitField<C> for bool {
    #[inline]
    fn to_field(&self, _: C) -> Result<i128, String> {
        Ok((*self).into())
    }

    #[inline]
    fn from_field(number: i128, _: C) -> Option<Self> {
        matches!(number, 0 | 1).then_some(number == 1)
    }
}

impl<C, M: crate::Modifier> BitField<C> for M {
    #[inline]
    fn to_field(&self, _: C) -> Result<i128, String> {
        Ok(self.to_bits().into())
    }

    #[inline]
    fn from_field(number: i128, _: C) -> Option<Self> {
        Self::from_bits(number.try_into().ok()?)
    }
}

/// Where a field lies. Its methods inline, so that the constants fold away.
pub struct FieldBits {
    /// The field's name.
    pub name: &'static str,
    /// Its pieces, most significant first: at most 64 bits.
    pub ranges: &'static [Range],
    /// Whether they are two's complement.
    pub signed: bool,
    /// What the value is divided by.
    pub scale: u32,
}

impl FieldBits {
    /// The bits of `value` in their places.
    #[inline(always)]
    pub fn pack<C, T: BitField<C>>(&self, value: &T, cpu: C) -> Result<u128, AssembleError> {
        let field = self.name;
        let value =
            value.to_field(cpu).map_err(|reason| AssembleError::BadValue { field, reason })?;
        let (count, scale) = (1_i128 << width_of(self.ranges), i128::from(self.scale));
        let least = if self.signed { -count / 2 } else { 0 };
        let (min, max) = (least * scale, (least + count - 1) * scale);
        if value < min || value > max || value % scale != 0 {
            return Err(AssembleError::OutOfRange { field, value, min, max, scale: self.scale });
        }
        Ok(scatter(self.ranges, (value / scale) as u128))
    }

    /// The value that `word` holds.
    #[inline(always)]
    pub fn unpack<C, T: BitField<C>>(&self, word: u128, cpu: C) -> Result<T, DisassembleError> {
        let (bits, unused) = (gather(self.ranges, word) as i128, 128 - width_of(self.ranges));
        let value =
            i128::from(self.scale) * if self.signed { bits << unused >> unused } else { bits };
        match T::from_field(value, cpu) {
            Some(value) => Ok(value),
            None => Err(DisassembleError::Reserved { field: self.name, value }),
        }
    }
}

/// Packs a field that has no bits on `cpu`, so that it must not be set.
#[inline]
pub fn require_absent<C: Cpu>(
    what: &'static str,
    is_set: bool,
    cpu: C,
) -> Result<u128, AssembleError> {
    if is_set {
        Err(AssembleError::Unavailable { what, cpu: C::NAMES[cpu.index()] })
    } else {
        Ok(0)
    }
}
