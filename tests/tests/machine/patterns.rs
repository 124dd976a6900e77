//! Patterns inside patterns, and shorter twins.

use ptx_core::machine::Place;
use ptx_core::prelude::*;

use crate::{assert_both_ways, assert_reassembles, code, refusal};

#[ptx_instr(register)]
#[derive(Clone, Copy, Debug, PartialEq)]
enum R {
    Zero,
    A,
    B,
    Memory,
}

#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq)]
enum When {
    Low,
    High,
    Equal,
}

#[ptx_instr("<self> <rd>, <rs>, <imm>", width = 24, fixed(7:6 = 3), op_bits(5:4))]
#[derive(Clone, Debug, PartialEq)]
struct Long {
    #[ptx_instr(bits(3:2))]
    rd: R,
    #[ptx_instr(bits(1:0))]
    rs: R,
    #[ptx_instr(bits(23:8), signed)]
    imm: i16,
}

#[ptx_instr(width = 8)]
#[derive(Clone, Debug, PartialEq)]
enum Inst {
    #[ptx_instr("mov <rd>, <rs>", fixed(7:4 = 0), short_for(Add { rd, rs, imm: 0 }))]
    Mov {
        #[ptx_instr(bits(3:2))]
        rd: R,
        #[ptx_instr(bits(1:0), range(1..))]
        rs: R,
    },
    #[ptx_instr("jump <0>", fixed(7:4 = 0, 1:0 = 0))]
    Jump(#[ptx_instr(bits(3:2))] R),
    #[ptx_instr("halt", fixed(7:0 = 0x0F), inside(Mov))]
    Halt,
    #[ptx_instr("skip<0>", fixed(7:2 = 4))]
    Skip(#[ptx_instr(bits(1:0))] When),
    #[ptx_instr("skip.always", fixed(7:0 = 0x13))]
    Always,
    #[ptx_instr("bump <rd>, <by>", width = 16, fixed(7:2 = 8))]
    #[ptx_instr(short_for(Add { rd, rs: rd, imm: by } if rd != Zero))]
    Bump {
        #[ptx_instr(bits(1:0))]
        rd: R,
        #[ptx_instr(bits(15:8), signed)]
        by: i8,
    },
    #[ptx_instr("inc <0>", fixed(7:2 = 9), short_for(Add { rd: to, rs: to, imm: 1 }))]
    Inc(#[ptx_instr(bits(1:0))] R),
    #[ptx_instr(wrap, op = 0)]
    Add(Long),
    #[ptx_instr(wrap, op = 1)]
    Sub(Long),
}

#[ptx_instr(cpu = ())]
#[derive(Clone, Debug, PartialEq)]
enum Around {
    #[ptx_instr(nest)]
    Inst(Inst),
}

#[test]
fn a_reserved_code_is_free_for_another_instruction() {
    assert_both_ways::<Around>(&[
        ("mov a, b", "06"),
        ("jump a", "04"),
        ("skip.equal", "12"),
        ("skip.always", "13"),
    ]);
    (0..=255).for_each(|byte| assert_reassembles::<Around>(&[byte, 1, 2]));
}

#[test]
fn an_instruction_inside_another_takes_its_bits() {
    assert_both_ways::<Around>(&[("halt", "0f"), ("mov memory, b", "0e")]);
    let error = code::<Around>("mov memory, memory").unwrap_err();
    assert_eq!(error, "these operands give the bits of `halt`");
    assert_eq!(refusal::<Around>(&[0x14]), "unknown opcode");
}

#[test]
fn the_shortest_twin_that_fits_is_chosen_only_on_request() {
    let place = Place::new(0, &|_| None);
    for (text, at_least, shortest) in [
        ("add a, b, 0", 0, "mov a, b"),
        ("add a, zero, 0", 0, "add a, zero, 0"),
        ("add memory, memory, 0", 0, "bump memory, 0"),
        ("add a, a, 1", 0, "inc a"),
        ("add a, a, 1", 2, "bump a, 1"),
        ("add a, a, -128", 0, "bump a, -128"),
        ("add a, a, 128", 0, "add a, a, 128"),
        ("add zero, zero, 2", 0, "add zero, zero, 2"),
        ("add a, b, 2", 0, "add a, b, 2"),
        ("sub a, a, 1", 0, "sub a, a, 1"),
    ] {
        let inst: Around = text.parse().unwrap();
        let word = inst.assemble_shortest_at((), &place, at_least).unwrap();
        assert_eq!(Around::disassemble(&word).unwrap().0.to_string(), shortest);
        assert_eq!(inst.assemble().unwrap().len(), 3);
    }
}
