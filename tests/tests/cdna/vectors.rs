//! What llvm-mc 22 has said, kept in tables, and the pinned portable bytes.

use std::collections::BTreeSet;

use ptx_core::amdgpu::cdna::{Inst, InstOpcode};
use ptx_core::prelude::*;

use crate::{CPUS, VECTORS, Vector, build, cpu_named, disassemble, parse, rows, unhex};

#[test]
fn every_form_of_every_opcode_goes_both_ways() {
    for Vector { cpu, text, code, .. } in &*VECTORS {
        assert_eq!(*parse(text).assemble_for(*cpu).unwrap(), **code, "{text}");
        assert_eq!(Inst::disassemble_for(*cpu, code), Ok((parse(text), code.len())));
        assert_eq!(disassemble(code, *cpu).as_deref(), Ok(*text));
        assert!(Inst::disassemble_for(*cpu, &code[..code.len() - 1]).is_err(), "{text}");
    }
}

#[test]
fn the_portable_bytes_of_every_opcode_are_pinned() {
    let mut covered = BTreeSet::new();
    for Vector { text, portable, .. } in &*VECTORS {
        let inst = parse(text);
        assert_eq!(inst.to_bytes(), *portable, "{text}");
        assert_eq!(Inst::from_bytes(portable), Ok(inst));
        covered.insert(inst.opcode());
    }
    assert_eq!(covered, InstOpcode::ALL.iter().copied().collect());
}

#[test]
fn each_processor_has_its_opcodes_and_no_others() {
    let table = || rows(include_str!("../../data/cdna/opcodes.tsv"));
    for cpu in CPUS {
        let name = cpu.to_string();
        let own = table().filter(|[cpus, _]| cpus.contains(&name));
        let own: BTreeSet<_> = own.map(|[_, mnemonic]| mnemonic).collect();
        for Vector { text, .. } in VECTORS.iter().filter(|vector| !vector.text.contains(" lds")) {
            let (inst, mnemonic) = (parse(text), parse(text).opcode().mnemonic());
            // The table has a product that was renamed under each of its names.
            let has_it = own.contains(mnemonic) || inst.flags().is_renamed();
            let refusal = inst.assemble_for(cpu).err().map(|error| error.to_string());
            let is_lacking = refusal == Some(format!("{cpu} has no `{mnemonic}`"));
            assert_eq!(is_lacking, !has_it, "{cpu}: {text}");
        }
    }
}

#[test]
fn lines_as_people_type_them_give_the_same_bytes() {
    for [cpu, text, code] in rows(include_str!("../../data/cdna/typed.tsv")) {
        assert_eq!(build(text, cpu_named(cpu)), Ok(unhex(code)), "{cpu}: {text}");
    }
}

#[test]
fn what_llvm_mc_refuses_is_refused() {
    for [cpu, text, _] in rows(include_str!("../../data/cdna/illegal.tsv")) {
        assert!(build(text, cpu_named(cpu)).is_err(), "{cpu}: {text}");
    }
}

#[test]
fn an_instruction_is_small_and_copied() {
    fn size_of_copy<T: Copy>() -> usize {
        size_of::<T>()
    }
    assert!(size_of_copy::<Inst>() <= 48, "{}", size_of::<Inst>());
}
