//! `c = a * b`, where `a` is `m` by `depth`, `b` is `depth` by `n`, and all are stored by rows.
//!
//! Launch `n / 128` by `m / 128` blocks of 256 threads, with 32 KiB of dynamic shared memory. `m` and
//! `n` must be multiples of 128, `depth` a positive one of 32, all under 2^26, and the matrices
//! aligned to 16 bytes.

use std::array::from_fn;

use ptx_core::nvptx::Compare::Lt;
use ptx_core::nvptx::SpecialReg::{Ctaid, Tid};
use ptx_core::nvptx::builder::{
    Accumulator, Body, BuildError, Builder, F16, Hints, MatrixA, MatrixB, Ptr, Stored, Var,
};
use ptx_core::nvptx::module::Module;

/// A block computes a square of this side, and its 8 warps each 64 rows of 32 of that.
const SIDE: u32 = 128;
const THREADS: u32 = 256;
/// The depth of a stage: a slice of `a` and one of `b`, in shared memory.
const SLICE: u32 = 32;
/// The halves of one stage. While the warps multiply one, the next is copied.
const STAGE: u32 = 2 * SIDE * SLICE;
/// The halves in 16 bytes: one copy, and one row of a tile of `ldmatrix`.
const CHUNK: u32 = 8;

/// A slice in shared memory, whose rows have `width` halves.
#[derive(Clone, Copy)]
struct Slice {
    start: Ptr<F16>,
    width: u32,
}

impl Slice {
    /// Where the chunk at this row and column lies.
    ///
    /// Eight rows of one column would share banks. So bits of the row change the chunk's place within
    /// its 128 bytes. The pattern repeats after 8 rows, so a pointer can step by multiples of that.
    fn chunk(self, k: &Body, row: Var<u32>, column: Var<u32>) -> Ptr<F16> {
        let (shift, mask) = if self.width == SLICE { (3, 0x30) } else { (4, 0x70) };
        k.swizzle(self.start + (row * self.width + column), |at| at ^ ((at >> shift) & mask))
    }
}

fn element<T: Stored>(
    k: &Body,
    of: Ptr<T>,
    width: Var<u32>,
    row: Var<u32>,
    column: Var<u32>,
) -> Ptr<T> {
    of + k.cvt::<u64>(row) * k.cvt::<u64>(width) + column
}

fn gemm(k: &Body) {
    k.launch_bounds(THREADS, None);
    let (c, a, b) = (k.pointer::<f32>("c"), k.pointer::<F16>("a"), k.pointer::<F16>("b"));
    let (n, depth) = (k.param::<u32>("n"), k.param::<u32>("depth"));
    let shared = k.dynamic_shared::<F16>(128);
    let a_slice = Slice { start: shared, width: SLICE };
    let b_slice = Slice { start: shared.offset((SIDE * SLICE).into()), width: SIDE };

    let thread = k.special(Tid.x());
    let (top, left) = (k.special(Ctaid.y()) * SIDE, k.special(Ctaid.x()) * SIDE);

    // Each thread copies two chunks of each slice, half of its rows apart.
    let (a_row, a_column) = (thread / 4, thread % 4 * CHUNK);
    let (b_row, b_column) = (thread / 16, thread % 16 * CHUNK);
    let (a_to, b_to) = (a_slice.chunk(k, a_row, a_column), b_slice.chunk(k, b_row, b_column));
    let a_from = k.mov(element(k, a, depth, top + a_row, a_column));
    let b_from = k.mov(element(k, b, n, b_row, left + b_column));
    let copy_next_slices = |stage: Var<u32>| {
        let half = i64::from(SIDE * SLICE / 2);
        k.cp_async(a_to + stage, a_from, CHUNK);
        k.cp_async(a_to + stage + half, a_from + depth * (SIDE / 2), CHUNK);
        k.cp_async(b_to + stage, b_from, CHUNK);
        k.cp_async(b_to + stage + half, b_from + n * (SLICE / 2), CHUNK);
        k.cp_async_commit();
        k.assign(a_from, k.index(a_from, SLICE));
        k.assign(b_from, b_from + n * SLICE);
    };

    // One `ldmatrix` loads 16 by 16 halves, and each lane points at one chunk of those.
    let (warp, lane) = (thread / 32, thread % 32);
    let (warp_top, warp_left) = (warp / 4 * 64, warp % 4 * 32);
    let (row, column) = (lane % 16, lane / 16 * CHUNK);
    let a_rows = [0, 16].map(|inner| a_slice.chunk(k, warp_top + row, column + inner));
    let b_rows = [0, 16].map(|right| b_slice.chunk(k, row, warp_left + column + right));

    let sums: [[Accumulator<f32>; 4]; 4] = from_fn(|_| from_fn(|_| k.accumulator(0.0)));
    let stage = k.mov(0);
    copy_next_slices(stage);
    k.for_range(0, depth, SLICE, |done| {
        // After this barrier the stage has arrived, and no warp still reads the other one.
        k.cp_async_wait(0);
        k.bar_sync();
        k.when(k.setp(Lt, done + SLICE, depth), || copy_next_slices(stage ^ STAGE));

        for (inner, a_row) in [0, 16].into_iter().zip(a_rows) {
            let rights: [[MatrixB<F16, 16>; 2]; 2] =
                b_rows.map(|b_row| k.ldmatrix_trans(b_row + stage + inner * i64::from(SIDE)));
            for (down, sums) in [0, 16, 32, 48].into_iter().zip(sums) {
                let left: MatrixA<F16, 16> = k.ldmatrix(a_row + stage + down * i64::from(SLICE));
                for (right, sum) in rights.into_iter().flatten().zip(sums) {
                    k.mma(left, right, sum);
                }
            }
        }
        k.assign(stage, stage ^ STAGE);
    });

    let corner = element(k, c, n, top + warp_top + lane / 4, left + warp_left + lane % 4 * 2);
    for (down, sums) in [0, 16, 32, 48].into_iter().zip(sums) {
        let (upper, lower) = (corner + n * down, corner + n * (down + 8));
        for (right, sum) in [0, 8, 16, 24].into_iter().zip(sums) {
            let [s0, s1, s2, s3] = sum.registers();
            k.st_vector(upper + right, [s0, s1], Hints::NONE);
            k.st_vector(lower + right, [s2, s3], Hints::NONE);
        }
    }
}

pub fn module() -> Result<Module, BuildError> {
    let mut builder = Builder::new();
    builder.kernel("gemm", gemm);
    builder.finish()
}
