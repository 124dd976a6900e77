//! MIMG: access to an image through its descriptor.

pub(super) mod formats;
pub(super) mod opcodes;
