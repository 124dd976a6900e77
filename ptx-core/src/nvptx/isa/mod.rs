//! Every instruction of PTX 9.5: a struct for each form, and [`Inst`], which holds any of them.
//!
//! Search for a mnemonic to find its structs. Each page shows the syntax and the rules.

mod async_copy;
mod barrier;
mod bulk_copy;
mod fabric;
mod fabric_tensor;
mod fence;
mod mbarrier;
mod set;
mod shared;
mod tensor_copy;
mod tensormap;
mod warp;

pub use async_copy::*;
pub use barrier::*;
pub use bulk_copy::*;
pub use fabric::*;
pub use fabric_tensor::*;
pub use fence::*;
pub use mbarrier::*;
pub use set::*;
pub use shared::*;
pub use tensor_copy::*;
pub use tensormap::*;
pub use warp::*;
