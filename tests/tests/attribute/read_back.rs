//! Texts that could be taken for more than one value. Each reads back as the value that printed it.

use ptx_core::nvptx::{Name, Type};
use ptx_core::parse::{MAX_DEPTH, Mismatch, Parser, lines};
use ptx_core::prelude::*;
use ptx_core::print::{Options, Printer, TokenKind};

use crate::assert_text;

#[ptx_instr(register, "r<0>")]
#[derive(Clone, Debug, PartialEq)]
struct R(u8);

/// Holds that `value` reads back from its text with hexadecimal immediates, which is `text`.
#[track_caller]
fn assert_hex<I: Instruction + Parse + PartialEq + std::fmt::Debug>(value: I, text: &str) {
    let mut printed = String::new();
    Printer::new(&mut printed)
        .options(Options::new().with_hex_immediates(true))
        .instruction(&value);
    assert_eq!(printed, text);
    assert_eq!(lines(text).next(), Some(Ok(value)));
}

#[test]
fn a_template_may_have_the_comment_marker() {
    #[ptx_instr(operand, "#<0>")]
    #[derive(Debug, PartialEq)]
    struct Imm(u8);

    #[ptx_instr(comment = "#")]
    #[derive(Debug, PartialEq)]
    enum Inst {
        #[ptx_instr("svc<0? #<0>>")]
        Svc(u8),
        #[ptx_instr("mov <0>, #<1>, <2*>")]
        Mov(R, u8, Vec<Imm>),
        #[ptx_instr("hint<0? <0>>")]
        Hint(Option<Imm>),
        #[ptx_instr("brk")]
        Brk,
        #[ptx_instr("brk <0>")]
        BrkWith(Imm),
        #[ptx_instr("inc <0><1?#<1>>")]
        Inc(R, u8),
        #[ptx_instr("tag<0? #>")]
        Tag(bool),
    }

    assert_text(Inst::Svc(5), "svc #5");
    assert_text(Inst::Mov(R(1), 2, vec![Imm(3), Imm(4)]), "mov r1, #2, #3, #4");
    assert_text(Inst::Hint(Some(Imm(7))), "hint #7");
    assert_text(Inst::BrkWith(Imm(1)), "brk #1");
    assert_text(Inst::Inc(R(1), 2), "inc r1#2");
    assert_text(Inst::Tag(true), "tag #");
    for (text, value) in [
        ("svc # 5", Inst::Svc(0)),
        ("svc #5 #6", Inst::Svc(5)),
        ("hint # 7", Inst::Hint(None)),
        ("brk # 1", Inst::Brk),
        ("inc r1# 2", Inst::Inc(R(1), 0)),
        ("tag # why", Inst::Tag(false)),
        ("mov r1, # one\n #2, #3 #end", Inst::Mov(R(1), 2, vec![Imm(3)])),
    ] {
        assert_eq!(text.parse(), Ok(value), "{text}");
    }
    // A bad operand does not pass for a comment.
    for text in ["svc #300", "hint #300", "brk #300", "inc r1#300"] {
        let error = text.parse::<Inst>().unwrap_err();
        assert_eq!(error.message(), "this number must be from 0 to 255", "{text}");
    }
}

#[test]
fn other_markers_give_way_too() {
    #[ptx_instr("ldr [<0>]<1?!>", comment = "!")]
    #[derive(Debug, PartialEq)]
    struct Ldr(R, bool);
    assert_text(Ldr(R(1), true), "ldr [r1]!");
    assert_eq!("ldr [r1] ! why".parse(), Ok(Ldr(R(1), false)));
    assert_eq!("ldr [r1]! ! why".parse(), Ok(Ldr(R(1), true)));

    #[ptx_instr("inc %r<0>", comment = "%")]
    #[derive(Debug, PartialEq)]
    struct Inc(u8);
    assert_eq!("inc %r1 %r2".parse(), Ok(Inc(1)));

    #[ptx_instr("div <0> / <1><2? // <2>>")]
    #[derive(Debug, PartialEq)]
    struct Div(u8, u8, u8);
    assert_text(Div(1, 2, 3), "div 1 / 2 // 3");
    assert_eq!("div 1 /* a */ // b\n / 2 // c".parse(), Ok(Div(1, 2, 0)));
}

