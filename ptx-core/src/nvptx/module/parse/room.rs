//! How much room a list gets, so that a module takes little more memory than it fills.

use alloc::vec::Vec;

use memchr::{memchr_iter, memchr2_iter, memmem};

/// Grows a full list by a quarter: doubling could waste as much as a large function takes.
#[inline]
pub(super) fn make_room<T>(list: &mut Vec<T>) {
    if list.len() == list.capacity() {
        list.reserve_exact(8 + list.len() / 4);
    }
}

#[inline]
pub(super) fn append<T>(list: &mut Vec<T>, item: T) {
    make_room(list);
    list.push(item);
}

/// Gives back a list's room if much is left. Shrinking may copy it, as growing does.
pub(super) fn trim<T>(list: &mut Vec<T>) {
    if list.len() < list.capacity() * 2 / 3 {
        list.shrink_to_fit();
    }
}

/// About how many statements the body that `text` starts in has, and how many bytes.
pub(super) fn body_size(text: &[u8]) -> (usize, usize) {
    let (mut depth, mut scopes) = (1_usize, 0);
    let end = memchr2_iter(b'{', b'}', text).find(|&at| {
        depth = if text[at] == b'{' { depth + 1 } else { depth - 1 };
        scopes += usize::from(text[at] == b'{' && text.get(at + 1) != Some(&b'%'));
        depth == 0
    });
    let body = &text[..end.unwrap_or(text.len())];
    // A statement ends in `;`, or is a label, a `.loc` or one of a scope's two braces.
    let is_blank = |at: usize| body.get(at).is_some_and(u8::is_ascii_whitespace);
    let labels = memchr_iter(b':', body).filter(|at| is_blank(at + 1)).count();
    let locs = memmem::find_iter(body, ".loc").filter(|at| is_blank(at + 4)).count();
    let ends = memchr_iter(b';', body).count() + labels + locs;
    // A text of nothing but `;` must not reserve a hundred times its size.
    ((ends + 2 * scopes).min(body.len() / 8) + 1, body.len())
}
