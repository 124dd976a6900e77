//! Text to bytes, as whole processes: the program `riscv` beside llvm-mc.

use std::process::Command;
use std::{env, fs};

use object::{Object, ObjectSection};
use ptx_core::assembler::Disassembler;

use crate::riscv::{Cpu, Inst};

const LINES: usize = 800_000;
const ROUNDS: usize = 5;
const OURS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../target/release/examples/riscv");

/// A listing of about [`LINES`] lines: `code`, over and over.
fn source(code: &[u8]) -> String {
    let list = |code: &[u8]| Disassembler::<Inst>::new(Cpu::Gc).list(code).to_string();
    let len = code.len() * LINES / list(code).lines().count() / 2 * 2;
    list(&code.iter().copied().cycle().take(len).collect::<Vec<_>>())
}

/// The output, the CPU seconds and the peak KiB of one run, by GNU time.
fn measure(command: &[&str]) -> (Vec<u8>, f64, u64) {
    let done = Command::new("time").args(["-f", "%U %S %M"]).args(command).output();
    let done = done.expect("GNU time");
    let report = String::from_utf8_lossy(&done.stderr);
    assert!(done.status.success(), "{report}");
    let figures: Vec<f64> =
        report.split_whitespace().map(|it| it.parse().expect(&report)).collect();
    (done.stdout, figures[0] + figures[1], figures[2] as u64)
}

pub fn race(code: &[u8]) {
    let (file, text) = (tempfile::NamedTempFile::new().expect("a file"), source(code));
    fs::write(&file, &text).expect("room for the source");
    let path = file.path().to_str().expect("a plain path");
    let llvm_mc = env::var("LLVM_MC").unwrap_or("llvm-mc-22".into());
    let features = "-mattr=+m,+a,+f,+d,+c,+zba,+zbb,+zbs,-relax";
    let commands = [
        &[OURS, "build", path][..],
        &[&llvm_mc, "-triple=riscv64", features, "-filetype=obj", "-o", "-", path],
    ];
    let mut best = [(f64::MAX, 0); 2];
    for _ in 0..ROUNDS {
        let runs = commands.map(measure);
        let object = object::File::parse(&*runs[1].0).expect("an ELF file");
        let theirs = object.section_by_name(".text").expect("a .text").data().expect("its bytes");
        assert!(runs[0].0 == theirs, "both give the same bytes");
        for (best, (_, seconds, peak)) in best.iter_mut().zip(runs) {
            *best = (seconds.min(best.0), peak.max(best.1));
        }
    }
    for (name, (seconds, peak)) in ["ours", "llvm-mc"].iter().zip(best) {
        let (lines, peak) = (text.lines().count(), peak / 1024);
        println!("build   {name:<16} {seconds:>7.2} s and {peak} MiB for {lines} lines");
    }
}
