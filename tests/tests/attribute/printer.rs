//! The printer's outputs, options and hooks.

use std::{fmt, io};

use ptx_core::nvptx::{Address, Operand, Reg, Space, Type};
use ptx_core::print::{Hooks, Options, Print, PrintError, Printer, TokenKind};
use ptx_core::ptx_instr;

#[ptx_instr("st<space>.v<lanes>.<ty> [<addr>], <src><glc? glc>")]
struct Store {
    space: Space,
    lanes: u8,
    ty: Type,
    addr: Address,
    src: Operand,
    glc: bool,
}

const TEXT: &str = "st.global.v16.u32 [%rd1+-20], 42 glc";

fn store() -> Store {
    TEXT.parse().unwrap()
}

fn printed(print: impl FnOnce(&mut Printer<'_>)) -> String {
    let mut text = String::new();
    print(&mut Printer::new(&mut text));
    text
}

fn with(options: Options) -> String {
    printed(|printer| _ = printer.options(options).instruction(&store()))
}

fn hooked(hooks: &dyn Hooks) -> String {
    let mut text = String::new();
    Printer::new(&mut text).hooks(hooks).instruction(&store()).finish().unwrap();
    text
}

#[test]
fn every_output_gets_all_of_a_long_text() {
    let long = "é".repeat(700);
    let print = |printer: &mut Printer<'_>| {
        for _ in 0..100 {
            printer.instruction(&store()).text("\n");
        }
        printer.token(TokenKind::Symbol, &long).signed(i64::MIN).finish().unwrap();
    };
    let expected = format!("{}{long}{}", format!("{TEXT}\n").repeat(100), i64::MIN);
    assert_eq!(printed(print), expected);

    let mut bytes = Vec::new();
    print(&mut Printer::for_io(&mut bytes));
    assert_eq!(bytes, expected.as_bytes());

    let mut tokens = String::new();
    print(&mut Printer::for_tokens(&mut |text: &str, _| fmt::Write::write_str(&mut tokens, text)));
    assert_eq!(tokens, expected);
}

#[test]
fn integers_of_every_length_print() {
    for power in (0..20).map(|exponent| 10_u64.pow(exponent)) {
        for value in [power - 1, power, power + 1, u64::MAX / power] {
            let (signed, reg) = (value.cast_signed().wrapping_neg(), Reg::rd(value as u32));
            let text = printed(|printer| _ = printer.unsigned(value).signed(signed).operand(&reg));
            assert_eq!(text, format!("{value}{signed}%rd{}", value as u32));
        }
    }
}

#[test]
fn a_sink_is_told_each_kind() {
    use TokenKind::*;
    let mut tokens = Vec::new();
    let mut sink = |text: &str, kind| {
        tokens.extend((kind != Whitespace).then(|| (text.to_string(), kind)));
        Ok(())
    };
    Printer::for_tokens(&mut sink).instruction(&store()).annotation("x").finish().unwrap();
    let tokens: Vec<_> = tokens.iter().map(|(text, kind)| (text.as_str(), *kind)).collect();
    #[rustfmt::skip]
    assert_eq!(tokens, [
        ("st", Mnemonic), (".global", Modifier), (".v", Modifier), ("16", Modifier), (".u32", Modifier),
        ("[", Punctuation), ("%rd1", Register), ("+", Punctuation), ("-20", Immediate), ("]", Punctuation),
        (",", Punctuation), ("42", Immediate), ("glc", Keyword), ("// x", Comment),
    ]);
}

#[test]
fn options_change_immediates_and_not_modifiers() {
    assert_eq!(with(Options::new()), TEXT);
    assert_eq!(
        with(Options::new().with_markup(true)),
        "st.global.v16.u32 [<reg:%rd1>+<imm:-20>], <imm:42> glc"
    );
    let hex = with(Options::new().with_hex_immediates(true));
    assert_eq!(hex, "st.global.v16.u32 [%rd1+-0x14], 0x2a glc");
    assert_eq!(hex.parse::<Store>().unwrap().to_string(), TEXT);
}

