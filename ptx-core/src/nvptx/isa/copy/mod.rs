//! Asynchronous copies from memory to memory.

pub(super) mod bulk;
pub(super) mod fabric;
pub(super) mod fabric_tensor;
pub(super) mod multimem;
mod parts;
pub(super) mod small;
pub(super) mod tensor;
pub(super) mod tensormap;

use parts::copies;
