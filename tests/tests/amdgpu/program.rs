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

#[test]
#[ignore = "builds the example"]
fn a_comment_ends_with_its_line_however_that_ends() {
    const NOP: &str = "000028d800000000";
    for end in ["\n", "\r\n", "\r"] {
        for (direction, given, made) in [("asm", "ds_nop", NOP), ("disasm", NOP, "ds_nop")] {
            let text =
                format!("{given} ; one{end}{given} // two{end}{end}; three{end}{given}{end};");
            let (status, output, _) = gcn(&format!("{direction} --cpu gfx8"), text.as_bytes());
            assert_eq!(
                (status, output),
                (Some(0), format!("{made}\n{made}\n\n\n{made}\n\n")),
                "{text:?}"
            );
        }
    }
    let (status, output, report) = gcn("asm --cpu gfx8", b"; one\r  ds_nop v1\r");
    assert!(status == Some(1) && output.starts_with("\nerror: 2:10:"), "{output}");
    assert!(report.contains("<stdin>:2:10") && report.contains("  ds_nop v1"), "{report}");
}

#[test]
#[ignore = "builds the example"]
fn nothing_inside_a_block_comment_is_translated() {
    const NOP: &str = "000028d800000000";
    for (direction, given, made) in [("asm", "ds_nop", NOP), ("disasm", NOP, "ds_nop")] {
        let run = |text: String| gcn(&format!("{direction} --cpu gfx8"), text.as_bytes());
        let (status, output, _) = run(format!("/*\n{given}\n*/ {given} /* ; */\n; /*\n{given}\n"));
        assert_eq!((status, output), (Some(0), format!("\n\n{made}\n\n{made}\n")));

        let (status, output, report) = run(format!("{given}\n/* open\n{given}\n"));
        let lines: Vec<_> = output.lines().collect();
        assert_eq!((status, lines[0], lines[2]), (Some(1), made, ""), "{output}");
        assert!(lines[1].starts_with("error: 2:1:") && report.contains("never closed"), "{report}");
    }
    assert_eq!(gcn("asm --cpu gfx8", b"").1, "");
    assert_eq!(gcn("asm --cpu gfx8", b"\xEF\xBB\xBF").1, "");
}
