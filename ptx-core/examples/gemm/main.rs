//! Prints a kernel that multiplies two `f16` matrices on the tensor cores, into one of `f32`.

#[path = "../common/mod.rs"]
mod common;
mod kernel;

use std::process::ExitCode;

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    Ok(common::print(kernel::module()?))
}
