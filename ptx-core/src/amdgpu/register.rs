//! Registers, alone and in runs.

use core::fmt;
use core::str::FromStr;

use crate::bytes::{Decode, DecodeError, Decoder, Encode, Encoder};
use crate::parse::{self, Mismatch, Parse, ParseError, Parser};
use crate::print::{self, Print, Printer, TokenKind};
use crate::ptx_instr;
use crate::registers::{Access, Register, Registers};

/// A register, or a run of adjacent ones.
///
/// Whether it exists on a processor, and suits its operand, is checked when assembling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reg {
    /// `v4` or `v[4:7]`: a dword for each lane.
    Vector {
        /// The lowest number.
        first: u8,
        /// How many there are.
        count: u8,
    },
    /// `s4` or `s[4:7]`: a dword for the whole wavefront.
    Scalar {
        /// The lowest number.
        first: u8,
        /// How many there are.
        count: u8,
    },
    /// `ttmp4` or `ttmp[4:7]`: the trap handler's scalar registers.
    Trap {
        /// The lowest number.
        first: u8,
        /// How many there are.
        count: u8,
    },
    /// A scalar register that has a name.
    Special(SpecialReg),
}

/// A scalar register that has a name.
#[ptx_instr(register, no_bits)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[rustfmt::skip]
pub enum SpecialReg {
    #[ptx_instr("flat_scratch_lo")] FlatScratchLo,
    #[ptx_instr("flat_scratch_hi")] FlatScratchHi,
    #[ptx_instr("vcc_lo")] VccLo,
    #[ptx_instr("vcc_hi")] VccHi,
    #[ptx_instr("tba_lo")] TbaLo,
    #[ptx_instr("tba_hi")] TbaHi,
    #[ptx_instr("tma_lo")] TmaLo,
    #[ptx_instr("tma_hi")] TmaHi,
    #[ptx_instr("m0")] M0,
    #[ptx_instr("exec_lo")] ExecLo,
    #[ptx_instr("exec_hi")] ExecHi,
    #[ptx_instr("src_vccz")] Vccz,
    #[ptx_instr("src_execz")] Execz,
    #[ptx_instr("src_scc")] Scc,
}

/// The prefix of a file of numbered registers, and a run in it from its first number and count.
type File = (&'static str, fn(u8, u8) -> Reg);

/// A file's position here is its number in portable bytes.
const FILES: [File; 3] = [
    ("v", |first, count| Reg::Vector { first, count }),
    ("s", |first, count| Reg::Scalar { first, count }),
    ("ttmp", |first, count| Reg::Trap { first, count }),
];

impl Reg {
    /// One vector register.
    pub const fn v(number: u8) -> Self {
        Self::Vector { first: number, count: 1 }
    }

    /// One scalar register.
    pub const fn s(number: u8) -> Self {
        Self::Scalar { first: number, count: 1 }
    }

    /// One of the trap handler's registers.
    pub const fn ttmp(number: u8) -> Self {
        Self::Trap { first: number, count: 1 }
    }

    /// How many registers it is.
    #[inline]
    pub const fn count(self) -> u8 {
        match self.as_run() {
            Ok((_, _, count)) => count,
            Err(_) => 1,
        }
    }

    /// Whether some register is in both.
    pub fn overlaps(self, other: Self) -> bool {
        let end = |first, count| u16::from(first) + u16::from(count);
        match (self.as_run(), other.as_run()) {
            (Ok((file, a, a_count)), Ok((other_file, b, b_count))) => {
                file == other_file && u16::from(a.max(b)) < end(a, a_count).min(end(b, b_count))
            }
            _ => self == other,
        }
    }

    /// Its file's position in [`FILES`], its first number and its count.
    #[inline]
    const fn as_run(self) -> Result<(usize, u8, u8), SpecialReg> {
        match self {
            Self::Vector { first, count } => Ok((0, first, count)),
            Self::Scalar { first, count } => Ok((1, first, count)),
            Self::Trap { first, count } => Ok((2, first, count)),
            Self::Special(special) => Err(special),
        }
    }
}

impl From<SpecialReg> for Reg {
    fn from(special: SpecialReg) -> Self {
        Self::Special(special)
    }
}

impl Print for Reg {
    fn print(&self, printer: &mut Printer<'_>) {
        match *self {
            Self::Vector { first, count } => print_run(printer, "v", first, count),
            Self::Scalar { first, count } => print_run(printer, "s", first, count),
            Self::Trap { first, count } => print_run(printer, "ttmp", first, count),
            Self::Special(special) => special.print(printer),
        }
    }
}

/// Inlined, so that each prefix is one store.
#[inline(always)]
fn print_run(printer: &mut Printer<'_>, prefix: &str, first: u8, count: u8) {
    printer.joined(
        TokenKind::Register,
        #[inline(always)]
        |printer| {
            printer.text(prefix);
            if count == 1 {
                printer.unsigned(first.into());
            } else {
                let last = i64::from(first) + i64::from(count) - 1;
                printer.text("[").unsigned(first.into()).text(":").signed(last).text("]");
            }
        },
    );
}

impl fmt::Display for Reg {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        print::display(self, formatter)
    }
}

