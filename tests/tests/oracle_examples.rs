//! ptxas assembles the kernels that the examples print.

use ptx_core::nvptx::module::Module;
use ptx_core::nvptx::{NEWEST_VERSION, Target};
use ptx_tests::nvcc::compile;
use ptx_tests::ptxas::{Cubin, assert_assembles};

/// Runs an example as the README does.
fn printed(example: &str) -> String {
    let done = ptx_tests::examples::command(example).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

fn assert_has_kernel(module: &str, kernel: &str) -> Cubin {
    let cubin = assert_assembles(module);
    assert!(cubin.sections.contains_key(&format!(".text.{kernel}")));
    assert!(cubin.warnings.is_empty(), "{:?}", cubin.warnings);
    cubin
}

#[test]
#[ignore = "needs ptxas"]
fn saxpy() {
    assert_has_kernel(&printed("saxpy"), "saxpy");
}

#[test]
#[ignore = "needs ptxas"]
fn reduce() {
    assert_has_kernel(&printed("reduce"), "reduce");
}

/// Holds an example to a tenth more registers than its twin in CUDA C. `--nocapture` shows them.
fn assert_rivals_cuda(example: &str) {
    let text = printed(example);
    assert_has_kernel(&text, example);
    let mut module = Module::parse(text).unwrap();
    for target in [80, 90, 120].map(Target::sm) {
        (module.version.value, module.target.arch) = (NEWEST_VERSION, target);
        let built = assert_has_kernel(&module.to_string(), example).registers();
        let twin = compile(&format!("{example}.cu"), &["-arch", &target.to_string()]);
        let compiled = assert_has_kernel(&twin, example).registers();
        println!("{example} on {target}: {built} registers, and {compiled} through nvcc");
        assert!(10 * built <= 11 * compiled, "{target}: {built} against {compiled}");
    }
}

#[test]
#[ignore = "needs nvcc and ptxas"]
fn softmax() {
    assert_rivals_cuda("softmax");
}

#[test]
#[ignore = "needs nvcc and ptxas"]
fn gemm() {
    assert_rivals_cuda("gemm");
}
