//! Modules with syntax errors, and files that were saved in odd ways.

use ptx_core::nvptx::module::{Module, ParseOptions, Reading};

const HEADER: &str = ".version 9.0\n.target sm_90\n";

fn read(text: impl AsRef<[u8]>) -> Reading {
    Module::read(text, ParseOptions::new())
}

/// The findings that are no consequence of a syntax error.
fn findings(reading: &Reading) -> Vec<String> {
    let findings = reading.module.as_ref().unwrap().validate();
    let sure = findings.iter().filter(|finding| !reading.is_in_doubt(finding.place()));
    sure.map(ToString::to_string).collect()
}

#[test]
fn one_reading_gives_both_errors_and_findings() {
    let reading = read(format!(
        "{HEADER}.entry a(.param .u23 n) {{ .reg .b32 %r<3>; mov.b32 %r1, 0; }}\n\
         .entry b() {{ .reg .b32 %r<3>; .reg .b64 %rd<2>;\n\
         ld.gloabl.u32 %r1, [%rd1];\n\
         ld.global.u32 %r1, [n];\n\
         add.s32 %r1, %r2, %rd1;\n\
         frob %r1; }}"
    ));
    assert_eq!(reading.errors.iter().map(|error| error.line()).collect::<Vec<_>>(), [3, 5, 8]);
    let found = findings(&reading);
    assert_eq!(
        found.iter().map(|found| &found[..2]).collect::<Vec<_>>(),
        ["6:", "7:"],
        "{found:?}"
    );
    assert_eq!(reading.into_module().unwrap_err().len(), 3);
    assert!(read(".version 9\n.target sm_90").module.is_none());
}

#[test]
fn a_syntax_error_draws_no_finding_after_it() {
    let section = ".section .debug_str { name: .b8 0 }";
    for items in [
        ".entry k() { .reg .b23 x; mov.b32 x, 0; }",
        ".entry k() { reg .b32 x; mov.b32 x, 0; }",
        ".entry k() { .reg .b32 %r<3; mov.b32 %r1, 0; }",
        ".entry k() { .reg .b64 x; { .reg .b23 x; mov.b32 x, 0; } }",
        ".entry k() { .reg .b32 x\n.reg .b32 y; mov.b32 y, x; }",
        ".entry k() { bra done; ret\ndone: ret; }",
        ".entry k() { bra done; done ret; }",
        ".entry k() { bra done; /* done: ret; }",
        ".entry k() { { ret; }\n.entry l() { { { ret; }",
        ".entry k() { .extern .func f(; } .entry l() { call f; }",
        ".globl .u32 g; .global .u64 p = g; .entry k() { st.global.u32 [g], 0; }",
        ".func f(); .func f(.param) { ret; } .entry k() { call f; }",
        &format!(
            ".entry k() {{\n.loc 1 2 x\n.loc 1 1 1, function_name name, inlined_at 1 2 3\n}} {section}"
        ),
        ".target sm_90, debug .section .debug_str { .b7 0 }",
    ] {
        let reading = read(format!("{HEADER}{items}"));
        assert!(!reading.errors.is_empty(), "{items}");
        assert_eq!(findings(&reading), [""; 0], "{items}");
    }
}

#[test]
fn a_run_that_stops_says_so_and_judges_what_it_read() {
    let errors = "frob;\n".repeat(200);
    let body = format!("bra done; bra nowhere;\n{errors}done: ret;");
    let reading = read(format!("{HEADER}.func f(); .entry k() {{ {body} }} .func f() {{ ret; }}"));
    assert!(
        reading.errors.to_string().ends_with("\nreading stopped at error 100: more may follow")
    );
    let found = findings(&reading);
    assert!(matches!(&found[..], [only] if only.contains("`nowhere`")), "{found:?}");
}

#[test]
fn what_the_assembler_would_not_forgive_is_read_and_noted() {
    let clean = format!("{HEADER}// one\n.entry k() {{\n\tret; // two\n}}\n");
    for (saved, note) in [
        (format!("\u{feff}{clean}"), "1:1: the assembler refuses a byte-order mark"),
        (clean.replace('\n', "\r"), "3:1: a bare CR ends this line"),
        (clean.replace('\n', "\r").replacen('\r', "\n", 1), "3:1: a bare CR ends this line"),
        (clean.replace('\t', "\x0B"), "5:1: the assembler refuses a vertical tab, U+000B"),
    ] {
        let reading = read(&saved);
        assert!(matches!(&reading.forgiven[..], [only] if only.to_string().starts_with(note)));
        assert_eq!(reading.into_module(), Module::parse(&clean));
    }
    for harmless in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r\r\n"),
        clean.replace("one", "10%\r20%\x0B"),
        format!("{clean}\x1A"),
        format!("{HEADER}.entry k() {{\n}} // last\n").replace('\n', "\r"),
    ] {
        let reading = read(&harmless);
        assert_eq!((&*reading.errors, &*reading.forgiven), (&[][..], &[][..]), "{harmless:?}");
    }
    assert_eq!(read(format!("{HEADER}\nfrob").replace('\n', "\r")).errors[0].line(), 4);
}

