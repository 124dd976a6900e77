//! Modifiers that have a bit for each source.

use super::source::{close, open_call};
use crate::parse::{Mismatch, Parse, Parser};
use crate::print::{Print, Printer};
use crate::ptx_instr;

/// `N` bits, written with the lowest first, as in `op_sel:[1,0,1]`.
#[ptx_instr(operand, own_text)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PerSource<const N: u8, const DEFAULT: u8 = 0>(pub u8);

impl<const N: u8, const DEFAULT: u8> Default for PerSource<N, DEFAULT> {
    fn default() -> Self {
        Self(DEFAULT)
    }
}

impl<const N: u8, const DEFAULT: u8> Print for PerSource<N, DEFAULT> {
    fn print(&self, printer: &mut Printer<'_>) {
        print_bits(self.0, N, printer);
    }
}

fn print_bits(bits: u8, len: u8, printer: &mut Printer<'_>) {
    for at in 0..len {
        printer.text(if at == 0 { "[" } else { "," }).unsigned((bits >> at & 1).into());
    }
    printer.text("]");
}

/// Entries that are left out are 0. One more than `N` is read if it says nothing.
impl<const N: u8, const DEFAULT: u8> Parse for PerSource<N, DEFAULT> {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        parse_bits(parser, N, DEFAULT & 1).map(Self)
    }
}

fn parse_bits(parser: &mut Parser<'_>, len: u8, idle: u8) -> Result<u8, Mismatch> {
    let (start, mut bits) = (parser.position(), 0);
    parser.expect("[")?;
    for at in 0..4 {
        parser.skip_blanks();
        let bit = parser.integer(0..=1)? as u8;
        if at < len {
            bits |= bit << at;
        } else if bit > idle {
            let span = start..parser.position();
            return Err(parser.invalid(span, format_args!("this list has {len} entries here")));
        }
        parser.skip_blanks();
        if at == 3 || !parser.eat(",") {
            break;
        }
    }
    parser.expect("]").map(|()| bits)
}

/// The operands that `m0` indexes, as in `gpr_idx(SRC0,DST)`: three sources from bit 0, and then
/// the result.
#[ptx_instr(operand, own_text)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct GprIndex(pub u8);

const INDEXED: [&str; 4] = ["SRC0", "SRC1", "SRC2", "DST"];

impl Print for GprIndex {
    fn print(&self, printer: &mut Printer<'_>) {
        printer.text("gpr_idx(");
        let set = INDEXED.iter().enumerate().filter(|(bit, _)| self.0 >> bit & 1 == 1);
        for (position, (_, name)) in set.enumerate() {
            printer.text(if position == 0 { "" } else { "," }).text(name);
        }
        printer.text(")");
    }
}

/// Also reads the bits as a number.
impl Parse for GprIndex {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        if !open_call(parser, "gpr_idx") {
            parser.expected("`gpr_idx(..)`");
            return parser.integer(0..=15).map(|bits| Self(bits as u8));
        }
        let mut bits = 0;
        while parser.peek() != Some(b')') {
            if bits != 0 {
                close(parser, ",")?;
                parser.skip_blanks();
            }
            let unused = || (0..4).filter(move |bit| bits >> bit & 1 == 0);
            let Some(bit) = unused().find(|&bit| parser.eat(INDEXED[bit])) else {
                return Err(parser.expected_one_of(unused().map(|bit| INDEXED[bit])));
            };
            bits |= 1 << bit;
            parser.skip_blanks();
        }
        parser.expect(")").map(|()| Self(bits))
    }
}
