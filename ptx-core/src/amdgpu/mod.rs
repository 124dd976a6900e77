//! The memory instructions of AMD GCN on gfx7 and gfx8: MUBUF, MTBUF, DS and MIMG.
//!
//! An [`Inst`] is one of four families. A family's variants are its opcodes, and each wraps the
//! struct that has its operands.
//!
//! ```
//! use ptx_core::amdgpu::{BufferLoad, Cpu, Inst, Mubuf, Reg};
//! use ptx_core::prelude::*;
//!
//! let load = BufferLoad::new(Reg::v(1), Reg::Scalar { first: 4, count: 4 }, Reg::s(1));
//! let inst = Inst::from(Mubuf::BufferLoadDword(load.with_offset(16).with_glc(true)));
//! assert_eq!(inst.to_string(), "buffer_load_dword v1, off, s[4:7], s1 offset:16 glc");
//! assert_eq!("buffer_load_dword v1, off, s[4:7], s1 glc offset:0x10".parse(), Ok(inst));
//! assert!(inst.flags().is_load());
//!
//! let word = inst.assemble_for(Cpu::Gfx8)?;
//! assert_eq!(format!("{word:x}"), "104050e000010101");
//! assert_eq!(Inst::disassemble_for(Cpu::Gfx8, &word)?, (inst, 8));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[macro_use]
mod macros;

mod buffer;
mod ds;
mod flags;
mod image;
mod reg;
mod scalar;
mod shape;

pub use buffer::address::VectorAddress;
pub use buffer::element::{DataFormat, ElementFormat, NumFormat};
pub use buffer::formats::{
    BufferAtomic, BufferLoad, BufferLoadLds, BufferStore, BufferStoreLds, CacheControl,
    TbufferLoad, TbufferStore,
};
pub use buffer::opcodes::{Mtbuf, MtbufOpcode, Mubuf, MubufOpcode};
pub use ds::formats::{
    DsAtomic, DsAtomicPair, DsAtomicPairRtn, DsAtomicRtn, DsAtomicSrc2, DsCounter, DsExchange2,
    DsNop, DsOrderedCount, DsPermute, DsRead, DsRead2, DsSwizzle, DsWrite, DsWrite2, GwsSignal,
    GwsValue,
};
pub use ds::opcodes::{Ds, DsOpcode};
pub use ds::swizzle::Swizzle;
pub use flags::{Family, GcnFlags, Space};
pub use image::formats::{ImageAtomic, ImageLoad, ImageSample, ImageStore};
pub use image::opcodes::{Mimg, MimgOpcode};
pub use reg::{Reg, SpecialReg};
pub use scalar::{Descriptor, InlineFloat, ScalarOffset};

use crate::ptx_instr;

/// A generation of the architecture.
#[ptx_instr(cpu)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Cpu {
    /// Sea Islands, such as Bonaire.
    Gfx7,
    /// Volcanic Islands, such as Tonga.
    Gfx8,
}

/// Any memory instruction, of either generation.
#[ptx_instr(cpu = Cpu, register = Reg)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
// A tag of its own is quicker to test than one that hides in a family's.
#[repr(u8)]
pub enum Inst {
    /// `buffer_*`.
    #[ptx_instr(nest, number = 0)]
    Mubuf(Mubuf),
    /// `tbuffer_*`.
    #[ptx_instr(nest, number = 1)]
    Mtbuf(Mtbuf),
    /// `ds_*`.
    #[ptx_instr(nest, number = 2)]
    Ds(Ds),
    /// `image_*`.
    #[ptx_instr(nest, number = 3)]
    Mimg(Mimg),
}
