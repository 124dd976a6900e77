//! Wording shared by the messages of the parser and the validator.

use alloc::string::String;
use core::fmt::{Display, Write};

/// Joins `a`, `b` and `c` as "a, b or c", with `last` as the final word.
pub(crate) fn join<T: Display>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let mut joined = String::new();
    let mut items = items.into_iter().peekable();
    while let Some(item) = items.next() {
        // Writing to a `String` cannot fail.
        let _ = match (joined.is_empty(), items.peek()) {
            (true, _) => write!(joined, "{item}"),
            (false, Some(_)) => write!(joined, ", {item}"),
            (false, None) => write!(joined, " {last} {item}"),
        };
    }
    joined
}

/// Compares two strings in a constant.
pub(crate) const fn same(a: &str, b: &str) -> bool {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let mut at = 0;
    while a.len() == b.len() && at < a.len() && a[at] == b[at] {
        at += 1;
    }
    a.len() == b.len() && at == a.len()
}

/// Stops the evaluation of a constant with the joined `parts` as the compiler's message.
#[track_caller]
pub(crate) const fn fail(parts: &[&str]) -> ! {
    let mut message = [0; 1024];
    let (mut len, mut part) = (0, 0);
    while part < parts.len() && len + parts[part].len() <= message.len() {
        let text = parts[part].as_bytes();
        let free = message.split_at_mut(len).1;
        free.split_at_mut(text.len()).0.copy_from_slice(text);
        len += text.len();
        part += 1;
    }
    match core::str::from_utf8(message.split_at(len).0) {
        Ok(message) => panic!("{}", message),
        Err(_) => panic!("whole strings were copied"),
    }
}
