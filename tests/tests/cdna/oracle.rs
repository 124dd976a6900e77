//! Seeded instructions through llvm-mc, both ways. They are the vectors with some bits flipped or
//! some operands exchanged, so nothing that is tested here chooses them.

use std::collections::BTreeSet;

use ptx_core::amdgpu::cdna::{Cpu, InstOpcode};
use ptx_core::prelude::*;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{CPUS, VECTORS, build, disassemble, llvm_mc, parse};

/// Each vector, whichever processor it is from, `times` times with up to four bits flipped.
fn words(random: &mut SmallRng, times: usize) -> Vec<Vec<u8>> {
    let vectors = VECTORS.iter().cycle().take(times * VECTORS.len());
    let flipped = vectors.map(|vector| {
        let mut word = vector.code.clone();
        for _ in 0..random.random_range(1..=4) {
            let bit = random.random_range(0..8 * word.len());
            word[bit / 8] ^= 1 << (bit % 8);
        }
        word
    });
    flipped.collect()
}

/// Whether it is SDWA with a reserved selection, which always crashes llvm-mc.
fn selects_nothing(word: &[u8]) -> bool {
    let &[249, _, _, top @ ..128, _, dst, src0, src1] = word else { return false };
    let is_comparison = top >> 1 == 0x3E;
    src0 & 7 == 7 || src1 & 7 == 7 || !is_comparison && (dst & 7 == 7 || dst >> 3 & 3 == 3)
}

#[track_caller]
fn assert_none(differences: &[String]) {
    let some: Vec<_> = differences.iter().step_by(differences.len() / 60 + 1).cloned().collect();
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), some.join("\n"));
}

/// Text that llvm-mc takes and we refuse on purpose. The manual's AMD page has each kind.
fn is_oversight(text: &str, refusal: &str) -> bool {
    let has_status_as_register = text.contains("src_") && refusal.contains("scalar register");
    has_status_as_register
        || text.contains("Invalid immediate")
        || text.contains("lds_direct")
        || text.contains("null")
}

#[test]
#[ignore = "needs llvm-mc of LLVM 22"]
fn what_llvm_mc_prints_and_reads_back_goes_both_ways() {
    let (mut count, mut opcodes, mut differences) = (0, BTreeSet::new(), Vec::new());
    for cpu in CPUS {
        let own = VECTORS.iter().filter(|vector| vector.cpu == cpu);
        let own: Vec<_> = own.map(|vector| vector.code.clone()).collect();
        let mut flipped = words(&mut SmallRng::seed_from_u64(cpu as u64), 16);
        flipped.retain(|word| !selects_nothing(word));
        let batches = flipped.chunks(512).chain([&own[..]]);
        let found: Vec<_> = batches.flat_map(|batch| llvm_mc::disassemble(cpu, batch)).collect();
        let texts: Vec<_> = found.iter().map(|(text, _)| text.clone()).collect();
        for ((text, code), again) in found.iter().zip(llvm_mc::assemble(cpu, &texts)) {
            if again.is_none_or(|(_, again)| again != *code) {
                continue;
            }
            match (build(text, cpu), disassemble(code, cpu)) {
                (Ok(built), Ok(listed)) if (&built, &listed) == (code, text) => {
                    opcodes.insert(parse(text).opcode());
                    count += 1;
                }
                (Err(refusal), Err(_)) if is_oversight(text, &refusal) => {}
                ours => differences.push(format!("{cpu}: {text} is {code:02x?}, not {ours:02x?}")),
            }
        }
    }
    assert_none(&differences);
    println!("{count} instructions agree");
    assert!(count >= 50_000, "{count}");
    assert_eq!(opcodes, InstOpcode::ALL.iter().copied().collect());
}

/// Where no text of llvm-mc has the bits: see the manual's AMD page.
fn has_no_text_there(text: &str) -> bool {
    let is_short = ["16_e32", "k_f16"].iter().any(|name| text.contains(name));
    let is_float_in_integer =
        text.contains("16_") && text.contains("_sdwa") && text.contains("0.159");
    // It loses `sc1` in these.
    let is_cut = text.contains("_f64 a[") && text.contains("atomic") && text.ends_with("sc1");
    let has_third_source = text.starts_with("v_mfma_scale") && text.contains(",1]");
    text == "buffer_wbl2 glc scc"
        || has_third_source
        || text.contains("BITMASK_PERM")
        || is_float_in_integer
        || is_cut
        || is_short && (text.contains("lit(") || text.contains("0xffff"))
}

