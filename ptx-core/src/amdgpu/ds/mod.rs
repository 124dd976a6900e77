//! DS: access to the local data share, or with `gds` to the global one.

pub(super) mod formats;
pub(super) mod opcodes;
pub(super) mod swizzle;
