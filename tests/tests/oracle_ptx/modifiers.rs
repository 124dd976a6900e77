//! ptxas takes what NVPTX's modifiers and operands print.

use std::fmt::Write;

use ptx_core::nvptx::{
    Address, AddressPair, CmpMode, Compare, CvtMode, CvtTypes, LdStCode, MmaCode, Name, Operand,
    Prototype, Reg, Rounding, Sign, Space, SpecialReg, Type, VectorSize, Width,
};
use ptx_core::prelude::*;
use ptx_core::print::{Options, Printer, Version};
use ptx_tests::ptxas::{assert_assembles, assert_same_code};

#[ptx_instr]
enum Inst {
    #[ptx_instr("cvt<mode>.<ty> <dst>, <src>")]
    Cvt { mode: CvtMode, ty: CvtTypes, dst: Reg, src: Operand },
    #[ptx_instr("cvt<0>.f16x2.f32 %r1, %r2, %r3, %r4")]
    CvtStochastic(CvtMode),
    #[ptx_instr("setp<mode>.<ty> %p1, %r1, %r2")]
    Setp { mode: CmpMode, ty: Type },
    #[ptx_instr("ld<code> <dst>, [<addr>]")]
    Ld { code: LdStCode, dst: Operand, addr: Address },
    #[ptx_instr("st.global.<ty> [%rd1], <src>")]
    St { ty: Type, src: Operand },
    #[ptx_instr("mov.<ty> <dst>, <src>")]
    Mov { ty: Type, dst: Reg, src: Operand },
    #[ptx_instr("add.u64 %rd1, <0>")]
    Lea(AddressPair),
    #[ptx_instr("call %rd1, <0>")]
    Call(Prototype),
    #[ptx_instr("wmma.store.d.sync<0>.row.m16n16k16.f16 [%rd1], {%r1, %r2, %r3, %r4}")]
    WmmaStore(MmaCode),
}

fn module(version: Version, target: &str, attributes: &str, body: &str) -> String {
    format!(
        ".version {version}\n.target {target}\n.address_size 64\n.global .align 16 .b8 table[64];\n\
         .entry k(.param .align 16 .b8 arguments[16]) {attributes}\n{{\n\
         .reg .pred %p<2>;\n.reg .b16 %rs<9>;\n.reg .b32 %r<9>;\n.reg .b64 %rd<9>;\n\
         prototype: .callprototype _ ();\n{body}\n}}\n"
    )
}

fn assert_accepted_on(
    version: Version,
    target: &str,
    instructions: impl IntoIterator<Item = Inst>,
) {
    let mut body = String::new();
    for instruction in instructions {
        Printer::new(&mut body)
            .options(Options::new().with_version(version))
            .instruction(&instruction)
            .text(";\n");
    }
    assert!(!body.is_empty());
    assert_assembles(&module(version, target, "", &body));
}

fn assert_accepted(instructions: impl IntoIterator<Item = Inst>) {
    assert_accepted_on(Version::new(9, 5), "sm_100a", instructions);
}

fn register(bits: u32) -> Reg {
    match bits {
        1 => Reg::p(1),
        8 | 16 => Reg::rs(1),
        32 => Reg::r(1),
        64 => Reg::rd(1),
        _ => "%rq1".parse().unwrap(),
    }
}

fn cvt(mode: CvtMode, dst: Type, src: Type) -> Inst {
    Inst::Cvt {
        mode,
        ty: CvtTypes { dst, src },
        dst: register(dst.bits()),
        src: register(src.bits()).into(),
    }
}

#[test]
#[ignore = "needs ptxas"]
fn every_cvt_mode() {
    let rounded = Rounding::ALL.iter().map(|&rounding| match rounding {
        Rounding::Implicit => cvt(rounding.into(), Type::F64, Type::F32),
        Rounding::Rni | Rounding::Rzi | Rounding::Rmi | Rounding::Rpi => {
            cvt(rounding.into(), Type::S32, Type::F32)
        }
        Rounding::Rna => cvt(rounding.into(), Type::Tf32, Type::F32),
        Rounding::Rs => Inst::CvtStochastic(rounding.into()),
        _ => cvt(rounding.into(), Type::F32, Type::S32),
    });
    let nearest = CvtMode::from(Rounding::Rn);
    let flagged = [
        CvtMode { ftz: true, ..nearest },
        CvtMode { sat: true, ..nearest },
        CvtMode { relu: true, ..nearest },
        CvtMode { ftz: true, sat: true, ..nearest },
    ];
    assert_accepted(rounded.chain(flagged.map(|mode| cvt(mode, Type::F16, Type::F32))));
}

