//! The tensor cores: products of matrices, and the instructions that move their parts.

mod fragment;
mod mma;
mod modifiers;
mod sparse;
mod tensor_memory;
mod tensor_mma;
mod tensor_sync;
mod transfer;
mod wgmma;
mod wmma;

pub use mma::*;
pub use modifiers::*;
pub use sparse::*;
pub use tensor_memory::*;
pub use tensor_mma::*;
pub use tensor_sync::*;
pub use transfer::*;
pub use wgmma::*;
pub use wmma::*;

use super::synchronization::word;
use crate::nvptx::Type;
use crate::nvptx::rules::{Needs, Value, ptx, value};

const BYTES: &[Type] = &[Type::S8, Type::U8];
const NIBBLES: &[Type] = &[Type::S4, Type::U4];
const FLOAT8: &[Type] = &[Type::E4m3, Type::E5m2];
/// The floats of 6 and 4 bits.
const FLOAT6_4: &[Type] = &[Type::E3m2, Type::E2m3, Type::E2m1];

/// The `a` and `f` targets from sm_100 on.
const SPECIFIC_100: Needs = ptx(8, 6).sm(100).specific();
/// The targets that have tensor memory.
const TCGEN05: Needs = ptx(8, 6).family(&[100, 110]);
/// The `a` targets among them.
const TCGEN05_ARCH: Needs = ptx(8, 6).arch(&[100, 103, 107, 110]);
const FAMILY_107: Needs = ptx(9, 4).family(&[107]);
const ARCH_107: Needs = ptx(9, 4).arch(&[107]);

/// The description of a matrix in shared memory.
const fn descriptor() -> Value {
    value(Type::U64).strict()
}
