//! Parsing: the [`Parse`] trait, the [`Parser`] that it reads from, and its errors.
//!
//! ```
//! use ptx_core::ptx_instr;
//!
//! #[ptx_instr(modifier)]
//! #[derive(Debug)]
//! enum Space { Global, Shared }
//!
//! #[ptx_instr("flush<all?.all>.<space>")]
//! #[derive(Debug)]
//! struct Flush { all: bool, space: Space }
//!
//! assert_eq!("flush.shared.all".parse::<Flush>()?.to_string(), "flush.all.shared");
//! let error = "flush.gloabl".parse::<Flush>().unwrap_err();
//! assert_eq!((error.line(), error.column(), error.suggestion()), (1, 6, Some(".global")));
//! # Ok::<(), ptx_core::parse::ParseError>(())
//! ```

// Each group uses only the groups above it.

// Errors, and the tables that they consult.
mod error;
mod index;
mod message;
mod notes;
mod place;
mod suggest;

// Whole files.
#[cfg(any(feature = "assembler", feature = "nvptx-isa"))]
pub(crate) mod encoding;

// The cursor.
mod attempt;
mod heads;
mod number;
mod parser;

// One field.
mod field;
mod slot;
mod spelling;
mod version;
mod words;

// One template.
mod matcher;
mod mistakes;
mod piece;

// One of several templates: the variants of an operand, and the syntaxes of a set.
mod alternatives;
mod lesson;
mod overloads;

// Whole texts.
mod statements;

pub use attempt::MAX_DEPTH;
pub use error::{Mismatch, ParseError};
pub use field::Parse;
pub use parser::{Evaluate, Parser};
pub use statements::{Statements, lines, value};

/// What generated code needs.
pub(crate) mod private {
    pub use super::alternatives::Trial;
    pub use super::attempt::{Groups, NumberFormat};
    pub use super::field::{Around, Shape};
    pub use super::index::{Index, Start, chains, sketches, word_lengths};
    pub use super::mistakes::{
        IsInstruction, NoInstruction, is_no_comment, parts_are_printed, stay_apart,
    };
    pub use super::overloads::{Overloads, Search};
    pub use super::piece::Piece;
    pub use super::slot::{List, ListSlot, Parts, Slot, shape_of, shape_of_field};
    pub use super::statements::from_str;
}
