//! MUBUF and MTBUF: access to a buffer through its descriptor.

mod address;
mod element;
mod formats;
mod opcodes;

pub use address::VectorAddress;
pub use element::{DataFormat, ElementFormat, NumFormat};
pub use formats::{
    BufferAtomic, BufferLoad, BufferLoadLds, BufferStore, BufferStoreLds, CacheControl,
    TbufferLoad, TbufferStore,
};
pub use opcodes::{Mtbuf, MtbufOpcode, Mubuf, MubufOpcode};
