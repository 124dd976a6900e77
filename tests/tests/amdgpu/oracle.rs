//! llvm-mc as the judge of text and bytes, both ways.

use std::collections::BTreeSet;
use std::process::Command;
use std::{env, fs};

use ptx_core::amdgpu::Cpu;
use rand::RngExt;

use crate::generate::{Generator, OPCODES};
use crate::{CPUS, assemble, disassemble};

/// For each line, the text that llvm-mc prints and the word that it encodes, unless it refuses.
fn llvm_mc(cpu: &str, action: &str, lines: &[String]) -> Vec<Option<(String, u64)>> {
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, lines.join("\n") + "\n").unwrap();
    let done = Command::new(env::var_os("LLVM_MC").unwrap_or("llvm-mc-22".into()))
        .args(["-triple=amdgcn", &format!("-mcpu={cpu}"), "-show-encoding", action])
        .stdin(input.reopen().unwrap())
        .output()
        .expect("llvm-mc-22 on the path, or $LLVM_MC");
    let (output, report) =
        (String::from_utf8(done.stdout).unwrap(), String::from_utf8(done.stderr).unwrap());
    let line_of = |line: &str| line.strip_prefix("<stdin>:")?.split(':').next()?.parse().ok();
    let refused: BTreeSet<usize> = report.lines().filter_map(line_of).collect();
    let mut accepted = output.lines().filter_map(|line| {
        let (text, bytes) = line.split_once("; encoding: [")?;
        let bytes = bytes.trim_end_matches(']').replace("0x", "").replace(',', "");
        Some((text.trim().to_string(), u64::from_str_radix(&bytes, 16).unwrap().swap_bytes()))
    });
    let mut answer = |line| (!refused.contains(&line)).then(|| accepted.next().expect(&report));
    let answers = (1..=lines.len()).map(&mut answer).collect();
    assert_eq!(accepted.next(), None);
    answers
}

/// For each word, the text that llvm-mc gives it.
///
/// It has no disassembler for gfx7. There, its assembler confirms our text or refutes it, and a word
/// that we refuse has no judge.
fn llvm_disassemble(cpu: Cpu, name: &str, words: &[u64]) -> Vec<Option<String>> {
    let is_direct = cpu != Cpu::Gfx7;
    let line = |&word: &u64| match is_direct {
        true => format!("{:?}", word.to_le_bytes()),
        false => disassemble(word, cpu).unwrap_or("?".into()),
    };
    let lines: Vec<_> = words.iter().map(line).collect();
    let answers = llvm_mc(name, if is_direct { "-disassemble" } else { "-assemble" }, &lines);
    let texts =
        answers.into_iter().zip(words).zip(lines).map(|((answer, word), line)| match answer {
            Some(_) if is_lossy(&line) => Some(line),
            Some((text, again)) if is_direct || again == *word => Some(text),
            _ => None,
        });
    texts.collect()
}

/// Whether several words can have this text.
fn is_lossy(text: &str) -> bool {
    text.contains("BITMASK_PERM")
}

/// `count` instructions of each opcode of `cpu`.
fn texts(cpu: Cpu, count: usize, generator: &mut Generator) -> Vec<String> {
    let opcodes = OPCODES.iter().filter(|opcode| opcode.cpu == cpu);
    opcodes.flat_map(|opcode| vec![opcode; count]).map(|opcode| generator.text(opcode)).collect()
}

fn assert_none(differences: &[String]) {
    let shown = &differences[..differences.len().min(20)];
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), shown.join("\n"));
}

/// Holds that both assemblers take all of `texts`, and that they and both disassemblers agree.
fn assert_agree(cpu: Cpu, name: &str, texts: &[String]) {
    let (mut words, mut differences) = (Vec::new(), Vec::new());
    for (text, theirs) in texts.iter().zip(llvm_mc(name, "-assemble", texts)) {
        match (assemble(text, cpu), theirs) {
            (Ok(ours), Some(theirs)) if ours == theirs => words.push(ours.1),
            both => differences.push(format!("{cpu} {text}: {both:x?}")),
        }
    }
    for (&word, theirs) in words.iter().zip(llvm_disassemble(cpu, name, &words)) {
        let both = (disassemble(word, cpu), theirs);
        if !matches!(&both, (Ok(ours), Some(theirs)) if ours == theirs) {
            differences.push(format!("{cpu} {word:016x}: {both:?}"));
        }
    }
    assert_none(&differences);
}

#[test]
#[ignore = "needs llvm-mc-22"]
fn random_instructions_of_every_opcode_agree() {
    let mut total = 0;
    for (cpu, name) in CPUS {
        let texts = texts(cpu, 40, &mut Generator::new(1));
        assert_agree(cpu, name, &texts);
        total += texts.len();
    }
    assert_eq!(total, 24_160);
}

