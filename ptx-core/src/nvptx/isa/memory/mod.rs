//! Moves, loads, stores, atomics, and the flow of control.

mod addresses;
mod async_store;
mod atomic;
mod cache;
mod call;
mod control;
mod load_store;
mod location;
mod moves;
mod multimem;
mod stack;
mod system;

pub use addresses::*;
pub use async_store::*;
pub use atomic::*;
pub use cache::*;
pub use call::*;
pub use control::*;
pub use load_store::*;
pub use location::*;
pub use moves::*;
pub use multimem::*;
pub use stack::*;
pub use system::*;

use super::{SM_107, bulk_size, word};
use crate::nvptx::rules::Value;
use crate::nvptx::{Space, Type, VectorSize};

const UP_TO_16_BITS: &[Type] = &[Type::B8, Type::U8, Type::S8, Type::B16, Type::U16, Type::S16];
const OF_32_BITS: &[Type] = &[Type::B32, Type::U32, Type::S32, Type::F32];
const OF_64_BITS: &[Type] = &[Type::B64, Type::U64, Type::S64, Type::F64];
const INTEGERS: &[Type] = &[Type::U32, Type::S32, Type::U64, Type::S64];
const HALVES: &[Type] = &[Type::F16, Type::Bf16];
const HALF_PAIRS: &[Type] = &[Type::F16x2, Type::Bf16x2];

/// The spaces that can mean global memory.
const GLOBAL: &[Space] = &[Space::Generic, Space::Global];
/// The spellings of shared memory.
const SHARED: &[Space] = &[Space::Shared, Space::SharedCta, Space::SharedCluster];

/// `value` alone and without braces, or a vector of such.
#[inline]
fn lanes(value: Value, vector: VectorSize) -> Value {
    if vector == VectorSize::Scalar { value } else { value.vector(vector) }
}
