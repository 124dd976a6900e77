//! Prints a kernel that writes the softmax of each row of an `f16` matrix.
//!
//! A warp takes a row: launch one block of 128 threads for every four. `columns` must be a multiple
//! of 8, and both matrices aligned to 16 bytes.

mod common;

use std::f32::consts::LOG2_E;
use std::process::ExitCode;

use ptx_core::nvptx::Compare::Ge;
use ptx_core::nvptx::SpecialReg::{Ctaid, Tid};
use ptx_core::nvptx::builder::{Body, Builder, F16, Hints, Ptr, ReduceOp, Var};

const WARPS: u32 = 4;
/// The halves in 16 bytes, which is what a lane loads at once.
const CHUNK: usize = 8;

fn exp(k: &Body, x: Var<f32>) -> Var<f32> {
    k.ex2_approx(x * LOG2_E)
}

fn load(k: &Body, from: Ptr<F16>) -> [Var<f32>; CHUNK] {
    k.ld_vector(from, Hints::READ_ONLY).map(|half| k.cvt(half))
}

fn softmax(k: &Body) {
    k.launch_bounds(32 * WARPS, None);
    let (output, input) = (k.pointer::<F16>("output"), k.pointer::<F16>("input"));
    let (rows, columns) = (k.param::<u32>("rows"), k.param::<u32>("columns"));

    let thread = k.special(Tid.x());
    let row = k.special(Ctaid.x()) * WARPS + thread / 32;
    k.when(k.setp(Ge, row, rows), || k.ret());
    let start = k.cvt::<u64>(row) * k.cvt::<u64>(columns);
    let (output, input) = (output + start, input + start);
    let (first, stride) = (thread % 32 * CHUNK as u32, 32 * CHUNK as u32);

    // Each lane sums `exp(x - most)`, and scales its sum down whenever `most` grows. That starts
    // finite, so that a masked `x` of minus infinity adds 0 and not NaN.
    let (most, sum) = (k.mov(f32::MIN), k.mov(0.0));
    k.for_range(first, columns, stride, |column| {
        let chunk = load(k, input + column);
        let new_most = chunk.into_iter().fold(most, |most, x| k.max(most, x));
        let scaled = sum * exp(k, most - new_most);
        k.assign(sum, chunk.into_iter().fold(scaled, |sum, x| sum + exp(k, x - new_most)));
        k.assign(most, new_most);
    });

    // The lanes combine those by shuffles.
    let row_most = k.warp_reduce(ReduceOp::Max, most);
    let scale = k.rcp_approx(k.warp_reduce(ReduceOp::Add, sum * exp(k, most - row_most)));

    k.for_range(first, columns, stride, |column| {
        let shares = load(k, input + column).map(|x| k.cvt(exp(k, x - row_most) * scale));
        k.st_vector(output + column, shares, Hints::NONE);
    });
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let mut builder = Builder::new();
    builder.kernel("softmax", softmax);
    Ok(common::print(builder.finish()?))
}