impl FromStr for Reg {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse::value(text)
    }
}

/// Also reads `v[4]` and `v[4:4]` as `v4`, and `vccz` and `execz` without their `src_`.
impl Parse for Reg {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        let start = parser.position();
        let word = parser.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        for (prefix, run) in FILES {
            let Some(digits) = word.strip_prefix(prefix.as_bytes()) else { continue };
            if digits.is_empty() {
                return bracketed(parser, start).map(|(first, count)| run(first, count));
            } else if digits.iter().all(u8::is_ascii_digit) {
                parser.seek(start + prefix.len());
                return u8::parse(parser).map(|number| run(number, 1));
            }
        }
        let special = match word {
            b"vccz" => SpecialReg::Vccz,
            b"execz" => SpecialReg::Execz,
            _ => {
                parser.seek(start);
                let mismatch = parser.expected("a register");
                // Only a word that looks like a special register's name gets the list of them.
                if word != b"m0" && !word.contains(&b'_') {
                    return Err(mismatch);
                }
                SpecialReg::parse(parser)?
            }
        };
        Ok(Self::Special(special))
    }
}

/// Reads `[first]` or `[first:last]` as the first number and the count. The name began at `start`.
fn bracketed(parser: &mut Parser<'_>, start: usize) -> Result<(u8, u8), Mismatch> {
    let number = |parser: &mut Parser<'_>| {
        parser.skip_blanks();
        u8::parse(parser).inspect(|_| parser.skip_blanks())
    };
    parser.skip_blanks();
    parser.expect("[")?;
    let first = number(parser)?;
    let last = if parser.eat(":") { number(parser)? } else { first };
    parser.expect("]")?;
    let span = start..parser.position();
    match last.checked_sub(first).map(|more| more.checked_add(1)) {
        Some(Some(count)) => Ok((first, count)),
        Some(None) => Err(parser.invalid(span, format_args!("a run has at most 255 registers"))),
        None => Err(parser.invalid(span, format_args!("a run starts with its lowest register"))),
    }
}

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
        match (FILES.get((number & 7) as usize), u8::try_from(number >> 11)) {
            (Some((_, run)), Ok(more)) => Ok(run((number >> 3) as u8, more.wrapping_add(1))),
            _ if number == SPECIAL_TAG => SpecialReg::decode(decoder).map(Self::Special),
            _ => Err(DecodeError::invalid(start, "register")),
        }
    }
}

impl Registers<Self> for Reg {
    fn visit(&self, access: Access, visit: &mut dyn FnMut(&Self, Access)) {
        visit(self, access);
    }

    fn visit_mut(&mut self, access: Access, visit: &mut dyn FnMut(&mut Self, Access)) {
        visit(self, access);
    }

    fn as_plain_register(&self) -> Option<&Self> {
        (!self.is_special()).then_some(self)
    }
}

impl Register for Reg {
    fn is_special(&self) -> bool {
        matches!(self, Self::Special(_))
    }

    fn for_each_unit(&self, visit: &mut dyn FnMut(&Self)) {
        let Ok((file, first, count)) = self.as_run() else { return visit(self) };
        (first..=u8::MAX).take(count.into()).for_each(|number| visit(&FILES[file].1(number, 1)));
    }
}
