//! Printing: the [`Print`] trait, the [`Printer`] that it writes to, and ways to change the output.
//!
//! ```
//! use ptx_core::print::{Options, Printer};
//! use ptx_core::ptx_instr;
//!
//! #[ptx_instr("sleep <0>")]
//! struct Sleep(u32);
//!
//! let mut text = String::new();
//! Printer::new(&mut text)
//!     .options(Options::new().with_markup(true).with_hex_immediates(true))
//!     .instruction(&Sleep(42))
//!     .annotation("a nap")
//!     .finish()?;
//! assert_eq!(text, "sleep <imm:0x2a> // a nap");
//! # Ok::<(), ptx_core::print::PrintError>(())
//! ```

mod buffer;
mod generated;
mod literal;
mod options;
mod output;
mod padded;
mod printer;
mod values;

pub use options::{Options, Version};
pub use output::{PrintError, TokenKind, TokenSink};
pub use padded::RegisterPrefix;
pub use printer::{Hooks, Print, Printer};
pub use values::display;
#[doc(hidden)]
pub use values::display_in;
