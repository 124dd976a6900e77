//! Sizes and allocations, which unlike times are the same on every run. `--nocapture` shows them.

use allocation_counter::measure;
use ptx_core::nvptx::isa::Inst;
use ptx_core::nvptx::module::Module;
use ptx_core::prelude::*;
use ptx_tests::inputs;
use ptx_tests::mix::{Mix, print_statements};

/// The most heap that parsing `text` holds, for each of its bytes.
fn peak_heap(text: &str) -> f64 {
    measure(|| drop(Module::parse(text).unwrap())).bytes_max as f64 / text.len() as f64
}

#[test]
fn printing_into_a_reused_buffer_allocates_nothing() {
    let lines =
        "ld.global.v2.f32 {%f1, %f2}, [table+-4]\nadd.rn.f64 %fd1, sum, 0.5\nmov.u32 %r1, %tid.x";
    let instructions: Vec<Inst> = lines.lines().map(|line| line.parse().unwrap()).collect();
    let mut text = String::new();
    assert!(measure(|| print_statements(&instructions, &mut text)).count_total > 0);
    assert_eq!(measure(|| print_statements(&instructions, &mut text)).count_total, 0);
}

#[test]
#[ignore = "needs ../shared"]
fn the_mix_prints_as_llvm_prints_it() {
    let (expected, mut text) = (inputs::mix_text(), String::new());
    assert_eq!(expected.lines().count(), 4096);
    print_statements(&inputs::mix::<Mix>(), &mut text);
    assert!(text == expected);

    let shipped = inputs::mix::<Inst>();
    assert_eq!(measure(|| print_statements(&shipped, &mut text)).count_total, 0);
    assert!(text == expected.replace(" \t", " "));
}

#[test]
#[ignore = "needs ../shared"]
fn portable_bytes_take_under_half_of_the_text() {
    for prefix in ["nvcc-", ""] {
        let texts = inputs::modules(prefix);
        let bytes: usize =
            texts.iter().map(|text| Module::parse(text).unwrap().to_bytes().len()).sum();
        let share = bytes as f64 / texts.iter().map(String::len).sum::<usize>() as f64;
        println!("bytes over text, {prefix}*: {share:.3}");
        assert!(share < 0.5);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_heap_stays_within_five_times_the_text() {
    let texts = inputs::modules("");
    let peaks: Vec<_> = texts.iter().map(|text| (text.len(), peak_heap(text))).collect();
    println!("{} bytes an instruction; size and peak heap over it: {peaks:.1?}", size_of::<Inst>());
    // The parser's tables and a body's first room do not shrink with the text.
    let fixed = 10_240.0;
    assert!(peaks.iter().all(|&(len, peak)| peak <= 5.0 + fixed / len as f64));

    for shape in [inputs::one_function, inputs::many_functions] {
        let (small, large) = (peak_heap(&shape(1)), peak_heap(&shape(10)));
        println!("peak heap over size: {small:.2}; at 10 times the size: {large:.2}");
        assert!(large <= 1.3 * small);
    }
}
