//! The tensor cores: products of matrices, and the instructions that move their parts.

mod fragment;
pub(super) mod mma;
pub(super) mod modifiers;
pub(super) mod sparse;
pub(super) mod tensor_memory;
pub(super) mod tensor_mma;
pub(super) mod tensor_sync;
pub(super) mod transfer;
pub(super) mod wgmma;
pub(super) mod wmma;

use crate::nvptx::Type;
use crate::nvptx::rules::{Needs, Value, ptx, value};

/// The `a` and `f` targets from sm_100 on.
#[crate::ptx_instr(spelled_out)]
const SPECIFIC_100: Needs = ptx(8, 6).sm(100).specific();
/// The targets that have tensor memory.
#[crate::ptx_instr(spelled_out)]
const TCGEN05: Needs = ptx(8, 6).family(&[100, 110]);
/// The `a` targets among them.
#[crate::ptx_instr(spelled_out)]
const TCGEN05_ARCH: Needs = ptx(8, 6).arch(&[100, 103, 107, 110]);
#[crate::ptx_instr(spelled_out)]
const ARCH_107: Needs = ptx(9, 4).arch(&[107]);

/// The description of a matrix in shared memory.
const fn descriptor() -> Value {
    value(Type::U64).strict()
}
