//! Arithmetic, logic and comparison, and the groups of types that their rules name.

mod bits;
mod compare;
mod elementary;
mod extremes;
mod mixed;
mod multiply;
mod sum;

use alloc::format;
use alloc::string::String;

pub use bits::*;
pub use compare::*;
pub use elementary::*;
pub use extremes::*;
pub use mixed::*;
pub use multiply::*;
pub use sum::*;

use crate::nvptx::rules::{Needs, Scope, ptx};
use crate::nvptx::{Rounding, Type};
use crate::rules::Requirement;

const BITS: &[Type] = &[Type::B32, Type::B64, Type::B16];
const INTEGERS: &[Type] = &[Type::S32, Type::U32, Type::S64, Type::U64, Type::S16, Type::U16];
/// The integers of 32 and 64 bits.
const WORDS: &[Type] = &[Type::S32, Type::U32, Type::S64, Type::U64];
const BYTE_VECTORS: &[Type] = &[Type::S8x4, Type::U8x4];
const FLOATS: &[Type] = &[Type::F32, Type::F64];
const HALVES: &[Type] = &[Type::F16, Type::F16x2];
const BRAIN_FLOATS: &[Type] = &[Type::Bf16, Type::Bf16x2];

const ROUNDINGS: &[Rounding] = &[Rounding::Rn, Rounding::Rz, Rounding::Rm, Rounding::Rp];
/// The roundings that lean one way.
const DIRECTED: &[Rounding] = &[Rounding::Rz, Rounding::Rm, Rounding::Rp];

const PACKED_BYTES: Needs = ptx(9, 2).family(&[107, 120]);

/// Leaving out these modifiers, as only versions before PTX 1.4 allow.
struct Implied(&'static str);

impl Requirement<Scope> for Implied {
    fn check(&self, scope: &mut Scope) -> Result<(), String> {
        // The remedy is the modifier, not an ancient version.
        Needs::ANY.before_ptx(1, 4).check(scope).map_err(|_| format!("{} since PTX 1.4", self.0))
    }
}
