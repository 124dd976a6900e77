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
        let (class, digits) = match text.strip_prefix(b"%")? {
            [b'r', b'd', digits @ ..] => (Self::B64, digits),
            [b'r', b's', digits @ ..] => (Self::B16, digits),
            [b'r', digits @ ..] => (Self::B32, digits),
            [b'f', b'd', digits @ ..] => (Self::F64, digits),
            [b'f', digits @ ..] => (Self::F32, digits),
            [b'p', digits @ ..] => (Self::Pred, digits),
            [b'h', b'h', digits @ ..] => (Self::F16x2, digits),
            [b'h', digits @ ..] => (Self::F16, digits),
            _ => return None,
        };
        let [first @ b'0'..=b'9', rest @ ..] = digits else { return None };
        let (mut number, mut rest) = (u64::from(first - b'0'), rest);
        // `%r01` is a name of its own.
        if number > 0 {
            while let [digit @ b'0'..=b'9', after @ ..] = rest {
                (number, rest) =
                    (number.wrapping_mul(10).wrapping_add((digit - b'0').into()), after);
            }
        }
        let number = u32::try_from(number).ok().filter(|_| digits.len() - rest.len() <= 10)?;
        let name_goes_on = rest.first().copied().is_some_and(continues_name);
        (!name_goes_on).then_some((class, number, text.len() - rest.len()))
    }
}
