//! Instructions as compact, portable, self-delimiting bytes.
//!
//! The manual's page on encodings defines the format and the changes that keep old bytes readable.
//!
//! ```
//! use ptx_core::prelude::*;
//!
//! #[ptx_instr]
//! #[derive(Debug, PartialEq)]
//! enum Inst {
//!     #[ptx_instr("push <0>", number = 7)]
//!     Push(u32),
//! }
//!
//! let bytes = Inst::Push(300).to_bytes();
//! assert_eq!(bytes, [7, 0b1, 0xAC, 0x02]);
//! assert_eq!(Inst::from_bytes(&bytes), Ok(Inst::Push(300)));
//! assert_eq!(Inst::from_bytes(&bytes[..3]).unwrap_err().offset(), 3);
//! ```

mod decoder;
mod encoder;
mod error;
pub(crate) mod values;

use alloc::vec::Vec;

use crate::reflect::OpcodeInfo;

pub use decoder::{Decoder, MAX_DEPTH, RecordDecoder};
pub use encoder::{Encoder, RecordEncoder};
pub use error::{DecodeError, DecodeErrorKind};

/// A value that has portable bytes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no portable bytes",
    note = "implement `ptx_core::bytes::Encode` and `Decode`, or add `no_encode` to `#[ptx_instr(..)]`"
)]
pub trait Encode {
    /// Appends the value: one byte or more.
    fn encode(&self, encoder: &mut Encoder<'_>);

    /// Whether a record leaves this value out. If so, [`Decode::omitted`] must give it back.
    #[inline]
    fn is_omitted(&self) -> bool {
        false
    }

    /// Appends what a record needs beside the bit that says that the field is there.
    #[doc(hidden)]
    #[inline]
    fn encode_present(&self, encoder: &mut Encoder<'_>) {
        self.encode(encoder);
    }

    /// The value's bytes in a new vector.
    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.encode(&mut Encoder::new(&mut bytes));
        bytes
    }
}

/// A value that can be read from portable bytes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be read from portable bytes",
    note = "implement `ptx_core::bytes::Encode` and `Decode`, or add `no_encode` to `#[ptx_instr(..)]`"
)]
pub trait Decode: Sized {
    /// Reads one value and leaves the decoder after it.
    ///
    /// # Errors
    /// If the bytes end early or are no value of this type.
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError>;

    /// The value of a field that a record left out, if this type has one.
    #[inline]
    fn omitted() -> Option<Self> {
        None
    }

    #[doc(hidden)]
    #[inline]
    fn decode_present(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        Self::decode(decoder)
    }

    /// Reads an instruction struct as the opcode of a variant that wraps it.
    #[doc(hidden)]
    #[inline]
    fn decode_as(decoder: &mut Decoder<'_>, _opcode: &OpcodeInfo) -> Result<Self, DecodeError> {
        Self::decode(decoder)
    }

    /// Reads bytes that hold exactly one value.
    ///
    /// # Errors
    /// As [`decode`](Self::decode), and if bytes are left over.
    fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        let mut decoder = Decoder::new(bytes);
        let value = Self::decode(&mut decoder)?;
        if decoder.is_at_end() {
            Ok(value)
        } else {
            Err(DecodeError::new(decoder.offset(), DecodeErrorKind::TrailingBytes))
        }
    }
}
