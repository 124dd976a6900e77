//! Every instruction of PTX 9.5: a struct for each form, and [`Inst`], which holds any of them.
//!
//! Search for a mnemonic to find its structs. Each page shows the syntax and the rules.

mod set;
mod shared;

pub use set::*;
pub use shared::*;
