//! Constants: from a number as it is written to the bits of an operand's type, and to their code.

use alloc::string::String;

use super::takes::Takes;
use crate::amdgpu::InlineFloat;
use crate::amdgpu::cdna::{CdnaFlags, Source, Type};
use crate::machine::BitField;
use crate::parse::{Mismatch, Parse, Parser};
use crate::print::{Print, Printer};
use crate::{Fit, Spelled, ptx_instr};

/// The bits of the inline floats, in the order of their codes.
const F16S: [u64; 9] = [0x3800, 0xB800, 0x3C00, 0xBC00, 0x4000, 0xC000, 0x4400, 0xC400, 0x3118];
const BF16S: [u64; 9] = [0x3F00, 0xBF00, 0x3F80, 0xBF80, 0x4000, 0xC000, 0x4080, 0xC080, 0x3E22];
const F32S: [u64; 9] = shifted(BF16S, 16, 0x3E22_F983);
const F64S: [u64; 9] = {
    let high = [0x3FE0, 0xBFE0, 0x3FF0, 0xBFF0, 0x4000, 0xC000, 0x4010, 0xC010, 0];
    shifted(high, 48, 0x3FC4_5F30_6DC9_C882)
};

/// The powers of two need only their high bits.
const fn shifted(mut all: [u64; 9], by: u32, inverse_tau: u64) -> [u64; 9] {
    let mut at = 0;
    while at < 8 {
        all[at] <<= by;
        at += 1;
    }
    all[8] = inverse_tau;
    all
}

/// A number in the text.
#[derive(Clone, Copy)]
pub(super) enum Written {
    Integer(i64),
    Real(f64),
}

impl Parse for Written {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        let (text, len) = (parser.rest(), real_len(parser.rest()));
        match str::from_utf8(&text[..len]).ok().and_then(|text| text.parse().ok()) {
            Some(real) => {
                parser.advance(len);
                Ok(Self::Real(real))
            }
            None => {
                parser.integer(i64::MIN.into()..=u64::MAX.into()).map(|n| Self::Integer(n as i64))
            }
        }
    }
}

/// The length of the `-2.5`, `.5` or `1e-3` that `text` starts with, or 0.
fn real_len(text: &[u8]) -> usize {
    let digits =
        |from: usize| from + text[from..].iter().take_while(|it| it.is_ascii_digit()).count();
    let whole = digits(usize::from(text.first() == Some(&b'-')));
    let fraction = if text.get(whole) == Some(&b'.') { digits(whole + 1) } else { whole };
    let end = match text[fraction..] {
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => digits(fraction + 2),
        [b'e' | b'E', b'0'..=b'9', ..] => digits(fraction + 1),
        _ => fraction,
    };
    if end == whole { 0 } else { end }
}

/// `real` as the nearest float with so many bits of exponent and fraction. `None` if it is too
/// large, or so small that it loses precision.
fn narrowed(real: f64, exponent_bits: u32, fraction_bits: u32) -> Option<u64> {
    let sign = u64::from(real.is_sign_negative()) << (exponent_bits + fraction_bits);
    let bits = real.abs().to_bits();
    if bits == 0 {
        return Some(sign);
    }
    let exponent = (bits >> 52) as i32 - 1023 + (1 << (exponent_bits - 1)) - 1;
    let significand = bits & ((1 << 52) - 1) | 1 << 52;
    let dropped = (52 - fraction_bits + (1 - exponent).max(0).unsigned_abs()).min(63);
    let (kept, rest, half) =
        (significand >> dropped, significand % (1 << dropped), 1 << (dropped - 1));
    let rounded = kept + u64::from(rest > half || rest == half && kept % 2 == 1);
    // The leading 1 of a normal number adds to its exponent, as a carry from rounding does.
    let magnitude = (u64::from((exponent - 1).max(0).unsigned_abs()) << fraction_bits) + rounded;
    let is_finite = magnitude >> fraction_bits < (1 << exponent_bits) - 1;
    let underflows = magnitude >> fraction_bits == 0 && rest != 0;
    (is_finite && !underflows).then_some(sign | magnitude)
}

