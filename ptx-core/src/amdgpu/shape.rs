//! How many vector registers an operand takes. The text shows that and the word does not.

use alloc::format;
use alloc::string::String;

use super::{GcnFlags, Reg};
use crate::registers::Access;

/// An instruction struct whose operands depend on its opcode and its modifiers.
pub(super) trait Shape {
    /// Refuses modifiers and operands that do not go together.
    fn ensure(&self, flags: GcnFlags) -> Result<(), String>;

    /// Gives the operands that were read from a word their counts.
    fn complete(&mut self, flags: GcnFlags);
}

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
        _ => format!("`{field}` must be {} here, not `{found}`", registers(count, "vector")),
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

/// "1 vector register", "4 scalar registers".
pub(super) fn registers(count: u8, kind: &str) -> String {
    format!("{count} {kind} register{}", if count == 1 { "" } else { "s" })
}
