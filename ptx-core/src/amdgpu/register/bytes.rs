//! A register in portable bytes.

use super::{File, Reg, SpecialReg};
use crate::bytes::{Decode, DecodeError, Decoder, Encode, Encoder};

/// One number: the file in its low 3 bits, then 8 for the first register, then the count less one.
/// For a special register, the number is 3 and its own follows.
impl Encode for Reg {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        match self.as_run() {
            Ok((file, first, count)) => {
                let more = u64::from(count.wrapping_sub(1));
                encoder.unsigned(more << 11 | u64::from(first) << 3 | file as u64);
            }
            Err(special) => {
                encoder.unsigned(SPECIAL_TAG);
                special.encode(encoder);
            }
        }
    }
}

const SPECIAL_TAG: u64 = 3;

impl Decode for Reg {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let start = decoder.offset();
        let number = decoder.unsigned()?;
        let file = File::ALL.into_iter().find(|&file| file as u64 == number & 7);
        match (file, u8::try_from(number >> 11)) {
            (Some(file), Ok(more)) => Ok(file.run((number >> 3) as u8, more.wrapping_add(1))),
            _ if number == SPECIAL_TAG => SpecialReg::decode(decoder).map(Self::Special),
            _ => Err(DecodeError::invalid(start, "register")),
        }
    }
}
