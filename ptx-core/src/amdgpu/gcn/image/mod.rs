//! MIMG: access to an image through its descriptor.

pub mod formats;
pub mod opcodes;
