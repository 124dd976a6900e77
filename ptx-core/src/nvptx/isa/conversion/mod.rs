//! Conversions between types, and operations that rearrange parts of a word.

mod narrow;
mod pack;
mod rounding;
mod scalar;

pub use narrow::*;
pub use pack::*;
pub use scalar::*;

use crate::nvptx::Type;
use crate::nvptx::rules::{Needs, Value, ptx, value};

/// What the conversions that came with sm_107 need.
const SM_107: Needs = ptx(9, 4).family(&[107]);
/// What `.rs` needs.
const STOCHASTIC: Needs = ptx(8, 7).arch(&[100, 103, 107]);

/// The operand of `.rs`. As for a `.tf32`, only a `.b32` register will do.
fn random_bits() -> Value {
    value(Type::Tf32).strict()
}
