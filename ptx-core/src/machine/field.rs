//! One field's way into and out of an instruction word.

use alloc::string::String;

use super::format::{Places, Range, applies, gather, on_cpu, scatter, width_of};
use super::{AssembleError, Cpu, DisassembleError};

/// A value that an instruction word holds as a number, which may depend on the processor `C`.
///
/// The field's `bits`, `signed` and `scale` then say where that number goes. Integers, `bool`,
/// modifiers and derived operands with one field have this trait. On a processor that has no bits
/// for the field, the number is 0.
///
/// ```
/// use ptx_core::machine::BitField;
///
/// /// A power of two, which the word holds as its logarithm.
/// struct Size(u32);
///
/// impl BitField for Size {
///     fn to_field(&self, (): ()) -> Result<i128, String> {
///         match self.0.is_power_of_two() {
///             true => Ok(self.0.ilog2().into()),
///             false => Err(format!("{} is no power of two", self.0)),
///         }
///     }
///
///     fn from_field(number: i128, (): ()) -> Option<Self> {
///         1_u32.checked_shl(number.try_into().ok()?).map(Size)
///     }
/// }
///
/// assert_eq!(Size(8).to_field(()), Ok(3));
/// ```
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

#[diagnostic::do_not_recommend]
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

/// Where a field lies. In an optimised build its methods inline, and these constants fold away.
#[derive(Clone, Copy)]
pub struct FieldBits {
    /// The field's name.
    pub name: &'static str,
    /// Its pieces: at most 64 bits. A processor that is not listed lacks the field.
    pub places: Places,
    /// Whether they are two's complement.
    pub signed: bool,
    /// What the value is divided by.
    pub scale: u32,
}

/// `$body` with the field's pieces on `$cpu`. The first two places get a copy each, in which the
/// pieces are constants.
macro_rules! with_ranges {
    ($field:expr, $cpu:expr, |$ranges:ident| $body:expr) => {
        match *$field.places {
            [(entry, $ranges), ..] if applies(entry, $cpu) => $body,
            [_, (entry, $ranges), ..] if applies(entry, $cpu) => $body,
            _ => {
                let $ranges = on_cpu($field.places.get(2..).unwrap_or_default(), $cpu);
                $body
            }
        }
    };
}

impl FieldBits {
    /// The bits of `value` in their places.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pack<C: Cpu, T: BitField<C>>(&self, value: &T, cpu: C) -> Result<u128, AssembleError> {
        let index = cpu.index();
        match value.to_field(cpu) {
            Ok(number) => with_ranges!(self, index, |ranges| self.place(number, ranges))
                .ok_or_else(|| self.misfit(number, index, C::NAMES)),
            Err(reason) => Err(AssembleError::BadValue { field: self.name, reason }),
        }
    }

    /// The value that `word` holds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn unpack<C: Cpu, T: BitField<C>>(
        &self,
        word: u128,
        cpu: C,
    ) -> Result<T, DisassembleError> {
        let value = with_ranges!(self, cpu.index(), |ranges| self.number(word, ranges));
        match T::from_field(value, cpu) {
            Some(value) => Ok(value),
            None => Err(DisassembleError::Reserved { field: self.name, value }),
        }
    }

    /// The least and the most that `ranges` hold.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn limits(&self, ranges: &[Range]) -> (i128, i128) {
        let (count, scale) = (1_i128 << width_of(ranges), i128::from(self.scale));
        let least = if self.signed { -(count >> 1) } else { 0 };
        (least * scale, (least + count - 1) * scale)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn place(&self, number: i128, ranges: &[Range]) -> Option<u128> {
        let ((min, max), scale) = (self.limits(ranges), i128::from(self.scale));
        let fits = min <= number && number <= max && number % scale == 0;
        if fits { Some(scatter(ranges, (number / scale) as u128)) } else { None }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn number(&self, word: u128, ranges: &[Range]) -> i128 {
        let (bits, unused) = (gather(ranges, word) as i128, 128 - width_of(ranges));
        let extended = bits.unbounded_shl(unused).unbounded_shr(unused);
        i128::from(self.scale) * if self.signed { extended } else { bits }
    }

    #[cold]
    fn misfit(&self, value: i128, cpu: usize, names: &[&'static str]) -> AssembleError {
        let ranges = on_cpu(self.places, cpu);
        if ranges.is_empty() {
            return AssembleError::Unavailable { what: self.name, cpu: names[cpu] };
        }
        let (min, max) = self.limits(ranges);
        AssembleError::OutOfRange { field: self.name, value, min, max, scale: self.scale }
    }
}
