//! Which modifiers a conversion between two scalar types takes, and why.

use alloc::format;

use crate::nvptx::isa::Cvt;
use crate::nvptx::rules::Scope;
use crate::nvptx::{Rounding, Type};
use crate::rules::{Checker, ViolationKind};

/// The roundings that a pair of types takes.
struct Choice {
    legal: &'static [Rounding],
    /// The reason and the remedy, to follow the conversion's name.
    advice: &'static str,
}

#[inline]
const fn choice(dtype: Type, atype: Type) -> Choice {
    use Rounding::{Implicit, Rm, Rmi, Rn, Rna, Rni, Rp, Rpi, Rz, Rzi};

    let (legal, advice): (&[Rounding], _) = match (dtype, atype) {
        (Type::Tf32, _) => {
            (&[Rna, Rn, Rz], "drops mantissa bits, so it needs `.rna`, `.rn` or `.rz`")
        }
        _ if dtype.is_integer() && atype.is_integer() => {
            (&[Implicit], "converts between integers, so it takes no rounding")
        }
        _ if dtype.is_integer() => (
            &[Rni, Rzi, Rmi, Rpi],
            "rounds to an integer, so it needs `.rni`, `.rzi`, `.rmi` or `.rpi` (a cast in C is `.rzi`)",
        ),
        _ if atype.is_integer() => (
            &[Rn, Rz, Rm, Rp],
            "makes a float of an integer, so it needs `.rn`, `.rz`, `.rm` or `.rp` (a cast in C is `.rn`)",
        ),
        _ if dtype.bits() < atype.bits() => (
            &[Rn, Rz, Rm, Rp],
            "loses precision, so it needs `.rn`, `.rz`, `.rm` or `.rp` (a cast in C is `.rn`)",
        ),
        _ if dtype as u8 == atype as u8 => (
            &[Implicit, Rni, Rzi, Rmi, Rpi],
            "keeps its type, so it takes no rounding, or `.rni`, `.rzi`, `.rmi` or `.rpi` for a whole number",
        ),
        (Type::Bf16, _) | (_, Type::Bf16) => {
            (&[Implicit, Rn, Rz, Rm, Rp], "takes no rounding, or `.rn`, `.rz`, `.rm` or `.rp`")
        }
        _ => (&[Implicit], "is exact, so it takes no rounding"),
    };
    Choice { legal, advice }
}

#[inline]
pub(super) fn rounding_fits_types(cvt: &Cvt, checker: &mut Checker<'_, Scope>) {
    let Cvt { rnd, dtype, atype, .. } = *cvt;
    let Choice { legal, advice } = choice(dtype, atype);
    if legal.contains(&rnd) {
        return;
    }
    let message = match rnd {
        Rounding::Implicit => format!("`cvt{dtype}{atype}` {advice}"),
        _ => format!("`{rnd}` is not allowed: `cvt{dtype}{atype}` {advice}"),
    };
    checker.report(ViolationKind::Modifier, message);
}

pub(super) fn saturation_is_possible(cvt: &Cvt, checker: &mut Checker<'_, Scope>) {
    let Cvt { dtype, atype, .. } = *cvt;
    let always_fits = if dtype.is_signed() && atype.is_unsigned() {
        dtype.bits() > atype.bits()
    } else {
        dtype.is_signed() == atype.is_signed() && dtype.bits() >= atype.bits()
    };
    if dtype.is_integer() && atype.is_integer() && always_fits {
        let message =
            format!("`.sat` is not allowed: every `{atype}` fits a `{dtype}`, so leave it out");
        checker.report(ViolationKind::Modifier, message);
    }
}

pub(super) fn nothing_to_flush(cvt: &Cvt, checker: &mut Checker<'_, Scope>) {
    let Cvt { dtype, atype, .. } = *cvt;
    let message = format!(
        "`.ftz` is not allowed: `cvt{dtype}{atype}` has no `.f32` to flush, so leave it out"
    );
    checker.report(ViolationKind::Modifier, message);
}

pub(super) fn shortens_an_f32(cvt: &Cvt, checker: &mut Checker<'_, Scope>) {
    if cvt.atype == Type::F32 && matches!(cvt.dtype, Type::F16 | Type::Bf16 | Type::Tf32) {
        return;
    }
    for (is_set, name) in [(cvt.relu, ".relu"), (cvt.satfinite, ".satfinite"), (cvt.pzo, ".pzo")] {
        if is_set {
            let message =
                format!("`{name}` needs a conversion from `.f32` to `.f16`, `.bf16` or `.tf32`");
            checker.report(ViolationKind::Modifier, message);
        }
    }
}
