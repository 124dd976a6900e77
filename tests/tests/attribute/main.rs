//! What the attribute derives for a user's own types.

mod aliases;
mod bytes;
mod dialects;
mod families;
mod flags;
mod hygiene;
mod modifiers;
mod operands;
mod parse_errors;
mod parser;
mod printer;
mod read_back;
mod reflection;
mod round_trips;
mod rules;
mod templates;
mod views;

use std::fmt::{Debug, Display};
use std::str::FromStr;

/// Holds that `value` prints as `text`, and that `text` reads as `value`.
#[track_caller]
fn assert_text<T>(value: T, text: &str)
where
    T: Display + Debug + PartialEq + FromStr<Err: Debug + PartialEq>,
{
    assert_eq!(value.to_string(), text);
    assert_eq!(text.parse(), Ok(value));
}

#[test]
fn cursors_and_errors_cross_threads() {
    use ptx_core::{bytes, machine, nvptx, parse, print, rules};
    fn shared<T: Send + Sync>() -> usize {
        size_of::<T>()
    }
    fn error<T: std::error::Error + Send + Sync + 'static>() -> usize {
        size_of::<T>()
    }
    // The bounds are the test; the sizes keep results cheap to pass.
    let _ = [
        shared::<parse::Parser<'_>>,
        shared::<bytes::Decoder<'_>>,
        shared::<nvptx::module::Module>,
    ];
    let sizes = [
        error::<parse::ParseError>(),
        error::<bytes::DecodeError>(),
        error::<machine::AssembleError>(),
        error::<machine::DisassembleError>(),
        error::<print::PrintError>(),
        error::<rules::Violation>(),
        error::<nvptx::InvalidName>(),
        error::<nvptx::module::ParseErrors>(),
        error::<nvptx::builder::BuildError>(),
    ];
    assert!(sizes.iter().all(|&size| size <= 128), "{sizes:?}");
}
