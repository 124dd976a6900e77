//! [`Encode`] and [`Decode`] for the types of the standard library.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Decode, DecodeError, Decoder, Encode, Encoder};
use crate::modifier::{Choice, Choices};
use crate::reflect::OpcodeInfo;

/// A field of the record at `start`, unless its `one_of` excludes it.
#[inline]
pub fn one_of<T: Choice>(
    field: Result<T, DecodeError>,
    choices: Choices,
    start: usize,
    what: &'static str,
) -> Result<T, DecodeError> {
    match field {
        Ok(value) if !choices.has(value.choice()) => Err(DecodeError::invalid(start, what)),
        field => field,
    }
}

macro_rules! integers {
    ($method:ident as $wide:ty: $($ty:ty),*) => {$(
        impl Encode for $ty {
            #[inline]
            fn encode(&self, encoder: &mut Encoder<'_>) {
                encoder.$method(*self as $wide);
            }

            #[inline]
            fn is_omitted(&self) -> bool {
                *self == 0
            }
        }

        impl Decode for $ty {
            #[inline]
            fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
                let start = decoder.offset();
                let value = decoder.$method()?.try_into().ok();
                value.ok_or_else(|| DecodeError::invalid(start, stringify!($ty)))
            }

            #[inline]
            fn omitted() -> Option<Self> {
                Some(0)
            }
        }
    )*};
}
integers!(unsigned as u64: u8, u16, u32, u64, usize);
integers!(signed as i64: i8, i16, i32, i64, isize);

/// The upper half, signed, and then the lower.
impl Encode for i128 {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        encoder.signed((self >> 64) as i64);
        encoder.unsigned(*self as u64);
    }

    fn is_omitted(&self) -> bool {
        *self == 0
    }
}

impl Decode for i128 {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        Ok(Self::from(decoder.signed()?) << 64 | Self::from(decoder.unsigned()?))
    }

    fn omitted() -> Option<Self> {
        Some(0)
    }
}

impl Encode for bool {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        encoder.unsigned((*self).into());
    }

    #[inline]
    fn is_omitted(&self) -> bool {
        !self
    }

    #[inline]
    fn encode_present(&self, _: &mut Encoder<'_>) {}
}

impl Decode for bool {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        decoder.convert("bool", |value| (value < 2).then_some(value == 1))
    }

    #[inline]
    fn omitted() -> Option<Self> {
        Some(false)
    }

    #[inline]
    fn decode_present(_: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        Ok(true)
    }
}

impl<T: Encode> Encode for Option<T> {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        self.is_some().encode(encoder);
        self.encode_present(encoder);
    }

    #[inline]
    fn is_omitted(&self) -> bool {
        self.is_none()
    }

    #[inline]
    fn encode_present(&self, encoder: &mut Encoder<'_>) {
        if let Some(value) = self {
            value.encode(encoder);
        }
    }
}

impl<T: Decode> Decode for Option<T> {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        if bool::decode(decoder)? { Self::decode_present(decoder) } else { Ok(None) }
    }

    #[inline]
    fn omitted() -> Option<Self> {
        Some(None)
    }

    #[inline]
    fn decode_present(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        T::decode(decoder).map(Some)
    }
}

impl Encode for str {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        self.len().encode(encoder);
        encoder.raw(self.as_bytes());
    }

    fn is_omitted(&self) -> bool {
        self.is_empty()
    }
}

impl Decode for String {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        decoder.text().map(Self::from)
    }

    fn omitted() -> Option<Self> {
        Some(Self::new())
    }
}

impl<T: Encode> Encode for [T] {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        self.len().encode(encoder);
        self.iter().for_each(|item| item.encode(encoder));
    }

    fn is_omitted(&self) -> bool {
        self.is_empty()
    }
}

impl<T: Decode> Decode for Vec<T> {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let length = decoder.length()?;
        decoder.nested(|decoder| {
            let mut items = Vec::with_capacity(decoder.reserve(length, size_of::<T>()));
            for _ in 0..length {
                items.push(T::decode(decoder)?);
            }
            Ok(items)
        })
    }

    fn omitted() -> Option<Self> {
        Some(Self::new())
    }
}

impl<T: Decode> Decode for Box<[T]> {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        Vec::decode(decoder).map(Vec::into_boxed_slice)
    }

    fn omitted() -> Option<Self> {
        Some(Self::default())
    }
}

impl<T: Decode, const N: usize> Decode for [T; N] {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let start = decoder.offset();
        Vec::decode(decoder)?.try_into().map_err(|_| DecodeError::invalid(start, "array length"))
    }

    fn omitted() -> Option<Self> {
        Vec::new().try_into().ok()
    }
}

/// A box is never omitted, so that a type that contains itself has no endless default.
impl<T: Encode> Encode for Box<T> {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        T::encode(self, encoder);
    }
}

impl<T: Decode> Decode for Box<T> {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        decoder.nested(T::decode).map(Box::new)
    }

    fn decode_as(decoder: &mut Decoder<'_>, opcode: &OpcodeInfo) -> Result<Self, DecodeError> {
        decoder.nested(|decoder| T::decode_as(decoder, opcode)).map(Box::new)
    }
}

macro_rules! encode_as {
    ($([$($generics:tt)*] $ty:ty => $target:ty),*) => {$(
        impl<$($generics)*> Encode for $ty {
            fn encode(&self, encoder: &mut Encoder<'_>) {
                <$target>::encode(self, encoder);
            }

            fn is_omitted(&self) -> bool {
                <$target>::is_omitted(self)
            }

            fn encode_present(&self, encoder: &mut Encoder<'_>) {
                <$target>::encode_present(self, encoder);
            }
        }
    )*};
}
encode_as!(
    [] String => str,
    [T: Encode + ?Sized] &T => T,
    [T: Encode] Vec<T> => [T],
    [T: Encode] Box<[T]> => [T],
    [T: Encode, const N: usize] [T; N] => [T]
);
