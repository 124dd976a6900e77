//! Prints a kernel that adds `input[..count]` to `*total`. Launch it with whole warps.

mod common;

use std::process::ExitCode;

use ptx_core::nvptx::Compare::{Eq, Lt};
use ptx_core::nvptx::SpecialReg::{Ctaid, Nctaid, Ntid, Tid};
use ptx_core::nvptx::builder::{Body, Builder, Var};
use ptx_core::nvptx::isa::{ReduceOp, ShuffleMode};

/// The sum of `value` across the warp, in its first lane.
fn warp_sum(k: &Body, value: Var<f32>) -> Var<f32> {
    let step = |sum, lanes| k.add(sum, k.shfl(ShuffleMode::Down, sum, lanes));
    [16, 8, 4, 2, 1].into_iter().fold(value, step)
}

fn reduce(k: &Body) {
    let (input, count, total) = (k.pointer("input"), k.param::<u64>("count"), k.pointer("total"));
    let warp_sums = k.shared("warp_sums", 32);
    let (thread, threads) = (k.special(Tid.x()), k.special(Ntid.x()));

    // Each thread strides across the grid.
    let [block, blocks] = [Ctaid, Nctaid].map(|special| k.cvt::<u64>(k.special(special.x())));
    let width = k.cvt::<u64>(threads);
    let (i, stride) = (k.mad(block, width, k.cvt::<u64>(thread)), k.mul(blocks, width));
    let sum = k.mov(0.0);
    k.repeat_while(
        || k.setp(Lt, i, count),
        || {
            k.assign(sum, k.add(sum, k.ld(k.index(input, i))));
            k.assign(i, k.add(i, stride));
        },
    );

    // Each warp leaves its sum in shared memory.
    let (lane, warp, sum) = (k.and(thread, 31), k.shr(thread, 5), warp_sum(k, sum));
    k.when(k.setp(Eq, lane, 0), || k.st(k.index(warp_sums, warp), sum));
    k.bar_sync();

    // The first warp adds those up.
    k.when(!k.setp(Eq, warp, 0), || k.ret());
    let (part, warps) = (k.mov(0.0), k.shr(threads, 5));
    k.when(k.setp(Lt, lane, warps), || k.assign(part, k.ld(k.index(warp_sums, lane))));
    let block_sum = warp_sum(k, part);
    k.when(k.setp(Eq, lane, 0), || k.red(ReduceOp::Add, total, block_sum));
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let mut builder = Builder::new();
    builder.kernel("reduce", reduce);
    Ok(common::print(builder.finish()?))
}
