//! Reading a module.
//!
//! A directive that has a template is read by its derived parser. The [`Reader`] chooses among
//! them, puts their values in nodes with places and comments, and goes on after an error.

mod body;
mod debug;
mod doubts;
mod function;
mod items;
mod options;
mod reader;
mod reading;
mod recovery;
mod room;
mod saved;
mod values;
mod variable;
mod words;

use core::str::FromStr;

use self::doubts::Doubts;
pub use self::options::ParseOptions;
use self::reader::Reader;
pub use self::reading::{ParseErrors, Reading};
use super::Module;
use crate::parse::Parse;

impl Module {
    /// Reads a module of PTX's own instructions.
    ///
    /// The text may have a byte-order mark, CRLF or CR line ends and trailing NULs. In a comment, a
    /// byte that is not UTF-8 becomes U+FFFD.
    ///
    /// # Errors
    /// The syntax errors, up to 100. What is well-formed but illegal is left to
    /// [`validate`](Self::validate).
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, ParseErrors> {
        read_ptx(text.as_ref())
    }
}

/// Not generic, so that it is compiled once and not in every crate that calls it.
fn read_ptx(text: &[u8]) -> Result<Module, ParseErrors> {
    Module::parse_with(text, ParseOptions::new())
}

impl<I: Parse> Module<I> {
    /// As [`parse`](Module::parse), for any instruction set and with options.
    ///
    /// # Errors
    /// The syntax errors, up to [`max_errors`](field@ParseOptions::max_errors).
    pub fn parse_with(text: impl AsRef<[u8]>, options: ParseOptions) -> Result<Self, ParseErrors> {
        let (text, _) = saved::cleaned(text.as_ref())?;
        let mut reader = Reader::new(&text, options);
        reader.module().filter(|_| reader.errors.is_empty()).ok_or(reader.errors)
    }

    /// As [`parse_with`](Self::parse_with), but it also gives what could be read around the errors.
    pub fn read(text: impl AsRef<[u8]>, options: ParseOptions) -> Reading<I> {
        let (text, forgiven) = match saved::cleaned(text.as_ref()) {
            Ok(cleaned) => cleaned,
            Err(errors) => {
                let (forgiven, doubts) = Default::default();
                return Reading { module: None, errors, forgiven, doubts };
            }
        };
        let mut reader = Reader::new(&text, options);
        let module = reader.module();
        let doubts =
            module.as_ref().map(|module| Doubts::new(module, reader.parser, reader.unread));
        Reading { module, errors: reader.errors, forgiven, doubts: doubts.unwrap_or_default() }
    }
}

impl<I: Parse> FromStr for Module<I> {
    type Err = ParseErrors;

    fn from_str(text: &str) -> Result<Self, ParseErrors> {
        Self::parse_with(text, ParseOptions::new())
    }
}
