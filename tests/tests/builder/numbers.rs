//! Arithmetic, operators, conversions and what a warp does together.

use ptx_core::nvptx::builder::{
    Bf16, Bf16x2, Body, E4m3, E4m3x2, E5m2, F16, F16x2, ReduceOp, ShuffleMode, Tf32, Var,
};
use ptx_core::nvptx::module::FindingKind;
use ptx_tests::ptxas::assert_assembles;

use crate::{assert_code, assert_finds, input, kernel, kernel_for};

#[test]
fn the_type_chooses_the_instruction() {
    let built = kernel(|k| {
        let (n, x, byte) = (input::<i32>(k), input::<f64>(k), input::<u8>(k));
        k.mad(n, -1, k.mul(n, n));
        k.mad(x, 0.5, k.div(x, x));
        k.shr(k.shl(n, 2), 1);
        k.cvt::<f32>(x);
        k.cvt::<u64>(x);
        k.cvt::<f64>(k.cvt::<f32>(byte));
        k.bitcast::<i64>(x);
        k.shfl(ShuffleMode::Up, n, 1);
        k.shfl(ShuffleMode::Bfly, n, 1);
    });
    let expected = [
        "mul.lo.s32 %r1, %r0, %r0",
        "mad.lo.s32 %r2, %r0, -1, %r1",
        "div.rn.f64 %fd1, %fd0, %fd0",
        "fma.rn.f64 %fd2, %fd0, 0d3FE0000000000000, %fd1",
        "shl.b32 %r3, %r0, 2",
        "shr.s32 %r4, %r3, 1",
        "cvt.rn.f32.f64 %f0, %fd0",
        "cvt.rzi.u64.f64 %rd0, %fd0",
        "cvt.rn.f32.u8 %f1, %rs0",
        "cvt.f64.f32 %fd3, %f1",
        "mov.b64 %rd1, %fd0",
        "shfl.sync.up.b32 %r5, %r0, 1, 0, -1",
        "shfl.sync.bfly.b32 %r6, %r0, 1, 31, -1",
    ];
    assert_code(built, &expected);
}

#[test]
fn operators_read_as_in_rust_and_take_effect_where_they_stand() {
    let built = kernel(|k| {
        let (i, x) = (input::<u32>(k), input::<f32>(k));
        let next = i * 4 + 1;
        k.assign(i, 0);
        _ = (7 - next / 2 % 3, !(next << 1 >> i) & (1 << i | 5) ^ next, -(2.0 * x - x));
        let p = k.mov(true);
        _ = !p & (p | !p);
    });
    let expected = [
        "mul.lo.u32 %r1, %r0, 4",
        "add.u32 %r2, %r1, 1",
        "mov.b32 %r0, 0",
        "shr.u32 %r3, %r2, 1",
        "rem.u32 %r4, %r3, 3",
        "sub.u32 %r5, 7, %r4",
        "shl.b32 %r6, %r2, 1",
        "shr.u32 %r7, %r6, %r0",
        "not.b32 %r8, %r7",
        "shl.b32 %r9, 1, %r0",
        "or.b32 %r10, %r9, 5",
        "and.b32 %r11, %r8, %r10",
        "xor.b32 %r12, %r11, %r2",
        "mul.rn.f32 %f1, 0f40000000, %f0",
        "sub.rn.f32 %f2, %f1, %f0",
        "neg.f32 %f3, %f2",
        "mov.pred %p0, 1",
        "mov.pred %p1, %p0",
        "mov.pred %p2, %p0",
        "or.pred %p3, %p0, !%p2",
        "and.pred %p4, !%p1, %p3",
    ];
    assert_code(built, &expected);
}

#[test]
fn only_an_unsigned_power_of_two_divides_by_a_shift() {
    let built = kernel(|k| {
        let (n, wide) = (input::<i32>(k), input::<u64>(k));
        _ = (n / 4, n % 4, wide / (1 << 63), wide % 32, wide / 0);
    });
    let expected = [
        "div.s32 %r1, %r0, 4",
        "rem.s32 %r2, %r0, 4",
        "shr.u64 %rd1, %rd0, 63",
        "and.b64 %rd2, %rd0, 31",
        "div.u64 %rd3, %rd0, 0",
    ];
    assert_code(built, &expected);
}

