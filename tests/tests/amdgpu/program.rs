//! The `gcn` example, run as its users run it.

use std::fs;

/// The exit status, the standard output and the standard error.
fn gcn(arguments: &str, input: &[u8]) -> (Option<i32>, String, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, input).unwrap();
    let done = ptx_tests::examples::command("gcn")
        .args(arguments.split(' '))
        .stdin(file.reopen().unwrap())
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (done.status.code(), text(done.stdout), text(done.stderr))
}

#[test]
#[ignore = "builds the example"]
fn each_line_in_gives_one_line_out() {
    let saved = b"\xEF\xBB\xBFds_nop\r\n\r\n; caf\xE9\r\n\tds_nop\t; na\xEFve";
    let (status, output, _) = gcn("asm --cpu gfx8", saved);
    assert_eq!((status, &*output), (Some(0), "000028d800000000\n\n\n000028d800000000\n"));

    let saved =
        b"\xEF\xBB\xBF000050D800000000 ; \xE9\r\n\r\n[0x00,0x00,0x50,0xd8,0x00,0x00,0x00,0x00]\n";
    let (status, output, _) = gcn("disasm --cpu gfx7", saved);
    assert_eq!((status, &*output), (Some(0), "ds_nop\n\nds_nop\n"));

    let (status, output, report) =
        gcn("asm --cpu gfx7", b"ds_add_f32 v1, v2\n  ds_nop v1\nds_nop\n");
    let lines: Vec<_> = output.lines().collect();
    assert_eq!((status, lines[0]), (Some(1), "error: 1:1: gfx7 has no `ds_add_f32`"));
    assert!(lines[1].starts_with("error: 2:10:") && lines[2] == "000050d800000000", "{output}");
    assert!(report.contains("<stdin>:2:10") && report.contains("  ds_nop v1"), "{report}");

    let (status, output, _) = gcn("disasm --cpu gfx8", b"000028d8\n000028d80000000000\n0g\n000\n");
    assert_eq!(
        (status, output.lines().filter(|line| line.starts_with("error")).count()),
        (Some(1), 4)
    );
    assert_eq!(gcn("asm --cpu gfx9", b"").0, Some(2));
}
