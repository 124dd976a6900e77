//! `build` and `list` of the example programs, run as their users run them.

use std::fs;
use std::process::{Command, Output};

use tempfile::NamedTempFile;

const KERNELS: &str = "
.globl first
first: ds_nop
.p2align 4
\"second.kd$1\": ds_read_b32 v1, v2 offset:8
";

fn run(command: &mut Command, input: &[u8]) -> Output {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, input).unwrap();
    command.stdin(file.reopen().unwrap()).output().unwrap()
}

/// The standard output of a program that succeeds, or else its status and its standard error.
fn example(words: &str, input: &[u8]) -> Result<Vec<u8>, (Option<i32>, String)> {
    let (program, arguments) = words.split_once(' ').unwrap();
    let done = run(ptx_tests::examples::command(program).args(arguments.split(' ')), input);
    match done.status.success() {
        true => Ok(done.stdout),
        false => Err((done.status.code(), String::from_utf8(done.stderr).unwrap())),
    }
}

#[test]
#[ignore = "builds the example"]
fn a_program_builds_and_so_does_its_listing() {
    let code = example("mos6502 build", include_bytes!("../../data/mos6502/primes.s")).unwrap();
    let listing = example("mos6502 list --origin 0xC000 --addresses", &code).unwrap();
    assert!(String::from_utf8_lossy(&listing).contains("; c000: a9 "));
    assert_eq!(example("mos6502 build", &listing), Ok(code));

    let (status, report) = example("mos6502 build", b"nop\n jmp away\nfrob").unwrap_err();
    assert!(status == Some(1) && report.contains(":2:6") && report.contains(":3:1"), "{report}");
}

fn object(arguments: &str, text: &str) -> Vec<u8> {
    let mut llvm_mc = Command::new("llvm-mc-22");
    run(llvm_mc.arg("-filetype=obj").args(arguments.split(' ')), text.as_bytes()).stdout
}

#[test]
#[ignore = "needs llvm-mc, and builds the example"]
fn an_elf_file_says_what_is_data_and_how_wide_its_machine_is() {
    let text = "f: ret; .half 1; .byte 3, 0; ret; .half 1";
    let listing = example("riscv list", &object("-triple=riscv64 -mattr=+c", text)).unwrap();
    let wanted = "f:\n    ret\n    .byte 0x01, 0x00, 0x03, 0x00\n    ret\n    .byte 0x01, 0x00\n";
    assert_eq!(String::from_utf8_lossy(&listing), wanted);

    let (status, report) = example("riscv list", &object("-triple=riscv32", text)).unwrap_err();
    assert!(status == Some(1) && report.contains("32 bits"), "{report}");
}

#[test]
#[ignore = "needs llvm-mc, and builds the example"]
fn an_elf_file_gives_its_symbols_and_its_processor() {
    let file = object("-triple=amdgcn-amd-amdhsa -mcpu=tonga", KERNELS);
    let listing = example("gcn list", &file).unwrap();
    let wanted = "first:\n    ds_nop\n    .long 0xbf800000, 0xbf800000\n\
                  second.kd$1:\n    ds_read_b32 v1, v2 offset:8\n";
    assert_eq!(String::from_utf8_lossy(&listing), wanted);
    let source = KERNELS.replace(".globl first", "").replace('"', "");
    let build = |text: &[u8]| example("gcn build --cpu gfx8", text).unwrap();
    assert_eq!(build(&listing), build(source.as_bytes()));
    assert_eq!(build(&example("gcn list --cpu gfx8 --raw", &file).unwrap()), file);

    assert_eq!(example("gcn list", &file[..100]).unwrap_err().0, Some(1));
    assert_eq!(example("gcn list", b"raw bytes").unwrap_err().0, Some(2));
    let (status, report) = example("gcn list", &object("-triple=riscv64", "nop")).unwrap_err();
    assert!(status == Some(1) && report.contains("another machine"), "{report}");
}
