//! What the derived parser takes beyond the printed text.

use ptx_core::nvptx::{Address, CvtMode, CvtTypes, Imm, Operand, Reg, Space, Type, Vector};
use ptx_core::parse::{Mismatch, Parser, lines};
use ptx_core::prelude::*;
use ptx_core::print::{Printer, TokenKind};

#[ptx_instr(ordered(Type))]
#[derive(Debug, PartialEq)]
pub enum Inst {
    #[ptx_instr("cvt<mode>.<ty> <dst>, <src>")]
    Cvt { mode: CvtMode, ty: CvtTypes, dst: Reg, src: Reg },
    #[ptx_instr("ld<volatile?.volatile><space>.<ty> <dst>, [<addr>]")]
    Ld { volatile: bool, space: Space, ty: Type, dst: Reg, addr: Address },
    #[ptx_instr("mul.lo.<0> <1>, <2>", stem = "mul.lo")]
    MulLow(Type, Reg, Operand),
    #[ptx_instr("mul.wide.<0> <1>, <2>", stem = "mul.wide")]
    MulWide(Type, Reg, Operand),
    #[ptx_instr("ld.all<0?.now>", stem = "ld.all")]
    LdAll(bool),
    #[ptx_instr("bar <0>")]
    Bar(u8),
    #[ptx_instr("bar <0>, <1>")]
    BarCounted(u8, u16),
    #[ptx_instr("mov <0>, <1>")]
    Pack(Reg, Vector),
    #[ptx_instr("mov <0>, <1>")]
    Constant(Reg, Imm),
    #[ptx_instr("mov <0>, <1>")]
    Copy(Reg, Reg),
}

#[track_caller]
fn read(text: &str) -> Inst {
    text.parse().unwrap()
}

#[test]
fn modifiers_come_in_any_order_but_types_keep_theirs() {
    for head in [".rn.ftz.f32.s32", ".f32.rn.s32.ftz", ".f32.s32.ftz.rn", ".ftz .f32 .s32 .rn"] {
        assert_eq!(read(&format!("cvt{head} %f1, %r2")).to_string(), "cvt.rn.ftz.f32.s32 %f1, %r2");
    }
    assert_eq!(read("cvt.s32.rn.f32 %r1, %f2").to_string(), "cvt.rn.s32.f32 %r1, %f2");
}

#[test]
fn a_stem_is_fixed() {
    assert_eq!(read("mul.wide.s32 %rd1, 4").opcode(), InstOpcode::MulWide);
    assert!("mul.s32.wide %rd1, 4".parse::<Inst>().is_err());
}

#[test]
fn overloads_differ_in_operand_count_or_kind() {
    let opcodes = ["bar 1", "bar 1, 64", "mov %r1, {%h1, %h2}", "mov %r1, 2+3", "mov %r1, %r2"];
    assert_eq!(opcodes.map(|text| read(text).opcode()), InstOpcode::ALL[5..]);
}

#[test]
fn blanks_and_comments_may_stand_between_tokens() {
    let text = "\u{feff} // é\r\n ld.global.u32\t/* a */%r1 ,[ %rd1 + 0x10 ] ; // end\r\n";
    assert_eq!(read(text).to_string(), "ld.global.u32 %r1, [%rd1+16]");
}

#[test]
fn integers_take_the_usual_prefixes() {
    for text in ["bar 10", "bar 0xA", "bar 0b1010", "bar 0o12", "bar 012", "bar +10"] {
        assert_eq!(read(text), Inst::Bar(10));
    }
}

#[test]
fn lines_go_on_after_an_error() {
    let text = b"\xEF\xBB\xBFbar 1 // caf\xE9\r\n\r\n\tbar x\r\nbar 2";
    let read: Vec<_> = lines::<Inst>(text).collect();
    let [Ok(Inst::Bar(1)), Err(error), Ok(Inst::Bar(2))] = &read[..] else { panic!("{read:?}") };
    assert_eq!((error.line(), error.column(), &text[error.span()]), (3, 6, &b"x"[..]));
}

#[test]
fn a_user_implements_the_traits_for_an_operand() {
    #[derive(Debug, PartialEq)]
    struct Letter(char);
    impl Print for Letter {
        fn print(&self, printer: &mut Printer<'_>) {
            printer.formatted(TokenKind::Immediate, format_args!("'{}'", self.0));
        }
    }
    impl Parse for Letter {
        fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
            let [b'\'', letter, b'\'', ..] = *parser.rest() else {
                return Err(parser.expected("a letter in quotes"));
            };
            parser.seek(parser.position() + 3);
            Ok(Self(letter.into()))
        }
    }
    #[ptx_instr("put <0*>", no_encode)]
    #[derive(Debug, PartialEq)]
    struct Put([Letter; 2]);

    crate::assert_text(Put([Letter('o'), Letter(';')]), "put 'o', ';'");
    let error = "put 'o', k".parse::<Put>().unwrap_err();
    assert_eq!(error.to_string(), "1:10: expected a letter in quotes, found `k`");
}

#[test]
fn a_spelling_of_several_words_wins_over_its_first() {
    #[ptx_instr(modifier)]
    #[derive(Debug, PartialEq)]
    enum Layout {
        Row,
        #[ptx_instr(".row.col")]
        RowCol,
    }
    #[ptx_instr("mma.<0>.<1> <2>")]
    #[derive(Debug, PartialEq)]
    struct Mma(Layout, Type, Reg);

    crate::assert_text(Mma(Layout::Row, Type::F32, Reg::f(10)), "mma.row.f32 %f10");
    crate::assert_text(Mma(Layout::RowCol, Type::F32, Reg::f(10)), "mma.row.col.f32 %f10");
}

#[test]
fn an_empty_spelling_in_64th_place_does_not_hide_later_ones() {
    #[ptx_instr(modifier)]
    #[derive(Debug, PartialEq)]
    #[rustfmt::skip]
    enum Many {
        A0, A1, A2, A3, A4, A5, A6, A7, B0, B1, B2, B3, B4, B5, B6, B7,
        C0, C1, C2, C3, C4, C5, C6, C7, D0, D1, D2, D3, D4, D5, D6, D7,
        E0, E1, E2, E3, E4, E5, E6, E7, F0, F1, F2, F3, F4, F5, F6, F7,
        G0, G1, G2, G3, G4, G5, G6, G7, H0, H1, H2, H3, H4, H5, H6,
        #[ptx_instr("")] Plain,
        Late,
    }

    let mut parser = Parser::new(".late %r100");
    assert_eq!(parser.read(Many::parse), Ok(Many::Late));
    assert_eq!(parser.rest(), b" %r100");
}
