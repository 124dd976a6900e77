//! What the templates of directives cannot say about their lists, for `ensure`.

use alloc::string::String;

/// `<f*>` takes an empty list too.
pub(super) fn one_or_more<T>(list: &[T], message: &str) -> Result<(), String> {
    if list.is_empty() { Err(message.into()) } else { Ok(()) }
}

/// Of two optional numbers at the end of a list, the second alone would read back as the first.
pub(super) fn in_turn(has_first: bool, has_second: bool) -> Result<(), String> {
    if has_second && !has_first { Err("a number is missing".into()) } else { Ok(()) }
}