#[test]
fn the_more_specific_alternative_wins() {
    #[ptx_instr(operand)]
    #[derive(Debug, PartialEq)]
    enum Target {
        Label(String),
        Number(u8),
        Reg(R),
        Sp,
        #[ptx_instr("0")]
        Zero,
    }
    assert_text(Target::Reg(R(1)), "r1");
    assert_text(Target::Sp, "sp");
    assert_text(Target::Zero, "0");
    for name in ["r1x", "r300", "spam"] {
        assert_text(Target::Label(name.into()), name);
    }

    #[ptx_instr(operand)]
    #[derive(Debug, PartialEq)]
    enum PtxTarget {
        Label(Name),
        Reg(R),
    }
    assert_text(PtxTarget::Reg(R(1)), "r1");
}

#[test]
fn the_more_specific_overload_wins() {
    #[ptx_instr("<self> <0>")]
    #[derive(Debug, PartialEq)]
    struct Named(String);

    #[ptx_instr]
    #[derive(Debug, PartialEq)]
    enum Inner {
        #[ptx_instr("jp <0>")]
        Jp(R),
    }

    #[ptx_instr]
    #[derive(Debug, PartialEq)]
    enum Inst {
        #[ptx_instr("call <0>")]
        Call(String),
        #[ptx_instr("call hl")]
        CallHl,
        #[ptx_instr("call <0>")]
        CallReg(R),
        #[ptx_instr(wrap)]
        Jp(Named),
        #[ptx_instr(nest)]
        Inner(Inner),
        #[ptx_instr("rst <0>")]
        Rst(u8),
        #[ptx_instr("rst 8")]
        Rst8,
        #[ptx_instr("neg.<0>")]
        Neg(Type),
        #[ptx_instr("neg.f32")]
        NegFloat,
    }
    assert_text(Inst::CallHl, "call hl");
    assert_text(Inst::CallReg(R(2)), "call r2");
    assert_text(Inst::Call("hlx".into()), "call hlx");
    assert_text(Inst::Inner(Inner::Jp(R(1))), "jp r1");
    assert_text(Inst::Jp(Named("x".into())), "jp x");
    assert_text(Inst::Rst8, "rst 8");
    assert_text(Inst::Rst(80), "rst 80");
    assert_text(Inst::NegFloat, "neg.f32");
    assert_text(Inst::Neg(Type::F64), "neg.f64");
}

#[test]
fn what_is_optional_gives_way_to_what_is_not() {
    #[ptx_instr(modifier)]
    #[derive(Debug, PartialEq)]
    enum Size {
        #[ptx_instr("")]
        Word,
        #[ptx_instr("h")]
        Half,
    }
    #[ptx_instr(modifier)]
    #[derive(Debug, PartialEq)]
    enum When {
        #[ptx_instr("hi")]
        Higher,
    }
    #[ptx_instr]
    #[derive(Debug, PartialEq)]
    enum Inst {
        #[ptx_instr("cvt<0>.<1> <2>")]
        Cvt(Option<Type>, Type, R),
        #[ptx_instr("op <0> <1>")]
        Op(Option<u8>, u8),
        #[ptx_instr("ldr<0><1>")]
        Ldr(Size, When),
        #[ptx_instr("push <0*>, <1>, <2>")]
        Push(Vec<R>, R, R),
        #[ptx_instr("b<0?.far>.<1> <2>")]
        Branch(bool, Type, String),
        #[ptx_instr("ld<0?.hint><1?.hint><0? [<0>]><1? (<1>)>")]
        Hinted(Option<u8>, Option<u8>),
    }
    assert_text(Inst::Cvt(None, Type::F32, R(1)), "cvt.f32 r1");
    assert_text(Inst::Cvt(Some(Type::S8), Type::F32, R(1)), "cvt.s8.f32 r1");
    assert_text(Inst::Hinted(None, Some(1)), "ld.hint (1)");
    assert_text(Inst::Op(None, 5), "op  5");
    assert_text(Inst::Ldr(Size::Word, When::Higher), "ldrhi");
    assert_text(Inst::Ldr(Size::Half, When::Higher), "ldrhhi");
    assert_text(Inst::Push(vec![R(1), R(2)], R(3), R(4)), "push r1, r2, r3, r4");
    assert_text(Inst::Branch(false, Type::U8, ".far".into()), "b.u8 .far");
    assert_eq!("b.u8.far .L1".parse(), Ok(Inst::Branch(true, Type::U8, ".L1".into())));
}

