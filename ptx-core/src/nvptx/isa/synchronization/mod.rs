//! Barriers, fences, exchanges within a warp, and asynchronous copies.

mod async_copy;
mod barrier;
mod bulk_copy;
mod fabric;
mod fabric_tensor;
mod fence;
mod mbarrier;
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
pub use tensor_copy::*;
pub use tensormap::*;
pub use warp::*;
