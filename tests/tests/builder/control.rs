//! Branches and loops.

use ptx_core::nvptx::builder::{Body, Ptr, Var};
use ptx_core::nvptx::module::FindingKind;
use ptx_core::nvptx::{Compare, Type, isa};
use ptx_tests::ptxas::assert_assembles;

use crate::{assert_code, assert_finds, input, kernel};

#[test]
fn when_tests_once_and_parameters_escape_it() {
    let built = kernel(|k| {
        let p = k.mov(true);
        k.when(p, || {
            k.push(isa::Mov::new(Type::Pred, p, 0));
            k.when(!p, || k.param::<u32>("n"));
            k.bar_sync();
        });
    });
    let expected = [
        "ld.param.u32 %r0, [n]",
        "mov.pred %p0, 1",
        "@!%p0 bra $L0",
        "mov.pred %p0, 0",
        "mov.pred %p1, %p0",
        "@%p1 bra $L1",
        "$L1:",
        "bar.sync 0",
        "$L0:",
    ];
    assert_code(built, &expected);
}

#[test]
#[ignore = "needs ptxas"]
fn the_temporaries_of_when_do_not_stay_live() {
    let registers = |square: fn(&Body, Var<bool>, Ptr<f32>)| {
        let built = kernel(|k| {
            let (data, n) = (k.pointer::<f32>("data"), input::<u32>(k));
            k.for_range(0, n, 1, |i| {
                let is_wanted = k.setp(Compare::Gt, k.ld(data), 0.0);
                (0..60).for_each(|step| square(k, is_wanted, data + i + step));
            });
        });
        assert_assembles(&built.unwrap().to_string()).registers()
    };
    let branched = registers(|k, p, at| k.when(p, || k.st(at, k.ld(at) * k.ld(at + 99))));
    let guarded = registers(|k, p, at| {
        let text = ".reg .f32 a, b; @%0 ld.global.f32 a, [%1]; @%0 ld.global.f32 b, [%1+396];
                    @%0 mul.rn.f32 a, a, b; @%0 st.global.f32 [%1], a;";
        k.asm(text, &[&p, &at]);
    });
    assert!(2 * branched <= guarded, "{branched} against {guarded}");
}

#[test]
fn if_else_gives_the_values_of_the_arm_that_ran() {
    let built = kernel(|k| {
        let (a, b) = (input::<u32>(k), input::<u32>(k));
        let [low, _] = k.if_else(k.setp(Compare::Lt, a, b), || [a, b], || [b, a]);
        _ = low + 1;
    });
    let expected = [
        "setp.lt.u32 %p0, %r0, %r1",
        "@!%p0 bra $L0",
        "mov.b32 %r2, %r0",
        "mov.b32 %r3, %r1",
        "bra $L1",
        "$L0:",
        "mov.b32 %r2, %r1",
        "mov.b32 %r3, %r0",
        "$L1:",
        "add.u32 %r4, %r2, 1",
    ];
    assert_code(built, &expected);
}

#[test]
fn a_loop_tests_first() {
    let built = kernel(|k| {
        let i = k.mov(0_u32);
        k.repeat_while(|| k.setp(Compare::Lt, i, 9), || k.assign(i, k.add(i, 1)));
    });
    let expected = [
        "mov.b32 %r0, 0",
        "$L0:",
        "setp.lt.u32 %p0, %r0, 9",
        "@!%p0 bra $L1",
        "add.u32 %r1, %r0, 1",
        "mov.b32 %r0, %r1",
        "bra $L0",
        "$L1:",
    ];
    assert_code(built, &expected);
}

#[test]
fn a_counted_loop_cannot_wrap_around_or_be_changed_from_inside() {
    let built = kernel(|k| {
        let end: Var<i32> = input(k);
        k.for_range(-3, end, 4, |i| [i, end].into_iter().for_each(|var| k.assign(var, 0)));
    });
    let expected = [
        "mov.b32 %r1, -3",
        "mov.b32 %r2, %r0",
        "mov.b32 %r3, 4",
        "setp.ge.s32 %p0, %r1, %r2",
        "@%p0 bra $L1",
        "$L0:",
        "mov.b32 %r4, %r1",
        "mov.b32 %r4, 0",
        "mov.b32 %r0, 0",
        "add.s32 %r5, %r1, %r3",
        "sub.s32 %r6, %r2, %r1",
        "setp.gt.u32 %p1, %r6, %r3",
        "mov.b32 %r1, %r5",
        "@%p1 bra $L0",
        "$L1:",
    ];
    assert_code(built, &expected);

    // Where the sum cannot wrap around, it is compared itself.
    let is_plain = |build: fn(&Body)| kernel(build).unwrap().to_string().contains("setp.lt");
    assert!(is_plain(|k| k.for_range(0, input::<u64>(k), 1, |_| ())));
    assert!(is_plain(|k| k.for_range(0, i16::MAX - 3, 4, |_| ())));
    assert!(!is_plain(|k| k.for_range(0, i16::MAX - 2, 4, |_| ())));
    assert!(!is_plain(|k| k.for_range(0, u64::MAX, 2, |_| ())));
    for step in [0, -1] {
        let build = |k: &Body| k.for_range(0, 9, step, |_| ());
        assert_finds(kernel(build), line!() - 1, FindingKind::Operand, "must be positive");
    }
}

#[test]
fn a_negation_keeps_its_value_when_its_source_is_assigned() {
    let built = kernel(|k| {
        let source = k.mov(true);
        let negation = !source;
        k.assign(source, false);
        k.when(negation, || k.ret());
    });
    let code =
        ["mov.pred %p0, 1", "mov.pred %p1, %p0", "mov.pred %p0, 0", "@%p1 bra $L0", "ret", "$L0:"];
    assert_code(built, &code);
}
