//! What all example programs do alike, run as their users run them.

use std::io::Write;
use std::path::Path;
use std::process::{Output, Stdio};

use ptx_tests::examples::command;
use tempfile::NamedTempFile;

const GOOD: &str = ".version 8.0 .target sm_80 .address_size 64 .entry k() { ret; }";

fn file(text: &str) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file
}

/// Runs a program whose reader has gone before it starts.
fn run_unread(program: &str, files: &[&Path]) -> Output {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut words = program.split(' ');
    let mut command = command(words.next().unwrap());
    command.args(words).args(files).stdin(Stdio::null()).stdout(writer).output().unwrap()
}

#[test]
#[ignore = "builds the examples"]
fn the_status_does_not_depend_on_whether_the_output_is_read() {
    for (program, good) in [
        ("ptxcheck --lowest", GOOD),
        ("ptxfmt", GOOD),
        ("inline", GOOD),
        ("cfg", GOOD),
        ("instrument", GOOD),
        ("inline", GOOD),
        ("ptxlink", ".version 8.0 .target sm_80 .address_size 64 .func f() { ret; }"),
        ("gcn asm --cpu gfx8", &"ds_nop\n".repeat(10_000)),
    ] {
        let (bad_at_its_end, good) = (file(&format!("{good} frob\n")), file(good));
        let done = run_unread(program, &[good.path(), good.path()]);
        assert_eq!((done.status.code(), &*done.stderr), (Some(0), &[][..]), "{program}");
        let done = run_unread(program, &[good.path(), bad_at_its_end.path()]);
        assert_eq!(done.status.code(), Some(1), "{program}");
        assert!(String::from_utf8_lossy(&done.stderr).contains("frob"), "{program}");
    }
    for program in ["saxpy", "reduce", "softmax", "gemm"] {
        let done = run_unread(program, &[]);
        assert_eq!((done.status.code(), &*done.stderr), (Some(0), &[][..]), "{program}");
    }
}

#[test]
#[ignore = "builds the examples"]
fn a_run_that_stops_at_100_errors_says_so() {
    let bad = file(&GOOD.replace("ret;", &"frob;\n".repeat(500)));
    for program in ["ptxcheck", "ptxfmt", "cfg", "instrument", "inline", "ptxlink"] {
        let report = String::from_utf8(run_unread(program, &[bad.path()]).stderr).unwrap();
        assert!(report.contains("75 more errors"), "{program}");
        assert!(report.ends_with("stopped at error 100: more may follow\n"), "{program}");
    }
}

#[test]
#[ignore = "builds the examples"]
fn a_report_shows_the_line_at_fault_however_lines_end() {
    for end in ["\n", "\r\n", "\r", "\r\r\n", "\r \n"] {
        let bad = file(&[GOOD, "", "", ".globl .u32 x;", ""].join(end));
        let report = String::from_utf8(run_unread("ptxfmt", &[bad.path()]).stderr).unwrap();
        assert!(report.contains("4 | .globl .u32 x;"), "{end:?}: {report}");
    }
}
