//! Moves and conversions between registers.

pub(super) mod moves;
pub(super) mod narrow;
pub(super) mod pack;
pub(super) mod scalar;
mod scalar_rules;

use crate::nvptx::Type;
use crate::nvptx::rules::{Needs, Value, ptx, value};

/// What `.rs` needs.
#[crate::ptx_instr(spelled_out)]
const STOCHASTIC: Needs = ptx(8, 7).arch(&[100, 103, 107]);

/// The operand of `.rs`. As for a `.tf32`, only a `.b32` register will do.
fn random_bits() -> Value {
    value(Type::Tf32).strict()
}