#[test]
fn an_operator_finds_its_own_function_among_several() {
    let built = kernel(|outer| {
        let x = input::<u32>(outer);
        let inner = kernel(|k| _ = (x + 1, input::<u32>(k) + 2));
        assert_code(inner, &["add.u32 %r1, %r0, 2"]);
    });
    assert_code(built, &["add.u32 %r1, %r0, 1"]);
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_fuses_only_mad() {
    macro_rules! assert_differ {
        ($($ty:ty),*) => {$(for sm in [80, 90] {
            let code = |compute: fn(&Body, [Var<$ty>; 3]) -> Var<$ty>| {
                let built = kernel_for(sm, |k| {
                    k.st(k.pointer("out"), compute(k, ["a", "b", "c"].map(|name| k.param(name))));
                });
                assert_assembles(&built.unwrap().to_string()).sections.remove(".text.k").unwrap()
            };
            assert_ne!(code(|_, [a, b, c]| a * b + c), code(|k, [a, b, c]| k.mad(a, b, c)));
        })*};
    }
    assert_differ!(f32, f64, F16x2, Bf16x2);
}

#[test]
fn a_half_is_a_float_and_its_constants_get_registers() {
    let built = kernel(|k| {
        let (x, pair) = (input::<F16>(k), input::<F16x2>(k));
        k.cvt::<i32>(x * F16::from_f32(1.5));
        k.cvt::<F16>(k.mov(3_u16));
        _ = (pair + F16x2::new(F16::from_f32(1.0), F16::from_f32(-2.0)), k.sqrt(x));
    });
    let expected = [
        "mov.b16 %h1, 15872",
        "mul.rn.f16 %h2, %h0, %h1",
        "cvt.rzi.s32.f16 %r0, %h2",
        "mov.b16 %rs0, 3",
        "cvt.rn.f16.u16 %h3, %rs0",
        "mov.b32 %hh1, 3221240832",
        "add.rn.f16x2 %hh2, %hh0, %hh1",
        "mov.b16 %h4, %h0",
        "cvt.f32.f16 %f0, %h4",
        "sqrt.rn.f32 %f1, %f0",
        "cvt.rn.f16.f32 %h5, %f1",
    ];
    assert_code(built, &expected);
}

#[test]
fn bf16_goes_through_fma_before_sm_90() {
    let build = |k: &Body| {
        let (a, b) = (input::<Bf16>(k), input::<Bf16>(k));
        _ = (a + b, a - b, a * b);
    };
    let emulated = [
        "mov.b16 %h2, 16256",
        "fma.rn.bf16 %h3, %h0, %h2, %h1",
        "mov.b16 %h4, 49024",
        "fma.rn.bf16 %h5, %h1, %h4, %h0",
        "mov.b16 %h6, 32768",
        "fma.rn.bf16 %h7, %h0, %h1, %h6",
    ];
    assert_code(kernel_for(80, build), &emulated);
    let native =
        ["add.rn.bf16 %h2, %h0, %h1", "sub.rn.bf16 %h3, %h0, %h1", "mul.rn.bf16 %h4, %h0, %h1"];
    assert_code(kernel_for(90, build), &native);
}

/// `cvt` takes the high half first, and `mov` the low one.
#[test]
fn the_first_of_a_pair_is_its_low_half() {
    let built = kernel_for(89, |k| {
        let (low, high) = (input::<f32>(k), input::<f32>(k));
        k.widen(k.cvt_pair::<Bf16x2>(low, high));
        k.cvt_pair::<E4m3x2>(low, high);
        k.cvt::<f32>(k.cvt::<E5m2>(low));
    });
    let expected = [
        "cvt.rn.bf16x2.f32 %hh0, %f1, %f0",
        "mov.b32 {%h0, %h1}, %hh0",
        "cvt.f32.bf16 %f2, %h0",
        "cvt.f32.bf16 %f3, %h1",
        "cvt.rn.satfinite.e4m3x2.f32 %rs0, %f1, %f0",
        "cvt.rn.satfinite.e5m2x2.f32 %rs1, 0f00000000, %f0",
        "cvt.rn.f16x2.e5m2x2 %hh1, %rs1",
        "mov.b32 {%h2, %h3}, %hh1",
        "cvt.f32.f16 %f4, %h2",
    ];
    assert_code(built, &expected);
}

#[test]
fn a_conversion_by_way_of_f32_rounds_once() {
    let expected = [
        "cvt.rz.f32.f64 %f0, %fd0",
        "cvt.f64.f32 %fd1, %f0",
        "setp.ne.f64 %p0, %fd1, %fd0",
        "mov.b32 %r0, %f0",
        "selp.b32 %r1, 1, 0, %p0",
        "or.b32 %r2, %r0, %r1",
        "mov.b32 %f1, %r2",
        "cvt.rn.bf16.f32 %h0, %f1",
    ];
    assert_code(kernel(|k| _ = k.cvt::<Bf16>(input::<f64>(k))), &expected);
}

/// Holds `round` to the definition: each value of the format is itself, and the next begins halfway.
fn assert_rounds(exponent_bits: i32, fraction_bits: i32, largest: u32, round: fn(f32) -> u32) {
    let value = |bits: u32| {
        let (exponent, fraction) = (bits as i32 >> fraction_bits, bits % (1 << fraction_bits));
        let digits = f64::from(fraction + if exponent > 0 { 1 << fraction_bits } else { 0 });
        digits * 2_f64.powi(exponent.max(1) - ((1 << (exponent_bits - 1)) - 1) - fraction_bits)
    };
    let sign = 1 << (exponent_bits + fraction_bits);
    for bits in 0..largest {
        let (exact, tie) = (value(bits) as f32, value(bits).midpoint(value(bits + 1)) as f32);
        let found = [exact, -exact, tie.next_down(), tie, tie.next_up()].map(round);
        assert_eq!(found, [bits, bits | sign, bits, bits + bits % 2, bits + 1], "{exact}");
    }
    assert_eq!([f32::MAX, f32::NEG_INFINITY].map(round), [largest, largest | sign]);
    assert_eq!(round(f32::NAN), sign - 1);
}

#[test]
fn constants_round_to_the_nearest() {
    assert_rounds(5, 10, 0x7C00, |value| F16::from_f32(value).to_bits().into());
    assert_rounds(8, 7, 0x7F80, |value| Bf16::from_f32(value).to_bits().into());
    assert_rounds(4, 3, 0x7E, |value| E4m3::from_f32(value).to_bits().into());
    assert_rounds(5, 2, 0x7B, |value| E5m2::from_f32(value).to_bits().into());
    let tf32 = |bits| Tf32::from_f32(f32::from_bits(bits)).to_bits();
    let rounded = [0x3F80_0FFF, 0xBF80_1000, 0x7F80_0001].map(tf32);
    assert_eq!(rounded, [0x3F80_0000, 0xBF80_2000, 0x7FFF_E000]);
}

#[test]
fn an_approximation_is_chosen_by_name() {
    let built = kernel(|k| {
        let x = input::<f32>(k);
        _ = (k.rcp(x), k.rcp_approx(x), k.ex2_approx(x), k.lg2_approx(x), k.rsqrt_approx(x));
        _ = (k.tanh_approx(x), k.sin_approx(x), k.cos_approx(x), k.div_approx(x, x));
    });
    let expected = [
        "rcp.rn.f32 %f1, %f0",
        "rcp.approx.f32 %f2, %f0",
        "ex2.approx.f32 %f3, %f0",
        "lg2.approx.f32 %f4, %f0",
        "rsqrt.approx.f32 %f5, %f0",
        "tanh.approx.f32 %f6, %f0",
        "sin.approx.f32 %f7, %f0",
        "cos.approx.f32 %f8, %f0",
        "div.approx.f32 %f9, %f0, %f0",
    ];
    assert_code(built, &expected);
}

#[test]
fn a_warp_votes_and_reduces() {
    let built = kernel_for(80, |k| {
        let p = k.mov(true);
        _ = (k.vote_all(p), k.vote_any(!p), k.warp_reduce(ReduceOp::Xor, k.ballot(p)));
    });
    let expected = [
        "mov.pred %p0, 1",
        "vote.sync.all.pred %p1, %p0, -1",
        "mov.pred %p2, %p0",
        "vote.sync.any.pred %p3, !%p2, -1",
        "vote.sync.ballot.b32 %r0, %p0, -1",
        "redux.sync.xor.b32 %r1, %r0, -1",
    ];
    assert_code(built, &expected);

    let steps = [16, 8, 4, 2, 1].into_iter().zip((0..).step_by(2)).flat_map(|(lanes, n)| {
        let (other, next) = (n + 1, n + 2);
        [
            format!("shfl.sync.bfly.b32 %r{other}, %r{n}, {lanes}, 31, -1"),
            format!("min.s32 %r{next}, %r{n}, %r{other}"),
        ]
    });
    let steps: Vec<_> = steps.collect();
    let built = kernel(|k| _ = k.warp_reduce(ReduceOp::Min, input::<i32>(k)));
    assert_code(built, &steps.iter().map(String::as_str).collect::<Vec<_>>());

    let built = kernel(|k| _ = k.warp_reduce(ReduceOp::And, input::<f32>(k)));
    assert_finds(built, line!() - 1, FindingKind::Modifier, "cannot reduce .f32 by `.and`");
}
