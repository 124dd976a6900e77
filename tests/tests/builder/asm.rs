//! PTX text among the builder's instructions.

use ptx_core::nvptx::builder::{Body, F16};
use ptx_core::nvptx::module::FindingKind;

use crate::{Built, assert_code, assert_finds, input, kernel, name};

#[test]
fn each_kind_of_operand_is_put_in() {
    let built = kernel(|k| {
        let (pair, p, end) = ([k.var::<f32>(), k.var()], k.mov(true), k.label());
        k.asm("ld.shared.v2.f32 %0, [%1+8]", &[&pair, &k.shared::<f32>("tile", 8).offset(1)]);
        k.asm("@%2 fma.rn.f32 %0, %0, %1, %1;", &[&pair[0], &1.0_f32, &!p]);
        k.asm("neg.f16 %1, %0 // no `;`", &[&F16::from_f32(1.0), &k.var::<F16>()]);
        k.asm(
            "mov.u32 %0, %%tid.x; mov.u32 %0, %1; bra %2;",
            &[&k.var::<u32>(), &name("tile"), &end],
        );
        k.bind(end);
    });
    let expected = [
        "mov.u64 %rd0, tile",
        "mov.pred %p0, 1",
        "add.u64 %rd2, %rd0, 4",
        "mov.b64 %rd1, %rd2",
        "ld.shared.v2.f32 {%f0, %f1}, [%rd1+8]",
        "mov.pred %p1, %p0",
        "@!%p1 fma.rn.f32 %f0, %f0, 0f3F800000, 0f3F800000",
        "mov.b16 %h1, 15360",
        "neg.f16 %h0, %h1",
        "mov.u32 %r0, %tid.x",
        "mov.u32 %r0, tile",
        "bra $L0",
        "$L0:",
    ];
    assert_code(built, &expected);
}

/// The same text twice, with a label and a register of its own.
pub fn spin_twice() -> Built {
    kernel(|k| {
        let (flag, seen) = (k.pointer::<u32>("flag"), k.var::<u32>());
        for _ in 0..2 {
            let text = ".reg .pred clear;
                        again: ld.volatile.global.u32 %0, [%1];
                        setp.eq.u32 clear, %0, 0;
                        @clear bra again;";
            k.asm(text, &[&seen, &flag]);
        }
        k.asm(&format!("st.global.u32 [{}], {seen};", k.address(flag)), &[]);
    })
}

#[test]
fn labels_and_registers_are_the_texts_own() {
    let text = spin_twice().unwrap().to_string();
    assert_eq!(text.matches("@clear bra again;").count(), 2);
    assert!(text.contains("st.global.u32 [%rd4], %r0;"), "{text}");
}

#[test]
#[rustfmt::skip]
fn a_fault_names_the_line_of_rust() {
    use FindingKind::{Directive, Operand, Target};
    let x = input::<u32>;
    // What would have been written is not also reported as unwritten.
    let misspelt = |k: &Body, d| (k.asm("ret;\n  addd.u32 %0, 1, 1;", &[&d]), k.add::<u32>(d, 1));
    assert_finds(kernel(|k| _ = misspelt(k, k.var())), line!() - 1, Directive, "in line 2 of the text, `addd.u32 %r0, 1, 1;`");
    assert_finds(kernel(|k| k.asm("add.u64 %0, 1, 1;", &[&x(k)])), line!(), Operand, "`%r0` is a .b32 register");
    assert_finds(kernel(|k| k.asm("not.b32 %0, %1;", &[&x(k)])), line!(), Directive, "there is no `%1`");
    assert_finds(kernel(|k| k.asm("trap;", &[&x(k)])), line!(), Directive, "never uses `%0`");
    assert_finds(kernel(|k| k.asm("bra nowhere;", &[])), line!(), Operand, "`nowhere` is not declared");
    assert_finds(kernel(|k| k.asm(".reg .b32 t; not.b32 %0, t;", &[&x(k)])), line!(), Operand, "`t` is read before");
    assert_finds(kernel(|k| k.asm(".reg .b32 %r<2>; not.b32 %0, 1;", &[&x(k)])), line!(), Directive, "declares `%r`");
    assert_finds(kernel(|k| k.asm("$L0: trap;", &[])), line!(), Directive, "declares `$L0`");
    assert_finds(kernel(|k| k.asm("} .entry other() {", &[])), line!(), Directive, "closes no scope");
    assert_finds(kernel(|k| k.asm("{ trap;", &[])), line!(), Directive, "at the end of the text");
    assert_finds(crate::kernel_for(75, |k| k.asm("cp.async.wait_all", &[])), line!(), Target, "needs sm_80");
}

#[test]
fn text_cannot_write_what_is_only_a_copy() {
    let built = kernel(|k| k.asm("add.u64 %0, %0, 4;", &[&k.pointer::<u32>("p")]));
    assert_finds(built, line!() - 1, FindingKind::Operand, "only a copy");
    assert!(kernel(|k| k.asm("add.u64 %0, %0, 4;", &[&k.mov(k.pointer::<u32>("p"))])).is_ok());
}
