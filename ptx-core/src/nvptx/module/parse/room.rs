//! How much room a list gets, so that a module takes little more memory than it fills.

use alloc::vec::Vec;

use memchr::memchr2_iter;

/// Grows a full list by a quarter: doubling could waste as much as a large function takes.
#[inline]
pub(super) fn make_room<T>(list: &mut Vec<T>) {
    if list.len() == list.capacity() {
        list.reserve_exact(32 + list.len() / 4);
    }
}

#[inline]
pub(super) fn append<T>(list: &mut Vec<T>, item: T) {
    make_room(list);
    list.push(item);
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
    let ends = count_pairs(body, |byte, next| (byte == b';') | (byte == b':') & (next <= b' '));
    let locs = count_pairs(body, |byte, next| (byte == b'c') & (next == b'\t'));
    // A text of nothing but `;` must not reserve a hundred times its size.
    ((ends + locs + 2 * scopes).min(body.len() / 8) + 1, body.len())
}

/// For how many bytes of `text`, each with the next, `holds` does.
#[inline]
fn count_pairs(text: &[u8], holds: impl Fn(u8, u8) -> bool) -> usize {
    // A sum that fits a byte is made for sixteen bytes at a time.
    let count = |firsts: &[u8], seconds: &[u8]| {
        usize::from(firsts.iter().zip(seconds).map(|(&a, &b)| u8::from(holds(a, b))).sum::<u8>())
    };
    let (Some((_, firsts)), Some((_, seconds))) = (text.split_last(), text.split_first()) else {
        return 0;
    };
    let ((firsts, first_tail), (seconds, second_tail)) =
        (firsts.as_chunks::<192>(), seconds.as_chunks::<192>());
    firsts.iter().zip(seconds).map(|(a, b)| count(a, b)).sum::<usize>()
        + count(first_tail, second_tail)
}
