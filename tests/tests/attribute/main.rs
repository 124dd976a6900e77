//! What the attribute derives for a user's own types.

mod bytes;
mod flags;
mod hygiene;
mod modifiers;
mod parse_errors;
mod parser;
mod printer;
mod reflection;
mod round_trips;
mod rules;
mod templates;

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
