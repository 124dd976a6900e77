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
//! assert_eq!(error.to_string(), "`0` is 4096, but must be from -4096 to 4094");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod encoding;
mod error;
mod field;
mod format;
mod table;

/// What generated code calls.
pub(crate) mod private {
    pub use super::encoding::{Encoding, HasFormat, MachineFormat, MachineTable, Row, encodings};
    pub use super::field::FieldBits;
    pub use super::format::{ANY_CPU, Format, Layout, Range};
    pub use super::table::{Table, TableBuilder};
}

use alloc::vec::Vec;
use core::fmt::{self, Debug};
use core::ops::Deref;

pub use error::{AssembleError, DisassembleError};
pub use field::BitField;

/// An instruction set with a hardware encoding.
///
/// Only the attribute implements it, so it may gain items.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no hardware encoding",
    note = "give its variants an `op = ..` or `fixed(..)` bits"
)]
pub trait MachineCode: Sized {
    /// The processors whose encodings differ, or `()` if there is one encoding.
    type Cpu: Cpu;

    /// The instruction's bytes on `cpu`.
    ///
    /// # Errors
    /// If a value does not fit its field, or `cpu` lacks the instruction.
    fn assemble_for(&self, cpu: Self::Cpu) -> Result<Word, AssembleError>;

    /// The instruction that `bytes` start with on `cpu`, and how many bytes it takes.
    ///
    /// # Errors
    /// For an unknown opcode, a reserved value, a stray bit or too few bytes.
    fn disassemble_for(cpu: Self::Cpu, bytes: &[u8]) -> Result<(Self, usize), DisassembleError>;

    /// [`assemble_for`](Self::assemble_for) in a set with one encoding.
    ///
    /// # Errors
    /// If a value does not fit its field.
    fn assemble(&self) -> Result<Word, AssembleError>
    where
        Self: MachineCode<Cpu = ()>,
    {
        self.assemble_for(())
    }

    /// [`disassemble_for`](Self::disassemble_for) in a set with one encoding.
    ///
    /// # Errors
    /// For an unknown opcode, a reserved value, a stray bit or too few bytes.
    fn disassemble(bytes: &[u8]) -> Result<(Self, usize), DisassembleError>
    where
        Self: MachineCode<Cpu = ()>,
    {
        Self::disassemble_for((), bytes)
    }
}

/// The processors that share an instruction set but not its encoding: `#[ptx_instr(cpu)]`.
///
/// Only the attribute implements it, so it may gain items.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of processors",
    note = "put `#[ptx_instr(cpu)]` on an enum of unit variants"
)]
pub trait Cpu: Copy + 'static {
    /// Their names, in the order of declaration.
    const NAMES: &'static [&'static str];

    /// The position of this one in [`NAMES`](Self::NAMES).
    fn index(self) -> usize;
}

impl Cpu for () {
    const NAMES: &'static [&'static str] = &["this processor"];

    #[inline]
    fn index(self) -> usize {
        0
    }
}

/// The bytes of one instruction, in memory order. It dereferences to a slice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Word {
    bytes: [u8; 16],
    len: u8,
}

impl Word {
    /// Appends the bytes to `code`, quicker than a copy of the slice.
    #[inline]
    pub fn append_to(&self, code: &mut Vec<u8>) {
        let end = code.len() + usize::from(self.len);
        code.extend_from_slice(&self.bytes);
        code.truncate(end);
    }
}

impl Deref for Word {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }
}

impl AsRef<[u8]> for Word {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl Debug for Word {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Word({self:x})")
    }
}

/// Two digits for each byte, in memory order.
impl fmt::LowerHex for Word {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))
    }
}
