//! Barriers, fences and atomics.

pub(super) mod atomic;
pub(super) mod barrier;
pub(super) mod fence;
pub(super) mod launch;
pub(super) mod mbarrier;
