//! DS: access to the local data share, or with `gds` to the global one.

pub mod formats;
pub mod opcodes;
