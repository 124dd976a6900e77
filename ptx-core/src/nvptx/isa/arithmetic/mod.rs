//! Arithmetic, logic and comparison.

pub(super) mod bits;
pub(super) mod compare;
pub(super) mod elementary;
pub(super) mod extremes;
pub(super) mod mixed;
pub(super) mod multiply;
pub(super) mod sum;

use alloc::format;
use alloc::string::String;

use crate::nvptx::rules::{Needs, Scope, ptx};
use crate::rules::Requirement;

#[crate::ptx_instr(spelled_out)]
const PACKED_BYTES: Needs = ptx(9, 2).family(&[107, 120]);

/// Leaving out these modifiers, as only versions before PTX 1.4 allow.
struct OmitsModifier(&'static str);

impl Requirement<Scope> for OmitsModifier {
    fn check(&self, scope: &mut Scope) -> Result<(), String> {
        // The remedy is the modifier, not an ancient version.
        Needs::ANY.before_ptx(1, 4).check(scope).map_err(|_| format!("{} since PTX 1.4", self.0))
    }
}
