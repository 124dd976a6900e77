//! The modifiers that many instructions share: types and their named sets, rounding, spaces, and
//! LLVM's packed codes.

mod codes;
mod common;
#[cfg(feature = "nvptx-isa")]
pub(super) mod sets;
mod types;

pub use codes::{CmpMode, CvtMode, CvtTypes, LdStCode, MmaCode, Sign, Width};
pub use common::{BoolOp, Compare, MemoryOrder, MemoryScope, Rounding, Space, VectorSize};
pub use types::Type;
