//! The set of all instructions. The numbers are part of the byte format: never change one.

use crate::nvptx::Ptx;
use crate::ptx_instr;

/// Any PTX instruction, without its guard and its `;`.
///
/// Of the forms of one mnemonic, the parser takes the first that fits.
#[ptx_instr(wrap, isa = Ptx)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[rustfmt::skip]
pub enum Inst {
}