#[test]
fn a_number_that_continues_a_word_is_decimal() {
    #[ptx_instr(modifier)]
    enum Size {
        #[ptx_instr("x")]
        Wide,
        #[ptx_instr("")]
        Plain,
    }
    #[ptx_instr("add <0><1>, <2>", no_parse)]
    struct Add(Size, u8, u8);

    let hex = |add: Add| {
        printed(|printer| {
            _ = printer.options(Options::new().with_hex_immediates(true)).instruction(&add)
        })
    };
    assert_eq!(hex(Add(Size::Wide, 12, 12)), "add x12, 0xc");
    assert_eq!(hex(Add(Size::Plain, 12, 12)), "add 0xc, 0xc");
}

#[test]
fn every_small_number_prints_wherever_the_buffer_ends() {
    let text = printed(|printer| {
        (0..1100).for_each(|number| {
            _ = printer.signed(number.into()).operand(&Reg::rd(number)).text(" ")
        });
    });
    assert_eq!(text, (0..1100).map(|number| format!("{number}%rd{number} ")).collect::<String>());
}

#[test]
fn an_annotation_stays_a_comment() {
    for text in ["one\ntrap;", "cr\rtrap;", "*/ trap; /*", "nul\0", "end\\", "é\u{2028}x", "\n\n"]
    {
        let annotated = printed(|printer| _ = printer.instruction(&store()).annotation(text));
        assert!(annotated.bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)));
        assert!(annotated.lines().skip(1).all(|line| line.starts_with("//")), "{annotated}");
        assert!(annotated.lines().all(|line| !line.ends_with('\\')));
        assert_eq!(annotated.parse::<Store>().unwrap().to_string(), TEXT);
    }

    #[ptx_instr("nop", comment = ";")]
    struct Nop;
    assert_eq!(printed(|printer| _ = printer.instruction(&Nop).annotation("a\nb")), "nop ; a\n; b");
}

#[test]
fn one_hook_changes_one_thing() {
    struct Registers;
    impl Hooks for Registers {
        fn register_name(&self, name: &str, printer: &mut Printer<'_>) {
            printer.token(TokenKind::Register, &name.to_uppercase());
        }
    }
    assert_eq!(hooked(&Registers), "st.global.v16.u32 [%RD1+-20], 42 glc");

    struct Operands;
    impl Hooks for Operands {
        fn operand(&self, operand: &dyn Print, printer: &mut Printer<'_>) {
            operand.print(printer.text("#"));
        }
    }
    assert_eq!(hooked(&Operands), "st.global.v16.u32 [#%rd1+-20], #42 glc");

    struct Modifiers;
    impl Hooks for Modifiers {
        fn modifier(&self, _: &dyn Print, _: &mut Printer<'_>) {}
    }
    assert_eq!(hooked(&Modifiers), "st.v [%rd1+-20], 42 glc");

    struct Statements;
    impl Hooks for Statements {
        fn instruction(&self, instruction: &dyn Print, printer: &mut Printer<'_>) {
            instruction.print(printer);
            printer.text(";");
        }
    }
    assert_eq!(hooked(&Statements), format!("{TEXT};"));
}

#[test]
fn the_error_of_an_output_comes_back() {
    let mut full = &mut [0_u8; 4][..];
    let error = Printer::for_io(&mut full).instruction(&store()).finish().unwrap_err();
    assert_eq!(io::Error::from(error).kind(), io::ErrorKind::WriteZero);

    let mut calls = 0;
    let mut refusing = |_: &str, _| {
        calls += 1;
        Err(fmt::Error)
    };
    let result = Printer::for_tokens(&mut refusing).instruction(&store()).finish();
    assert!(matches!(result, Err(PrintError::Format)));
    assert_eq!(calls, 1);
}
