//! Holds a part of a real machine to llvm-mc's answers.

use std::fmt::Display;
use std::str::FromStr;

use ptx_core::prelude::*;
use ptx_tests::llvm_mc::LlvmMc;

/// Each line is refused by both, or gives the same bytes, which disassemble to the same text.
/// Gives how many were refused.
#[track_caller]
pub fn refusals<I: MachineCode<Cpu = ()> + Display + FromStr>(triple: &str, lines: &str) -> usize {
    let lines: Vec<_> =
        lines.trim().lines().flat_map(|line| line.split(';')).map(str::trim).collect();
    let answers = LlvmMc(&["-triple", triple]).assemble(&lines);
    for (line, theirs) in lines.iter().zip(&answers) {
        let word = line.parse::<I>().ok().and_then(|inst| inst.assemble().ok());
        let ours = word.map(|word| (I::disassemble(&word).unwrap().0.to_string(), word.to_vec()));
        assert_eq!(&ours, theirs, "{line}");
    }
    answers.iter().filter(|answer| answer.is_none()).count()
}

/// Each word is refused by both, or has the same text and assembles again to the same bytes.
#[track_caller]
pub fn assert_read_alike<I: MachineCode<Cpu = ()> + Display>(triple: &str, words: &[[u8; 4]]) {
    for (word, theirs) in words.iter().zip(LlvmMc(&["-triple", triple]).disassemble(words)) {
        let ours = I::disassemble(word)
            .ok()
            .map(|(it, _)| (it.to_string(), it.assemble().unwrap().to_vec()));
        assert_eq!(ours, theirs, "{word:02x?}");
    }
}
