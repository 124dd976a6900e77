//! MUBUF and MTBUF: access to a buffer through its descriptor.

pub(super) mod address;
pub(super) mod element;
pub(super) mod formats;
pub(super) mod opcodes;
