//! MUBUF and MTBUF: access to a buffer through its descriptor.

pub mod address;
pub mod formats;
pub mod opcodes;
