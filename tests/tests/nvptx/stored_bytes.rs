//! The portable bytes of every opcode and modifier never change.
//!
//! A row of `data/ptx/bytes.txt` is the bytes in hex, a tab and the instruction. Only add rows.

use std::collections::BTreeSet;

use ptx_core::nvptx::isa::{Inst, InstOpcode};
use ptx_core::prelude::*;
use ptx_tests::samples::{assert_all, legal};

const STORED: &str = include_str!("../../data/ptx/bytes.txt");

fn row(instruction: &Inst) -> String {
    let hex: String = instruction.to_bytes().iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{hex}\t{instruction}")
}

fn decoded(row: &str) -> Inst {
    let (hex, _) = row.split_once('\t').unwrap();
    let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    let bytes: Vec<_> = (0..hex.len()).step_by(2).map(byte).collect();
    Inst::from_bytes(&bytes).unwrap_or_else(|error| panic!("{row}: {error}"))
}

/// Its opcode with each word of its name.
fn features(instruction: &Inst) -> Vec<(InstOpcode, String)> {
    let text = instruction.to_string();
    let words = text.split(' ').next().unwrap().split('.');
    words.map(|word| (instruction.opcode(), word.to_owned())).collect()
}

#[test]
fn they_decode_and_encode_as_they_always_did() {
    assert_all(&STORED.lines().collect::<Vec<_>>(), |&stored| {
        Some(row(&decoded(stored))).filter(|row| row != stored)
    });
}

#[test]
fn they_cover_every_sampled_opcode_and_modifier() {
    let mut covered: BTreeSet<_> = STORED.lines().flat_map(|row| features(&decoded(row))).collect();
    let mut missing = String::new();
    for instruction in legal().iter().map(|sample| sample.instruction()) {
        let count = covered.len();
        covered.extend(features(&instruction));
        if covered.len() > count {
            missing += &format!("\n{}", row(&instruction));
        }
    }
    assert!(missing.is_empty(), "add these rows:{missing}");
}
