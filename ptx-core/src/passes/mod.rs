//! What a compiler pass asks, answered from the declarations of any set.
//!
//! Flags say what they [mean](Meaning) and fields have roles. From those, [`Queries`] answers for
//! one instruction. [`Blocks`] cuts a function's code into [`Block`]s, whose [`Branch`]es can be
//! analysed and rewritten, and gives their [`Graph`] and their [`Liveness`].
//!
//! ```
//! use ptx_core::passes::{Blocks, Branch, Line};
//! use ptx_core::prelude::*;
//!
//! #[ptx_instr(flags)]
//! struct Traits {
//!     #[ptx_instr(means(Branch))]
//!     jumps: bool,
//!     #[ptx_instr(means(Branch, Conditional))]
//!     may_jump: bool,
//! }
//!
//! #[ptx_instr(flags = Traits)]
//! #[derive(Clone, Debug, PartialEq)]
//! enum Inst {
//!     #[ptx_instr("j <0>", flags(jumps), jump)]
//!     J(#[ptx_instr(target)] u32),
//!     #[ptx_instr("jz <0>", flags(may_jump), opposite = Jnz)]
//!     Jz(#[ptx_instr(target)] u32),
//!     #[ptx_instr("jnz <0>", flags(may_jump), opposite = Jz)]
//!     Jnz(#[ptx_instr(target)] u32),
//! }
//!
//! use Line::{Instruction, Label};
//! let code = [Label(1), Instruction(Inst::Jz(2)), Instruction(Inst::J(1)), Label(2)];
//! let mut blocks = Blocks::split(code);
//! assert_eq!(blocks.graph()?.successors(0), [1, 0]);
//!
//! let Some(Branch::TwoWay(condition, _, again)) = blocks[0].analyze_branch() else { panic!() };
//! assert_eq!(blocks[0].remove_branch(), 2);
//! blocks[0].insert_branch(Branch::Conditional(condition.reverse_condition().unwrap(), again));
//! assert_eq!(blocks.join(), [Label(1), Instruction(Inst::Jnz(1)), Label(2)]);
//! # Ok::<(), ptx_core::passes::GraphError<u32>>(())
//! ```

mod blocks;
mod branch;
mod graph;
pub(crate) mod hoisted;
mod labels;
mod liveness;
pub(crate) mod marks;
pub(crate) mod meaning;
pub(crate) mod queries;
pub(crate) mod space;
pub(crate) mod step;
pub(crate) mod volatile;

#[cfg(not(feature = "std"))]
use alloc::collections::BTreeMap as Map;
#[cfg(feature = "std")]
use std::collections::HashMap as Map;

pub use blocks::{Block, Blocks};
pub use branch::{Branch, Condition};
pub use graph::Graph;
pub use labels::{GraphError, GraphErrorKind};
pub use liveness::{Liveness, Peak, UnwrittenRead};
pub use marks::{Jump, Targets};
pub use meaning::Meaning;
pub use queries::{Move, Queries};
pub use space::AddressSpace;
pub use step::{BranchStep, Flow, Line, Step, StepKind};
