//! The lexical rules that a set chooses, in reading and in printing.

use std::ops::RangeInclusive;

use ptx_core::dialect::{Case, Dialect, Notation};
use ptx_core::parse::{Evaluate, Mismatch, ParseError, Parser, lines};
use ptx_core::prelude::*;
use ptx_core::print::{Options, Printer};

use crate::assert_text;

const MOTOROLA: Dialect = Dialect::DEFAULT
    .with_line_comments(&[";", "*"])
    .with_block_comment(None)
    .with_separator(Some(':'))
    .with_line_ends(true)
    .with_numbers(&[Notation::prefix("$", 16), Notation::prefix("%", 2)])
    .with_name_characters("@", "?")
    .with_case(Case::Any);

#[ptx_instr(register)]
#[derive(Debug, PartialEq)]
enum Index {
    X,
    Y,
}

#[ptx_instr(modifier)]
#[derive(Debug, PartialEq)]
enum Size {
    B,
    W,
}

#[ptx_instr("<self> #<0>")]
#[derive(Debug, PartialEq)]
struct Immediate(i16);

#[ptx_instr(dialect = MOTOROLA)]
#[derive(Debug, PartialEq)]
enum Moto {
    #[ptx_instr(wrap)]
    Lda(Immediate),
    #[ptx_instr("sta <0:#06X>,<1>")]
    Sta(u16, Index),
    #[ptx_instr("clr<0?.now>.<1> d<2>")]
    Clr(bool, Size, u8),
    #[ptx_instr("jmp <0>")]
    Jmp(String),
    #[ptx_instr("mode <0:#b>, <1:#o>")]
    Mode(u8, i8),
}

fn message<T: std::str::FromStr<Err = ParseError>>(text: &str) -> String {
    text.parse::<T>().err().map(|error| error.to_string()).unwrap_or_default()
}

fn in_hex(instruction: &impl Instruction) -> String {
    let mut text = String::new();
    Printer::new(&mut text)
        .options(Options::new().with_hex_immediates(true))
        .instruction(instruction)
        .annotation("note");
    text
}

#[test]
fn numbers_take_the_prefixes_of_the_set_also_in_a_wrapped_struct() {
    for (text, value) in [("$fF", 255), ("%1010", 10), ("010", 10), ("-$10", -16), ("0", 0)] {
        assert_eq!(format!("lda #{text}").parse(), Ok(Moto::Lda(Immediate(value))), "{text}");
    }
    assert_eq!(
        message::<Moto>("lda #0x10"),
        "1:7: expected the end of the instruction, found `x10`"
    );
    assert_eq!(message::<Moto>("lda #%102"), "1:6: `2` is not a digit in base 2");
    assert_eq!("sta$10,x".parse(), Ok(Moto::Sta(16, Index::X)));
}

#[test]
fn numbers_print_in_the_dialect() {
    assert_text(Moto::Sta(0xFF, Index::Y), "sta $00FF,y");
    // It has no octal.
    assert_text(Moto::Mode(5, -9), "mode %101, -9");
    assert_eq!(in_hex(&Moto::Lda(Immediate(-255))), "lda #-$ff ; note");
    assert_eq!(in_hex(&Moto::Lda(Immediate(-255))).parse(), Ok(Moto::Lda(Immediate(-255))));

    let mut text = String::new();
    Moto::Sta(1, Index::X).print(&mut Printer::new(&mut text));
    assert_eq!(text, "sta $0001,x");
}

#[test]
fn a_suffix_gives_the_radix() {
    struct Intel;
    impl ptx_core::Isa for Intel {
        type Flags = ();
        type Context = ();
        type Register = ();
        const DIALECT: Dialect = Dialect::DEFAULT.with_numbers(&[
            Notation::suffix("h", 16),
            Notation::suffix("b", 2),
            Notation::prefix("0b", 2),
        ]);
        const COMMENT: &'static str = ";";
    }
    #[ptx_instr("int <0:#x>", isa = Intel)]
    #[derive(Debug, PartialEq)]
    struct Int(u8);

    assert_text(Int(255), "int 0ffh");
    assert_text(Int(0x21), "int 21h");
    for (text, value) in [("0FFH", 255), ("0b1h", 0xB1), ("101b", 5), ("0b11", 3), ("017 ; x", 17)]
    {
        assert_eq!(format!("int {text}").parse(), Ok(Int(value)), "{text}");
    }
    assert_eq!(message::<Int>("int ffh"), "1:5: expected an integer, found `ffh`");
}

