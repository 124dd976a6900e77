//! TableGen's job as one attribute.
//!
//! Put [`#[ptx_instr]`](macro@ptx_instr) on your own enum, and one declaration gives an instruction
//! its text, its parser, its bytes, its flags and its rules.
//!
//! ```
//! use ptx_core::ptx_instr;
//!
//! #[ptx_instr(register, "x<0>")]
//! #[derive(Debug, PartialEq)]
//! struct X(u8);
//!
//! #[ptx_instr]
//! #[derive(Debug, PartialEq)]
//! enum Inst {
//!     #[ptx_instr("add<sat?.sat> <dst>, <src>, <imm>")]
//!     Add { sat: bool, dst: X, src: X, imm: i32 },
//! }
//!
//! let add = Inst::Add { sat: true, dst: X(1), src: X(2), imm: -4 };
//! assert_eq!(add.to_string(), "add.sat x1, x2, -4");
//! assert_eq!("add.sat x1,x2,-0x4".parse(), Ok(add));
//! ```
//!
//! | module | holds |
//! |---|---|
//! | [`manual`] | the guide, the attribute's glossary and the other pages |
//! | [`print`](mod@print) | the printer, its options, hooks and sinks |
//! | [`parse`] | the parser and its errors |
//! | [`dialect`] | comments, numbers, names and letter case |
//! | [`bytes`] | the portable byte format |
//! | [`machine`] | hardware encodings |
//! | `assembler` | whole programs and their listings, with the feature of that name |
//! | [`reflect`] | what a program can ask about an opcode |
//! | [`rules`] | validation |
//! | [`registers`] | the registers that an instruction reads and writes |
//! | [`passes`] | what a compiler pass asks: moves, memory, branches, blocks and their graph |

#![no_std]

extern crate alloc;
// Generated code names this crate as its users do.
extern crate self as ptx_core;
#[cfg(feature = "std")]
extern crate std;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
#[cfg(feature = "amdgpu")]
pub mod amdgpu;
#[cfg(feature = "assembler")]
pub mod assembler;
pub mod bytes;
pub mod dialect;
mod fit;
mod flags;
mod instruction;
pub mod machine;
// Its examples run as tests of `ptx-tests`, which has every feature.
#[cfg(all(doc, not(doctest)))]
pub mod manual;
mod member;
mod modifier;
#[cfg(feature = "nvptx")]
pub mod nvptx;
pub mod parse;
pub mod passes;
pub mod print;
pub mod reflect;
pub mod registers;
pub mod rules;
mod text;
mod word;

pub use fit::Fit;
pub use flags::Flags;
pub use instruction::{Instruction, InstructionSet, Isa, Opcode};
pub use modifier::{Modifier, Spelled};
pub use ptx_macros::ptx_instr;

/// The attribute and the traits whose methods it derives.
pub mod prelude {
    pub use crate::bytes::{Decode, Encode};
    pub use crate::machine::MachineCode;
    pub use crate::parse::Parse;
    pub use crate::passes::Queries;
    pub use crate::print::Print;
    pub use crate::registers::Registers;
    pub use crate::rules::Validate;
    pub use crate::{Flags, Instruction, InstructionSet, Modifier, Opcode, Spelled, ptx_instr};
}