#[test]
#[ignore = "needs ptxas"]
fn every_cmp_mode() {
    assert_accepted(Compare::ALL.iter().flat_map(|&compare| {
        let is_unsigned = matches!(compare, Compare::Lo | Compare::Ls | Compare::Hi | Compare::Hs);
        let ty = if is_unsigned { Type::U32 } else { Type::F32 };
        [false, !is_unsigned].map(|ftz| Inst::Setp { mode: CmpMode { compare, ftz }, ty })
    }));
}

#[test]
#[ignore = "needs ptxas"]
fn every_ld_st_code() {
    const CALL: &str = ".reg .b128 %rq1;\n.param .b32 result;\n\
                        getter: .callprototype (.param .b32 _) _ ();\ncall (result), %rd2, (), getter;\n";
    let word = LdStCode::new(Space::Global, Sign::Untyped, Width::W32);
    let codes = [LdStCode { volatile: true, ..word }]
        .into_iter()
        .chain(Space::ALL.iter().map(|&space| LdStCode { space, ..word }))
        .chain(VectorSize::ALL.iter().map(|&vector| LdStCode { vector, ..word }))
        .chain(Sign::ALL.iter().map(|&sign| LdStCode { sign, ..word }))
        .chain(Width::ALL.iter().map(|&width| LdStCode { width, ..word }));
    let load = |code: LdStCode| {
        let dst = match code.vector.lanes() as u32 {
            1 => register(code.width as u32).into(),
            lanes => (1..=lanes).map(Reg::r).collect::<Vec<_>>().into(),
        };
        let addr = match code.space {
            Space::ParamFunc => Name::new("result").unwrap().into(),
            Space::Param | Space::ParamEntry => Name::new("arguments").unwrap().into(),
            _ => Address::new(Reg::rd(1), -32),
        };
        format!("{};\n", Inst::Ld { code, dst, addr })
    };
    let body = format!("{CALL}{}", codes.map(load).collect::<String>());
    assert_assembles(&module(Version::new(9, 5), "sm_100a", "", &body));
}

#[test]
#[ignore = "needs ptxas"]
fn the_mma_code_on_both_sides_of_its_version() {
    for version in [Version::new(6, 2), Version::new(6, 3)] {
        assert_accepted_on(version, "sm_70", [Inst::WmmaStore(MmaCode::Aligned)]);
    }
}

#[test]
#[ignore = "needs ptxas"]
fn every_kind_of_operand() {
    let table = Name::new("table").unwrap();
    let store = |ty, src| Inst::St { ty, src };
    assert_accepted([
        store(Type::S64, i64::MIN.into()),
        store(Type::U64, u64::MAX.into()),
        store(Type::F32, f32::NAN.into()),
        store(Type::F64, (-0.0_f64).into()),
        Inst::Mov { ty: Type::U64, dst: Reg::rd(1), src: table.clone().into() },
        Inst::Mov {
            ty: Type::U64,
            dst: Reg::rd(1),
            src: Operand::Offset(Address::new(table, -4).into()),
        },
        Inst::Lea(Address::from(Reg::rd(2)).into()),
        Inst::Lea(Address::new(Reg::rd(2), -4).into()),
        Inst::Call(Prototype(Name::new("prototype").unwrap())),
    ]);
}

#[test]
#[ignore = "needs ptxas"]
fn every_special_register_at_its_type() {
    let mut body = String::new();
    for &special in SpecialReg::ALL {
        let src = if special.is_vector() { special.z() } else { special.into() };
        let (ty, dst) = (special.ty(), register(special.ty().bits()));
        writeln!(body, "{};", Inst::Mov { ty, dst, src: src.into() }).unwrap();
    }
    assert_assembles(&module(Version::new(9, 5), "sm_100a", ".minperctamemory 16", &body));
}

#[test]
#[ignore = "needs ptxas"]
fn an_annotation_stays_a_comment() {
    let store = Inst::St { ty: Type::U32, src: 1.into() };
    let annotated = |annotation| {
        let mut body = String::new();
        Printer::new(&mut body).instruction(&store).text(";").annotation(annotation);
        module(Version::new(9, 5), "sm_75", "", &format!("{body}\nst.global.u32 [%rd2], 2;"))
    };
    for annotation in [
        "one\ntrap;",
        "one\rtrap;\r\ntrap;",
        "*/ trap; /*",
        "a\0b",
        "café 東京\u{2028}trap;",
        "last\\",
    ] {
        assert_same_code(&annotated(""), &annotated(annotation));
    }
}