#[test]
fn a_number_in_a_word_is_plain_decimal() {
    #[ptx_instr(modifier)]
    #[derive(Debug, PartialEq)]
    enum Sf {
        #[ptx_instr("w")]
        W,
        #[ptx_instr("x")]
        X,
    }
    #[ptx_instr(register, "$<0>")]
    #[derive(Debug, PartialEq)]
    struct Dollar(u8);

    #[ptx_instr]
    #[derive(Debug, PartialEq)]
    enum Inst {
        #[ptx_instr("add <0><1>, <2>")]
        Add(Sf, u8, u8),
        #[ptx_instr("tile <0>x<1>")]
        Tile(u8, u8),
        #[ptx_instr("skip <0><1?k>")]
        Skip(u8, bool),
        #[ptx_instr("jr <0>")]
        Jr(Dollar),
        #[ptx_instr("pair <0:02x><1:02x>")]
        Pair(u8, u8),
    }
    assert_hex(Inst::Add(Sf::X, 12, 12), "add x12, 0xc");
    assert_hex(Inst::Tile(0, 5), "tile 0x5");
    assert_hex(Inst::Jr(Dollar(12)), "jr $12");
    assert_text(Inst::Pair(0x0A, 0xBC), "pair 0abc");
    assert_eq!("add w010, 010".parse(), Ok(Inst::Add(Sf::W, 10, 8)));
    assert_eq!("skip 0x10".parse(), Ok(Inst::Skip(16, false)));
    assert_eq!(("r010".parse(), "$010".parse()), (Ok(R(10)), Ok(Dollar(10))));
    for text in ["r0x1", "r+1", "r-0", "r 1"] {
        assert!(text.parse::<R>().is_err(), "{text}");
    }
}

#[ptx_instr(operand)]
#[derive(Debug, PartialEq)]
enum Expr {
    Number(u8),
    #[ptx_instr("(<0> + <1>)")]
    Sum(Box<Self>, Box<Self>),
    #[ptx_instr("(<0> - <1>)")]
    Difference(Box<Self>, Box<Self>),
    #[ptx_instr("(<0> * <1>)")]
    Product(Box<Self>, Box<Self>),
}

#[test]
fn alternatives_that_start_alike_nest_to_the_limit() {
    let product = |depth| {
        (0..depth).fold(Expr::Number(1), |inner, level| match level % 2 {
            0 => Expr::Product(inner.into(), Expr::Number(2).into()),
            _ => Expr::Product(Expr::Number(2).into(), inner.into()),
        })
    };
    let text = product(MAX_DEPTH).to_string();
    assert_eq!(text.parse(), Ok(product(MAX_DEPTH)));
    let error = product(MAX_DEPTH + 1).to_string().parse::<Expr>().unwrap_err();
    assert_eq!(error.message(), "nested too deeply: the limit is 128 levels");
    let error = text.replace('1', "x").parse::<Expr>().unwrap_err();
    assert_eq!(error.message(), "expected an integer or `(`, found `x`");
}

#[test]
fn groups_that_start_alike_nest_to_the_limit() {
    #[ptx_instr(operand, "(<first?<first>, ><last>)")]
    #[derive(Debug, PartialEq)]
    struct Pair {
        first: Option<Node>,
        last: Node,
    }
    #[ptx_instr(operand)]
    #[derive(Debug, PartialEq)]
    enum Node {
        Leaf(u8),
        Pair(Box<Pair>),
    }
    let text = format!("{}1{}", "(".repeat(100), ")".repeat(100));
    assert_eq!(text.parse::<Node>().map(|node| node.to_string()), Ok(text));
}

#[test]
fn hand_written_alternatives_that_explode_are_stopped() {
    fn nest(parser: &mut Parser<'_>) -> Result<(), Mismatch> {
        parser.expect("(")?;
        parser.attempt(|parser| parser.nested(nest)).map_or_else(|| parser.nested(nest), Ok)
    }
    let error = Parser::new(&"(".repeat(60)).read(nest).unwrap_err();
    assert_eq!(error.message(), "there are too many ways to read what nests here");
}

#[test]
fn a_number_out_of_range_is_told_what_any_overload_takes() {
    #[ptx_instr]
    enum Inst {
        #[ptx_instr("jmp <0>")]
        Near(i8),
        #[ptx_instr("jmp <0>")]
        Far(i16),
        #[ptx_instr("jmp <0>")]
        Forward(u16),
    }
    let error = "jmp 70000".parse::<Inst>().err().unwrap();
    assert_eq!(error.message(), "this number must be from -32768 to 65535");
}

