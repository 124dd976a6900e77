//! llvm-mc 22, on many lines at once.

use std::collections::HashSet;
use std::process::Command;

use ptx_core::amdgpu::cdna::Cpu;

/// The standard output and the standard error, unless it crashes.
fn run(cpu: Cpu, options: &[&str], lines: &[String]) -> Option<(String, String)> {
    let input = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&input, lines.join("\n") + "\n").unwrap();
    let done = Command::new("llvm-mc-22")
        .args(["-triple=amdgcn-amd-amdhsa", &format!("-mcpu={cpu}"), "-show-encoding"])
        .args(options)
        .env("LLVM_DISABLE_SYMBOLIZATION", "1")
        .stdin(input.reopen().unwrap())
        .output()
        .expect("llvm-mc-22 on the path");
    let text = |bytes| String::from_utf8(bytes).unwrap();
    done.status.code().map(|_| (text(done.stdout), text(done.stderr)))
}

fn encodings(output: &str) -> impl Iterator<Item = (String, Vec<u8>)> {
    output.lines().filter_map(|line| {
        let (text, bytes) = line.split_once("; encoding: [")?;
        let bytes = bytes.trim_end_matches(']').split(',');
        // A byte that waits for a symbol is a letter.
        let byte = |byte: &str| u8::from_str_radix(byte.trim_start_matches("0x"), 16).unwrap_or(0);
        Some((text.trim().to_string(), bytes.map(byte).collect()))
    })
}

/// For each line, how llvm-mc prints it and its bytes, unless it refuses it.
pub fn assemble(cpu: Cpu, lines: &[String]) -> Vec<Option<(String, Vec<u8>)>> {
    let (output, errors) = run(cpu, &[], lines).expect("no crash");
    let number = |line: &str| line.strip_prefix("<stdin>:")?.split(':').next()?.parse().ok();
    let refused: HashSet<usize> =
        errors.lines().filter(|line| line.contains(": error: ")).filter_map(number).collect();
    let mut accepted = encodings(&output);
    let answer = |line| (!refused.contains(&line)).then(|| accepted.next().expect("an encoding"));
    let answers = (1..=lines.len()).map(answer).collect();
    assert_eq!(accepted.next(), None);
    answers
}

/// The instructions that llvm-mc finds in `words`, each with the bytes that it would encode.
///
/// Some invalid words crash it, such as one that lacks its literal. A few around each are lost.
pub fn disassemble(cpu: Cpu, words: &[Vec<u8>]) -> Vec<(String, Vec<u8>)> {
    let line = |word: &Vec<u8>| format!("{word:#04x?}").replace(['\n', ' '], "");
    match run(cpu, &["-disassemble"], &words.iter().map(line).collect::<Vec<_>>()) {
        Some((output, _)) => encodings(&output).collect(),
        None if words.len() <= 64 => Vec::new(),
        None => {
            let parts = words.chunks(words.len().div_ceil(8));
            parts.flat_map(|part| disassemble(cpu, part)).collect()
        }
    }
}
