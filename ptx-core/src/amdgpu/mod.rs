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

// What the generations share.
mod address;
mod directive;
mod element;
mod flags;
mod note;
mod register;
mod scalar;
mod space;
mod swizzle;

#[cfg(feature = "amdgpu-cdna")]
pub mod cdna;
mod gcn;

pub use address::VectorAddress;
pub use directive::Directive;
pub use element::{DataFormat, ElementFormat, NumFormat};
pub use gcn::buffer::formats::family::{
    BufferAtomic, BufferLoad, BufferLoadLds, BufferStore, BufferStoreLds, CacheControl,
    TbufferLoad, TbufferStore,
};
pub use gcn::buffer::opcodes::{Mtbuf, MtbufOpcode, Mubuf, MubufOpcode};
pub use gcn::ds::formats::family::{
    DsAtomic, DsAtomicPair, DsAtomicPairRtn, DsAtomicRtn, DsAtomicSrc2, DsCounter, DsExchange2,
    DsNop, DsOrderedCount, DsPermute, DsRead, DsRead2, DsSwizzle, DsWrite, DsWrite2, GwsSignal,
    GwsValue,
};
pub use gcn::ds::opcodes::{Ds, DsOpcode};
pub use gcn::flags::{Family, GcnFlags};
pub use gcn::image::formats::family::{ImageAtomic, ImageLoad, ImageSample, ImageStore};
pub use gcn::image::opcodes::{Mimg, MimgOpcode};
pub use gcn::{Cpu, Inst, InstOpcode};
pub use note::{Note, OtherSection};
pub use register::{Reg, SpecialReg};
pub use scalar::{Descriptor, InlineFloat, ScalarOffset};
pub use space::Space;
pub use swizzle::Swizzle;
