//! ptxas agrees with the lists of small modules in `data/ptx`.

use ptx_core::nvptx::module::Module;
use ptx_tests::ptxas::{assemble, assert_assembles};
use ptx_tests::samples::{assert_all, illegal_modules, legal_modules};

use crate::batch::in_parallel;

fn assert_none(texts: &[String], fault: fn(&String) -> Option<String>) {
    let mut faults = in_parallel(texts, fault).into_iter();
    assert_all(texts, |_| faults.next().unwrap());
}

#[test]
#[ignore = "needs ptxas"]
fn the_legal_ones_print_to_the_same_code() {
    assert_none(&legal_modules(), |text| {
        let printed = Module::parse(text).unwrap().to_string();
        (assert_assembles(text).sections != assert_assembles(&printed).sections).then_some(printed)
    });
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_refuses_the_illegal_ones() {
    assert_none(&illegal_modules(), |text| assemble(text).is_ok().then(|| "accepted".into()));
}
