//! What passes over PTX functions need beyond the neutral [`passes`](crate::passes): registers told
//! apart by their scopes, and copies between them. And tools over whole modules: their [`Symbols`],
//! [extraction](super::module::Module::extract), [linking](super::module::Module::link) and the
//! [layout of a launch](super::module::Module::launch_layouts).
//!
//! A function's statements are [`Step`](crate::passes::Step)s, for any set that includes ours.
//!
//! ```
//! use ptx_core::nvptx::module::Module;
//! use ptx_core::passes::Blocks;
//!
//! let module = Module::parse(
//!     ".version 8.0 .target sm_80
//!      .entry k() { .reg .pred p; again: @p ret; { .reg .pred p; @p bra again; } exit; }",
//! )?;
//! let kernel = module.functions().next().unwrap();
//! let graph = Blocks::split(&kernel.body).graph()?;
//! assert_eq!(graph.edges().collect::<Vec<_>>(), [(0, 1), (1, 0), (1, 2)]);
//!
//! let registers = kernel.defs_and_uses();
//! assert_ne!(registers.of(2), registers.of(5), "each guard reads a `p` of its own");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod copy;
mod defs_and_uses;
mod extract;
mod flow;
pub(super) mod layout;
mod link;
mod liveness;
pub(super) mod references;
mod resolve;
pub(super) mod symbols;

pub use copy::{CopyError, copy_declared_reg, copy_reg};
pub use defs_and_uses::{Accesses, DefsAndUses, Location, LocationId, Origin};
pub use extract::NoSuchKernel;
pub use layout::{KernelLayout, ParamLayout};
pub use link::{Conflict, LinkError, LinkPlace};
pub use symbols::{FreshNames, Mention, NameClash, Symbol, SymbolKind, SymbolTable, Symbols};
