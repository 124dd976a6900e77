//! One opcode with several forms.

use ptx_core::machine::Place;
use ptx_core::prelude::*;

use crate::{assert_both_ways, assert_reassembles, complaint};

#[ptx_instr(flags)]
struct Traits {
    loads: bool,
    is_long: bool,
    is_zero: bool,
    takes_no_constant: bool,
}

#[ptx_instr("<self>_long <to>, <by>", flags = Traits, flags(is_long), width = 24)]
#[ptx_instr(fixed(7:5 = 7), op_bits(4:0), op_offset = 16, reads("<self> <to>, <by>"))]
#[derive(Clone, Debug, PartialEq)]
struct Long {
    #[ptx_instr(bits(15:8))]
    to: u8,
    #[ptx_instr(bits(23:16))]
    by: u8,
}

#[ptx_instr(format, flags = Traits, width = 16, op_bits(4:0))]
#[derive(Clone, Debug, PartialEq)]
enum Mode {
    #[ptx_instr("<self> #<0>", fixed(7:5 = 0), ensure = takes_constant, flags(is_zero if 0 == 0))]
    Constant(#[ptx_instr(bits(15:8))] u8),
    #[ptx_instr("<self> <0>", fixed(7:5 = 1), flags(loads), short_for(Far(address)))]
    Near(#[ptx_instr(bits(15:8))] u8),
    #[ptx_instr("<self> far <0>", fixed(7:5 = 2), width = 24, flags(loads))]
    #[ptx_instr(alias("<self> <0>" if 0 > 255))]
    Far(#[ptx_instr(bits(23:8))] u16),
    #[ptx_instr(wrap)]
    Long(Long),
}

fn takes_constant(_: &Mode, flags: Traits) -> Result<(), String> {
    if flags.takes_no_constant() { Err("expected an address".into()) } else { Ok(()) }
}

#[ptx_instr(wrap)]
#[derive(Clone, Debug, PartialEq)]
enum Inst {
    #[ptx_instr(op = 1)]
    Add(Mode),
    #[ptx_instr(op = 2, flags(takes_no_constant))]
    Store(Mode),
    #[ptx_instr("inc <to>", width = 16, fixed(7:0 = 0x60), prints_long)]
    #[ptx_instr(short_for(Bump { to, by: 1 } if to != 0))]
    Inc {
        #[ptx_instr(bits(15:8))]
        to: u8,
    },
    #[ptx_instr(op = 3)]
    Bump(Long),
}

#[test]
fn each_form_has_its_own_text_and_word() {
    assert_both_ways::<Inst>(&[
        ("add #7", "0107"),
        ("add 7", "2107"),
        ("store far 7", "420700"),
        ("store 256", "420001"),
        ("store_long 1, 2", "f20102"),
    ]);
    assert_eq!("add 1, 2".parse::<Inst>().unwrap().to_string(), "add_long 1, 2");
    (0..=255).for_each(|byte| assert_reassembles::<Inst>(&[byte, 1, 2]));
}

#[test]
fn a_form_sees_the_flags_of_its_opcode_and_adds_its_own() {
    assert_eq!(complaint::<Inst>("store #1"), "expected an address");
    assert!(Inst::from_bytes(&Inst::Store(Mode::Constant(1)).to_bytes()).is_err());
    let flags = |text: &str| text.parse::<Inst>().unwrap().flags().bits();
    assert_eq!(["add #1", "add #0", "store 1", "add 1, 2"].map(flags), [0, 4, 9, 2]);
    assert_eq!(InstOpcode::Store.flags().bits(), 8);
}

#[test]
fn a_form_can_be_the_twin_of_another() {
    let word = Inst::Store(Mode::Far(7)).assemble_shortest_at((), &Place::new(0, &|_| None), 0);
    assert_eq!(*word.unwrap(), [0x22, 7]);
}

#[test]
fn a_twin_can_print_as_its_long_form() {
    assert_eq!([5, 0].map(|to| Inst::Inc { to }.to_string()), ["bump_long 5, 1", "inc 0"]);
}
