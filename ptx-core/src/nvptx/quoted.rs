//! Users' text inside a message.

use alloc::string::ToString;
use core::fmt;

/// Displays a value between backticks, cut short if it would drown the message around it.
pub(super) struct Quoted<'a>(pub &'a dyn fmt::Display);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.0.to_string();
        match text.char_indices().nth(80) {
            Some((end, _)) => write!(formatter, "`{}...`", &text[..end]),
            None => write!(formatter, "`{text}`"),
        }
    }
}
