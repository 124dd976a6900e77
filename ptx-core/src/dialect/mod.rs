//! Dialects: the lexical rules of an assembly language, for its parser and its printer.
//!
//! ```
//! use ptx_core::dialect::{Case, Dialect, Notation};
//! use ptx_core::ptx_instr;
//!
//! const MOTOROLA: Dialect = Dialect::DEFAULT
//!     .with_line_comments(&[";"])
//!     .with_numbers(&[Notation::prefix("$", 16), Notation::prefix("%", 2)])
//!     .with_case(Case::Any);
//!
//! #[ptx_instr("lda <0:#x>,x", dialect = MOTOROLA)]
//! struct Lda(u8);
//!
//! assert_eq!("LDA %1010,X ; ten".parse::<Lda>()?.to_string(), "lda $a,x");
//! # Ok::<(), ptx_core::parse::ParseError>(())
//! ```

mod notation;
mod rules;
mod scan;

pub use notation::Notation;
pub use rules::{Case, Dialect};
