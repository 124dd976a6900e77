//! Moves, loads, stores, atomics, and the flow of control.

mod atomic;
mod call;
mod control;
mod load_store;
mod location;
mod moves;

pub use atomic::*;
pub use call::*;
pub use control::*;
pub use load_store::*;
pub use location::*;
pub use moves::*;

use crate::nvptx::Space;

/// The spaces that can mean global memory.
const GLOBAL: &[Space] = &[Space::Generic, Space::Global];
/// The spellings of shared memory.
const SHARED: &[Space] = &[Space::Shared, Space::SharedCta, Space::SharedCluster];
