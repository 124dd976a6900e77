//! Loads, stores, addresses, the caches and the stack.

pub(super) mod addresses;
pub(super) mod async_store;
pub(super) mod cache;
pub(super) mod load_store;
pub(super) mod location;
pub(super) mod multimem;
pub(super) mod stack;
