//! Several syntaxes for one value.

use ptx_core::prelude::*;
use ptx_core::print::{Options, Printer};

use self::R::{Link, Zero};
use crate::assert_text;

#[ptx_instr(register)]
#[derive(Clone, Copy, Debug, PartialEq)]
enum R {
    #[ptx_instr(reads("r0"))]
    Zero,
    #[ptx_instr(reads("r1", "return"))]
    Link,
    A,
}

#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq)]
enum When {
    #[ptx_instr(reads(".cs"))]
    Hs,
    Always,
}

#[ptx_instr(operand, "<offset>(<base>)", reads("(<base>)" if offset == 0))]
#[derive(Debug, PartialEq)]
struct Memory {
    offset: i16,
    base: R,
}

#[ptx_instr("<self> <rd>, <rs>, <imm>", reads("<self> <rd>, <imm>" if rs == rd))]
#[derive(Debug, PartialEq)]
struct Immediate {
    rd: R,
    rs: R,
    #[ptx_instr(range(-100..=100))]
    imm: i16,
}

#[ptx_instr("jalr<when> <to>", alias("ret" if to == Link && when == Always))]
#[derive(Debug, PartialEq)]
struct Jalr {
    when: When,
    to: R,
}

#[ptx_instr]
#[derive(Debug, PartialEq)]
enum Inst {
    #[ptx_instr(wrap, alias("nop" if rd == Zero && rs == Zero && imm == 0))]
    #[ptx_instr(alias("li <rd>, <imm>" if rs == Zero, "mv <rd>, <rs>" if imm == 0))]
    #[ptx_instr(reads("add <rd>, <rs>, <imm>"))]
    #[ptx_instr(alias("subi <rd>, <rs>, <by>", by: u8, read = subtract, print = as_subtraction))]
    Addi(Immediate),
    #[ptx_instr(wrap)]
    Andi(Box<Immediate>),
    #[ptx_instr("add<sat?.sat> <rd>, <a>, <b>")]
    #[ptx_instr(alias("double <rd>, <a>" if b == a && !sat && a != Zero))]
    Add { sat: bool, rd: R, a: R, b: R },
    #[ptx_instr("ld <0>, <1>")]
    Ld(R, Memory),
    #[ptx_instr("lea <0> <1:+_>, <2:+_#x>")]
    Lea(R, i16, i64),
    #[ptx_instr(wrap)]
    Jalr(Jalr),
}

fn subtract(rd: R, rs: R, by: u8) -> Result<Inst, String> {
    match by {
        1..=100 => Ok(Inst::Addi(Immediate { rd, rs, imm: -i16::from(by) })),
        _ => Err("expected 1 to 100".into()),
    }
}

fn as_subtraction(inst: &Inst) -> Option<(R, R, u8)> {
    let &Inst::Addi(Immediate { rd, rs, imm: imm @ ..0 }) = inst else { return None };
    Some((rd, rs, imm.unsigned_abs().try_into().ok()?))
}

fn addi(rd: R, rs: R, imm: i16) -> Inst {
    Inst::Addi(Immediate { rd, rs, imm })
}

fn without_aliases(inst: &Inst) -> String {
    let mut text = String::new();
    Printer::new(&mut text).options(Options::new().with_no_aliases(true)).instruction(inst);
    text
}

#[test]
fn the_first_alias_that_holds_is_printed_and_all_are_read() {
    let double = Inst::Add { sat: false, rd: R::A, a: Link, b: Link };
    for (inst, alias, own) in [
        (addi(Zero, Zero, 0), "nop", "addi zero, zero, 0"),
        (addi(R::A, Zero, 0), "li a, 0", "addi a, zero, 0"),
        (addi(R::A, Link, 0), "mv a, link", "addi a, link, 0"),
        (addi(R::A, Link, -3), "subi a, link, 3", "addi a, link, -3"),
        (addi(R::A, Link, 3), "addi a, link, 3", "addi a, link, 3"),
        (double, "double a, link", "add a, link, link"),
        (Inst::Jalr(Jalr { when: When::Always, to: Link }), "ret", "jalr.always link"),
    ] {
        assert_eq!(without_aliases(&inst), own);
        assert_eq!(own.parse().as_ref(), Ok(&inst));
        assert_text(inst, alias);
    }
    assert_eq!("ret".parse(), Ok(Jalr { when: When::Always, to: Link }));
}

#[test]
fn some_syntaxes_and_spellings_are_only_read() {
    for (typed, printed) in [
        ("add a, r1, 5", "addi a, link, 5"),
        ("andi a, 5", "andi a, a, 5"),
        ("ld r0, (return)", "ld zero, 0(link)"),
        ("jalr.cs a", "jalr.hs a"),
    ] {
        assert_eq!(typed.parse::<Inst>().unwrap().to_string(), printed);
    }
    assert_eq!(R::SPELLINGS.iter().collect::<Vec<_>>(), ["zero", "link", "a"]);
}

#[test]
fn an_alias_keeps_the_limits_of_its_instruction() {
    for (text, message) in [
        ("li a, 101", "`imm` is 101, but must be from -100 to 100"),
        ("double a, zero", "`a` must not be `Zero`"),
        ("subi a, a, 0", "expected 1 to 100"),
    ] {
        assert_eq!(text.parse::<Inst>().unwrap_err().message(), message);
    }
}

#[test]
fn a_sign_can_stand_apart() {
    assert_text(Inst::Lea(R::A, -4, 16), "lea a - 4, + 0x10");
    assert_text(Inst::Lea(R::A, 0, i64::MIN), "lea a + 0, - 0x8000000000000000");
    assert_eq!("lea a-4, +1".parse(), Ok(Inst::Lea(R::A, -4, 1)));
}
