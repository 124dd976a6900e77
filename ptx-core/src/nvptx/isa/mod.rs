//! Every instruction of PTX 9.5: a struct for each form, and [`Inst`], which holds any of them.
//!
//! Search for a mnemonic to find its structs. Each page shows the syntax and the rules.

mod arithmetic;
mod conversion;
mod matrix;
mod memory;
mod set;
mod shared;
mod synchronization;

pub use arithmetic::*;
pub use conversion::*;
pub use matrix::*;
pub use memory::*;
pub use set::*;
pub use shared::*;
pub use synchronization::*;
