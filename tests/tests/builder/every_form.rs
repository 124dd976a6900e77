//! Each method on each type that rustc lets it take, before the validator and before ptxas.

use ptx_core::nvptx::SpecialReg::Tid;
use ptx_core::nvptx::builder::{
    Approximate, Arithmetic, Bf16, Bf16x2, Body, Builder, E4m3, E4m3x2, E5m2, E5m2x2, F16, F16x2,
    Float, Hints, Integer, Number, Pair, Ptr, ReduceOp, Scalar, ShuffleMode, Signed, Stored, Tf32,
    Var,
};
use ptx_core::nvptx::module::{Module, Pragma, Storage, Variables};
use ptx_core::nvptx::{Compare, Space, Target, Type};
use ptx_tests::ptxas::assert_assembles;

use crate::{input, name};

/// Stores `values`, so that ptxas cannot drop what computes them.
fn keep<T: Stored, const N: usize>(k: &Body, values: [Var<T>; N]) {
    let out = Ptr::new(Space::Global, input(k));
    values.into_iter().zip(0..).for_each(|(value, at)| k.st(out + at, value));
}

fn stored<T: Stored + Default>(k: &Body) {
    let (a, at) = (input::<T>(k), Ptr::<T>::new(Space::Generic, input(k)));
    k.st(at, T::default());
    keep(k, [k.selp(k.ld(at), T::default(), k.mov(true)), k.shfl(ShuffleMode::Idx, a, 1)]);
    k.st_vector(at + 2, k.ld_vector::<T, 2>(at, Hints::NONE), Hints::NONE);
}

fn scalar<T: Scalar>(k: &Body, has_8_bit_floats: bool) {
    macro_rules! conversions {
        ($a:ident: $($ty:ty)*) => {$(keep(k, [k.cvt::<$ty>($a)]);)*};
    }
    let a = input::<T>(k);
    conversions!(a: u8 i8 u16 i16 u32 i32 u64 i64 f32 f64 F16 Bf16 Tf32);
    if has_8_bit_floats {
        conversions!(a: E4m3 E5m2);
    }
}

fn pair<P: Pair>(k: &Body) {
    let [low, high] = k.widen(input::<P>(k));
    keep(k, [k.pack::<P>(k.unpack(k.cvt_pair::<P>(high, low)))]);
}

fn arithmetic<T: Arithmetic + Default>(k: &Body) {
    let (a, zero, at) = (input::<T>(k), T::default(), Ptr::new(Space::Global, input(k)));
    keep(k, [a + zero, k.sub(zero, a), a * a, k.mad(a, zero, a), k.min(a, zero), k.max(a, zero)]);
    keep(k, [k.warp_reduce(ReduceOp::Add, a), k.atom_cas(at, a, zero)]);
    if T::TYPE.bits() > 16 {
        keep(k, [k.atom(ReduceOp::Exch, at, zero)]);
    }
}

fn number<T: Number + Default>(k: &Body) {
    let a = input::<T>(k);
    k.when(k.setp(Compare::Le, a, T::default()), || keep(k, [k.div(T::default(), a)]));
}

fn integer<T: Integer + Default>(k: &Body) {
    let (a, b) = (input::<T>(k), input::<T>(k));
    keep(k, [a % b, a & b, a | T::default(), a ^ b, !a, a << 1, a >> 1]);
    keep(k, [k.warp_reduce(ReduceOp::Or, a)]);
    let data = Ptr::<u64>::new(Space::Global, input(k));
    k.for_range(a, b, a, |i| k.st(data + i, k.ld(data - i)));
}

fn signed<T: Signed>(k: &Body) {
    keep(k, [k.abs(-input::<T>(k))]);
}

fn float<T: Float>(k: &Body) {
    keep(k, [k.sqrt(k.rcp(input::<T>(k)))]);
}

fn approximate<T: Approximate>(k: &Body) {
    keep(k, [k.tanh_approx(k.ex2_approx(input::<T>(k)))]);
}

fn summed_in_memory<T: Arithmetic>(k: &Body) {
    let at = Ptr::<T>::new(Space::Global, input(k));
    k.red(ReduceOp::Add, at, k.atom(ReduceOp::Add, at, input::<T>(k)));
}

