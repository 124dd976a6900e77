//! Registers, alone and in runs.

use core::fmt;
use core::str::FromStr;

use crate::bytes::{Decode, DecodeError, Decoder, Encode, Encoder};
use crate::parse::{self, Mismatch, Parse, ParseError, Parser};
use crate::print::{self, Print, Printer, TokenKind};
use crate::registers::{Access, Register, Registers};
use crate::{Spelled, ptx_instr};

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
    /// `a4` or `a[4:7]`: CDNA's second file of vector registers, for products of matrices.
    Accumulator {
        /// The lowest number.
        first: u8,
        /// How many there are.
        count: u8,
    },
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
    /// The scalar condition code.
    #[ptx_instr("src_scc")] Scc,
    #[ptx_instr("xnack_mask_lo")] XnackMaskLo,
    #[ptx_instr("xnack_mask_hi")] XnackMaskHi,
    /// Both halves.
    #[ptx_instr("flat_scratch")] FlatScratch,
    /// Both halves.
    #[ptx_instr("xnack_mask")] XnackMask,
    /// The vector condition code: a bit for each lane.
    #[ptx_instr("vcc")] Vcc,
    /// A bit for each lane that is active.
    #[ptx_instr("exec")] Exec,
    #[ptx_instr("src_shared_base")] SharedBase,
    #[ptx_instr("src_shared_limit")] SharedLimit,
    #[ptx_instr("src_private_base")] PrivateBase,
    #[ptx_instr("src_private_limit")] PrivateLimit,
    #[ptx_instr("src_pops_exiting_wave_id")] PopsExitingWaveId,
}

impl SpecialReg {
    /// The two halves of a pair.
    #[inline]
    const fn halves(self) -> Option<[Self; 2]> {
        match self {
            Self::FlatScratch => Some([Self::FlatScratchLo, Self::FlatScratchHi]),
            Self::XnackMask => Some([Self::XnackMaskLo, Self::XnackMaskHi]),
            Self::Vcc => Some([Self::VccLo, Self::VccHi]),
            Self::Exec => Some([Self::ExecLo, Self::ExecHi]),
            _ => None,
        }
    }

    /// The pair whose low half this is.
    #[inline]
    const fn pair(self) -> Option<Self> {
        match self {
            Self::FlatScratchLo => Some(Self::FlatScratch),
            Self::XnackMaskLo => Some(Self::XnackMask),
            Self::VccLo => Some(Self::Vcc),
            Self::ExecLo => Some(Self::Exec),
            _ => None,
        }
    }

    /// Whether its name starts with `src_`: an operand can only read it, at any width.
    #[inline]
    #[cfg(feature = "amdgpu-cdna")]
    pub(super) const fn is_status(self) -> bool {
        use SpecialReg::*;
        matches!(self, Vccz | Execz | Scc | PopsExitingWaveId)
            || matches!(self, SharedBase | SharedLimit | PrivateBase | PrivateLimit)
    }

    /// The one called `word`, which may leave out `src_`.
    fn named(word: &[u8]) -> Option<Self> {
        let is_named = |name: &str| {
            name.as_bytes() == word || name.strip_prefix("src_").map(str::as_bytes) == Some(word)
        };
        match word {
            b"vcc" => Some(Self::Vcc),
            b"exec" => Some(Self::Exec),
            _ => Self::ALL.iter().copied().find(|special| is_named(special.spelling())),
        }
    }
}

/// A file of numbered registers. The discriminant is its number in portable bytes.
#[derive(Clone, Copy, PartialEq)]
enum File {
    Vector = 0,
    Scalar = 1,
    Trap = 2,
    Accumulator = 4,
}

impl File {
    const ALL: [Self; 4] = [Self::Vector, Self::Scalar, Self::Trap, Self::Accumulator];

    #[inline]
    const fn run(self, first: u8, count: u8) -> Reg {
        match self {
            Self::Vector => Reg::Vector { first, count },
            Self::Scalar => Reg::Scalar { first, count },
            Self::Trap => Reg::Trap { first, count },
            Self::Accumulator => Reg::Accumulator { first, count },
        }
    }

    /// The file whose prefix `text` starts with, before a digit or a bracket, and what follows.
    #[inline]
    fn at(text: &[u8]) -> Option<(Self, &[u8])> {
        let (file, rest) = match text {
            [b'v', rest @ ..] => (Self::Vector, rest),
            [b's', rest @ ..] => (Self::Scalar, rest),
            [b'a', b'c', b'c', rest @ ..] | [b'a', rest @ ..] => (Self::Accumulator, rest),
            [b't', b't', b'm', b'p', rest @ ..] => (Self::Trap, rest),
            _ => return None,
        };
        let is_numbered = match rest {
            [b'0'..=b'9', ..] => leading_word(rest).iter().all(u8::is_ascii_digit),
            _ => rest.trim_ascii_start().starts_with(b"["),
        };
        is_numbered.then_some((file, rest))
    }
}

#[inline]
fn leading_word(text: &[u8]) -> &[u8] {
    let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
    &text[..text.iter().take_while(is_in_word).count()]
}

impl Reg {
    /// The mask of active lanes.
    pub const EXEC: Self = Self::Special(SpecialReg::Exec);
    /// The vector condition code.
    pub const VCC: Self = Self::Special(SpecialReg::Vcc);
    /// The scalar condition code.
    pub const SCC: Self = Self::Special(SpecialReg::Scc);
    /// The register that holds indices, messages and addresses in the data shares.
    pub const M0: Self = Self::Special(SpecialReg::M0);

    /// One vector register.
    pub const fn v(number: u8) -> Self {
        Self::Vector { first: number, count: 1 }
    }

