//! What a set says of its words reaches what it wraps and nests.

use ptx_core::prelude::*;

use crate::{assert_both_ways, code, refusal};

#[ptx_instr("<self> <0>")]
#[derive(Debug)]
struct Byte(#[ptx_instr(bits(7:0))] u8);

#[ptx_instr("peek <0>", width = 24, fixed(22:16 = 5))]
#[derive(Debug)]
struct Peek(#[ptx_instr(bits(15:0))] u16);

#[ptx_instr(width = 16, op_bits(11:8))]
#[derive(Debug)]
enum Inner {
    #[ptx_instr("wait <0>", op = 7)]
    Wait(#[ptx_instr(bits(3:0))] u8),
}

#[ptx_instr(width = 8, fixed(6:0 = 0x7F))]
struct Lone;

#[ptx_instr(width = 16, big_endian, op_bits(14:12, 9:8), op_offset = 1)]
#[ptx_instr(ensure = is_not_99, complete = round_down)]
#[derive(Debug)]
enum Outer {
    #[ptx_instr(wrap, op = (0b101, 0))]
    Push(Byte),
    #[ptx_instr(wrap, op = 0b11001)]
    Pop(Byte),
    #[ptx_instr(nest)]
    Inner(Inner),
}

fn is_not_99(inst: &Outer, (): ()) -> Result<(), String> {
    match inst {
        Outer::Push(Byte(99)) | Outer::Inner(Inner::Wait(9)) => Err("no nines".into()),
        _ => Ok(()),
    }
}

fn round_down(inst: &mut Outer, (): ()) {
    if let Outer::Pop(Byte(value)) = inst {
        *value &= !1;
    }
}

#[test]
fn width_order_and_opcode_bits_are_handed_down() {
    assert_both_ways::<Outer>(&[("push 3", "5103"), ("pop 4", "6204"), ("wait 2", "0702")]);
    assert_both_ways::<Inner>(&[("wait 2", "0207")]);
}

#[test]
fn ensure_and_complete_are_handed_down() {
    for (inst, bytes) in
        [(Outer::Push(Byte(99)), [0x51, 99]), (Outer::Inner(Inner::Wait(9)), [7, 9])]
    {
        assert_eq!(inst.assemble().unwrap_err().to_string(), "no nines");
        assert_eq!(refusal::<Outer>(&bytes), "no nines");
        assert!(Outer::from_bytes(&inst.to_bytes()).is_err());
    }
    assert_eq!(Outer::disassemble(&[0x62, 5]).unwrap().0.to_string(), "pop 4");
}

#[ptx_instr(big_endian, fixed(7 = 1))]
#[derive(Debug)]
enum Marked {
    #[ptx_instr(nest)]
    Inner(Inner),
    #[ptx_instr("halt", like = Lone)]
    Halt,
}

#[ptx_instr(fixed(23 = 1))]
#[derive(Debug)]
enum High {
    #[ptx_instr(wrap)]
    Peek(Peek),
}

#[test]
fn fixed_bits_are_added_to_every_member() {
    assert_both_ways::<Marked>(&[("wait 2", "0782"), ("halt", "ff")]);
    assert_both_ways::<High>(&[("peek 1", "010085")]);
}

#[ptx_instr(register)]
#[derive(Clone, Copy, Debug)]
enum Reg {
    R0,
    #[ptx_instr(number = 30)]
    Lr,
    Sp,
    #[ptx_instr(number = 9)]
    Pc = 15,
}

#[ptx_instr("use <0>", width = 16, fixed(15:12 = 1), ignored(11:10 = 2, 8))]
#[derive(Debug)]
struct Use(#[ptx_instr(bits(4:0))] Reg);

#[test]
fn a_spelling_assembles_as_its_number_unless_it_has_a_discriminant() {
    assert_both_ways::<Use>(&[("use lr", "1e18"), ("use sp", "1f18"), ("use pc", "0f18")]);
    assert_eq!(Reg::Pc.to_bytes(), [9]);
}

#[test]
fn ignored_bits_are_read_with_any_value() {
    assert_eq!(Use::disassemble(&[0, 0x15]).unwrap().0.to_string(), "use r0");
    assert_eq!(code::<Use>("use r0").unwrap(), "0018");
    assert_eq!(refusal::<Use>(&[0, 0x12]), "`use` has no field for the bits 0x200");
}
