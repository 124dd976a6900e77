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
        ("bar.sync 1", "1:4: unexpected modifier `.sync`"),
        ("bar 256", "1:5: this number must be from 0 to 255"),
        ("bar 1 2", "1:7: expected the end of the instruction or `,`, found `2`"),
        ("bar 1; bar 2", "1:8: expected the end of the input, found `bar`"),
        ("bar /* 1", "1:5: this comment is never closed"),
        ("bar \u{1b}[2J", "1:5: unexpected invisible character U+001B"),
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

#[test]
fn a_character_that_cannot_be_told_by_eye_is_named() {
    for (text, message) in [
        ("bar\u{a0}1", "1:4: unexpected no-break space U+00A0; write a plain space"),
        ("bar 1\u{200b}", "1:6: unexpected invisible character U+200B"),
        ("ld.u32\u{2060} %r1, [a]", "1:7: unexpected invisible character U+2060"),
        ("bar \u{feff}1", "1:5: unexpected byte-order mark U+FEFF"),
        ("bar\0 1", "1:4: unexpected invisible character U+0000"),
        ("bar \u{2212}1", "1:5: unexpected `\u{2212}`, which is U+2212 and not ASCII"),
    ] {
        assert_eq!(error(text).to_string(), message);
    }
    let error = ptx_core::parse::value::<String>("café\u{200b}").unwrap_err();
    assert_eq!(error.to_string(), "1:5: unexpected invisible character U+200B");
}

#[test]
fn the_opposite_is_never_suggested() {
    #[ptx_core::ptx_instr("<self><0?.noftz><1? gds><2? unpacked>")]
    enum Inst {
        AtomicMax(bool, bool, bool),
        ImageStore(bool, bool, bool),
    }
    let suggestion = |text: &str| text.parse::<Inst>().err().unwrap().suggestion();
    for text in ["atomic_max nogds", "atomic_max.ftz", "atomic_max packed", "atomic_min"] {
        assert_eq!(suggestion(text), None, "{text}");
    }
    assert_eq!(suggestion("atomic_max gsd"), Some("gds"));
    assert_eq!(suggestion("atomic_mx"), Some("atomic_max"));
    assert_eq!(suggestion("image_stor"), Some("image_store"));
}

#[test]
fn an_unknown_mnemonic_is_named_whole() {
    #[ptx_core::ptx_instr("<self>")]
    struct Bare;
    #[ptx_core::ptx_instr(wrap)]
    enum Inst {
        #[ptx_instr(mnemonic = "fadd.s")]
        Single(Bare),
    }
    let error = "fadd.q".parse::<Inst>().err().unwrap();
    assert_eq!(error.message(), "unknown instruction `fadd.q`; did you mean `fadd.s`?");
    assert_eq!(error.expected(), ["an instruction"]);
}

#[test]
fn a_bad_statement_is_read_once_in_each_order_and_once_for_the_message() {
    use ptx_core::parse::{Mismatch, Parse, Parser};

    struct Counted;
    impl Parse for Counted {
        fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
            *parser.state::<u32>().unwrap() += 1;
            Err(parser.expected("nothing"))
        }
    }
    impl ptx_core::print::Print for Counted {
        fn print(&self, _: &mut ptx_core::print::Printer<'_>) {}
    }
    #[ptx_core::ptx_instr(no_encode)]
    enum Inst {
        #[ptx_instr("plain <0>")]
        Plain(Counted),
        #[ptx_instr("dotted<1?.sat> <0>")]
        Dotted(Counted, bool),
    }
    for (text, tries) in [("plain 1", 2), ("dotted.sat 1", 3)] {
        let mut parser = Parser::new(text);
        parser.set_state(0_u32);
        assert!(parser.read(Inst::parse).is_err());
        assert_eq!(parser.state::<u32>(), Some(&mut { tries }), "{text}");
    }
}
