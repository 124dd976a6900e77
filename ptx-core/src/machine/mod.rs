//! Hardware encodings: instructions as the bits that a processor runs.
//!
//! ```
//! use ptx_core::prelude::*;
//!
//! #[ptx_instr(width = 16, op_bits(15:12))]
//! #[derive(Debug, PartialEq)]
//! enum Inst {
//!     #[ptx_instr("jump <0>", op = 0xA)]
//!     Jump(#[ptx_instr(bits(11:0), signed, scale = 2)] i16),
//! }
//!
//! assert_eq!(*Inst::Jump(-4).assemble()?, [0xFE, 0xAF]);
//! assert_eq!(Inst::disassemble(&[0xFE, 0xAF, 0])?, (Inst::Jump(-4), 2));
//! let error = Inst::Jump(4096).assemble().unwrap_err();
//! assert_eq!(error.to_string(), "the value is 4096, but must be from -4096 to 4094");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// From the ground up: `bits`, `numbers` and `placement` describe a field, `format` a word, and
// `encoding` one opcode in it. `tree` finds the encoding of some bytes. `field` and `code` are the
// traits that move values through a `cursor`.
mod bits;
mod code;
mod cpu;
mod cursor;
mod distance;
mod encoding;
mod error;
mod field;
mod format;
mod numbers;
mod overlap;
mod placement;
mod target;
mod tree;
mod word;

/// What generated code calls.
pub(crate) mod private {
    pub use super::bits::{ANY_CPU, Range};
    pub use super::code::{Encoded, Table, assemble, disassemble};
    pub use super::cursor::{Reader, TargetNamer, Writer};
    pub use super::encoding::{Encoding, Forms, Needs, Row, encodings, first_forms};
    pub use super::field::{from_detached, in_range, to_detached};
    pub use super::format::{Format, HasFormat, Layout};
    pub use super::numbers::{Code, Interval, Numbers};
    pub use super::placement::{FieldBits, Origin, Trailing};
    pub use super::tree::{Tree, TreeBuilder};
}

pub use code::MachineCode;
pub use cpu::Cpu;
pub use error::{AssembleError, DisassembleError};
pub use field::BitField;
pub use target::{Label, Place, Target};
pub use word::Word;
