//! Each piece of a template and each shape of an item, printed and read back.

use ptx_core::nvptx::{Address, CvtMode, CvtTypes, Name, Operand, Reg, Rounding, Space, Type};
use ptx_core::ptx_instr;

use crate::assert_text;

fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

#[test]
fn named_tuple_and_unit_structs() {
    #[ptx_instr("cvt<mode>.<ty> <dst>, <src>")]
    #[derive(Debug, PartialEq)]
    struct Named {
        mode: CvtMode,
        ty: CvtTypes,
        dst: Reg,
        src: Reg,
    }
    #[ptx_instr("swap <1>, <0>")]
    #[derive(Debug, PartialEq)]
    struct Tuple(u8, i8);
    #[ptx_instr("membar.gl")]
    #[derive(Debug, PartialEq)]
    struct Unit;

    let (mode, ty) = (Rounding::Rzi.into(), CvtTypes { dst: Type::S32, src: Type::F64 });
    assert_text(Named { mode, ty, dst: Reg::r(1), src: Reg::fd(2) }, "cvt.rzi.s32.f64 %r1, %fd2");
    assert_text(Tuple(255, -128), "swap -128, 255");
    assert_text(Unit, "membar.gl");
}

#[test]
fn a_default_template_serves_the_variants_that_have_none() {
    #[ptx_instr("<self>.b32 <0>")]
    #[derive(Debug, PartialEq)]
    enum Inst {
        PopCount(Reg),
        #[ptx_instr(mnemonic = "bfind.shiftamt")]
        Find(Reg),
        #[ptx_instr("<self>")]
        Trap,
        #[ptx_instr("<self> <to>")]
        Bra {
            to: Name,
        },
    }

    assert_text(Inst::PopCount(Reg::r(0)), "pop_count.b32 %r0");
    assert_text(Inst::Find(Reg::r(0)), "bfind.shiftamt.b32 %r0");
    assert_text(Inst::Trap, "trap");
    assert_text(Inst::Bra { to: name("$L1") }, "bra $L1");
}

#[test]
fn a_dot_is_neither_doubled_nor_left_alone() {
    #[ptx_instr(modifier)]
    #[derive(Debug, PartialEq)]
    enum Bare {
        #[ptx_instr("")]
        Nothing,
        #[ptx_instr("2d")]
        Plane,
    }
    #[ptx_instr("op.<0>.<1>.<2>.end")]
    #[derive(Debug, PartialEq)]
    struct Op(Space, Bare, Option<u8>);

    assert_text(Op(Space::Global, Bare::Plane, Some(8)), "op.global.2d.8.end");
    assert_text(Op(Space::Generic, Bare::Nothing, None), "op.end");
}

#[test]
fn one_option_drives_a_modifier_and_its_operand() {
    #[ptx_instr("ld<space><policy?.L2::cache_hint>.<ty> <d>, [<a>]<policy?, <policy>>")]
    #[derive(Debug, PartialEq)]
    struct Ld {
        space: Space,
        ty: Type,
        d: Reg,
        a: Address,
        policy: Option<Reg>,
    }
    let ld = |policy| Ld {
        space: Space::Global,
        ty: Type::U8,
        d: Reg::rs(1),
        a: Address::new(name("table"), -4),
        policy,
    };

    assert_text(ld(None), "ld.global.u8 %rs1, [table+-4]");
    assert_text(ld(Some(Reg::rd(2))), "ld.global.L2::cache_hint.u8 %rs1, [table+-4], %rd2");
    assert!("ld.global.L2::cache_hint.u8 %rs1, [table]".parse::<Ld>().is_err());
    assert!("ld.global.u8 %rs1, [table], %rd2".parse::<Ld>().is_err());
}

#[test]
fn lists_in_groups() {
    #[ptx_instr("call<uni?.uni> <ret?(<ret*>), ><f><args?, (<args*>)><proto?, <proto>>")]
    #[derive(Debug, PartialEq)]
    struct Call {
        uni: bool,
        ret: Vec<Operand>,
        f: Name,
        args: Option<Vec<Operand>>,
        proto: Option<Name>,
    }
    let bare = || Call { uni: false, ret: vec![], f: name("f"), args: None, proto: None };

    assert_text(bare(), "call f");
    assert_text(Call { args: Some(vec![]), ..bare() }, "call f, ()");
    assert_text(
        Call {
            uni: true,
            ret: vec![Reg::r(1).into()],
            args: Some(vec![1.into(), name("x").into()]),
            proto: Some(name("p")),
            ..bare()
        },
        "call.uni (%r1), f, (1, x), p",
    );
}

