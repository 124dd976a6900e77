//! The classes of numbered registers.

use super::continues_name;
use crate::nvptx::Type;

/// The prefix of a numbered register. The discriminants are LLVM's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum RegClass {
    /// `%p`.
    Pred = 1,
    /// `%rs`.
    B16,
    /// `%r`.
    B32,
    /// `%rd`.
    B64,
    /// `%f`.
    F32,
    /// `%fd`.
    F64,
    /// `%h`.
    F16,
    /// `%hh`.
    F16x2,
}

impl RegClass {
    /// Every class, in the order of their discriminants.
    pub const ALL: &'static [Self] = &[
        Self::Pred,
        Self::B16,
        Self::B32,
        Self::B64,
        Self::F32,
        Self::F64,
        Self::F16,
        Self::F16x2,
    ];

    /// The text before the number.
    pub const fn prefix(self) -> &'static str {
        ["%p", "%rs", "%r", "%rd", "%f", "%fd", "%h", "%hh"][self.index()]
    }

    /// The type that LLVM declares the class with.
    pub const fn ty(self) -> Type {
        match self {
            Self::Pred => Type::Pred,
            Self::B16 | Self::F16 => Type::B16,
            Self::B32 | Self::F16x2 => Type::B32,
            Self::B64 => Type::B64,
            Self::F32 => Type::F32,
            Self::F64 => Type::F64,
        }
    }

    /// Its position in [`ALL`](Self::ALL).
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self as usize - 1
    }

    /// The class, number and length of the numbered register that `text` starts with.
    #[inline(always)]
    pub(crate) fn leading(text: &[u8]) -> Option<(Self, u32, usize)> {
        match text.first_chunk() {
            Some(start) => Self::leading_before(start, |next| !continues_name(next)),
            None if text.starts_with(b"%") => Self::leading_in_short(text),
            None => None,
        }
    }

    #[inline(never)]
    fn leading_in_short(text: &[u8]) -> Option<(Self, u32, usize)> {
        let mut padded = [0; WINDOW];
        padded[..text.len()].copy_from_slice(text);
        Self::leading_before(&padded, |next| !continues_name(next))
    }

    /// The same, if `may_follow` holds for the byte after the register.
    #[inline(always)]
    pub(super) fn leading_before(
        text: &[u8; WINDOW],
        may_follow: impl Fn(u8) -> bool,
    ) -> Option<(Self, u32, usize)> {
        let [b'%', first, second, ..] = *text else { return None };
        // Most registers start with `%r`, which a `match` would find no sooner than the others.
        let (class, mut len) = if first == b'r' {
            match second {
                b'd' => (Self::B64, 3),
                b's' => (Self::B16, 3),
                _ => (Self::B32, 2),
            }
        } else {
            match (first, second) {
                (b'p', _) => (Self::Pred, 2),
                (b'f', b'd') => (Self::F64, 3),
                (b'f', _) => (Self::F32, 2),
                (b'h', b'h') => (Self::F16x2, 3),
                (b'h', _) => (Self::F16, 2),
                _ => return None,
            }
        };
        let digit = |at: usize| {
            Some(u64::from(text[at]).wrapping_sub(b'0'.into())).filter(|&digit| digit < 10)
        };
        let mut number = digit(len)?;
        len += 1;
        // `%r01` is a name of its own.
        if number > 0 {
            while len < WINDOW - 1
                && let Some(digit) = digit(len)
            {
                (number, len) = (10 * number + digit, len + 1);
            }
        }
        let number = u32::try_from(number).ok()?;
        may_follow(text[len]).then_some((class, number, len))
    }
}

/// Holds the longest register, `%rd4294967295`, and the byte after it. In a text of a fixed length,
/// no index needs a check.
const WINDOW: usize = 16;
