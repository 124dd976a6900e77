//! One field's way into and out of an instruction word.

use alloc::format;
use alloc::string::{String, ToString};

use super::cursor::{Reader, Writer};
use super::encoding::Encoding;
use super::error::is_position;
use super::numbers::{Code, Interval, Numbers, describe, reaches};
use super::placement::{FieldBits, Trailing};
use super::{AssembleError, Cpu, DisassembleError, Target};
use crate::print::{Print, Printer};

/// A value that an instruction word holds as a number, which may depend on the processor `C`.
///
/// The field's `bits`, `signed` and `scale` then say where that number goes. Integers, `bool`,
/// modifiers, [`Target`] and most derived operands have this trait. On a processor that has no bits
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

    #[doc(hidden)]
    const __NUMBERS: &'static Numbers = &Numbers::UNKNOWN;

    /// [`to_field`](Self::to_field) for a type that has trailing bytes or an address.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __write(
        &self,
        field: &FieldBits,
        cpu: C,
        _: &mut Writer<'_>,
    ) -> Result<i128, AssembleError> {
        self.to_field(cpu).map_err(|reason| field.refusal(reason))
    }

    /// [`from_field`](Self::from_field) for the same.
    #[doc(hidden)]
    #[inline]
    fn __read(number: i128, _: &FieldBits, cpu: C, _: &mut Reader<'_, '_>) -> Option<Self> {
        Self::from_field(number, cpu)
    }

    /// Its bits in their places in the word.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __pack(
        &self,
        field: &FieldBits,
        cpu: C,
        writer: &mut Writer<'_>,
    ) -> Result<u128, AssembleError>
    where
        C: Cpu,
    {
        match self.__write(field, cpu, writer) {
            Ok(number) => place(number, field, cpu.index(), C::NAMES, writer),
            Err(error) => Err(error),
        }
    }

    /// The value that `word` holds.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __unpack(
        field: &FieldBits,
        word: u128,
        cpu: C,
        reader: &mut Reader<'_, '_>,
    ) -> Result<Self, DisassembleError>
    where
        C: Cpu,
    {
        let bits = if field.trailing == Trailing::No { word } else { reader.take(field) };
        let value = field.number(bits, cpu.index());
        match Self::__read(value, field, cpu, reader) {
            Some(read) if field.allows(value) => Ok(read),
            _ => Err(DisassembleError::Reserved { field: field.name, value }),
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn place(
    number: i128,
    field: &FieldBits,
    cpu: usize,
    names: &[&'static str],
    writer: &mut Writer<'_>,
) -> Result<u128, AssembleError> {
    match field.bits(number, cpu) {
        None => Err(field.misfit(number, cpu, names)),
        Some(bits) if field.trailing == Trailing::No => Ok(bits),
        Some(bits) => writer.append(field, bits).map(|()| 0),
    }
}

/// `to_field` for a type that has its own `__write`: the number, without any trailing bytes.
pub fn to_detached<C, T: BitField<C>>(value: &T, cpu: C) -> Result<i128, String> {
    let mut writer = Writer::new(&Encoding::ABSENT, None);
    value.__write(&FieldBits::PLAIN, cpu, &mut writer).map_err(|error| match error {
        AssembleError::BadValue { field: "", reason } => reason,
        error => error.to_string(),
    })
}

/// `from_field` for a type that has its own `__read`. `None` if the value needs trailing bytes.
pub fn from_detached<C, T: BitField<C>>(number: i128, cpu: C) -> Option<T> {
    let mut reader = Reader::new(&Encoding::ABSENT, 0, None);
    T::__read(number, &FieldBits::PLAIN, cpu, &mut reader).filter(|_| reader.len() == 0)
}

/// Holds a value that was parsed or decoded to its field's `range`.
///
/// One that has no number yet, such as a label, is judged when it is assembled.
#[inline]
pub fn in_range<T: BitField + Print>(
    field: &str,
    value: &T,
    range: &[Interval],
) -> Result<(), String> {
    #[cold]
    fn complaint<T: BitField + Print>(field: &str, value: &T, range: &[Interval]) -> String {
        let text = |value: &T| {
            let mut text = String::new();
            value.print(&mut Printer::new(&mut text));
            text
        };
        let show = |number| T::from_field(number, ()).map_or(format!("{number}"), |end| text(&end));
        let (found, legal) = (text(value), describe(range, show));
        match is_position(field) {
            true => format!("{found} is out of range: it must be {legal}"),
            false => format!("`{field}` is {found}, but must be {legal}"),
        }
    }
    match value.to_field(()) {
        Ok(number) if !reaches(range, number, number) => Err(complaint(field, value, range)),
        _ => Ok(()),
    }
}

macro_rules! integer_fields {
    ($($ty:ty),*) => {$(
        impl<C> BitField<C> for $ty {
            const __NUMBERS: &'static Numbers = &Numbers {
                codes: &[Code::between(Self::MIN as i128, Self::MAX as i128)],
                ..Numbers::UNKNOWN
            };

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
    const __NUMBERS: &'static Numbers = &Numbers::of_values(&[0, 1]);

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
    const __NUMBERS: &'static Numbers = <M as crate::Modifier>::__VALUES;

    #[inline]
    fn to_field(&self, _: C) -> Result<i128, String> {
        Ok(self.to_bits().into())
    }

    #[inline]
    fn from_field(number: i128, _: C) -> Option<Self> {
        Self::from_bits(number.try_into().ok()?)
    }
}

/// The number of `None` is the `none` of its field.
#[diagnostic::do_not_recommend]
impl<C, T: BitField<C>> BitField<C> for Option<T> {
    const __NUMBERS: &'static Numbers = &Numbers { is_optional: true, ..*T::__NUMBERS };

    fn to_field(&self, cpu: C) -> Result<i128, String> {
        to_detached(self, cpu)
    }

    fn from_field(number: i128, cpu: C) -> Option<Self> {
        from_detached(number, cpu)
    }

    #[inline]
    fn __write(
        &self,
        field: &FieldBits,
        cpu: C,
        writer: &mut Writer<'_>,
    ) -> Result<i128, AssembleError> {
        let number = self.as_ref().map(|value| value.__write(field, cpu, writer)).transpose()?;
        let reason = match (number, field.none) {
            (None, None) => "no number stands for its absence",
            (Some(number), Some(none)) if number == none => "this value stands for its absence",
            (Some(number), _) | (None, Some(number)) => return Ok(number),
        };
        Err(field.refusal(reason.into()))
    }

    #[inline]
    fn __read(
        number: i128,
        field: &FieldBits,
        cpu: C,
        reader: &mut Reader<'_, '_>,
    ) -> Option<Self> {
        if field.none == Some(number) {
            Some(None)
        } else {
            T::__read(number, field, cpu, reader).map(Some)
        }
    }
}

impl<C> BitField<C> for Target {
    const __NUMBERS: &'static Numbers = &Numbers { is_address: true, ..Numbers::UNKNOWN };

    fn to_field(&self, cpu: C) -> Result<i128, String> {
        to_detached(self, cpu)
    }

    fn from_field(number: i128, cpu: C) -> Option<Self> {
        from_detached(number, cpu)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __write(
        &self,
        field: &FieldBits,
        _: C,
        writer: &mut Writer<'_>,
    ) -> Result<i128, AssembleError> {
        writer.distance(*self, field)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read(number: i128, field: &FieldBits, _: C, reader: &mut Reader<'_, '_>) -> Option<Self> {
        reader.target(number, field)
    }
}
