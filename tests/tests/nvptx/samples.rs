//! The tables in `data/ptx` hold a sample of every instruction, and one of each rule's faults.

use std::collections::BTreeSet;

use ptx_core::nvptx::isa::{Inst, InstOpcode};
use ptx_core::prelude::*;
use ptx_core::reflect::Role;
use ptx_tests::samples::{Sample, assert_all, illegal, legal};

#[test]
fn each_prints_to_itself() {
    assert_all(&legal(), |sample| {
        let printed = sample.instruction().to_string();
        let unguarded = match sample.text.strip_prefix('@') {
            Some(guarded) => guarded.split_once(' ').unwrap().1,
            None => &sample.text,
        };
        (unguarded.strip_suffix(';') != Some(&printed)).then_some(printed)
    });
}

#[test]
fn each_survives_its_bytes() {
    assert_all(&legal(), |sample| {
        let instruction = sample.instruction();
        let decoded = Inst::from_bytes(&instruction.to_bytes());
        (decoded != Ok(instruction)).then(|| format!("{decoded:?}"))
    });
}

#[test]
fn the_legal_ones_are_accepted() {
    assert_all(&legal(), |sample| sample.verdict().err());
}

#[test]
fn the_illegal_ones_are_refused() {
    assert_all(&illegal(), |sample| sample.verdict().is_ok().then(|| "accepted".into()));
}

#[test]
fn every_opcode_has_one() {
    let sampled: BTreeSet<_> =
        legal().iter().map(Sample::instruction).map(|inst| inst.opcode()).collect();
    let missing: Vec<_> = InstOpcode::ALL.iter().filter(|op| !sampled.contains(op)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn every_opcode_has_a_summary() {
    let infos = InstOpcode::ALL.iter().map(|opcode| opcode.info());
    let bare: Vec<_> = infos.filter(|info| !info.summary().ends_with('.')).collect();
    assert!(bare.is_empty(), "{bare:?}");
}

/// A dead-code pass would remove any other.
#[test]
fn every_opcode_has_a_result_or_a_flag() {
    let is_inert = |opcode: &&InstOpcode| {
        let mut roles = opcode.info().fields().iter().map(|field| field.role());
        opcode.info().flag_bits() == 0
            && !roles.any(|role| [Role::Def, Role::DefUse].contains(&role))
    };
    let inert: Vec<_> = InstOpcode::ALL.iter().filter(is_inert).collect();
    assert!(inert.is_empty(), "{inert:?}");
}

#[test]
fn an_instruction_is_small() {
    assert!(size_of::<Inst>() <= 80, "{}", size_of::<Inst>());
}
