//! What a field of a format takes. The format says which kinds, and the opcode's flags which type.
//!
//! The text shows how many registers an operand has, but the word holds only the first, so
//! `ensure` checks the count and `complete` restores it.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use super::codes::{SCALARS, TRAPS};
use crate::Fit;
use crate::amdgpu::cdna::{CdnaFlags, Type};
use crate::amdgpu::{Reg, SpecialReg};
use crate::parse::{Mismatch, Parse, Parser};

/// A set of the bits below.
pub(crate) type Kinds = u16;

pub(crate) const VECTOR: Kinds = 1;
pub(crate) const ACCUMULATOR: Kinds = 1 << 1;
/// The scalar registers other than `m0` and `exec`.
pub(crate) const PLAIN_SCALAR: Kinds = 1 << 2;
pub(crate) const M0: Kinds = 1 << 3;
pub(crate) const EXEC: Kinds = 1 << 4;
/// `src_scc`, `src_shared_base` and the like, which can only be read.
pub(crate) const STATUS: Kinds = 1 << 5;
pub(crate) const INLINE: Kinds = 1 << 6;
pub(crate) const LITERAL: Kinds = 1 << 7;
pub(crate) const NEG: Kinds = 1 << 8;
pub(crate) const ABS: Kinds = 1 << 9;
/// The operand of `_sdwa`, which takes `sext(x)` if it is an integer.
pub(crate) const SELECTED: Kinds = 1 << 10;
/// A run of vector registers may start at an odd one.
pub(crate) const UNALIGNED: Kinds = 1 << 11;

pub(crate) const DATA: Kinds = VECTOR | ACCUMULATOR;
pub(crate) const SCALAR: Kinds = PLAIN_SCALAR | M0 | EXEC;
/// All that a scalar code can be without a literal.
pub(crate) const UNIFORM: Kinds = SCALAR | STATUS | INLINE;
pub(crate) const ANY: Kinds = VECTOR | UNIFORM;

/// The kinds of operand that a field takes, and where its type comes from.
#[derive(Clone, Copy)]
pub(crate) enum Takes {
    Dst(Kinds),
    Src0(Kinds),
    Src1(Kinds),
    Src2(Kinds),
    Always(Type, Kinds),
}

impl Takes {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn resolve(self, op: CdnaFlags) -> (Type, Kinds) {
        let (ty, kinds) = match self {
            Self::Dst(kinds) if kinds == DATA && op.is_unaligned() => (op.dst(), DATA | UNALIGNED),
            Self::Dst(kinds) => (op.dst(), kinds),
            Self::Src0(kinds) => (op.src0(), kinds),
            Self::Src1(kinds) => (op.src1(), kinds),
            Self::Src2(kinds) => (op.src2(), kinds),
            Self::Always(ty, kinds) => (ty, kinds),
        };
        (if kinds & SELECTED == 0 { ty } else { ty.in_sdwa() }, kinds)
    }
}

impl Fit<Reg, CdnaFlags> for Takes {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn complete(self, register: &mut Reg, op: CdnaFlags) {
        *register = register.with_count(self.resolve(op).0.registers());
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ensure(self, register: &Reg, op: CdnaFlags) -> Result<(), String> {
        let (ty, kinds) = self.resolve(op);
        ensure_run(register, kinds, ty.registers())
    }
}

/// Refuses anything but `count` registers of these `kinds`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn ensure_run(register: &Reg, kinds: Kinds, count: u8) -> Result<(), String> {
    if is_run(register, kinds, count) { Ok(()) } else { Err(refuse_run(register, kinds, count)) }
}

/// A field's `kinds` are constants, so only the arms that it takes are left of this.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn is_run(register: &Reg, kinds: Kinds, count: u8) -> bool {
    match *register {
        Reg::Vector { first, count: has } if kinds & VECTOR != 0 => {
            has == count && is_vector_run(first, count, kinds)
        }
        Reg::Accumulator { first, count: has } if kinds & ACCUMULATOR != 0 => {
            has == count && is_vector_run(first, count, kinds)
        }
        Reg::Scalar { first, count: has } if kinds & PLAIN_SCALAR != 0 => {
            has == count && is_scalar_run(first, count, SCALARS)
        }
        _ => kinds & PLAIN_SCALAR != 0 && is_other_run(register, kinds, count),
    }
}

