//! The names in a module: what each stands for, and where it is used.

mod fresh;
mod rename;
mod resolve;
mod table;
mod visit;

pub use fresh::FreshNames;
pub use rename::NameClash;
pub(in crate::nvptx) use table::Context;
pub use table::{Mention, Symbol, SymbolKind, SymbolTable};
pub use visit::Symbols;
pub(in crate::nvptx) use visit::operand_symbols;