impl Type {
    #[inline]
    pub(super) const fn has_wide_constants(self) -> bool {
        matches!(self, Self::B64 | Self::F64 | Self::F64x4)
    }

    #[inline]
    const fn has_short_constants(self) -> bool {
        matches!(self, Self::I16 | Self::F16 | Self::Bf16 | Self::Exp16)
    }

    const fn floats(self) -> &'static [u64; 9] {
        match self {
            Self::F16 | Self::PkF16 | Self::Exp16 => &F16S,
            Self::Bf16 | Self::PkBf16 => &BF16S,
            _ if self.has_wide_constants() => &F64S,
            _ => &F32S,
        }
    }

    /// The inline constant that has these bits.
    pub(super) fn inline(self, bits: u64) -> Option<Source> {
        let integer = match self {
            Self::F16 | Self::Bf16 | Self::Exp16 if bits <= 0xFFFF => (bits as i16).into(),
            _ if self.has_wide_constants() => bits as i64,
            _ => (bits as i32).into(),
        };
        Source::inline_integer(integer).or_else(|| {
            let float = InlineFloat::ALL[self.floats().iter().position(|&float| float == bits)?];
            Some(Source::Float(self.own_float(float)))
        })
    }

    /// 1/(2π) has more digits in a wide type.
    #[inline]
    pub(super) fn own_float(self, float: InlineFloat) -> InlineFloat {
        match float {
            InlineFloat::InverseTau | InlineFloat::WideInverseTau if self.has_wide_constants() => {
                InlineFloat::WideInverseTau
            }
            InlineFloat::WideInverseTau => InlineFloat::InverseTau,
            other => other,
        }
    }

    /// The bits that `number` stands for, or what would be legal.
    fn bits(self, number: Written) -> Result<u64, &'static str> {
        let real = match number {
            Written::Integer(value) if self.has_wide_constants() => return Ok(value as u64),
            Written::Integer(value) if !self.has_short_constants() => {
                return low_half(value).map(u64::from);
            }
            Written::Integer(value @ -0x8000..=0xFFFF) => {
                return Ok(if self == Self::I16 {
                    (value as u32).into()
                } else {
                    (value as u16).into()
                });
            }
            Written::Integer(_) => return Err("a constant of 16 bits is from -32768 to 65535"),
            Written::Real(real) => real,
        };
        let bits = match self {
            Self::F16 | Self::PkF16 | Self::Exp16 => narrowed(real, 5, 10),
            // The hardware cuts 1/(2π) to a bfloat16, where rounding would go up.
            Self::Bf16 | Self::PkBf16 if narrowed(real, 8, 23) == Some(F32S[8]) => Some(BF16S[8]),
            Self::Bf16 | Self::PkBf16 => narrowed(real, 8, 7),
            _ if self.has_wide_constants() => real.is_finite().then_some(real.to_bits()),
            _ => narrowed(real, 8, 23),
        };
        bits.ok_or("this float is too large or too small for the operand's type")
    }

    /// The source for `number`: an inline constant if one has its bits, unless `is_forced`.
    pub(super) fn source(self, number: Written, is_forced: bool) -> Result<Source, &'static str> {
        let bits = match number {
            // `lit` shows the bits that a 16-bit operand ignores.
            Written::Integer(value @ 0..=0xFFFF_FFFF) if is_forced => value as u64,
            _ => self.bits(number)?,
        };
        if let Some(inline) = self.inline(bits).filter(|_| !is_forced) {
            return Ok(inline);
        }
        let literal = match (self, number) {
            (Self::I16 | Self::B64, Written::Real(_)) => {
                return Err("this operand is an integer: the only floats are the inline ones");
            }
            (Self::F64 | Self::F64x4, Written::Real(_)) if bits as u32 != 0 => {
                return Err("a literal is the high half of a double: its low 32 bits must be zero");
            }
            (Self::F64 | Self::F64x4, Written::Real(_)) => (bits >> 32) as u32,
            _ => low_half(bits as i64)?,
        };
        let as_high_half = self.inline(u64::from(literal) << 32).filter(|_| self == Self::F64);
        Ok(as_high_half.filter(|_| !is_forced).unwrap_or(Source::Literal(self.literal(literal))))
    }

    /// The literal whose text reads back as these bits.
    pub(super) fn literal(self, bits: u32) -> Literal {
        let is_inline = self.inline(bits.into()).is_some()
            || self == Self::F64 && self.inline(u64::from(bits) << 32).is_some();
        match i16::try_from(bits as i32) {
            Ok(negative @ ..0) if self == Self::I16 && !is_inline => Literal::Negative(negative),
            _ if is_inline || self.has_short_constants() && bits > 0xFFFF => Literal::Forced(bits),
            _ => Literal::Plain(bits),
        }
    }
}