#[test]
fn a_hand_written_modifier_comes_in_any_order() {
    #[derive(Debug, PartialEq)]
    struct Lanes(u8);
    impl Print for Lanes {
        fn print(&self, printer: &mut Printer<'_>) {
            printer.formatted(TokenKind::Modifier, format_args!(".x{}", self.0));
        }
    }
    impl Parse for Lanes {
        const BRINGS_DOT: bool = true;

        fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
            parser.expect(".x")?;
            u8::parse(parser).map(Self)
        }
    }
    #[ptx_instr("op<0?.sat><1><2>.<3>", no_encode)]
    #[derive(Debug, PartialEq)]
    struct Op(bool, Lanes, Option<Lanes>, Type);

    assert_eq!("op.f32.x2.sat".parse(), Ok(Op(true, Lanes(2), None, Type::F32)));
    assert_eq!("op.x2.f32.x4".parse(), Ok(Op(false, Lanes(2), Some(Lanes(4)), Type::F32)));
    assert!("op.f32.sat".parse::<Op>().is_err());
}

#[test]
fn a_set_orders_the_modifiers_of_its_members() {
    #[ptx_instr("mul<0?.sat>.s32.<1>")]
    struct Mul(bool, Type);
    #[ptx_instr(wrap, ordered(Type))]
    enum Inst {
        Mul(Mul),
    }
    assert!("mul.f32.s32".parse::<Mul>().is_ok() && "mul.s32.f32.sat".parse::<Inst>().is_ok());
    assert!("mul.f32.s32".parse::<Inst>().is_err());
}

#[test]
fn many_flags_and_an_unknown_one_fail_at_once() {
    #[ptx_instr(modifier)]
    #[rustfmt::skip]
    struct Flags {
        a: bool, b: bool, c: bool, d: bool, e: bool, f: bool, g: bool, h: bool, i: bool, j: bool,
    }
    #[ptx_instr(
        "op<0><1?.k><2?.l><3?.m><4?.n><5?.o><6?.p><7?.q><8?.r><9?.s><10?.t><11?.u><12?.v><13?.w>\
         <14?.x><15?.y><16?.z><17?.A><18?.B><19?.C><20?.D><21?.E><22?.F><23?.G><24?.H><25?.I>\
         <26?.J><27?.K><28?.L><29?.M><30?.N><31?.O><32?.P>"
    )]
    #[rustfmt::skip]
    struct Op(
        Flags, bool, bool, bool, bool, bool, bool, bool, bool, bool, bool, bool, bool, bool, bool,
        bool, bool, bool, bool, bool, bool, bool, bool, bool, bool, bool, bool, bool, bool, bool,
        bool, bool, bool,
    );
    let all: String = ('A'..='P').chain('a'..='z').flat_map(|letter| ['.', letter]).collect();
    assert!(format!("op{all}").parse::<Op>().is_ok());
    let error = format!("op{all}.bad").parse::<Op>().err().unwrap();
    assert_eq!(error.message(), "unexpected modifier `.bad`");
}

#[test]
fn a_struct_keeps_its_limits_when_it_is_read_part_by_part() {
    #[ptx_instr(operand, "<low>:<high>", ensure(low != high))]
    struct Pair {
        #[ptx_instr(range(..8))]
        low: u8,
        high: u8,
    }
    #[ptx_instr(modifier)]
    #[derive(Clone, Copy, Default, PartialEq)]
    enum Size {
        #[default]
        B,
        W,
    }
    #[ptx_instr(modifier)]
    struct Mode {
        #[ptx_instr(bits(0), one_of(W))]
        size: Size,
        sat: bool,
    }
    #[ptx_instr]
    enum Inst {
        #[ptx_instr("swap <0.high>, <0.low>")]
        Swap(Pair),
        #[ptx_instr("add<0.sat?.sat><0.size>")]
        Add(Mode),
        #[ptx_instr("neg<0?<0>>")]
        Neg(#[ptx_instr(one_of(W))] Size),
    }
    for (good, bad) in [
        ("swap 1, 2", "swap 1, 1"),
        ("swap 9, 1", "swap 1, 9"),
        ("add.w", "add.b"),
        ("neg.w", "neg"),
    ] {
        assert_eq!(good.parse::<Inst>().unwrap().to_string(), good);
        assert!(bad.parse::<Inst>().is_err(), "{bad}");
    }
    assert_eq!([0, 1].map(|bits| Mode::from_bits(bits).is_some()), [false, true]);
}
