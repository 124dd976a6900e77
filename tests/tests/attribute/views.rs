//! Classes of registers as views of one file, and registers that the text does not name.

use ptx_core::prelude::*;
use ptx_core::registers::Access;

#[ptx_instr(register)]
#[derive(Clone, Copy, Debug, PartialEq)]
enum Reg {
    #[ptx_instr("x<0>")]
    X(u8),
    Float(F),
    Sp,
    Flags,
}

#[ptx_instr(register)]
#[derive(Clone, Copy, Debug, PartialEq)]
enum W {
    #[ptx_instr("w<0>", view_of = Reg::X(number))]
    Numbered(u8),
    #[ptx_instr(view_of = Reg::Sp)]
    Wsp,
    Wzr,
}

#[ptx_instr(register, "b<number>", part_of = Reg::X(number))]
#[derive(Debug, PartialEq)]
struct Byte {
    number: u8,
}

#[ptx_instr(register, view_of = Reg::Float(self))]
#[derive(Clone, Copy, Debug, PartialEq)]
enum F {
    Fa,
    Fb,
}

#[ptx_instr("<self> <to>, <from>", register = Reg)]
#[derive(Debug, PartialEq)]
struct Convert {
    #[ptx_instr(def)]
    to: F,
    from: W,
}

#[ptx_instr(register = Reg)]
#[derive(Debug, PartialEq)]
enum Inst {
    #[ptx_instr("add<sets?s> <to>, <from>", defs(Reg::Flags if sets))]
    Add {
        sets: bool,
        #[ptx_instr(def)]
        to: W,
        from: W,
    },
    #[ptx_instr("set <0>", uses(Reg::Flags, W::Numbered(30)))]
    Set(#[ptx_instr(def)] Byte),
    #[ptx_instr(wrap, uses(Reg::Flags if from != W::Wzr))]
    Cvt(Convert),
}

fn accesses(text: &str) -> Vec<(Reg, Access)> {
    let mut all = Vec::new();
    text.parse::<Inst>().unwrap().for_each_register(|&reg: &Reg, access| all.push((reg, access)));
    all
}

#[test]
fn each_class_reports_the_register_that_it_views() {
    use Access::{Def, PartialDef, Use};
    assert_eq!(accesses("add w1, wsp"), [(Reg::X(1), Def), (Reg::Sp, Use)]);
    assert_eq!(accesses("adds wzr, w2"), [(Reg::X(2), Use), (Reg::Flags, Def)]);
    assert_eq!(accesses("set b3"), [(Reg::X(3), PartialDef), (Reg::Flags, Use), (Reg::X(30), Use)]);
    assert_eq!(accesses("cvt fb, wzr"), [(Reg::Float(F::Fb), Def)]);
    assert_eq!(accesses("cvt fa, w0").last(), Some(&(Reg::Flags, Use)));
    assert_eq!(F::Fb.as_plain_register(), Some(&Reg::Float(F::Fb)));
}

#[test]
fn a_rewritten_register_keeps_its_class() {
    let mut inst: Inst = "adds w1, w2".parse().unwrap();
    inst.for_each_register_mut(|reg: &mut Reg, _| {
        *reg = if *reg == Reg::X(1) { Reg::X(7) } else { Reg::Sp };
    });
    assert_eq!(inst.to_string(), "adds w7, wsp");
}

#[test]
#[should_panic(expected = "a `W` was rewritten to a register that it cannot name")]
fn a_register_of_another_class_is_never_dropped_in_silence() {
    W::Wsp.for_each_register_mut(|reg: &mut Reg, _| *reg = Reg::Flags);
}

#[test]
fn a_register_in_the_mnemonic_keeps_its_role() {
    #[ptx_instr("clear.<0>", register = Reg)]
    struct Clear(#[ptx_instr(def)] F);

    assert_eq!(Clear(F::Fa).defs(), [Reg::Float(F::Fa)]);
}

#[test]
fn a_register_in_the_mnemonic_is_read() {
    #[ptx_instr(register, "r<0>")]
    #[derive(Clone, Debug, PartialEq)]
    struct Plain(u8);
    #[ptx_instr("push.<0>", register = Plain)]
    struct Push(Plain);
    assert_eq!(Push(Plain(1)).uses(), [Plain(1)]);
}
