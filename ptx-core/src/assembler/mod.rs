//! Whole programs, for any set: labels, expressions, data, the shortest encodings and listings.
//!
//! A set implements [`Language`]. An [`Assembler`] then makes a [`Program`] from text or from typed
//! instructions, and a [`Disassembler`] makes a [`Listing`] that builds to the same bytes.
//!
//! ```
//! use ptx_core::assembler::{Assembler, Disassembler, Error, Language, Output, Value};
//! use ptx_core::machine::Target;
//! use ptx_core::ptx_instr;
//!
//! #[ptx_instr(width = 16, op_bits(15:8))]
//! #[derive(Clone)]
//! enum Inst {
//!     #[ptx_instr("wait <0>", op = 1)]
//!     Wait(#[ptx_instr(bits(7:0))] u8),
//!     #[ptx_instr("jump <0>", op = 2)]
//!     Jump(#[ptx_instr(bits(7:0), signed, relative = Start)] Target),
//! }
//!
//! #[ptx_instr(".byte <0*>", no_encode)]
//! struct Bytes(Vec<Value>);
//!
//! impl Language for Inst {
//!     type Directive = Bytes;
//!
//!     fn expand(bytes: &Bytes, out: &mut Output<'_, Self>) -> Result<(), Error> {
//!         out.integers(1, &bytes.0)
//!     }
//!
//!     fn data(bytes: &[u8]) -> Bytes {
//!         Bytes(Value::of_bytes(bytes))
//!     }
//! }
//!
//! let program = Assembler::<Inst>::new(()).build("top: wait 2 * 3; jump top; .byte . - top")?;
//! assert_eq!(program.code(), [6, 1, 0xFE, 2, 4]);
//!
//! let listing = Disassembler::<Inst>::new(()).list(program.code());
//! assert_eq!(listing.to_string(), "L0000:\n    wait 6\n    jump L0000\n    .byte 0x04\n");
//! # Ok::<(), ptx_core::assembler::Errors>(())
//! ```

mod builder;
mod error;
mod language;
mod layout;
mod listing;
mod output;
mod patch;
mod program;
mod settle;
mod statement;
mod symbols;
mod syntax;
mod text;
mod value;

pub use builder::Assembler;
pub use error::{Error, ErrorKind, Errors};
pub use language::{Language, branch_over_jump};
pub use listing::{Content, Disassembler, Line, Listing};
pub use output::Output;
pub use program::Program;
pub use syntax::{Infix, Operator, Syntax};
pub use value::{Quoted, Value};