#[test]
#[ignore = "needs llvm-mc of LLVM 22"]
fn what_is_disassembled_here_assembles_there() {
    let (mut count, mut differences) = (0, Vec::new());
    for cpu in CPUS {
        let words = words(&mut SmallRng::seed_from_u64(10 + cpu as u64), 8).into_iter();
        let listed = words.filter_map(|word| Some((disassemble(&word, cpu).ok()?, word)));
        let (texts, words): (Vec<_>, Vec<_>) =
            listed.filter(|(text, _)| !has_no_text_there(text)).unzip();
        for ((text, word), theirs) in texts.iter().zip(words).zip(llvm_mc::assemble(cpu, &texts)) {
            count += 1;
            if theirs.as_ref().is_none_or(|(_, code)| *code != word) {
                differences.push(format!("{cpu}: {text} is {theirs:02x?}, not {word:02x?}"));
            }
        }
    }
    assert_none(&differences);
    assert!(count >= 20_000, "{count}");
}

/// A vector with one operand of another in its place, and perhaps with no suffix.
fn exchanged(random: &mut SmallRng, text: &str, operands: &[&str]) -> String {
    let mut words: Vec<_> = text.split(' ').map(String::from).collect();
    if words.len() > 1 {
        let at = random.random_range(1..words.iter().filter(|it| it.ends_with(',')).count() + 2);
        let comma = if words[at].ends_with(',') { "," } else { "" };
        words[at] = format!("{}{comma}", operands.choose(random).unwrap());
    }
    if random.random() {
        words[0] = parse(text).opcode().mnemonic().into();
    }
    words.join(" ")
}

/// llvm-mc folds a modifier into a constant, and gives a float in a 16-bit integer bits of no use.
fn is_folded(text: &str, cpu: Cpu) -> bool {
    let has_constant = |opening: &str| {
        text.split(opening)
            .skip(1)
            .any(|rest| rest.starts_with(|c: char| c == '-' || c.is_ascii_digit()))
    };
    let is_short = build(text, cpu).is_ok_and(|code| code.len() == 8) && !text.contains("_e64");
    is_short && (has_constant("neg(") || has_constant("|"))
}

#[test]
#[ignore = "needs llvm-mc of LLVM 22"]
fn nothing_is_assembled_here_that_is_refused_or_differs_there() {
    let vector_operands = VECTORS.iter().filter(|vector| vector.text.starts_with(['v', 'd', 'g']));
    let operands = vector_operands.flat_map(|vector| vector.text.split(' '));
    let operands: Vec<_> = operands.filter_map(|word| word.strip_suffix(',')).collect();
    let (mut accepted, mut refused, mut differences) = (0, 0, Vec::new());
    for cpu in CPUS {
        let random = &mut SmallRng::seed_from_u64(20 + cpu as u64);
        // Elsewhere llvm-mc takes a stray operand for a symbol, or spends its line on it.
        let plain = VECTORS.iter().filter(|vector| !vector.text.contains(['"', '(']));
        let plain = plain.filter(|vector| vector.text.contains(','));
        let texts: Vec<_> = plain.map(|vector| exchanged(random, vector.text, &operands)).collect();
        for (text, theirs) in texts.iter().zip(llvm_mc::assemble(cpu, &texts)) {
            match (build(text, cpu), theirs) {
                (Ok(ours), Some((_, theirs))) if ours == theirs => accepted += 1,
                (Err(_), None) => refused += 1,
                (Err(_), Some(_)) => {}
                (Ok(_), Some(_)) if is_folded(text, cpu) => {}
                (Ok(ours), theirs) => {
                    differences.push(format!("{cpu}: {text} is {theirs:02x?}, not {ours:02x?}"))
                }
            }
        }
    }
    assert_none(&differences);
    assert!(accepted > 500 && refused > 500, "{accepted} and {refused}");
}
