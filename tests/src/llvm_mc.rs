//! llvm-mc as a judge. It is `$LLVM_MC`, or else `llvm-mc-22`.

use std::collections::BTreeSet;
use std::process::{Command, Output};
use std::{env, fs};

use object::{Object, ObjectSection};

/// An instruction as llvm-mc prints it, with one blank after its mnemonic, and its bytes.
pub type Answer = (String, Vec<u8>);

/// llvm-mc with these options, such as `-triple=aarch64`. Its methods panic if it cannot be run.
#[derive(Clone, Copy)]
pub struct LlvmMc<'a>(pub &'a [&'a str]);

impl LlvmMc<'_> {
    fn run(self, options: &[&str], text: &str) -> Output {
        let input = tempfile::NamedTempFile::new().expect("a temporary file");
        fs::write(&input, text).expect("room for it");
        Command::new(env::var_os("LLVM_MC").unwrap_or("llvm-mc-22".into()))
            .args(self.0)
            .args(options)
            .stdin(input.reopen().expect("it is still there"))
            .output()
            .expect("llvm-mc-22 on the path, or $LLVM_MC")
    }

    /// For each line, which is one instruction, its answer or `None` if it refuses.
    pub fn assemble(self, lines: &[impl AsRef<str>]) -> Vec<Option<Answer>> {
        self.each("-assemble", lines.iter().map(|line| line.as_ref().into()).collect())
    }

    /// The same for each word. The bytes of an answer are those that it would encode.
    pub fn disassemble(self, words: &[impl AsRef<[u8]>]) -> Vec<Option<Answer>> {
        self.each("-disassemble", words.iter().map(|word| format!("{:?}", word.as_ref())).collect())
    }

    fn each(self, action: &str, lines: Vec<String>) -> Vec<Option<Answer>> {
        let done = self.run(&[action, "-show-encoding"], &(lines.join("\n") + "\n"));
        let [output, report] = [&done.stdout, &done.stderr].map(|it| String::from_utf8_lossy(it));
        let refusals = report.lines().filter(|line| !line.contains("potentially undefined"));
        let line_of = |line: &str| line.strip_prefix("<stdin>:")?.split(':').next()?.parse().ok();
        let refused: BTreeSet<usize> = refusals.filter_map(line_of).collect();
        let mut accepted = output.lines().filter_map(|line| {
            let (text, bytes) = line.split_once(" encoding: [")?;
            let byte = |byte: &str| u8::from_str_radix(&byte[2..4], 16).expect(line);
            let text = text.trim_end_matches(['#', '/', ';']).trim().replace('\t', " ");
            Some((text, bytes.split(',').map(byte).collect()))
        });
        let answer = |line| (!refused.contains(&line)).then(|| accepted.next().expect(&report));
        let answers = (1..=lines.len()).map(answer).collect();
        assert_eq!(accepted.next(), None, "a line gave several instructions");
        answers
    }

    /// The code of a whole program.
    pub fn build(self, text: &str) -> Vec<u8> {
        let done = self.run(&["-filetype=obj"], text);
        assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
        code_of(&done.stdout)
    }
}

/// The `.text` of an ELF file.
///
/// # Panics
/// If it has none.
pub fn code_of(elf: &[u8]) -> Vec<u8> {
    let file = object::File::parse(elf).expect("an ELF file");
    file.section_by_name(".text").expect("a .text").data().expect("its bytes").to_vec()
}
