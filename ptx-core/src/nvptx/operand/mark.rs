//! A note on a register that is no part of its value.
#![cfg_attr(not(feature = "nvptx-isa"), allow(dead_code))]

use core::cmp::Ordering;
use core::hash::{Hash, Hasher};

use crate::nvptx::Space;

/// What the builder knows of a register: its function, and what it points into. It rides through
/// a constructor such as `Ld::new`, which takes plain registers.
///
/// All marks are equal, and none is printed or stored. It fills what would be a register's padding.
#[derive(Clone, Copy)]
pub(in crate::nvptx) struct Mark(u16);

/// What a marked register holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::nvptx) enum Held {
    Value,
    Pointer(Space),
    /// The base of a pointer whose constant offset has more than 64 bits.
    OverflowedPointer,
}

const HELD: [Held; 8] = [
    Held::Value,
    Held::Pointer(Space::Generic),
    Held::Pointer(Space::Global),
    Held::Pointer(Space::Const),
    Held::Pointer(Space::Shared),
    Held::Pointer(Space::Local),
    Held::Pointer(Space::Param),
    Held::OverflowedPointer,
];

impl Mark {
    pub const NONE: Self = Self(0);
    /// The mark of a function comes round again after this many others.
    const FUNCTIONS: usize = u16::MAX as usize / HELD.len();

    pub fn new(function: usize, held: Held) -> Self {
        let held = if let Held::Pointer(space) = held { Held::Pointer(space.base()) } else { held };
        let position = HELD.iter().position(|&known| known == held).unwrap_or(0);
        Self(((function % Self::FUNCTIONS + 1) * HELD.len() + position) as u16)
    }

    /// Whether a function other than `function` made it.
    pub fn is_foreign_to(self, function: usize) -> bool {
        self.0 != 0 && usize::from(self.0) / HELD.len() != function % Self::FUNCTIONS + 1
    }

    #[inline]
    pub fn held(self) -> Option<Held> {
        (self.0 != 0).then(|| HELD[usize::from(self.0) % HELD.len()])
    }
}

impl PartialEq for Mark {
    #[inline]
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Mark {}

impl PartialOrd for Mark {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Mark {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl Hash for Mark {
    #[inline]
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