#[test]
fn an_array_has_its_length() {
    #[ptx_instr("pack {<0*>}, <1*>")]
    #[derive(Debug, PartialEq)]
    struct Pack([u8; 2], Box<[i8]>);

    assert_text(Pack([1, 2], [-3].into()), "pack {1, 2}, -3");
    assert_eq!("pack {1}, 3".parse::<Pack>().unwrap_err().message(), "expected 2 items, found 1");
    assert!("pack {1, 2, 3}, 3".parse::<Pack>().is_err());
}

#[test]
fn formats() {
    #[ptx_instr("f <0:#x> <1:#010X> <2:b> <3:+> <4:#o> <5:03> <6:#x>")]
    #[derive(Debug, PartialEq)]
    struct Formats(u8, u32, u8, i8, u8, u8, i16);

    assert_text(Formats(255, 0xAB, 5, 3, 8, 9, -2), "f 0xff 0x000000AB 101 +3 0o10 009 0xfffe");
}

#[test]
fn angle_brackets_and_other_punctuation() {
    #[ptx_instr("@!<p> odd %r<lt><n><gt> | {} [] (é)")]
    #[derive(Debug, PartialEq)]
    struct Odd {
        p: Reg,
        n: u8,
    }

    assert_text(Odd { p: Reg::p(1), n: 4 }, "@!%p1 odd %r<4> | {} [] (é)");
}

#[test]
fn a_field_continues_a_word() {
    #[ptx_instr(modifier)]
    #[derive(Debug, PartialEq)]
    enum Condition {
        #[ptx_instr("eq")]
        Eq,
        #[ptx_instr("ne")]
        Ne,
    }
    #[ptx_instr]
    #[derive(Debug, PartialEq)]
    enum Inst {
        #[ptx_instr("b<0> v<1>")]
        Branch(Condition, u8),
        #[ptx_instr("mma.m<0>n<1>")]
        Mma(u8, u16),
    }

    assert_text(Inst::Branch(Condition::Ne, 3), "bne v3");
    assert_text(Inst::Mma(64, 256), "mma.m64n256");
}

#[test]
fn amd_style_needs_no_custom_code() {
    #[ptx_instr(
        "mem<offen? offen><idxen? idxen><addr64? addr64><offset? offset:<offset>>\
         <offset0? offset0:<offset0>><dmask? dmask:<dmask:#x>><unorm? unorm><gds? gds><glc? glc>\
         <slc? slc><r128? r128><tfe? tfe><lwe? lwe><da? da>"
    )]
    #[derive(Debug, Default, PartialEq)]
    struct Mem {
        offen: bool,
        idxen: bool,
        addr64: bool,
        offset: u16,
        offset0: u8,
        dmask: u8,
        unorm: bool,
        gds: bool,
        glc: bool,
        slc: bool,
        r128: bool,
        tfe: bool,
        lwe: bool,
        da: bool,
    }

    assert_text(Mem::default(), "mem");
    assert_text(Mem { offset: 4095, slc: true, ..Mem::default() }, "mem offset:4095 slc");
    let all =
        "mem offen idxen addr64 offset:4095 offset0:1 dmask:0xf unorm gds glc slc r128 tfe lwe da";
    let backwards: Vec<_> = ["mem"].into_iter().chain(all[4..].rsplit(' ')).collect();
    assert_eq!(backwards.join("  ").parse::<Mem>().unwrap().to_string(), all);
    assert_eq!("mem offset:0x10 dmask:0".parse::<Mem>().unwrap().to_string(), "mem offset:16");
    assert_eq!("mem glc slc glc".parse::<Mem>().unwrap_err().message(), "`glc` is repeated");
}

#[test]
fn display_pads() {
    #[ptx_instr("nop")]
    struct Nop;

    assert_eq!(format!("{Nop:>5}|{Nop:<4}|"), "  nop|nop |");
}

#[test]
fn a_set_that_only_prints_asks_for_no_more() {
    struct Label;
    impl ptx_core::print::Print for Label {
        fn print(&self, printer: &mut ptx_core::print::Printer<'_>) {
            printer.token(ptx_core::print::TokenKind::Symbol, "here");
        }
    }
    #[ptx_instr(no_parse, no_encode)]
    enum Inst {
        #[ptx_instr("jump <0>")]
        Near(Label),
        #[ptx_instr("jump <0>")]
        Far(Label),
    }

    assert_eq!([Inst::Near(Label).to_string(), Inst::Far(Label).to_string()], ["jump here"; 2]);
}
