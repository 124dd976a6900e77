//! Device functions, and CUDA's calling convention.

use ptx_core::nvptx::Compare;
use ptx_core::nvptx::builder::{Argument, Body, Builder, E4m3, F16, F16x2, Ptr, Var};
use ptx_core::nvptx::module::{FindingKind, Module};
use ptx_tests::nvcc::{compile, link};

use crate::{assert_finds, input};

#[test]
fn a_device_function_keeps_to_its_signature() {
    let mut builder = Builder::new();
    builder.function("f", |f, ()| f.param::<u32>("extra"));
    assert_finds(builder.finish(), line!() - 1, FindingKind::Directive, "only a kernel");

    let mut builder = Builder::new();
    builder.function("f", |f, x: Var<u32>| (f.ret(), x).1);
    assert_finds(builder.finish(), line!() - 1, FindingKind::Directive, "result unwritten");

    let mut builder = Builder::new();
    let theirs = builder.external::<(), ()>("theirs");
    builder.make_visible(&theirs);
    assert_finds(builder.finish(), line!() - 1, FindingKind::Name, "not defined in this module");
}

/// Recursion, a call under a condition, and arguments of each kind.
pub fn calls() -> Module {
    let mut builder = Builder::new();
    let factorial = builder.declare::<Var<u64>, Var<u64>>("factorial");
    builder.make_visible(&factorial);
    builder.define(&factorial, |f, n| {
        f.if_else(f.setp(Compare::Gt, n, 1), || n * f.call(&factorial, n - 1), || f.mov(1))
    });
    let scale = builder.function("scale", |f, (a, b): (Var<i16>, Var<f32>)| {
        f.cvt::<i16>(f.mul(f.cvt::<f32>(a), b))
    });
    let swap = builder.function("swap", |f, (at, x): (Ptr<F16>, Var<F16>)| [f.ld(at), x]);
    let wait = builder.function("wait", |f, ()| f.bar_sync());
    let vprintf = builder.external::<(Var<u64>, Var<u64>), Var<i32>>("vprintf");
    builder.kernel("k", |k| {
        let out = k.pointer::<u64>("out");
        k.st(out, k.call(&factorial, k.param("n")));
        k.call(&wait, ());
        k.st(out.offset(1).cast(), k.call(&scale, (k.mov(-3), k.param("x"))));
        k.st(out.cast(), k.call(&swap, (k.shared("tile", 1), k.param("h")))[1]);
        k.call(&vprintf, (k.generic(k.pointer::<u8>("format")), k.generic(out)));
    });
    builder.finish().unwrap()
}

#[test]
fn calls_keep_to_the_convention() {
    let text = calls().to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(
        text.matches(".visible .func (.param .b64 $result) factorial(").count(),
        2,
        "{text}"
    );
    for part in [
        ".func (.param .b32 $result) scale( .param .b32 $param0, .param .b32 $param1 )",
        "ld.param.u32 %r0, [$param0]; ld.param.f32 %f0, [$param1]; cvt.s16.s32 %rs0, %r0;",
        "cvt.s32.s16 %r1, %rs1; st.param.u32 [$result], %r1; ret;",
        "cvt.s32.s16 %r3, %rs2; call (%r2), scale, (%r3, %f3); cvt.s16.s32 %rs3, %r2;",
        "(.param .align 2 .b8 $result[4]) swap( .param .b64 $param0, .param .align 2 .b8 $param1[2] )",
        "st.param.b16 [$result], %h1; st.param.b16 [$result+2], %h0;",
        "cvta.shared.u64",
        "call ($returned), swap, (",
        "ld.param.b16 %h4, [$returned+2]; }",
        "call wait;",
        ".extern .func (.param .b32 $result) vprintf(",
    ] {
        assert!(text.contains(part), "{part} is not in\n{text}");
    }
}

/// Adds what `convention.cu` calls as `built_NAME`, and a kernel that calls its `compiled_NAME`.
fn both_ways<A: Argument>(builder: &mut Builder, name: &str, value: fn(&Body) -> A) {
    let built = builder.function(&format!("built_{name}"), |_, x: A| x);
    builder.make_visible(&built);
    let compiled = builder.external::<A, A>(&format!("compiled_{name}"));
    builder.kernel(&format!("kernel_{name}"), |k| k.call(&compiled, value(k)));
}

#[test]
#[ignore = "needs nvcc"]
fn nvlink_joins_calls_to_and_from_cuda_c() {
    let mut builder = Builder::new();
    both_ways(&mut builder, "bool", |k| k.mov(true));
    both_ways(&mut builder, "i8", input::<i8>);
    both_ways(&mut builder, "u8", input::<u8>);
    both_ways(&mut builder, "i16", input::<i16>);
    both_ways(&mut builder, "u16", input::<u16>);
    both_ways(&mut builder, "i32", input::<i32>);
    both_ways(&mut builder, "f64", input::<f64>);
    both_ways(&mut builder, "pointer", |k| k.pointer::<f32>("p"));
    both_ways(&mut builder, "half", input::<F16>);
    both_ways(&mut builder, "pair", input::<F16x2>);
    both_ways(&mut builder, "byte", input::<E4m3>);
    both_ways(&mut builder, "triple", |k| [input::<f32>(k); 3]);
    let built = builder.finish().unwrap().to_string();
    let compiled = compile("convention.cu", &["-arch", "sm_80", "-rdc", "true"]);
    assert_eq!(link("sm_80", &[&built, &compiled]), Ok(()));

    // nvlink does compare the two sides.
    let wrong = built.replace("built_i32(", "built_i32(.param .b32 more,");
    assert!(link("sm_80", &[&wrong, &compiled]).unwrap_err().contains("built_i32"));
}
