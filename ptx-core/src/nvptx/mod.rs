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

mod address;
mod codes;
mod constant;
mod flags;
mod modifiers;
mod name;
mod operand;
mod portable;
mod reg;
mod special;
mod syntax;
mod types;

#[cfg(feature = "nvptx-isa")]
pub mod builder;
#[cfg(feature = "nvptx-isa")]
pub mod isa;
#[cfg(feature = "nvptx-isa")]
pub mod module;
#[cfg(feature = "nvptx-isa")]
mod names;
#[cfg(feature = "nvptx-isa")]
pub mod passes;
#[cfg(feature = "nvptx-isa")]
pub mod rules;
#[cfg(feature = "nvptx-isa")]
mod table;
#[cfg(feature = "nvptx-isa")]
mod target;

pub use address::{Address, AddressPair, Base, Element};
pub use codes::{CmpMode, CvtMode, CvtTypes, LdStCode, MmaCode, Sign, Width};
pub use constant::{Constant, Imm};
pub use flags::NvptxFlags;
pub use modifiers::{BoolOp, Compare, MemoryOrder, MemoryScope, Rounding, Space, VectorSize};
pub use name::{InvalidName, Name, Prototype};
#[cfg(feature = "nvptx-isa")]
pub use names::Names;
pub use operand::{Operand, Vector};
pub use reg::{Component, PhysicalReg, Reg, RegClass, RegKind, UnencodableReg};
pub use special::SpecialReg;
#[cfg(feature = "nvptx-isa")]
pub use target::{Ptx, Target, TargetSuffix};
pub use types::Type;

pub use crate::print::Version;

/// The latest version of PTX that this crate knows.
pub const NEWEST_VERSION: Version = Version::new(9, 5);
