//! How many vector registers an operand takes. The text shows that, but the word holds only the
//! first one, so `ensure` checks the count and `complete` restores it.

use alloc::format;
use alloc::string::String;

use crate::amdgpu::Reg;
use crate::registers::Access;

/// Refuses anything but `count` vector registers that exist.
#[inline]
pub(super) fn ensure_vectors(field: &str, found: &Reg, count: u8) -> Result<(), String> {
    match *found {
        Reg::Vector { first, count: has }
            if has == count && u32::from(first) + u32::from(count) <= 256 =>
        {
            Ok(())
        }
        _ => Err(refuse_vectors(field, found, count)),
    }
}

#[cold]
#[inline(never)]
fn refuse_vectors(field: &str, found: &Reg, count: u8) -> String {
    match *found {
        Reg::Vector { count: has, .. } if has == count => {
            format!("`{field}` is `{found}`, but the vector registers end at `v255`")
        }
        _ => {
            let plural = if count == 1 { "" } else { "s" };
            format!("`{field}` must be {count} vector register{plural} here, not `{found}`")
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