#[test]
#[ignore = "needs llvm-mc-22"]
fn every_swizzle_agrees() {
    // From 0x8100 on, all print as plain numbers.
    let offsets = (0..0x8200).chain((0x8200..=0xffff).step_by(127));
    let texts: Vec<_> =
        offsets.map(|bits| format!("ds_swizzle_b32 v1, v2 offset:{bits}")).collect();
    assert_agree(Cpu::Gfx8, "tonga", &texts);
}

/// Swaps, drops or adds one word of `text`, or changes one of its digits.
fn damaged(text: &str, donor: &str, generator: &mut Generator) -> String {
    let mut words: Vec<String> = text.split_whitespace().map(String::from).collect();
    let donated: Vec<_> = donor.split_whitespace().collect();
    let at = generator.0.random_range(0..words.len());
    match generator.0.random_range(0..4) {
        0 => words[at] = donated.get(at).unwrap_or(&donated[0]).to_string(),
        1 if at > 0 && !words[at].ends_with(',') => drop(words.remove(at)),
        2 => words.push(generator.pick(&["tfe", "lds", "gds", "d16", "glc", "addr64"]).into()),
        _ => {
            if let Some(digit) = words[at].rfind(|c: char| c.is_ascii_digit()) {
                let other = generator.0.random_range(0..8).to_string();
                words[at].replace_range(digit..=digit, &other);
            }
        }
    }
    words.join(" ")
}

/// llvm-mc is stricter about the order of modifiers, so it judges what we print. It is laxer about
/// commas and about values that it cuts, so we judge what it prints.
#[test]
#[ignore = "needs llvm-mc-22"]
fn damaged_text_gets_the_same_verdict() {
    for (cpu, name) in CPUS {
        let generator = &mut Generator::new(2);
        let legal = texts(cpu, 5, generator);
        let mut damage = |text: &String| damaged(text, &generator.pick(&legal), generator);
        let ours = |text: String| match assemble(&text, cpu) {
            Ok((printed, word)) => (printed, Some(word)),
            Err(_) => (text, None),
        };
        let (texts, words): (Vec<_>, Vec<_>) = legal.iter().map(&mut damage).map(ours).unzip();
        let mut differences = Vec::new();
        for ((text, ours), theirs) in
            texts.iter().zip(&words).zip(llvm_mc(name, "-assemble", &texts))
        {
            let agree = match (ours, &theirs) {
                (Some(ours), theirs) => theirs.as_ref().is_some_and(|(_, word)| word == ours),
                (None, Some((printed, word))) => match assemble(printed, cpu) {
                    Ok((_, again)) => again == *word && printed != text,
                    Err(cause) => cause.starts_with("`offset` is"),
                },
                (None, None) => true,
            };
            differences.extend((!agree).then(|| format!("{cpu} {text}: {ours:x?}, {theirs:x?}")));
        }
        assert_none(&differences);
        let refused = words.iter().filter(|word| word.is_none()).count();
        assert!(refused > 500 && words.len() - refused > 300, "{refused} of {}", words.len());
    }
}

/// llvm-mc's disassembler passes over stray bits and illegal operands, so a word counts as legal
/// if its assembler makes the same word of the text.
#[test]
#[ignore = "needs llvm-mc-22"]
fn damaged_words_get_the_same_verdict() {
    for (cpu, name) in CPUS {
        let generator = &mut Generator::new(3);
        let legal = texts(cpu, 40, generator);
        // The top bits of the first dword stay, since they tell llvm-mc the length.
        let bits: Vec<u32> = (0..26).chain(32..64).collect();
        let mut damage = |text: &String| {
            let flips = 1 << generator.pick(&bits) | 1 << generator.pick(&bits);
            assemble(text, cpu).unwrap().1 ^ flips
        };
        // A buffer's `soffset` of 255 crashes llvm-mc 22.
        let is_safe = |word: &u64| word >> 56 != 255 || word >> 26 & 0x3F == 0x36;
        let words: Vec<u64> = legal.iter().map(&mut damage).filter(is_safe).collect();
        let text = |answer: Option<String>| answer.unwrap_or("?".into());
        let texts: Vec<_> = llvm_disassemble(cpu, name, &words).into_iter().map(text).collect();
        let mut differences = Vec::new();
        let mut refused = 0;
        for ((&word, text), again) in
            words.iter().zip(&texts).zip(llvm_mc(name, "-assemble", &texts))
        {
            let theirs = again.filter(|again| again.1 == word).map(|_| text);
            let ours = disassemble(word, cpu);
            let is_excused = is_lossy(text) && ours.as_ref() == Ok(text);
            if ours.as_ref().ok() != theirs && !is_excused {
                differences.push(format!("{cpu} {word:016x}: {ours:?}, {text}"));
            }
            refused += usize::from(ours.is_err());
        }
        assert_none(&differences);
        assert!(refused > 3000 && words.len() - refused > 3000, "{refused} of {}", words.len());
    }
}
