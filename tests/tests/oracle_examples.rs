//! ptxas assembles the kernels that the examples print.

use ptx_tests::ptxas::assert_assembles;

/// Runs an example as the README does, and holds that all it prints is a module with this kernel.
fn assert_prints_kernel(example: &str) {
    let done = ptx_tests::examples::command(example).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    let cubin = assert_assembles(&String::from_utf8(done.stdout).unwrap());
    assert!(cubin.sections.contains_key(&format!(".text.{example}")));
    assert!(cubin.warnings.is_empty(), "{:?}", cubin.warnings);
}

#[test]
#[ignore = "needs ptxas"]
fn saxpy() {
    assert_prints_kernel("saxpy");
}

#[test]
#[ignore = "needs ptxas"]
fn reduce() {
    assert_prints_kernel("reduce");
}
