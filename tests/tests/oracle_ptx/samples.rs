//! ptxas agrees with the tables in `data/ptx`, and the conformance suite's forms survive their bytes.

use ptx_core::nvptx::isa::Inst;
use ptx_core::prelude::*;
use ptx_tests::samples::{assert_all, forms, illegal, legal};

use crate::batch::assert_judged;

#[test]
#[ignore = "needs ptxas"]
fn ptxas_accepts_the_legal_ones() {
    assert_judged(&legal(), true);
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_refuses_the_illegal_ones() {
    assert_judged(&illegal(), false);
}

#[test]
#[ignore = "needs ../shared"]
fn every_form_survives_its_bytes() {
    assert_all(&forms(), |form| {
        let instruction = form.instruction();
        let decoded = Inst::from_bytes(&instruction.to_bytes());
        (decoded != Ok(instruction)).then(|| format!("{decoded:?}"))
    });
}
