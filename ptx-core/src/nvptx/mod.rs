//! NVIDIA's PTX: registers, operands and common modifiers, with the values of LLVM's NVPTX back end.
//!
//! They are the field types for your own instructions. The feature `nvptx-isa` adds all of PTX's
//! instructions, whole modules, their validation and a kernel builder.
//!
//! ```
//! use ptx_core::nvptx::{Address, Reg, Space, Type};
//! use ptx_core::ptx_instr;
//!
//! #[ptx_instr("ld<space>.<ty> <dst>, [<addr>]")]
//! #[derive(Debug, PartialEq)]
//! struct Ld { space: Space, ty: Type, dst: Reg, addr: Address }
//!
//! let addr = Address::new(Reg::rd(1), -4);
//! let ld = Ld { space: Space::Global, ty: Type::F32, dst: Reg::f(1), addr };
//! assert_eq!(ld.to_string(), "ld.global.f32 %f1, [%rd1+-4]");
//! assert_eq!("ld.f32.global %f1, [%rd1 + 4 - 2*4]".parse(), Ok(ld));
//! ```

mod flags;
mod modifier;
mod operand;
mod quoted;

#[cfg(feature = "nvptx-isa")]
pub mod builder;
#[cfg(feature = "nvptx-isa")]
pub mod isa;
#[cfg(feature = "nvptx-isa")]
pub mod module;
#[cfg(feature = "nvptx-isa")]
pub mod passes;
#[cfg(feature = "nvptx-isa")]
pub mod rules;
#[cfg(feature = "nvptx-isa")]
mod scope;
#[cfg(feature = "nvptx-isa")]
mod target;
#[cfg(feature = "nvptx-isa")]
mod validate;

pub use flags::{NvptxFlags, OtherSpace};
pub use modifier::{
    BoolOp, CmpMode, Compare, CvtMode, CvtTypes, LdStCode, MemoryOrder, MemoryScope, MmaCode,
    Rounding, Sign, Space, Type, VectorSize, Width,
};
pub use operand::{
    Address, AddressPair, Base, Component, Constant, Element, Imm, InvalidName, Name, Operand,
    PhysicalReg, Prototype, Reg, RegClass, RegKind, SpecialReg, UnencodableReg, Vector,
};
#[cfg(feature = "nvptx-isa")]
pub use scope::names::Names;
#[cfg(feature = "nvptx-isa")]
pub use target::{Ptx, Target, TargetSuffix};

pub use crate::print::Version;

/// The latest version of PTX that this crate knows.
pub const NEWEST_VERSION: Version = Version::new(9, 5);
