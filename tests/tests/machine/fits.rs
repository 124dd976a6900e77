//! One format for opcodes whose flags say what their operands are.

use ptx_core::Fit;
use ptx_core::parse::{Mismatch, Parser};
use ptx_core::prelude::*;

#[ptx_instr(cpu)]
#[derive(Clone, Copy, Debug, PartialEq)]
enum Chip {
    Old,
    New,
}

#[ptx_instr(flags)]
struct Traits {
    #[ptx_instr(bits(1:0))]
    count: u8,
}

#[ptx_instr(register, no_bits, "r<first>x<count>")]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Run {
    first: u8,
    count: u8,
}

impl<C> ptx_core::machine::BitField<C> for Run {
    fn to_field(&self, _: C) -> Result<i128, String> {
        Ok(self.first.into())
    }

    fn from_field(number: i128, _: C) -> Option<Self> {
        Some(Self { first: number as u8, count: 0 })
    }
}

#[derive(Clone, Copy)]
struct Wide;

impl Fit<Run, Traits> for Wide {
    fn complete(self, run: &mut Run, flags: Traits) {
        run.count = flags.count();
    }

    fn ensure(self, run: &Run, flags: Traits) -> Result<(), String> {
        if run.count == flags.count() { Ok(()) } else { Err(format!("needs {}", flags.count())) }
    }
}

/// `size` stands for the opcode's count.
impl Fit<u8, Traits> for Wide {
    fn parse(self, parser: &mut Parser<'_>, flags: Traits) -> Result<u8, Mismatch> {
        if parser.eat("size") { Ok(flags.count()) } else { u8::parse(parser) }
    }
}

#[ptx_instr("<self><?_w><!_x> <run><?, <step>>", cpu = Chip, flags = Traits, register = Run)]
#[ptx_instr(width = 16, op_bits(15:8), verify = is_below(step, 4 * flags.count()))]
#[ptx_instr(verify = is_below(run.first, if cpu == Chip::Old { 8 } else { 16 }))]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Load {
    #[ptx_instr(def, bits(3:0), fits = Wide)]
    run: Run,
    #[ptx_instr(bits(7:4), fits = Wide)]
    step: u8,
}

fn is_below(value: u8, limit: u8) -> Result<(), String> {
    if value < limit { Ok(()) } else { Err(format!("{value} is not below {limit}")) }
}

#[ptx_instr(wrap, register = Run)]
#[derive(Clone, Copy, Debug, PartialEq)]
enum Inst {
    #[ptx_instr(op = 1, flags(count = 1), def_use)]
    Merge(Load),
    #[ptx_instr(op = 2, flags(count = 2), mnemonics("pair", "both"))]
    Two(Load),
}

#[test]
fn the_flags_decide_how_a_field_is_read_completed_and_judged() {
    let two: Inst = "two r4x2, size".parse().unwrap();
    assert_eq!(two.to_string(), "two_w r4x2, 2");
    assert_eq!(*two.assemble_for(Chip::Old).unwrap(), [0x24, 2]);
    assert_eq!(Inst::disassemble_for(Chip::Old, &[0x24, 2]), Ok((two, 2)));

    let error = "merge r4x2, 1".parse::<Inst>().unwrap_err();
    assert_eq!((error.message(), error.span()), ("`run` needs 1", 6..10));
    let Inst::Two(load) = two else { panic!() };
    assert_eq!(Inst::Merge(load).assemble_for(Chip::Old).unwrap_err().to_string(), "`run` needs 1");
    assert!(Inst::from_bytes(&Inst::Merge(load).to_bytes()).is_err());
}

#[test]
fn a_verdict_that_names_the_processor_waits_for_one() {
    assert_eq!("merge r0x1, 4".parse::<Inst>().unwrap_err().message(), "4 is not below 4");
    assert!(Inst::disassemble_for(Chip::New, &[0x40, 1]).is_err());

    let high: Inst = "merge r9x1".parse().unwrap();
    assert_eq!(high.assemble_for(Chip::Old).unwrap_err().to_string(), "9 is not below 8");
    assert_eq!(Inst::disassemble_for(Chip::New, &[9, 1]), Ok((high, 2)));
    assert!(Inst::disassemble_for(Chip::Old, &[9, 1]).is_err());
}

#[test]
fn optional_text_and_other_mnemonics_give_the_same_value() {
    for text in ["two_w r0x2, 0", "two r0x2", "two_x r0x2", "pair_w r0x2", "both r0x2, 0"] {
        assert_eq!(text.parse::<Inst>().unwrap().to_string(), "two_w r0x2, 0");
    }
    assert!("two_y r0x2".parse::<Inst>().is_err() && "two r0x2,".parse::<Inst>().is_err());
}

/// A number that prints in Roman numerals.
#[ptx_instr(operand, own_text)]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Roman(u8);

impl ptx_core::print::Print for Roman {
    fn print(&self, printer: &mut ptx_core::print::Printer<'_>) {
        printer.text(&"I".repeat(self.0.into()));
    }
}

impl Parse for Roman {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        Ok(Self(parser.take_while(|byte| byte == b'I').len() as u8))
    }
}

#[ptx_instr("<self> <count>", cpu = Chip, width = 8, op_bits(7:4))]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Pause {
    #[ptx_instr(bits(3:0))]
    count: Roman,
    #[ptx_instr(implied = cpu == Chip::Old)]
    is_old: bool,
}

#[ptx_instr(wrap)]
#[derive(Clone, Copy, Debug, PartialEq)]
enum Renamed {
    #[ptx_instr(op = 1, mnemonics("halt" if is_old, "nap"))]
    Sleep(Pause),
}

#[test]
fn a_value_keeps_the_mnemonic_that_its_text_or_its_processor_implies() {
    for (cpu, text) in [(Chip::Old, "halt III"), (Chip::New, "sleep III")] {
        let inst: Renamed = text.parse().unwrap();
        assert_eq!((&*inst.to_string(), &*inst.assemble_for(cpu).unwrap()), (text, &[0x13][..]));
        assert_eq!(Renamed::disassemble_for(cpu, &[0x13]), Ok((inst, 1)));
        assert_eq!(Renamed::from_bytes(&inst.to_bytes()), Ok(inst));
    }
    assert_eq!("nap I".parse::<Renamed>().unwrap().to_string(), "sleep I");
}

#[test]
fn a_variant_can_read_what_its_format_writes() {
    let uses = |text: &str| text.parse::<Inst>().unwrap().uses().len();
    assert_eq!((uses("merge r0x1"), uses("two r0x2")), (1, 0));
}

#[ptx_instr(operand)]
#[derive(Debug)]
enum Source {
    #[ptx_instr("r<0>", codes(0..=3, 8..=9))]
    Register(u8),
    #[ptx_instr(codes = 4..=7)]
    Small(u8),
}

#[ptx_instr("push <0>", width = 8, fixed(7:4 = 1))]
#[derive(Debug)]
struct Push(#[ptx_instr(bits(3:0))] Source);

#[test]
fn an_alternative_can_keep_its_own_numbers() {
    crate::assert_both_ways::<Push>(&[("push r3", "13"), ("push 1", "15"), ("push r9", "19")]);
    assert!(crate::code::<Push>("push r5").is_err() && Push::disassemble(&[0x1A]).is_err());
}
