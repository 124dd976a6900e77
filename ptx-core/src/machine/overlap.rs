//! When two encodings of one processor may match the same bytes.

use super::bits::first_bytes;
use super::encoding::{Encoding, Row};

/// Whether some bytes could be read as both, with nothing to say which is meant.
pub(super) const fn clash(a: &Encoding, b: &Encoding, rows: &[Row]) -> bool {
    // A nested set has judged its own pairs.
    let is_judged = a.is_nested && a.variant == b.variant;
    a.overlaps(b)
        && !(is_judged || is_inside(a, b, rows) || is_inside(b, a, rows))
        && !(reserves(a, b) || reserves(b, a))
}

const fn is_inside(inner: &Encoding, outer: &Encoding, rows: &[Row]) -> bool {
    let mut outers = rows[inner.variant as usize].inside;
    while let [variant, rest @ ..] = outers {
        if *variant == outer.variant {
            return outer.mask & !inner.mask == 0;
        }
        outers = rest;
    }
    false
}

/// Whether a field of `outer` refuses what the fixed bits of `other` put in its place. RISC-V's
/// `c.mv` has no source `zero`, say, which leaves those words to `c.jr`.
const fn reserves(outer: &Encoding, other: &Encoding) -> bool {
    let known = other.mask & first_bytes(outer.len);
    let (mask, bits) = (outer.reorder(known), outer.reorder(other.bits & known));
    let mut fields = outer.layout.format.fields;
    while let [field, rest @ ..] = fields {
        if field.refuses(outer.cpu as usize, mask, bits) {
            return true;
        }
        fields = rest;
    }
    false
}
