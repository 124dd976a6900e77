//! Short texts in the form that is copied fastest.

/// A text of up to 15 bytes, then zeros, then its length in the last byte.
pub(crate) type Padded = [u8; 16];

/// `None` if `text` is too long.
const fn new(text: &str) -> Option<Padded> {
    if text.len() > 15 {
        return None;
    }
    let mut padded = [0; 16];
    padded.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
    padded[15] = text.len() as u8;
    Some(padded)
}

#[inline]
pub(super) const fn len(padded: &Padded) -> usize {
    padded[15] as usize
}

pub(super) fn text(padded: &Padded) -> &str {
    str::from_utf8(padded.get(..len(padded)).unwrap_or_default()).unwrap_or_default()
}

/// The text before a register's number, in the form that prints fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RegisterPrefix(pub(super) Padded);

impl RegisterPrefix {
    /// `None` if `text` is longer than 15 bytes.
    pub const fn new(text: &str) -> Option<Self> {
        match new(text) {
            Some(padded) => Some(Self(padded)),
            None => None,
        }
    }
}