fn low_half(value: i64) -> Result<u32, &'static str> {
    match value {
        -0x8000_0000..=0xFFFF_FFFF => Ok(value as u32),
        _ => Err("a constant of 32 bits is from -2147483648 to 4294967295"),
    }
}

/// The 32 bits that follow an instruction's word. In a double, they are the high half.
#[ptx_instr(operand, no_parse, no_bits)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Literal {
    /// Bits that no inline constant has.
    #[ptx_instr("<0:#x>")]
    Plain(u32),
    /// Bits that an inline constant has too, or that a 16-bit operand has no use for.
    #[ptx_instr("lit(<0:#x>)")]
    Forced(u32),
    /// An integer of 16 bits below -16, whose sign fills the high half.
    Negative(i16),
}

impl Literal {
    /// Its bits.
    #[inline]
    pub const fn bits(self) -> u32 {
        match self {
            Self::Plain(bits) | Self::Forced(bits) => bits,
            Self::Negative(value) => value as u32,
        }
    }
}

impl<C> BitField<C> for Literal {
    #[inline]
    fn to_field(&self, _: C) -> Result<i128, String> {
        Ok(self.bits().into())
    }

    #[inline]
    fn from_field(number: i128, _: C) -> Option<Self> {
        number.try_into().ok().map(Self::Plain)
    }
}

/// Reads a number, and refuses it with what `convert` says.
pub(super) fn read<T>(
    parser: &mut Parser<'_>,
    convert: impl FnOnce(Written) -> Result<T, &'static str>,
) -> Result<T, Mismatch> {
    let start = parser.position();
    convert(Written::parse(parser)?)
        .map_err(|why| parser.invalid(start..parser.position(), format_args!("{why}")))
}

/// The constant of `v_fmaak_f32` and its kin, which always follows the word.
#[ptx_instr(operand, "<0:#x>")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Constant(pub u32);

impl Fit<Constant, CdnaFlags> for Takes {
    fn parse(self, parser: &mut Parser<'_>, op: CdnaFlags) -> Result<Constant, Mismatch> {
        read(parser, |number| match number {
            Written::Integer(value) => low_half(value).map(Constant),
            Written::Real(_) => self.resolve(op).0.bits(number).map(|bits| Constant(bits as u32)),
        })
    }

    fn ensure(self, &Constant(bits): &Constant, op: CdnaFlags) -> Result<(), String> {
        let is_short = bits <= 0xFFFF || i16::try_from(bits as i32).is_ok();
        match is_short || !self.resolve(op).0.has_short_constants() {
            true => Ok(()),
            false => Err("has 16 bits, so it must be from -32768 to 65535".into()),
        }
    }
}

/// The 32 bits of `s_setreg_imm32_b32`. They always follow the word, but print as a source does.
#[ptx_instr(operand, own_text)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Immediate(pub u32);

impl Print for Immediate {
    fn print(&self, printer: &mut Printer<'_>) {
        let literal = Source::Literal(Literal::Plain(self.0));
        Type::B32.inline(self.0.into()).unwrap_or(literal).print(printer);
    }
}

impl Parse for Immediate {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        read(parser, |number| Type::B32.bits(number).map(|bits| Self(bits as u32)))
    }
}