    /// One accumulator.
    pub const fn a(number: u8) -> Self {
        Self::Accumulator { first: number, count: 1 }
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
            Err(special) => 1 + special.halves().is_some() as u8,
        }
    }

    /// `count` registers from its first one on. A named register stays, unless it starts a pair.
    #[inline]
    #[must_use]
    pub const fn with_count(mut self, to: u8) -> Self {
        match &mut self {
            Self::Vector { count, .. }
            | Self::Scalar { count, .. }
            | Self::Trap { count, .. }
            | Self::Accumulator { count, .. } => *count = to,
            Self::Special(special) => match (to, special.pair(), special.halves()) {
                (2, Some(other), _) | (1, _, Some([other, _])) => *special = other,
                _ => {}
            },
        }
        self
    }

    /// Whether some register is in both.
    pub fn overlaps(self, other: Self) -> bool {
        let end = |first, count| u16::from(first) + u16::from(count);
        match (self.as_run(), other.as_run()) {
            (Ok((file, a, a_count)), Ok((other_file, b, b_count))) => {
                file == other_file && u16::from(a.max(b)) < end(a, a_count).min(end(b, b_count))
            }
            (Err(_), Err(_)) => {
                let mut is_shared = false;
                self.for_each_unit(&mut |a| other.for_each_unit(&mut |b| is_shared |= a == b));
                is_shared
            }
            _ => false,
        }
    }

    /// Whether `text` starts with a register, and not with a number or another name.
    #[cfg(feature = "amdgpu-cdna")]
    #[inline]
    pub(super) fn starts(text: &[u8]) -> bool {
        match text.first() {
            Some(b'a'..=b'z') => {
                File::at(text).is_some() || SpecialReg::named(leading_word(text)).is_some()
            }
            first => first == Some(&b'['),
        }
    }

    /// Its file, its first number and its count.
    #[inline]
    const fn as_run(self) -> Result<(File, u8, u8), SpecialReg> {
        match self {
            Self::Vector { first, count } => Ok((File::Vector, first, count)),
            Self::Scalar { first, count } => Ok((File::Scalar, first, count)),
            Self::Trap { first, count } => Ok((File::Trap, first, count)),
            Self::Accumulator { first, count } => Ok((File::Accumulator, first, count)),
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
            Self::Accumulator { first, count } => print_run(printer, "a", first, count),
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

/// Also reads `v[4]` and `v[4:4]` as `v4`, `[v4,v5]` as `v[4:5]`, `acc4` as `a4`, and names without
/// their `src_`.
impl Parse for Reg {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        if parser.peek() == Some(b'[') { listed(parser) } else { single(parser) }
    }
}

/// Reads a register or a run that has one name.
#[inline]
fn single(parser: &mut Parser<'_>) -> Result<Reg, Mismatch> {
    let (start, text) = (parser.position(), parser.rest());
    let Some((file, rest)) = File::at(text) else { return special(parser).map(Reg::Special) };
    parser.advance(text.len() - rest.len());
    let digits = leading_word(rest);
    if digits.is_empty() {
        return bracketed(parser, start).map(|(first, count)| file.run(first, count));
    }
    parser.advance(digits.len());
    let number =
        digits.iter().try_fold(0_u8, |sum, digit| sum.checked_mul(10)?.checked_add(digit - b'0'));
    let span = parser.position() - digits.len()..parser.position();
    number.map(|number| file.run(number, 1)).ok_or_else(|| parser.out_of_range(span, 0..=255))
}

fn special(parser: &mut Parser<'_>) -> Result<SpecialReg, Mismatch> {
    let word = leading_word(parser.rest());
    if let Some(special) = SpecialReg::named(word) {
        parser.advance(word.len());
        return Ok(special);
    }
    let mismatch = parser.expected("a register");
    // Only a word that looks like a special register's name gets the list of them.
    if word.contains(&b'_') { SpecialReg::parse(parser) } else { Err(mismatch) }
}

/// Reads single registers in brackets, each of which follows the one before it.
fn listed(parser: &mut Parser<'_>) -> Result<Reg, Mismatch> {
    let (start, mut run) = (parser.position(), None::<Reg>);
    while parser.eat(if run.is_none() { "[" } else { "," }) {
        parser.skip_blanks();
        let next = single(parser)?;
        run = match (run.map(Reg::as_run), next.as_run()) {
            (None, _) if next.count() == 1 => Some(next),
            (Some(Ok((file, first, count @ ..=254))), Ok(its))
                if first.checked_add(count).is_some_and(|number| its == (file, number, 1)) =>
            {
                Some(file.run(first, count + 1))
            }
            (Some(Err(low)), Err(high))
                if low.pair().and_then(SpecialReg::halves) == Some([low, high]) =>
            {
                low.pair().map(Reg::Special)
            }
            _ => {
                let why = format_args!("a list has single registers, each the next after the last");
                return Err(parser.invalid(start..parser.position(), why));
            }
        };
        parser.skip_blanks();
    }
    parser.expect("]")?;
    run.ok_or(Mismatch)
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
        let file = File::ALL.into_iter().find(|&file| file as u64 == number & 7);
        match (file, u8::try_from(number >> 11)) {
            (Some(file), Ok(more)) => Ok(file.run((number >> 3) as u8, more.wrapping_add(1))),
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
        match self.as_run() {
            Ok((file, first, count)) => {
                (first..=u8::MAX).take(count.into()).for_each(|number| visit(&file.run(number, 1)));
            }
            // Each says whether that pair is zero.
            Err(SpecialReg::Vccz) => Self::VCC.for_each_unit(visit),
            Err(SpecialReg::Execz) => Self::EXEC.for_each_unit(visit),
            Err(special) => match special.halves() {
                Some(halves) => halves.into_iter().for_each(|half| visit(&half.into())),
                None => visit(self),
            },
        }
    }
}
