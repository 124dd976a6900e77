//! What the derived parser says about text that it refuses.

use ptx_core::parse::ParseError;

use crate::parser::Inst;

#[track_caller]
fn error(text: &str) -> ParseError {
    text.parse::<Inst>().unwrap_err()
}

#[test]
fn an_error_has_its_place_and_the_nearest_spelling() {
    let text = "// é\n/* é */ ld.gloabl.u32 %r1, [%rd1]";
    let error = error(text);
    assert_eq!((error.line(), error.column(), &text[error.span()]), (2, 11, ".gloabl"));
    assert_eq!(error.suggestion(), Some(".global"));
    assert!(error.expected().contains(&".shared"));
}

#[test]
fn each_kind_of_fault_has_its_message() {
    let cases = [
        ("", "1:1: expected an instruction, found the end of the input"),
        ("mvo %r1, 1", "1:1: unknown instruction `mvo`; did you mean `mov`?"),
        ("ld.gloabl.u32 %r1, [a]", "1:3: unexpected modifier `.gloabl`; did you mean `.global`?"),
        (
            "mul.wied.s32 %r1, 1",
            "1:4: expected `.lo` or `.wide`, found `.wied`; did you mean `.wide`?",
        ),
        ("cvt.ftz.f32.ftz.f64 %f1, %fd1", "1:12: `.ftz` is repeated"),
        ("cvt.rn.rz.f32.f64 %f1, %fd1", "1:7: `.rz` conflicts with `.rn`"),
        ("ld.u32 %r1 [a]", "1:12: expected `,`, found `[`"),
        ("ld.u32 %r1, [a", "1:15: expected `]`, found the end of the input"),
        ("ld.u32 7, [a]", "1:8: expected a register, found `7`"),
        ("bar 256", "1:5: this number must be from 0 to 255"),
        ("bar 1 2", "1:7: expected the end of the instruction or `,`, found `2`"),
        ("bar 1; bar 2", "1:8: expected the end of the input, found `bar`"),
        ("bar /* 1", "1:5: this comment is never closed"),
        ("bar \u{1b}[2J", "1:5: expected an integer, found `\\u{1b}`"),
    ];
    let (texts, messages): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    assert_eq!(texts.iter().map(|text| error(text).to_string()).collect::<Vec<_>>(), messages);
}

#[test]
fn a_missing_modifier_is_named() {
    for (text, column) in [("ld.global %r1, [a]", 10), ("cvt.f32 %r1, %r2", 8)] {
        let error = error(text);
        assert!(error.message().starts_with("a modifier is missing: expected `."), "{error}");
        assert!(error.expected().contains(&".s32") && error.column() == column, "{error}");
    }
}

#[test]
fn the_overload_that_got_furthest_is_reported() {
    assert_eq!(error("ld.all.global").message(), "unexpected modifier `.global`; expected `.now`");
    assert_eq!(error("bar 1, 70000").to_string(), "1:8: this number must be from 0 to 65535");
    assert_eq!(error("mov %r1, {%h1; }").to_string(), "1:14: expected `,` or `}`, found `;`");
}

#[test]
fn a_long_token_is_quoted_briefly() {
    assert!(error(&"x".repeat(100_000)).to_string().len() < 100);
}
