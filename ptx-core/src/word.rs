//! What a word is. The definition is the macro's, in `ptx-macros/src/word.rs`.

ptx_macros::word_definitions!();

/// Whether a reader of the text would not see `c`, or would take it for a plain space.
pub(crate) fn is_invisible(c: char) -> bool {
    // `Debug` escapes what does not print. After a letter it spares the accents that combine.
    let mut pair = [b'a'; 5];
    let len = 1 + c.encode_utf8(&mut pair[1..]).len();
    let is_escaped = |pair: &str| pair.escape_debug().count() > 2;
    match c {
        ' ' | '\t'..='\r' => false,
        _ if c.is_ascii() => c.is_control(),
        _ => core::str::from_utf8(&pair[..len]).is_ok_and(is_escaped),
    }
}