#[test]
fn what_other_assemblers_take_is_explained() {
    const MINUS: &str = "an offset is always added: write `+-8` for `-8`";
    const DOT: &str = "a name cannot hold `.`, but only letters, digits, `_` and `$`";
    const PARENTHESES: &str =
        "only numbers can stand in parentheses here: write the name without them";
    for (statement, message) in [
        ("ld.global.u32 %r1, [%rd1-8];", MINUS),
        ("st.global.u32 [table - 8], %r1;", MINUS),
        ("ld.global.u32 %r1, table[%r2-8];", MINUS),
        ("mov.u64 %rd1, table-8;", MINUS),
        ("atom.global.add.u32 %r1, [%rd1 -8], 1;", MINUS),
        ("mov.u64 %rd1, (table);", PARENTHESES),
        ("mov.u64 %rd1, ( table + 8 );", PARENTHESES),
        (".global .u64 p = (table);", PARENTHESES),
        (".global .u64 p = generic(table)-8;", MINUS),
        (".global .u64 p[] = {0xFF(table - 8)};", MINUS),
        ("bra done.1;", DOT),
        (".reg .b32 a.b;", DOT),
        (".extern .func core..fmt..write();", DOT),
        (".func f.cold(.param .b32 a);", DOT),
        (".func f(.param .b32 a.0);", DOT),
        (".LBB0_1: ret;", DOT),
        ("for.body: ret;", DOT),
        ("call core..fmt..write, ();", DOT),
        ("mov.u64 %rd1, str.1;", DOT),
        ("ld.global.u32 %r1, [str.1];", DOT),
    ] {
        let errors = read(format!("{HEADER}.entry k() {{ {statement} }}")).errors;
        assert_eq!(
            errors.iter().map(|error| error.message()).collect::<Vec<_>>(),
            [message],
            "{statement}"
        );
    }
}

#[test]
fn a_character_that_cannot_be_seen_is_named_wherever_it_stands() {
    let text = format!(
        "{HEADER}.file 1 \"a\", 2\n.global .u32 x[2] = {{1, 2}};\n\
         .entry k(.param .u32 a) .maxntid 1, 2 {{\n.loc 1 2 3\nL: @!%p1 ld.global.u32 %r1, [x+4];\n}}\n\
         .section .debug_str {{ .b8 1, 2 }}"
    );
    for (at, _) in text.match_indices([' ', '\n', ',', ';']) {
        for (c, code) in [('\u{a0}', "U+00A0"), ('\u{200b}', "U+200B"), ('\u{1}', "U+0001")] {
            let text = format!("{}{c}{}", &text[..at], &text[at..]);
            let error = &read(&text).errors[0];
            assert!(
                error.message().contains(code) && error.span().start == at,
                "{error} in {text:?}"
            );
        }
    }
}

#[test]
fn a_directive_names_the_token_at_fault() {
    for (item, expected) in [
        (".entry k .maxntid 1, x {}", "3:22: expected an integer, found `x`"),
        (".entry k .maxntid 1, 2, 3, 4 {}", "3:26: expected the end of the directive, found `,`"),
        (".entry k .maxnreg +4 {}", "3:19: expected an integer, found `+`"),
        (".entry k .maxnreg 1.5 {}", "3:20: "),
        (".entry k .maxnreg 0o7 {}", "3:19: this is not a number"),
        (
            ".func f .local_maxnreg 8 .noreturn;",
            "3:26: `.noreturn` must come before `.local_maxnreg 8`",
        ),
        (".pragma ;", "3:1: `.pragma` needs a string"),
        (".file 1 \"a\", b", "3:14: expected an integer, found `b`"),
        (".alias a b;", "3:10: expected `,`, found `b`"),
        (".entry k { t: .branchtargets L<2; }", "3:33: expected `>`, found `;`"),
        (".entry k { .loc 1 2 3, function_nam f\n}", "3:24: expected `function_name`"),
        (".global .u23 x;", "3:9: expected `.pred`, `.b8`"),
        ("#include <a.h>\n.entry k {}", "3:1: `#` can only start a line marker"),
        (
            ".entry k { mov.u32 %r1, #5;\nadd.s32 %r1, 1, 2; }",
            "3:25: `#` can only start a line marker",
        ),
        (".entry k { ret\n{\n.reg .b32 x;\n}\n}", "4:1: "),
    ] {
        let errors = read(format!("{HEADER}{item}")).errors;
        assert!(
            matches!(&*errors, [only] if only.to_string().starts_with(expected)),
            "{item}: {errors}"
        );
    }
}

#[test]
fn utf_16_is_named() {
    let wide: Vec<_> =
        format!("\u{feff}{HEADER}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let errors = Module::parse(wide).unwrap_err();
    assert_eq!(errors.to_string(), "1:1: this file is UTF-16; save it as ASCII or UTF-8");
}