#[test]
fn case_is_free_where_the_dialect_says() {
    assert_eq!("CLR.W.Now D3".parse(), Ok(Moto::Clr(true, Size::W, 3)));
    assert_eq!("Sta 1,X".parse(), Ok(Moto::Sta(1, Index::X)));
    assert_eq!("JMP Loop".parse(), Ok(Moto::Jmp("Loop".into())));
    assert_eq!(message::<Moto>("CLR.W.B D3"), "1:6: `.B` conflicts with `.w`");

    #[ptx_instr("add.<0> <1>", dialect = Dialect::DEFAULT.with_case(Case::AnyInMnemonics))]
    #[derive(Debug, PartialEq)]
    struct Add(Size, Index);
    assert_eq!("ADD.W x".parse(), Ok(Add(Size::W, Index::X)));
    assert_eq!(message::<Add>("add.w X"), "1:7: expected `x` or `y`, found `X`");

    #[ptx_instr("add.<0>")]
    struct Exact(Size);
    assert_eq!(message::<Exact>("ADD.w"), "1:1: unknown instruction `ADD`; did you mean `add`?");
}

#[test]
fn the_declared_case_wins() {
    #[ptx_instr(dialect = MOTOROLA)]
    #[derive(Debug, PartialEq)]
    enum Inst {
        #[ptx_instr("ld")]
        Small,
        #[ptx_instr("LD")]
        Capital,
    }
    assert_text(Inst::Small, "ld");
    assert_text(Inst::Capital, "LD");
    assert_eq!("Ld".parse(), Ok(Inst::Small));
}

#[test]
fn names_have_the_characters_of_the_dialect() {
    assert_text(Moto::Jmp("@done?".into()), "jmp @done?");
    for text in ["jmp .L1", "jmp a.b", "jmp ?a", "jmp a@", "jmp $ff"] {
        assert!(text.parse::<Moto>().is_err(), "{text}");
    }
}

#[test]
fn comments_and_separators_are_those_of_the_dialect() {
    let text = "* title\nlda #1 : jmp a ; b : c\r\n\r\nlda #2 // c\nlda\n#3";
    let read: Vec<_> =
        lines::<Moto>(text).map(|read| read.map_err(|error| error.to_string())).collect();
    let errors = [
        "4:8: expected the end of the instruction, found `/`",
        "5:4: expected `#`, found the end of the line",
        "6:1: expected an instruction, found `#`",
    ];
    assert_eq!(read[..2], [Ok(Moto::Lda(Immediate(1))), Ok(Moto::Jmp("a".into()))]);
    assert_eq!(read[2..], errors.map(|error| Err(error.to_string())));
    assert_eq!("\n; first\njmp a :\n".parse(), Ok(Moto::Jmp("a".into())));
    assert_eq!(Moto::COMMENT, ";");
}

#[test]
fn a_parser_takes_the_dialect_of_its_instruction_unless_it_has_one() {
    assert_eq!(Parser::new("lda #$10").read(Moto::parse), Ok(Moto::Lda(Immediate(16))));
    let mut parser = Parser::new("lda #0x10");
    parser.set_dialect(&Dialect::DEFAULT);
    assert_eq!(parser.read(Moto::parse), Ok(Moto::Lda(Immediate(16))));
}

#[test]
fn an_operand_type_may_have_a_dialect_for_its_own_text() {
    #[ptx_instr(operand, "(<0:#x>),<1>", dialect = MOTOROLA)]
    #[derive(Debug, PartialEq)]
    struct Indirect(u8, Index);

    assert_text(Indirect(16, Index::Y), "($10),y");
    assert_eq!("(%11),Y".parse(), Ok(Indirect(3, Index::Y)));
}

#[ptx_instr("wait <0>", comment = "#")]
#[derive(Debug, PartialEq)]
struct Wait(u8);

/// Each statement as its line and its value, or as its error.
fn waits(text: &str) -> Vec<String> {
    let (mut all, mut read) = (lines::<Wait>(text), Vec::new());
    while let Some(next) = all.next() {
        read.push(
            next.map_or_else(
                |error| error.to_string(),
                |Wait(n)| format!("{}: {n}", all.place().0),
            ),
        );
    }
    read
}

