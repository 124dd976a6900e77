//! A sample of llvm-mc's answers, which needs no llvm-mc.

use ptx_core::prelude::*;
use ptx_tests::riscv::{Cpu, Inst};

use crate::{assert_agree, build, bytes, disassemble};

fn rows<const N: usize>(table: &str) -> impl Iterator<Item = [&str; N]> {
    table.lines().map(|row| row.split('\t').collect::<Vec<_>>().try_into().unwrap())
}

#[test]
fn words_print_with_and_without_aliases() {
    assert_agree(rows(include_str!("../../data/riscv/words.tsv")).map(|[hex, alias, own]| {
        let ours = [false, true].map(|no_aliases| disassemble(&bytes(hex), no_aliases));
        (hex, ours, [alias, own].map(|text| Some(text.into())))
    }));
}

#[test]
fn lines_assemble_with_and_without_compression() {
    assert_agree(rows(include_str!("../../data/riscv/lines.tsv")).map(|[line, short, long]| {
        let ours = [Cpu::Gc, Cpu::G].map(|cpu| build(line, cpu).ok());
        (line, ours, [short, long].map(|hex| (hex != "-").then(|| bytes(hex))))
    }));
}

#[test]
fn what_llvm_mc_refuses_is_refused() {
    let lines = include_str!("../../data/riscv/illegal.tsv").lines();
    assert_agree(lines.map(|line| (line, build(line, Cpu::Gc).ok(), None)));
    let words = include_str!("../../data/riscv/invalid.tsv").lines();
    assert_agree(words.map(|hex| (hex, disassemble(&bytes(hex), false), None)));
}

#[test]
fn a_halfword_keeps_its_encoding_as_a_value_and_as_text() {
    let halves = (0..=u16::MAX).step_by(7).map(u16::to_le_bytes);
    assert_agree(halves.filter_map(|half| {
        let (inst, _) = Inst::disassemble_for(Cpu::Gc, &half).ok()?;
        assert_eq!(*inst.assemble_for(Cpu::Gc).unwrap(), half);
        assert!(Inst::disassemble_for(Cpu::G, &half).is_err());
        Some((half, disassemble(&half, true)?.parse().ok(), Some(inst)))
    }));
}

#[test]
fn the_offset_of_an_atomic_is_any_number_that_is_0() {
    for offset in ["", "0", "0x0", "0b0"] {
        assert_eq!(build(&format!("lr.w sp, {offset}(a0)"), Cpu::Gc), Ok(bytes("2f210510")));
    }
    assert_eq!(build("lr.w sp, 4(a0)", Cpu::Gc).unwrap_err(), "an atomic access has no offset");
}

#[test]
fn the_word_of_unimp_can_be_written_as_what_it_does() {
    for line in ["csrw cycle, zero", "csrrw x0, 0xc00, x0"] {
        assert_eq!(build(line, Cpu::Gc), Ok(bytes("731000c0")));
    }
    assert_eq!(disassemble(&bytes("731000c0"), false).unwrap(), "unimp");
}
