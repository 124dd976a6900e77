//! Branches, calls, and what a thread asks of the system.

pub(super) mod branch;
pub(super) mod call;
pub(super) mod system;
