//! The operand of `s_waitcnt`.

use alloc::string::String;

use super::number::either_sign;
use super::source::{close, open_call};
use crate::amdgpu::cdna::Number;
use crate::machine::BitField;
use crate::parse::{Mismatch, Parse, Parser};
use crate::print::{Print, Printer};
use crate::ptx_instr;
use crate::registers::Registers;

/// How many operations of each kind may still be under way when the program goes on. A counter
/// at its maximum, as in the default, is not waited for.
#[ptx_instr(data)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Waitcnt {
    /// Loads and stores of vector memory, up to 63.
    pub vmcnt: u8,
    /// Exports, up to 7.
    pub expcnt: u8,
    /// Accesses to the data shares and to scalar memory, and messages, up to 15.
    pub lgkmcnt: u8,
    /// Bits 7, 12 and 13 of the operand, which belong to no counter, in their places.
    pub unused: u16,
}

/// The name and the maximum of each counter.
const COUNTERS: [(&str, u8); 3] = [("vmcnt", 63), ("expcnt", 7), ("lgkmcnt", 15)];
const UNUSED: u16 = 0x3080;

impl Default for Waitcnt {
    fn default() -> Self {
        Self::of_bits(!UNUSED)
    }
}

impl Waitcnt {
    const fn of_bits(bits: u16) -> Self {
        Self {
            vmcnt: (bits >> 14 << 4 | bits & 15) as u8,
            expcnt: (bits >> 4 & 7) as u8,
            lgkmcnt: (bits >> 8 & 15) as u8,
            unused: bits & UNUSED,
        }
    }

    /// `None` if a counter is over its maximum.
    fn bits(self) -> Option<u16> {
        let [vm, exp, lgkm] = self.counts().map(u16::from);
        let bits = vm >> 4 << 14 | lgkm << 8 | exp << 4 | vm & 15 | self.unused;
        (Self::of_bits(bits) == self).then_some(bits)
    }

    const fn counts(self) -> [u8; 3] {
        [self.vmcnt, self.expcnt, self.lgkmcnt]
    }
}

/// Only a number can show the unused bits.
impl Print for Waitcnt {
    fn print(&self, printer: &mut Printer<'_>) {
        if let Some(bits) = self.bits().filter(|_| self.unused != 0) {
            return Number::<64>(bits).print(printer);
        }
        let (shows_all, mut gap) = (*self == Self::default(), "");
        for (count, (name, most)) in self.counts().into_iter().zip(COUNTERS) {
            if shows_all || count != most {
                printer.text(gap).text(name).text("(").unsigned(count.into()).text(")");
                gap = " ";
            }
        }
    }
}

/// Reads the counters in any order, parted by a blank, `&` or `,`; or the bits as a number.
impl Parse for Waitcnt {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        let (mut counts, mut end) = (Self::default().counts(), None);
        while let Some(at) = COUNTERS.iter().position(|(name, _)| open_call(parser, name)) {
            counts[at] = parser.integer(0..=COUNTERS[at].1.into())? as u8;
            close(parser, ")")?;
            end = Some(parser.position());
            parser.skip_blanks();
            if parser.eat("&") || parser.eat(",") {
                parser.skip_blanks();
            }
        }
        parser.expected_one_of(COUNTERS.map(|(name, _)| name));
        // `vscnt(0)` is a counter that CDNA lacks, and no expression.
        let name_len = parser.rest().iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        if name_len > 0 && parser.rest().get(name_len) == Some(&b'(') {
            return Err(Mismatch);
        }
        let Some(end) = end else { return either_sign(parser).map(Self::of_bits) };
        parser.seek(end);
        let [vmcnt, expcnt, lgkmcnt] = counts;
        Ok(Self { vmcnt, expcnt, lgkmcnt, unused: 0 })
    }
}

impl<C> BitField<C> for Waitcnt {
    #[inline]
    fn to_field(&self, _: C) -> Result<i128, String> {
        let limits = "`vmcnt` goes up to 63, `expcnt` to 7 and `lgkmcnt` to 15";
        self.bits().map(i128::from).ok_or_else(|| limits.into())
    }

    #[inline]
    fn from_field(number: i128, _: C) -> Option<Self> {
        number.try_into().ok().map(Self::of_bits)
    }
}

impl<R> Registers<R> for Waitcnt {}
