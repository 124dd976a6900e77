//! Every instruction of PTX 9.5: a struct for each form, and [`Inst`], which holds any of them.
//!
//! Search for a mnemonic to find its structs. Each page shows the syntax and the rules.

mod arithmetic;
mod async_copy;
mod barrier;
mod bulk_copy;
mod conversion;
mod fabric;
mod fabric_tensor;
mod fence;
mod matrix;
mod mbarrier;
mod memory;
mod set;
mod shared;
mod tensor_copy;
mod tensormap;
mod warp;

pub use arithmetic::*;
pub use async_copy::*;
pub use barrier::*;
pub use bulk_copy::*;
pub use conversion::*;
pub use fabric::*;
pub use fabric_tensor::*;
pub use fence::*;
pub use matrix::*;
pub use mbarrier::*;
pub use memory::*;
pub use set::*;
pub use shared::*;
pub use tensor_copy::*;
pub use tensormap::*;
pub use warp::*;
