//! The format of a typed buffer's elements.

use alloc::format;
use core::fmt;
use core::str::FromStr;

use crate::bytes::{Decode, DecodeError, Decoder, Encode, Encoder};
use crate::parse::{self, Mismatch, Parse, ParseError, Parser};
use crate::print::{self, Print, Printer};
use crate::registers::{Access, Registers};
use crate::{Spelled, ptx_instr};

/// The widths of an element's channels in bits.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[rustfmt::skip]
pub enum DataFormat {
    #[ptx_instr("BUF_DATA_FORMAT_INVALID")] Invalid,
    #[ptx_instr("BUF_DATA_FORMAT_8")] #[default] B8,
    #[ptx_instr("BUF_DATA_FORMAT_16")] B16,
    #[ptx_instr("BUF_DATA_FORMAT_8_8")] B8x2,
    #[ptx_instr("BUF_DATA_FORMAT_32")] B32,
    #[ptx_instr("BUF_DATA_FORMAT_16_16")] B16x2,
    #[ptx_instr("BUF_DATA_FORMAT_10_11_11")] B10_11_11,
    #[ptx_instr("BUF_DATA_FORMAT_11_11_10")] B11_11_10,
    #[ptx_instr("BUF_DATA_FORMAT_10_10_10_2")] B10_10_10_2,
    #[ptx_instr("BUF_DATA_FORMAT_2_10_10_10")] B2_10_10_10,
    #[ptx_instr("BUF_DATA_FORMAT_8_8_8_8")] B8x4,
    #[ptx_instr("BUF_DATA_FORMAT_32_32")] B32x2,
    #[ptx_instr("BUF_DATA_FORMAT_16_16_16_16")] B16x4,
    #[ptx_instr("BUF_DATA_FORMAT_32_32_32")] B32x3,
    #[ptx_instr("BUF_DATA_FORMAT_32_32_32_32")] B32x4,
    #[ptx_instr("BUF_DATA_FORMAT_RESERVED_15")] Reserved15,
}

/// The kind of number that a channel holds.
#[ptx_instr(modifier, no_bits)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[rustfmt::skip]
pub enum NumFormat {
    #[ptx_instr("BUF_NUM_FORMAT_UNORM")] #[default] Unorm,
    #[ptx_instr("BUF_NUM_FORMAT_SNORM")] Snorm,
    #[ptx_instr("BUF_NUM_FORMAT_USCALED")] Uscaled,
    #[ptx_instr("BUF_NUM_FORMAT_SSCALED")] Sscaled,
    #[ptx_instr("BUF_NUM_FORMAT_UINT")] Uint,
    #[ptx_instr("BUF_NUM_FORMAT_SINT")] Sint,
    /// Code 6 on gfx7.
    #[ptx_instr("BUF_NUM_FORMAT_SNORM_OGL")] SnormOgl,
    #[ptx_instr("BUF_NUM_FORMAT_FLOAT")] Float,
    /// Code 6 on gfx8.
    #[ptx_instr("BUF_NUM_FORMAT_RESERVED_6")] Reserved6,
}

/// What follows `format:`, as in `[BUF_DATA_FORMAT_32,BUF_NUM_FORMAT_FLOAT]`. A part at its default
/// is not printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ElementFormat {
    /// The channels.
    pub data: DataFormat,
    /// What each holds.
    pub number: NumFormat,
}

impl Print for ElementFormat {
    fn print(&self, printer: &mut Printer<'_>) {
        printer.text("[");
        match (self.data == DataFormat::default(), self.number == NumFormat::default()) {
            (_, true) => printer.modifier(&self.data),
            (true, false) => printer.modifier(&self.number),
            (false, false) => printer.modifier(&self.data).text(",").modifier(&self.number),
        };
        printer.text("]");
    }
}

impl fmt::Display for ElementFormat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        print::display(self, formatter)
    }
}

impl FromStr for ElementFormat {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse::value(text)
    }
}

/// Reads one part or both in either order, or the number that the word holds.
impl Parse for ElementFormat {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        if parser.peek().is_some_and(|byte| byte.is_ascii_digit()) {
            return Self::parse_number(parser);
        }
        parser.expect("[")?;
        let (mut data, mut number) = (None, None);
        loop {
            parser.skip_blanks();
            if let Some(part) = parser.attempt(|parser| first_of(data, parser)) {
                data = Some(part);
            } else {
                number = Some(first_of(number, parser)?);
            }
            parser.skip_blanks();
            if !parser.eat(",") {
                parser.expect("]")?;
                return Ok(Self {
                    data: data.unwrap_or_default(),
                    number: number.unwrap_or_default(),
                });
            }
        }
    }
}

/// Reads a part, which must not have an `earlier` value.
fn first_of<T: Parse + Spelled>(
    earlier: Option<T>,
    parser: &mut Parser<'_>,
) -> Result<T, Mismatch> {
    let start = parser.position();
    match (T::parse(parser)?, earlier) {
        (part, None) => Ok(part),
        (_, Some(earlier)) => {
            let (span, earlier) = (start..parser.position(), earlier.spelling());
            Err(parser.invalid(span, format_args!("the format already has `{earlier}`")))
        }
    }
}

impl NumFormat {
    /// The formats by their codes. The generations differ only in the one with code 6.
    #[inline]
    const fn by_code(sixth: Self) -> [Self; 8] {
        use NumFormat::*;
        [Unorm, Snorm, Uscaled, Sscaled, Uint, Sint, sixth, Float]
    }
}

impl ElementFormat {
    /// The number format in 3 bits above the data format's 4, where code 6 means `sixth`.
    #[inline]
    pub(super) fn code(self, sixth: NumFormat) -> Option<u8> {
        let number = NumFormat::by_code(sixth).iter().position(|&it| it == self.number)?;
        Some((number as u8) << 4 | self.data as u8)
    }

    /// Reads [`code`](Self::code) back.
    #[inline]
    pub(super) fn with_code(code: u8, sixth: NumFormat) -> Option<Self> {
        let number = *NumFormat::by_code(sixth).get(usize::from(code >> 4))?;
        Some(Self { data: DataFormat::from_bits((code & 0xF).into())?, number })
    }

    /// A text names no processor, so the number must mean the same on all.
    fn parse_number(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        let start = parser.position();
        let code = u8::try_from(u64::parse(parser)?).ok();
        let sixths = [NumFormat::SnormOgl, NumFormat::Reserved6];
        let fault = match sixths.map(|sixth| Self::with_code(code?, sixth)) {
            [Some(old), Some(new)] if old == new => return Ok(old),
            [Some(old), Some(new)] => format!("write `{old}` for gfx7, or `{new}` for gfx8"),
            _ => "a format's number is from 0 to 127".into(),
        };
        Err(parser.invalid(start..parser.position(), format_args!("{fault}")))
    }
}

impl Encode for ElementFormat {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        self.data.encode(encoder);
        self.number.encode(encoder);
    }

    fn is_omitted(&self) -> bool {
        *self == Self::default()
    }
}

impl Decode for ElementFormat {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        Ok(Self { data: Decode::decode(decoder)?, number: Decode::decode(decoder)? })
    }

    fn omitted() -> Option<Self> {
        Some(Self::default())
    }
}

impl<R> Registers<R> for ElementFormat {
    fn visit(&self, _: Access, _: &mut dyn FnMut(&R, Access)) {}
    fn visit_mut(&mut self, _: Access, _: &mut dyn FnMut(&mut R, Access)) {}
}