#[inline(never)]
fn is_other_run(register: &Reg, kinds: Kinds, count: u8) -> bool {
    match *register {
        Reg::Trap { first, count: has } => has == count && is_scalar_run(first, count, TRAPS),
        Reg::Special(special) => {
            kind_of(*register) & kinds != 0 && (special.is_status() || register.count() == count)
        }
        _ => false,
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
const fn is_vector_run(first: u8, count: u8, kinds: Kinds) -> bool {
    count == 1
        || (first.is_multiple_of(2) || kinds & UNALIGNED != 0) && first as u16 + count as u16 <= 256
}

/// [`ensure_run`] for a field whose width depends on other fields.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn ensure_field(
    field: &str,
    register: Reg,
    kinds: Kinds,
    count: u8,
) -> Result<(), String> {
    #[cold]
    #[inline(never)]
    fn refuse(field: &str, found: Reg, kinds: Kinds, count: u8) -> String {
        format!("`{field}` {}", refuse_run(&found, kinds, count))
    }
    if is_run(&register, kinds, count) {
        Ok(())
    } else {
        Err(refuse(field, register, kinds, count))
    }
}

/// Pairs start at an even register, and longer runs at a multiple of 4.
#[inline]
const fn scalar_alignment(count: u8) -> u8 {
    if count < 4 { count } else { 4 }
}

#[inline]
const fn is_scalar_run(first: u8, count: u8, size: u8) -> bool {
    let is_aligned = count == 1 || first & (scalar_alignment(count) - 1) == 0;
    is_aligned && first as u16 + count as u16 <= size as u16
}

#[inline]
const fn kind_of(register: Reg) -> Kinds {
    use SpecialReg::*;
    match register {
        Reg::Vector { .. } => VECTOR,
        Reg::Accumulator { .. } => ACCUMULATOR,
        Reg::Special(TbaLo | TbaHi | TmaLo | TmaHi) => 0,
        Reg::Special(SpecialReg::M0) => self::M0,
        Reg::Special(Exec | ExecLo | ExecHi) => EXEC,
        Reg::Special(special) if special.is_status() => STATUS,
        _ => PLAIN_SCALAR,
    }
}

#[cold]
#[inline(never)]
fn refuse_run(&found: &Reg, kinds: Kinds, count: u8) -> String {
    let (first, size, alignment, last) = match found {
        _ if kind_of(found) & kinds == 0 || found.count() != count => {
            return refuse_kind(&found, kinds, count);
        }
        Reg::Vector { first, .. } => (first, 256, 2, Reg::v(255)),
        Reg::Accumulator { first, .. } => (first, 256, 2, Reg::a(255)),
        Reg::Scalar { first, .. } => {
            (first, SCALARS.into(), scalar_alignment(count), Reg::s(SCALARS - 1))
        }
        Reg::Trap { first, .. } => {
            (first, TRAPS.into(), scalar_alignment(count), Reg::ttmp(TRAPS - 1))
        }
        Reg::Special(_) => return refuse_kind(&found, kinds, count),
    };
    match u16::from(first) + u16::from(count) > size {
        true => format!("is `{found}`, but those registers end at `{last}`"),
        false => format!("is `{found}`, but must start at a multiple of {alignment}"),
    }
}

/// Lists what would be legal in place of `found`.
#[cold]
#[inline(never)]
pub(super) fn refuse_kind(found: &dyn Display, kinds: Kinds, count: u8) -> String {
    let plural = if count == 1 { "" } else { "s" };
    let but = match (kinds & M0 != 0 || count > 1, kinds & EXEC != 0 || count > 2) {
        (true, true) => "",
        (true, false) => " other than `exec`",
        (false, true) => " other than `m0`",
        (false, false) => " other than `m0` and `exec`",
    };
    let all = [
        (VECTOR, format!("{count} vector register{plural}")),
        (ACCUMULATOR, format!("{count} accumulator{plural}")),
        (PLAIN_SCALAR, format!("{count} scalar register{plural}{but}")),
        (INLINE, "an inline constant (-16 to 64, ±0.5, ±1.0, ±2.0, ±4.0)".to_string()),
        (LITERAL, "a literal".to_string()),
    ];
    let legal = all.into_iter().filter(|(kind, _)| kinds & kind != 0).map(|(_, text)| text);
    format!("must be {} here, not `{found}`", legal.collect::<Vec<_>>().join(" or "))
}

/// A modifier that only the opcodes with one of these flags take.
#[derive(Clone, Copy)]
pub(crate) struct Needs(pub(crate) u64);

const NOT_TAKEN: &str = "is not a modifier of this opcode";

impl<T: Default + PartialEq> Fit<T, CdnaFlags> for Needs {
    fn parse(self, parser: &mut Parser<'_>, op: CdnaFlags) -> Result<T, Mismatch>
    where
        T: Parse,
    {
        let (start, value) = (parser.position(), T::parse(parser)?);
        if op.bits() & self.0 == 0 {
            return Err(parser.invalid(start..parser.position(), format_args!("this {NOT_TAKEN}")));
        }
        Ok(value)
    }

    #[inline]
    fn ensure(self, value: &T, op: CdnaFlags) -> Result<(), String> {
        if op.bits() & self.0 != 0 || *value == T::default() {
            Ok(())
        } else {
            Err(NOT_TAKEN.into())
        }
    }
}