#[test]
fn every_line_end_ends_a_comment_and_a_line() {
    for end in ["\n", "\r\n", "\r"] {
        let text = ["wait 1 # a", "", "wait 2 // b", " wait x", "wait 3"].join(end);
        assert_eq!(waits(&text), ["1: 1", "3: 2", "4:7: expected an integer, found `x`", "5: 3"]);
    }
}

#[test]
fn a_block_comment_spans_lines() {
    assert_eq!(
        waits("wait 1 /* a\nwait 2\n*/\nwait /*\n*/ 3 # /*\nwait 4"),
        ["1: 1", "4: 3", "6: 4"]
    );
    assert_eq!(
        waits("wait x /*\nwait 2 */\nwait 3"),
        ["1:6: expected an integer, found `x`", "3: 3"]
    );
    assert_eq!(waits("wait 1\n/* a\nwait 2\n"), ["1: 1", "2:1: this comment is never closed"]);
}

#[test]
fn a_bad_statement_ends_at_its_separator_but_not_in_quotes() {
    let errors = ["1:6: expected an integer, found `\"`", "1:14: expected an integer, found `'`"];
    assert_eq!(waits("wait \";\";wait';';wait 1;;wait 2"), [errors[0], errors[1], "1: 1", "1: 2"]);
}

/// Sums of numbers, names and `%lo(..)`. Every name is 100.
struct Sums;

impl Evaluate for Sums {
    fn evaluate(
        &mut self,
        parser: &mut Parser<'_>,
        _: RangeInclusive<i128>,
    ) -> Result<i128, Mismatch> {
        let mut sum = 0;
        loop {
            let sign = if parser.eat("-") { -1 } else { 1 };
            parser.eat("+");
            parser.skip_blanks();
            sum += sign
                * if parser.eat("%lo(") {
                    let inner = self.evaluate(parser, 0..=0)?;
                    parser.expect(")").map(|()| inner % 16)?
                } else if parser.eat("(") {
                    let inner = self.evaluate(parser, 0..=0)?;
                    parser.expect(")").map(|()| inner)?
                } else if parser.attempt(Parser::name).is_some() {
                    100
                } else {
                    parser.literal()?.into()
                };
            if !matches!(parser.ahead(), [b'+' | b'-', ..]) {
                return Ok(sum);
            }
            parser.skip_blanks();
        }
    }
}

#[test]
fn an_evaluator_reads_every_integer_that_is_an_operand() {
    #[ptx_instr(register, "a<0>")]
    #[derive(Debug, PartialEq)]
    struct A(u8);

    #[ptx_instr]
    #[derive(Debug, PartialEq)]
    enum Inst {
        #[ptx_instr("add <0>")]
        AddImmediate(i8),
        #[ptx_instr("add <0>")]
        Add(A),
        #[ptx_instr("lw <0?<0>>(<1>)")]
        Load(i8, A),
        #[ptx_instr("lda <0>,y")]
        Indexed(u8),
        #[ptx_instr("lda (<0>),y")]
        Indirect(u8),
        #[ptx_instr("ldx [<0><1?<1:+>>]")]
        Offset(A, i8),
    }
    let read = |text: &str| {
        let mut sums = Sums;
        let mut parser = Parser::new(text);
        parser.set_evaluator(&mut sums);
        parser.read(Inst::parse).map_err(|error| error.to_string())
    };

    assert_eq!(read("add x + 0x2"), Ok(Inst::AddImmediate(102)));
    assert_eq!(read("add a1"), Ok(Inst::Add(A(1))));
    assert_eq!(read("add a1+1"), Ok(Inst::AddImmediate(101)));
    assert_eq!(read("lw 8(a2)"), Ok(Inst::Load(8, A(2))));
    assert_eq!(read("lw (a2)"), Ok(Inst::Load(0, A(2))));
    assert_eq!(read("lw %lo(x)(a0)"), Ok(Inst::Load(4, A(0))));
    assert_eq!(read("lda (zp),y"), Ok(Inst::Indirect(100)));
    assert_eq!(read("lda (zp)+1,y"), Ok(Inst::Indexed(101)));
    assert_eq!(read("ldx [a1 - 4 + 1]"), Ok(Inst::Offset(A(1), -3)));
    assert_eq!(read("add x+x"), Err("1:5: this number must be from -128 to 127".into()));
}
