//! What nvcc writes must read, validate, and print to the same machine code.

use ptx_core::nvptx::module::Module;
use ptx_core::prelude::*;
use ptx_tests::nvcc::compile;
use ptx_tests::ptxas::{assert_assembles, assert_same_code};

fn round_trip(kernel: &str) {
    let modes = [
        ("sm_75", "-O3"),
        ("sm_75", "-G"),
        ("sm_90a", "-lineinfo"),
        ("sm_120", "-O3"),
        ("sm_120", "-G"),
    ];
    for (arch, mode) in modes {
        let text = compile(kernel, &["-arch", arch, mode]);
        let mut module = Module::parse(&text).unwrap();
        assert_eq!(module.validate(), [], "{arch} {mode}");
        assert_eq!(Module::from_bytes(&module.to_bytes()).as_ref(), Ok(&module));
        let printed = module.to_string();
        assert_eq!(Module::parse(&printed).as_ref(), Ok(&module));
        assert_same_code(&text, &printed);

        module.version.value = module.lowest_version(module.target.arch).unwrap();
        assert_assembles(&module.to_string());
    }
}

#[test]
#[ignore = "needs nvcc and ptxas"]
fn calls_and_initialisers_round_trip() {
    round_trip("calls.cu");
}

#[test]
#[ignore = "needs nvcc and ptxas"]
fn tiles_and_inline_assembly_round_trip() {
    round_trip("tiles.cu");
}

#[test]
#[ignore = "needs nvcc and ptxas"]
fn the_special_units_round_trip() {
    round_trip("units.cu");
}

#[test]
#[ignore = "needs ptxas"]
fn the_module_of_every_directive_is_legal() {
    assert_assembles(include_str!("../../data/directives.ptx"));
}
