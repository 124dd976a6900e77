//! Recorded answers: llvm-mc's, and the portable bytes, which must never change.

use std::collections::BTreeSet;

use ptx_core::amdgpu::{Inst, InstOpcode};
use ptx_core::prelude::*;

use crate::generate::{Generator, OPCODES};
use crate::{CPUS, assemble, cpu_named, disassemble, parse, rows};

/// A processor, a text, its machine code from llvm-mc, and its portable bytes.
const VECTORS: &str = include_str!("../../data/gcn/vectors.tsv");

#[test]
fn machine_code_is_llvms() {
    for [cpu, text, word, _] in rows(VECTORS) {
        let (cpu, word) = (cpu_named(cpu), u64::from_str_radix(word, 16).unwrap().swap_bytes());
        assert_eq!(assemble(text, cpu), Ok((text.into(), word)));
        assert_eq!(disassemble(word, cpu).as_deref(), Ok(text));
    }
}

#[test]
fn the_portable_bytes_of_every_opcode_are_pinned() {
    let mut covered = BTreeSet::new();
    for [_, text, _, portable] in rows(VECTORS) {
        let bytes: Vec<_> =
            portable.split(' ').map(|byte| u8::from_str_radix(byte, 16).unwrap()).collect();
        let inst = parse(text);
        assert_eq!(inst.to_bytes(), bytes, "{text}");
        assert_eq!(Inst::from_bytes(&bytes), Ok(inst));
        covered.insert(inst.opcode());
    }
    assert_eq!(covered, InstOpcode::ALL.iter().copied().collect());
}

#[test]
fn what_llvm_mc_refuses_is_refused() {
    for [cpu, text] in rows(include_str!("../../data/gcn/illegal.tsv")) {
        assert!(assemble(text, cpu_named(cpu)).is_err(), "{cpu} {text}");
    }
}

#[test]
fn each_generation_has_its_opcodes_and_no_others() {
    let generator = &mut Generator::new(0);
    let all: BTreeSet<_> = OPCODES.iter().map(|opcode| opcode.mnemonic).collect();
    assert_eq!(all, InstOpcode::ALL.iter().map(|opcode| opcode.mnemonic()).collect());
    for ((cpu, _), count) in CPUS.into_iter().zip([296, 308]) {
        let own = OPCODES.iter().filter(|opcode| opcode.cpu == cpu);
        let own: BTreeSet<_> = own.map(|opcode| opcode.mnemonic).collect();
        assert_eq!(own.len(), count);
        for opcode in OPCODES.iter().filter(|opcode| !own.contains(opcode.mnemonic)) {
            let refusal = format!("{cpu} has no `{}`", opcode.mnemonic);
            assert_eq!(assemble(&generator.text(opcode), cpu), Err(refusal));
        }
    }
}
