//! Targets that count in other ways than the toy's do, on parts of Thumb, MIPS and the MSP430.

use ptx_core::assembler::{Assembler, Disassembler, Error, Language, Output, Value};
use ptx_core::dialect::{Dialect, Notation};
use ptx_core::machine::Target;
use ptx_core::prelude::*;
use ptx_tests::llvm_mc::LlvmMc;

/// Unlike the sets, it names no dialect.
#[ptx_instr(no_encode)]
enum Directive {
    #[ptx_instr(".byte <0*>")]
    Byte(Vec<Value>),
    #[ptx_instr(".space <0>")]
    Space(u64),
    #[ptx_instr(".org <0:#x>")]
    Org(u64),
    #[ptx_instr(".set quiet")]
    Quiet,
    /// `rep`, and then `nop`.
    #[ptx_instr("spin <0>")]
    Spin(u16),
}

const DOLLARS: Dialect = Dialect::DEFAULT.with_numbers(&[Notation::prefix("$", 16)]);

#[ptx_instr(width = 16, dialect = DOLLARS)]
#[derive(Clone)]
#[rustfmt::skip]
enum Inst {
    #[ptx_instr("nop", fixed(15:0 = 0xBF00))]
    Nop,
    #[ptx_instr("b <0>", fixed(15:11 = 0x1C))]
    B(#[ptx_instr(bits(10:0), signed, relative = Start, bias = 4, scale = 2)] Target),
    #[ptx_instr("cbz r0, <0>", fixed(15:10 = 0x2C, 8 = 1))]
    Cbz(#[ptx_instr(bits(9, 7:3), relative = Start, bias = 4, scale = 2)] Target),
    #[ptx_instr("ldr r0, <0>", fixed(15:8 = 0x48))]
    Ldr(#[ptx_instr(bits(7:0), relative = (|pc| (pc + 4) & !3), scale = 4)] Target),
    /// MIPS's, which stays in its 256 MiB.
    #[ptx_instr("j <0>", width = 32, fixed(31:26 = 2, 15:12 = 0))]
    J(#[ptx_instr(bits(25:16, 11:0), relative = region, scale = 4)] Target),
    /// The MSP430's `mov label, r5`, which reaches all of its 64 KiB.
    #[ptx_instr("mov <0>", fixed(15:0 = 0x4015))]
    Mov(#[ptx_instr(trailing = 16, signed, relative = (|pc| pc + 2), modular)] Target),
    #[ptx_instr("rep <0>", fixed(15:0 = 0x1000))]
    Rep(#[ptx_instr(trailing = 8, bias = 3)] u16),
}

fn region(pc: u64) -> u64 {
    (pc + 4) & !0x0FFF_FFFF
}

impl Language for Inst {
    type Directive = Directive;

    fn expand(directive: &Directive, out: &mut Output<'_, Self>) -> Result<(), Error> {
        match *directive {
            Directive::Byte(ref values) => out.integers(1, values)?,
            Directive::Space(count) => out.fill(count, 0)?,
            Directive::Org(address) => out.origin(address),
            Directive::Quiet => {}
            Directive::Spin(count) => {
                out.push(Inst::Rep(count))?;
                out.push(Inst::Nop)?;
            }
        }
        Ok(())
    }

    fn data(bytes: &[u8]) -> Directive {
        Directive::Byte(Value::of_bytes(bytes))
    }

    fn origin(address: u64) -> Option<Directive> {
        Some(Directive::Org(address))
    }
}

fn build(text: &str) -> Result<Vec<u8>, String> {
    let built = Assembler::<Inst>::new(()).build(text);
    built.map(|program| program.into_code()).map_err(|errors| errors.to_string())
}

/// The listing of `code`, which must build to it.
#[track_caller]
fn listed(origin: u64, code: &[u8]) -> String {
    let text = Disassembler::<Inst>::new(()).with_origin(origin).list(code).to_string();
    assert_eq!(build(&text).as_deref(), Ok(code), "{text}");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

const THUMB: [(&str, &[u8]); 4] = [
    ("cbz r0, a; nop; a:", &[0x00, 0xB1, 0x00, 0xBF]),
    ("ldr r0, a; nop; a:", &[0x00, 0x48, 0x00, 0xBF]),
    ("nop; ldr r0, a; nop; nop; a:", &[0x00, 0xBF, 0x01, 0x48, 0x00, 0xBF, 0x00, 0xBF]),
    ("ldr r0, a; cbz r0, b; a: nop; b:", &[0x00, 0x48, 0x00, 0xB1, 0x00, 0xBF]),
];

#[test]
fn a_target_need_not_be_able_to_name_its_own_instruction() -> Result<(), Error> {
    for (text, code) in THUMB {
        assert_eq!(build(text).as_deref(), Ok(code), "{text}");
    }
    assert_eq!(listed(0, THUMB[3].1), "ldr r0, L0004 cbz r0, L0006 L0004: nop L0006:");

    let mut asm = Assembler::<Inst>::new(());
    let end = asm.label();
    asm.push(Inst::Cbz(end.into()))?;
    asm.push(Inst::Nop)?;
    asm.bind(end)?;
    assert_eq!(asm.finish()?.code(), THUMB[0].1);
    Ok(())
}

#[test]
#[ignore = "needs llvm-mc"]
fn thumb_programs_give_the_bytes_of_llvm_mc() {
    for (text, code) in THUMB {
        assert_eq!(LlvmMc(&["-triple=thumbv8m.base"]).build(text), code, "{text}");
    }
}

#[test]
fn an_instruction_takes_its_room_even_if_its_first_guess_does_not_fit() {
    assert_eq!(build("a: rep b - a; b:"), Ok(vec![0x00, 0x10, 0]));
    assert_eq!(build("a: spin b - a; b:"), Ok(vec![0x00, 0x10, 2, 0x00, 0xBF]));
    let error = "1:1: the target is out of reach: the value is 2, but must be from 4 to 130";
    assert_eq!(build("cbz r0, a; a:"), Err(error.into()));
}

#[test]
fn a_target_may_lie_before_address_0() {
    assert_eq!(build("b . - 8"), Ok(vec![0xFA, 0xE7]));
}

#[test]
fn a_target_may_count_from_its_region() {
    assert_eq!(build(".org $80000010; a: j a"), Ok(vec![4, 0, 0, 8]));
    assert_eq!(listed(0x8000_0010, &[4, 0, 0, 8]), ".org $80000010 L80000010: j L80000010");
    assert!(build(".org $7ffffff0; a:; .org $80000000; j a").unwrap_err().contains("out of reach"));
}

#[test]
fn a_modular_distance_goes_round_its_address_space_only() {
    assert_eq!(build(".org $200; ram:; .org $c000; mov ram"), Ok(vec![0x15, 0x40, 0xFE, 0x41]));
    assert_eq!(build("mov rom; .org $fffe; rom:"), Ok(vec![0x15, 0x40, 0xFC, 0xFF]));
    for text in ["mov far; .org $10000; far:", "near:; .org $10000; mov near"] {
        assert!(build(text).unwrap_err().contains("out of reach"), "{text}");
    }
    let mut name = |address| Some(Target::Address(address));
    let (mov, _) = Inst::disassemble_at((), &[0x15, 0x40, 0xFE, 0x41], 0xC000, &mut name).unwrap();
    assert_eq!(mov.to_string(), "mov $0200");
}

#[test]
fn directives_are_in_the_dialect_of_their_set() {
    assert_eq!(listed(0x100, &[0xFF]), ".org $100 .byte $ff");
    assert_eq!(build(".set loud"), Err("1:6: expected `quiet`, found `loud`".into()));
}
