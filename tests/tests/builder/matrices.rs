//! Asynchronous copies and the tensor cores. rustc's refusals are in the docs of `Body::mma`.

use ptx_core::nvptx::Space;
use ptx_core::nvptx::builder::{
    Accumulator, Bf16, Body, E4m3, E5m2, Element, F16, MatrixA, MatrixB, Multiplies, Ptr, Tf32,
};
use ptx_core::nvptx::module::FindingKind;
use ptx_tests::ptxas::assert_assembles;

use crate::{Built, assert_code, assert_finds, input, kernel, kernel_for};

#[test]
fn a_tile_goes_from_global_memory_into_a_product() {
    let built = kernel(|k| {
        let (from, tile) = (Ptr::new(Space::Global, input(k)), k.shared::<F16>("tile", 512));
        k.cp_async(tile, from, 8);
        k.cp_async_padded(tile + 8, from, 2, input::<u32>(k));
        k.cp_async_commit();
        k.cp_async_wait(1);
        let a: MatrixA<F16, 16> = k.ldmatrix(tile);
        let [_, b]: [MatrixB<F16, 16>; 2] = k.ldmatrix_trans(tile + 256);
        k.mma(a, b, k.accumulator::<f32>(0.0));
    });
    let expected = [
        "mov.u64 %rd1, tile",
        "cp.async.cg.shared.global [%rd1], [%rd0], 16",
        "min.u32 %r1, %r0, 2",
        "mul.lo.u32 %r2, %r1, 2",
        "cp.async.ca.shared.global [%rd1+16], [%rd0], 4, %r2",
        "cp.async.commit_group",
        "cp.async.wait_group 1",
        "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%hh0, %hh1, %hh2, %hh3}, [%rd1]",
        "ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%hh4, %hh5, %hh6, %hh7}, [%rd1+512]",
        "mov.f32 %f0, 0f00000000",
        "mov.f32 %f1, 0f00000000",
        "mov.f32 %f2, 0f00000000",
        "mov.f32 %f3, 0f00000000",
        "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%f0, %f1, %f2, %f3}, \
         {%hh0, %hh1, %hh2, %hh3}, {%hh6, %hh7}, {%f0, %f1, %f2, %f3}",
    ];
    assert_code(built, &expected);

    let built = kernel(|k| k.cp_async(k.shared::<f32>("tile", 4), k.pointer("p"), 3));
    assert_finds(built, line!() - 1, FindingKind::Operand, "12");
    let built = kernel(|k| _ = k.ldmatrix::<MatrixA<F16, 16>, _>(k.pointer("p")));
    assert_finds(built, line!() - 1, FindingKind::Operand, "expected a .shared address");
}

/// One product of factors with `M` and `N` registers, whose sums are stored.
fn product<A, B, S, const K: usize, const M: usize, const N: usize>(k: &Body)
where
    A: Multiplies<B, S, K>,
    B: Element,
    S: Element,
{
    let (a, b) = (k.fragment([input(k); M]), k.fragment([input(k); N]));
    let sums = k.accumulator::<S>(input::<S::Word>(k));
    k.mma::<A, B, S, K>(a, b, sums);
    let store = format!("st.v{}.b32 [%0], %1", Accumulator::<S>::REGISTERS);
    if S::TYPE.bits() < 64 {
        k.asm(&store, &[&input::<u64>(k), &sums]);
    }
}

fn every_product() -> Built {
    macro_rules! products {
        ($k:ident; $($($a:ty, $b:ty, $sum:ty);* => $shapes:tt)*) => {
            $($(products!(@each $k $a, $b, $sum, $shapes);)*)*
        };
        (@each $k:ident $a:ty, $b:ty, $sum:ty, [$($depth:literal $m:literal $n:literal),*]) => {
            $(product::<$a, $b, $sum, $depth, $m, $n>($k);)*
        };
    }
    kernel_for(90, |k| {
        products! { k;
            F16, F16, f32; F16, F16, F16; Bf16, Bf16, f32 => [8 2 1, 16 4 2]
            Tf32, Tf32, f32 => [4 2 1, 8 4 2]
            i8, i8, i32; i8, u8, i32; u8, i8, i32; u8, u8, i32 => [16 2 1, 32 4 2]
            E4m3, E4m3, f32; E4m3, E5m2, f32; E5m2, E4m3, f32; E5m2, E5m2, f32 => [16 2 1, 32 4 2]
            E4m3, E4m3, F16; E4m3, E5m2, F16; E5m2, E4m3, F16; E5m2, E5m2, F16 => [16 2 1, 32 4 2]
            f64, f64, f64 => [4 2 1, 8 4 2, 16 8 4]
        }
    })
}

#[test]
fn every_product_that_rustc_takes_is_valid() {
    assert_eq!(every_product().unwrap().to_string().matches("mma.sync").count(), 35);
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_assembles_every_product() {
    assert_assembles(&every_product().unwrap().to_string());
}
