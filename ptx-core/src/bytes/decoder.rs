use alloc::boxed::Box;
use core::any::{Any, TypeId};
use core::mem::replace;

use super::{Decode, DecodeError, DecodeErrorKind};

/// How deeply boxes and lists may nest in one value, so that no input can overflow the stack.
pub const MAX_DEPTH: u32 = 128;

/// Reads values from a slice, one after another.
#[derive(Debug)]
pub struct Decoder<'a> {
    len: usize,
    rest: &'a [u8],
    depth: u32,
    state: Option<Box<dyn Any + Send + Sync>>,
    /// The type of `state`, which the box itself only tells through a call.
    state_type: TypeId,
    /// How many more bytes lists may reserve on the word of their lengths.
    credit: usize,
}

impl<'a> Decoder<'a> {
    /// A decoder at the start of `bytes`.
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            len: bytes.len(),
            rest: bytes,
            depth: 0,
            state: None,
            state_type: TypeId::of::<core::convert::Infallible>(),
            credit: bytes.len().saturating_mul(32),
        }
    }

    /// A decoder at the same place with nothing attached, to read a value a second time.
    pub fn fork(&self) -> Self {
        Self { rest: self.rest, len: self.len, depth: self.depth, ..Self::new(self.rest) }
    }

    /// Runs `decode` with a value attached, such as a table of the strings read so far.
    pub fn with_state<T>(
        &mut self,
        state: impl Any + Send + Sync,
        decode: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer_type = replace(&mut self.state_type, state.type_id());
        let outer = self.state.replace(Box::new(state));
        let value = decode(self);
        (self.state, self.state_type) = (outer, outer_type);
        value
    }

    /// Whether the attached value is a `T`. This is quick enough to ask for each operand.
    #[inline]
    pub fn has_state<T: Any>(&self) -> bool {
        self.state_type == TypeId::of::<T>()
    }

    /// The attached value, if it is a `T`.
    #[inline]
    pub fn state<T: Any>(&mut self) -> Option<&mut T> {
        if self.has_state::<T>() { self.state.as_mut()?.downcast_mut() } else { None }
    }

    /// The bytes from here on.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// Moves past `length` bytes, or to the end if that comes first.
    #[inline]
    pub fn advance(&mut self, length: usize) {
        self.rest = self.rest.get(length..).unwrap_or_default();
    }

    /// How many bytes have been read.
    #[inline]
    pub fn offset(&self) -> usize {
        self.len - self.rest.len()
    }

    /// Whether all bytes have been read.
    #[inline]
    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// Reads what [`Encoder::unsigned`](super::Encoder::unsigned) wrote.
    ///
    /// # Errors
    /// If the bytes end first, or the number has more than 64 bits.
    #[inline]
    pub fn unsigned(&mut self) -> Result<u64, DecodeError> {
        match *self.rest {
            [byte @ ..0x80, ref rest @ ..] => {
                self.rest = rest;
                Ok(byte.into())
            }
            _ => self.long_unsigned(),
        }
    }

    /// Reads an unsigned number of three bytes or fewer, if `convert` takes it.
    #[inline(always)]
    pub(crate) fn short<T>(&mut self, convert: impl FnOnce(u32) -> Option<T>) -> Option<T> {
        let bits = |byte: u8| u32::from(byte & 0x7F);
        let (number, rest) = match *self.rest {
            [only @ ..0x80, ref rest @ ..] => (bits(only), rest),
            [low, high @ ..0x80, ref rest @ ..] => (bits(low) | bits(high) << 7, rest),
            [low, middle, high @ ..0x80, ref rest @ ..] => {
                (bits(low) | bits(middle) << 7 | bits(high) << 14, rest)
            }
            _ => return None,
        };
        convert(number).inspect(|_| self.rest = rest)
    }

    fn long_unsigned(&mut self) -> Result<u64, DecodeError> {
        self.short(|number| Some(number.into())).map_or_else(|| self.longer_unsigned(), Ok)
    }

    #[inline(never)]
    fn longer_unsigned(&mut self) -> Result<u64, DecodeError> {
        let mut value = 0;
        for (position, &byte) in self.rest.iter().enumerate() {
            if position == 9 && byte > 1 {
                return Err(DecodeError::invalid(self.offset(), "64-bit number"));
            }
            value |= u64::from(byte & 0x7F) << (7 * position);
            if byte < 0x80 {
                self.advance(position + 1);
                return Ok(value);
            }
        }
        Err(self.truncated())
    }

    /// Reads what [`Encoder::signed`](super::Encoder::signed) wrote.
    ///
    /// # Errors
    /// As [`unsigned`](Self::unsigned).
    #[inline]
    pub fn signed(&mut self) -> Result<i64, DecodeError> {
        self.unsigned().map(|value| (value >> 1) as i64 ^ -((value & 1) as i64))
    }

    /// Reads a varint and converts it. `what` names the result in the error.
    ///
    /// # Errors
    /// As [`unsigned`](Self::unsigned), and if `convert` gives `None`.
    #[inline]
    pub fn convert<T>(
        &mut self,
        what: &'static str,
        convert: impl FnOnce(u64) -> Option<T>,
    ) -> Result<T, DecodeError> {
        let start = self.offset();
        convert(self.unsigned()?).ok_or_else(|| DecodeError::invalid(start, what))
    }

    /// Reads the number of items that follow, which is never more than the bytes that are left.
    ///
    /// # Errors
    /// As [`unsigned`](Self::unsigned), and if too few bytes are left.
    #[inline]
    pub fn length(&mut self) -> Result<usize, DecodeError> {
        let length = usize::try_from(self.unsigned()?).ok();
        length.filter(|&length| length <= self.rest.len()).ok_or_else(|| self.truncated())
    }

    /// For how many of `length` items a list may make room before it has read them.
    #[inline]
    pub(crate) fn reserve(&mut self, length: usize, item_size: usize) -> usize {
        let granted = length.min(self.credit / item_size.max(1));
        self.credit -= granted * item_size;
        granted
    }

    /// Reads `length` bytes as they are.
    ///
    /// # Errors
    /// If fewer are left.
    #[inline]
    pub fn raw(&mut self, length: usize) -> Result<&'a [u8], DecodeError> {
        let bytes = self.rest.get(..length).ok_or_else(|| self.truncated())?;
        self.advance(length);
        Ok(bytes)
    }

    /// Reads a length and that many bytes of UTF-8.
    ///
    /// # Errors
    /// If the bytes end first or are not UTF-8.
    pub fn text(&mut self) -> Result<&'a str, DecodeError> {
        let start = self.offset();
        let length = self.length()?;
        core::str::from_utf8(self.raw(length)?).map_err(|_| DecodeError::invalid(start, "text"))
    }

    /// Runs `decode` one level deeper. A recursive type reads what it contains through this.
    ///
    /// # Errors
    /// Those of `decode`, and past [`MAX_DEPTH`].
    #[inline]
    pub fn nested<T>(
        &mut self,
        decode: impl FnOnce(&mut Self) -> Result<T, DecodeError>,
    ) -> Result<T, DecodeError> {
        if self.depth == MAX_DEPTH {
            return Err(DecodeError::new(self.offset(), DecodeErrorKind::TooDeep));
        }
        self.depth += 1;
        let value = decode(self);
        self.depth -= 1;
        value
    }

    /// Starts on a record of `fields` fields.
    ///
    /// # Errors
    /// If its mask is cut off, or has a later field.
    #[inline]
    pub fn record(&mut self, fields: u32) -> Result<RecordDecoder<'_, 'a>, DecodeError> {
        let start = self.offset();
        let mask = self.unsigned()?;
        if mask.checked_shr(fields).unwrap_or(0) != 0 {
            return Err(DecodeError::new(start, DecodeErrorKind::UnknownField));
        }
        Ok(RecordDecoder { decoder: self, start, mask })
    }

    #[cold]
    fn truncated(&self) -> DecodeError {
        DecodeError::new(self.len, DecodeErrorKind::Truncated)
    }
}

/// Reads the fields of a record.
#[derive(Debug)]
pub struct RecordDecoder<'d, 'a> {
    decoder: &'d mut Decoder<'a>,
    start: usize,
    mask: u64,
}

impl<'a> RecordDecoder<'_, 'a> {
    /// The decoder, to change its [state](Decoder::state) between two fields.
    pub fn decoder(&mut self) -> &mut Decoder<'a> {
        self.decoder
    }

    /// Reads the next field, or gives its [omitted](Decode::omitted) value.
    ///
    /// # Errors
    /// Those of the field's type, and if the record lacks a field that cannot be left out.
    // Most fields are absent, and a call would cost more than their default does.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn field<T: Decode>(&mut self) -> Result<T, DecodeError> {
        let is_present = self.mask & 1 != 0;
        self.mask >>= 1;
        if is_present {
            return T::decode_present(self.decoder);
        }
        match T::omitted() {
            Some(value) => Ok(value),
            None => Err(DecodeError::new(self.start, DecodeErrorKind::MissingField)),
        }
    }
}