fn others(k: &Body) {
    let x = k.cvt::<f32>(k.special(Tid.y()));
    let (p, q) = (k.setp(Compare::Nan, x, x), k.setp(Compare::Lt, x, 1.0));
    k.when(k.selp(k.mov(!p), k.not(!q), !k.vote_any(p ^ true)), || k.ret());
    keep(k, [k.lg2_approx(x), k.sin_approx(x), k.cos_approx(x), k.rcp_approx(x)]);
    keep(k, [k.rsqrt_approx(x), k.sqrt_approx(x), k.div_approx(1.0, x), k.bitcast(k.ballot(!p))]);
    k.warp_sync();
    k.statement(Pragma::from("nounroll"));
    let pointers: [Ptr<u8>; 5] = [
        k.address_of(Space::Const, &name("table")),
        k.local("spill", 64),
        k.dynamic_shared(16),
        k.struct_param("map", 128, 64),
        k.pointer("data"),
    ];
    for pointer in pointers {
        let round_trip = Ptr::<u8>::new(pointer.space(), k.generic(pointer + 16));
        let either = k.if_else(p, || k.to_space(pointer, Space::Generic), || round_trip);
        keep(k, [k.ld(round_trip), k.ld(either), k.ld(k.selp(pointer, round_trip, q))]);
        k.st_vector(pointers[4], k.ld_vector::<_, 16>(pointer, Hints::NONE), Hints::NONE);
    }
}

fn every_form(sm: u16) -> Module {
    let mut builder = Builder::new().with_target(Target::sm(sm));
    builder.item(Variables::new(Storage::Const, Type::U64, name("table")).with_align(16));
    builder.kernel("k", others);
    let mut count = 0..;
    macro_rules! kernels {
        ($($forms:ident $arguments:tt: $($ty:ty)*;)*) => {$($(
            builder.kernel(&format!("k{}", count.next().unwrap()), |k| kernels!(@call $forms $ty, k $arguments));
        )*)*};
        (@call $forms:ident $ty:ty, $k:ident ($($argument:expr)?)) => { $forms::<$ty>($k, $($argument)?) };
    }
    kernels! {
        stored(): u8 i8 u16 i16 u32 i32 u64 i64 f32 f64 F16 Bf16 Tf32 E4m3 E5m2 F16x2 Bf16x2 E4m3x2 E5m2x2;
        scalar(sm >= 89): u8 i8 u16 i16 u32 i32 u64 i64 f32 f64 F16 Bf16 Tf32;
        pair(): F16x2 Bf16x2;
        arithmetic(): u16 i16 u32 i32 u64 i64 f32 f64 F16 Bf16 F16x2 Bf16x2;
        number(): u16 i16 u32 i32 u64 i64 f32 f64 F16 Bf16;
        integer(): u16 i16 u32 i32 u64 i64;
        signed(): i16 i32 i64 f32 f64 F16 Bf16 F16x2 Bf16x2;
        float(): f32 f64 F16 Bf16;
        approximate(): f32 F16 F16x2;
        summed_in_memory(): u32 i32 u64 i64 f32 f64 F16 F16x2;
    }
    if sm >= 90 {
        kernels! {
            scalar(true): E4m3 E5m2;
            pair(): E4m3x2 E5m2x2;
            approximate(): Bf16 Bf16x2;
            summed_in_memory(): Bf16 Bf16x2;
        }
    }
    builder.finish().unwrap_or_else(|error| panic!("{error}"))
}

fn modules() -> [Module; 4] {
    [every_form(80), every_form(90), crate::calls::calls(), crate::asm::spin_twice().unwrap()]
}

#[test]
fn built_modules_read_back() {
    for module in modules() {
        assert_eq!(Module::parse(module.to_string()).unwrap(), module);
    }
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_assembles_built_modules() {
    for module in modules() {
        let cubin = assert_assembles(&module.to_string());
        assert!(cubin.sections.contains_key(".text.k"));
        assert!(cubin.warnings.is_empty(), "{:?}", cubin.warnings);
    }
}
