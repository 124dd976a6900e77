//! llvm-mc as the judge of text and bytes, both ways.

use std::collections::BTreeSet;
use std::fs;

use ptx_core::assembler::Disassembler;
use ptx_core::prelude::*;
use ptx_tests::llvm_mc::{LlvmMc, code_of};
use ptx_tests::riscv::{Cpu, Inst, InstOpcode};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::programs::constants;
use crate::{assert_agree, build, disassemble};

const GC: LlvmMc = LlvmMc(&["-triple=riscv64", "-mattr=+m,+a,+f,+d,+c,+zba,+zbb,+zbs,-relax"]);
const G: LlvmMc = LlvmMc(&["-triple=riscv64", "-mattr=+m,+a,+f,+d,+zba,+zbb,+zbs,-relax"]);

fn halfwords() -> Vec<Vec<u8>> {
    (0..=u16::MAX).map(|half| half.to_le_bytes().into()).collect()
}

/// 100,000 words of 32 bits. Most opcodes and aliases need exact fields, which uniform bits would
/// rarely give. So three words in four are near a vector's: each field is kept, small or drawn.
fn words() -> Vec<Vec<u8>> {
    let table = include_str!("../../data/riscv/words.tsv").lines();
    let hex = table.filter_map(|row| row.split('\t').next().filter(|hex| hex.len() == 8));
    let mut known: Vec<_> =
        hex.map(|hex| u32::from_str_radix(hex, 16).unwrap().swap_bytes()).collect();
    known.extend([0x73, 0x100F, 0x1020_0073, 0x1050_0073, 0x3020_0073, 0x7B20_0073]);
    known.extend([0x0010_0073, 0x8330_000F, 0xC000_1073]);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    let word = |index| {
        let mut word = *known.choose(&mut random).unwrap();
        for (low, width) in [(7, 5), (12, 3), (15, 5), (20, 5), (25, 7)] {
            let mask = ((1 << width) - 1) << low;
            word = match random.random_range(0..6) {
                0 => word & !mask | random.random_range(0..3) << low,
                1 => word & !mask | random.random::<u32>() & mask,
                _ => word,
            };
        }
        if index % 4 == 0 { random.random::<u32>() | 0b11 } else { word }.to_le_bytes().into()
    };
    (0..100_000).map(word).collect()
}

fn assert_print_alike(words: &[Vec<u8>]) {
    for (no_aliases, options) in [(false, &[][..]), (true, &["-M", "no-aliases"])] {
        let theirs = LlvmMc(&[GC.0, options].concat()).disassemble(words);
        assert_agree(words.iter().zip(theirs).map(|(word, theirs)| {
            (word, disassemble(word, no_aliases), theirs.map(|(text, _)| text))
        }));
    }
}

#[test]
#[ignore = "needs llvm-mc"]
fn all_halfwords_print_alike() {
    assert_print_alike(&halfwords());
}

#[test]
#[ignore = "needs llvm-mc"]
fn seeded_words_print_alike() {
    assert_print_alike(&words());
}

#[test]
fn the_judged_words_have_every_opcode() {
    let all = [halfwords(), words()].concat();
    let decoded = all.iter().filter_map(|word| Inst::disassemble_for(Cpu::Gc, word).ok());
    let seen: BTreeSet<_> = decoded.map(|(inst, _)| inst.opcode().number()).collect();
    let missed = InstOpcode::ALL.iter().filter(|opcode| !seen.contains(&opcode.number()));
    assert_eq!(missed.collect::<Vec<_>>(), [] as [&InstOpcode; 0]);
}

#[test]
#[ignore = "needs llvm-mc"]
fn all_control_registers_print_alike() {
    let read = |csr: u32| (csr << 20 | 0x2573).to_le_bytes().into();
    assert_print_alike(&(0..4096).map(read).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs llvm-mc"]
fn printed_lines_assemble_and_shrink_alike() {
    let words = [halfwords(), words()].concat().into_iter().step_by(5).enumerate();
    let lines: BTreeSet<_> =
        words.filter_map(|(at, word)| disassemble(&word, at % 3 == 0)).collect();
    let lines = Vec::from_iter(lines);
    for (cpu, llvm_mc) in [(Cpu::Gc, GC), (Cpu::G, G)] {
        assert_agree(
            lines.iter().zip(llvm_mc.assemble(&lines)).map(|(line, theirs)| {
                (line, build(line, cpu).ok(), theirs.map(|(_, bytes)| bytes))
            }),
        );
    }
}

#[test]
#[ignore = "needs llvm-mc"]
fn constants_of_32_bits_are_loaded_alike() {
    let lines: Vec<_> = constants(31).iter().map(|value| format!("li a0, {value}\n")).collect();
    for (cpu, llvm_mc) in [(Cpu::Gc, GC), (Cpu::G, G)] {
        let theirs = llvm_mc.build(&lines.concat());
        let rest = lines.iter().fold(&theirs[..], |rest, line| {
            rest.strip_prefix(&*build(line, cpu).unwrap()).expect(line)
        });
        assert_eq!(rest, []);
    }
}

/// Branches near the end of each form's reach, among alignments.
fn branches(random: &mut Xoshiro256PlusPlus, count: usize) -> String {
    let piece = |at: usize| {
        let branch = ["beqz a0,", "bnez t0,", "blt a0, a1,", "j"].choose(random).unwrap();
        let to = (at + random.random_range(0..=6)).saturating_sub(3).min(count);
        let halves = [38..64, 120..128, 505..512, 1015..1024].choose(random).unwrap().clone();
        let (gap, bits) = (2 * random.random_range(halves), random.random_range(0..6));
        format!("p{at}: {branch} p{to}; .zero {gap}; .p2align {bits}\n")
    };
    (0..count).map(piece).collect::<String>() + &format!("p{count}:\n")
}

#[test]
#[ignore = "needs llvm-mc"]
fn the_same_branches_grow_among_alignments() {
    let text = branches(&mut Xoshiro256PlusPlus::seed_from_u64(4), 20_000);
    assert!(build(&text, Cpu::Gc).unwrap() == GC.build(&text));
}

#[test]
#[ignore = "needs llvm-mc and Debian's libc6-riscv64-cross"]
fn both_assemblers_build_the_listing_of_a_real_library() {
    let code = code_of(&fs::read("/usr/riscv64-linux-gnu/lib/libm.so.6").unwrap());
    let text = Disassembler::<Inst>::new(Cpu::Gc).list(&code).to_string();
    assert!(!text.contains(".byte"), "all of it is instructions");
    assert!(build(&text, Cpu::Gc).unwrap() == code);
    assert!(GC.build(&text) == code);
}
