//! All instructions of AMD CDNA: gfx90a, gfx942 and gfx950, with the text and the bytes of llvm-mc.
//!
//! The variants of [`Inst`] are the opcodes. Each holds a *format*, the struct that has its
//! operands; or an enum of forms, where the opcode has `_e32`, `_e64`, `_sdwa` and `_dpp`.
//!
//! ```
//! use ptx_core::amdgpu::Reg;
//! use ptx_core::amdgpu::cdna::{Cpu, Inst, Vop2};
//! use ptx_core::prelude::*;
//!
//! let add = Inst::VAddF32(Vop2::E32 { vdst: Reg::v(0), src0: 1.5.into(), src1: Reg::v(1) });
//! assert_eq!(add.to_string(), "v_add_f32_e32 v0, 0x3fc00000, v1");
//! assert_eq!("v_add_f32 v0, 1.5, v1".parse(), Ok(add));
//! assert_eq!(add.uses(), [Reg::v(1), Reg::EXEC]);
//!
//! let word = add.assemble_for(Cpu::Gfx942)?;
//! assert_eq!(format!("{word:x}"), "ff0200020000c03f");
//! assert_eq!(Inst::disassemble_for(Cpu::Gfx942, &word)?, (add, 8));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod flags;
mod formats;
mod opcodes;
mod operand;

pub use flags::{CdnaFlags, Family};
pub use formats::buffer::family::{
    BufferAtomic, BufferLoad, BufferLoadLds, BufferStore, BufferStoreLds, CacheControl,
    TbufferLoad, TbufferStore, WriteBack,
};
pub use formats::ds::family::{
    DsAtomic, DsAtomicPair, DsAtomicPairRtn, DsAtomicRtn, DsExchange2, DsNop, DsPermute, DsRead,
    DsRead2, DsReadAtM0, DsSwizzle, DsWrite, DsWrite2, DsWriteAtM0, GwsSignal, GwsValue,
};
pub use formats::flat::family::{
    FlatAtomic, FlatLoad, FlatStore, GlobalAtomic, GlobalLoad, GlobalLoadLds, GlobalLoadWithLds,
    GlobalStore, ScratchLoad, ScratchLoadLds, ScratchLoadWithLds, ScratchStore,
};
pub use formats::image::family::{ImageAtomic, ImageLoad, ImageSample, ImageStore};
pub use formats::matrix::family::{Mfma, MfmaF64, MfmaNarrow, MfmaScale, Smfmac};
pub use formats::packed::family::{AccRead, AccWrite, LoadScale, Mix, PackedBinary, PackedTernary};
pub use formats::scalar::family::{
    Branch, Call, Control, EndProgram, Fork, ForkTo, GetReg, IndexMode, IndexOn, MoveRelative,
    Restore, SendMessage, SetReg, SetRegImm, Sop1, Sop1Register, Sop1Result, Sop1Source, Sop2,
    Sopc, Sopk, SopkCompare, Sopp, Wait,
};
pub use formats::smem::family::{
    SmemAtomic, SmemCache, SmemClock, SmemDiscard, SmemLoad, SmemProbe, SmemStore,
};
pub use formats::vector::vop1::family::{
    AccMove, Nop, ReadFirstLane, Swap, SwapLanes, Vop1, Vop1Control, Widen,
};
pub use formats::vector::vop2::family::{
    Carry, CarryChain, Choose, ConstantAddend, ConstantFactor, Vop2,
};
pub use formats::vector::vopc::family::Vopc;
pub use formats::vop3::family::{
    Binary, Bitop3, ReadLane, Ternary, TernaryCarry, ToByte, WriteLane,
};
pub use opcodes::{Inst, InstOpcode};
pub use operand::address::{Alike, Returned, ScalarAddress, ScratchAddress, SmemOffset};
pub use operand::constant::{Constant, Immediate, Literal};
pub use operand::hwreg::{HwReg, HwRegId, HwRegName};
pub use operand::input::Input;
pub use operand::lanes::{DppControl, LaneMask, Omod, Quad, SdwaMask, Select, Unused};
pub use operand::message::{Message, MessageId, MessageOp};
pub use operand::number::{ByteOffset, Number};
pub use operand::per_source::{GprIndex, PerSource};
pub use operand::source::Source;
pub use operand::swizzle::LanePattern;
pub use operand::types::Type;
pub use operand::waitcnt::Waitcnt;

use crate::dialect::{Case, Dialect};
use crate::ptx_instr;

/// A generation of the architecture.
#[ptx_instr(cpu)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Cpu {
    /// CDNA 2: the MI200 series.
    Gfx90a,
    /// CDNA 3: the MI300 series.
    Gfx942,
    /// CDNA 4: the MI350 series.
    Gfx950,
}

const DIALECT: Dialect = Dialect::DEFAULT.with_comment(";").with_case(Case::AnyInMnemonics);

super::directive::impl_language!(Inst);
