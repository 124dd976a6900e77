//! How many vector registers an operand takes. The text shows that, but the word holds only the
//! first one, so `ensure` checks the count and `complete` restores it.

use alloc::format;
use alloc::string::String;

use crate::Fit;
use crate::amdgpu::{GcnFlags, Reg};
use crate::registers::Access;

/// Where a field's count of vector registers comes from.
#[derive(Clone, Copy)]
pub(super) enum Vectors {
    One,
    OfData,
    OfResult,
}

impl Vectors {
    #[inline]
    const fn count(self, op: GcnFlags) -> u8 {
        match self {
            Self::One => 1,
            Self::OfData => op.data_dwords(),
            Self::OfResult => op.result_dwords(),
        }
    }
}

impl Fit<Reg, GcnFlags> for Vectors {
    #[inline]
    fn complete(self, vectors: &mut Reg, op: GcnFlags) {
        set_count(vectors, self.count(op));
    }

    #[inline]
    fn ensure(self, found: &Reg, op: GcnFlags) -> Result<(), String> {
        let count = self.count(op);
        if are_vectors(found, count) { Ok(()) } else { Err(refusal(found, count)) }
    }
}

/// The same check for a field whose count depends on other fields.
#[inline]
pub(super) fn ensure_vectors(field: &str, found: &Reg, count: u8) -> Result<(), String> {
    #[cold]
    #[inline(never)]
    fn refuse(field: &str, found: &Reg, count: u8) -> String {
        format!("`{field}` {}", refusal(found, count))
    }
    if are_vectors(found, count) { Ok(()) } else { Err(refuse(field, found, count)) }
}

/// Whether `found` is `count` vector registers that exist.
#[inline]
fn are_vectors(found: &Reg, count: u8) -> bool {
    matches!(*found, Reg::Vector { first, count: has }
        if has == count && u32::from(first) + u32::from(count) <= 256)
}

#[cold]
#[inline(never)]
fn refusal(found: &Reg, count: u8) -> String {
    match *found {
        Reg::Vector { count: has, .. } if has == count => {
            format!("is `{found}`, but the vector registers end at `v255`")
        }
        _ => {
            let plural = if count == 1 { "" } else { "s" };
            format!("must be {count} vector register{plural} here, not `{found}`")
        }
    }
}

#[inline]
pub(super) fn set_count(vectors: &mut Reg, to: u8) {
    if let Reg::Vector { count, .. } = vectors {
        *count = to;
    }
}

/// What a load does to `vdata`. One that reports failures leaves the data as it was when it fails.
pub(super) const fn loaded(reports_failure: bool) -> Access {
    if reports_failure { Access::PartialDef } else { Access::Def }
}
