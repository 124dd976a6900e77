//! Addresses that become numbers at a place.

use ptx_core::machine::{Label, Place, Target};
use ptx_core::prelude::*;

#[ptx_instr(operand, "[<0>]")]
#[derive(Debug, PartialEq)]
struct Pointer(Target);

#[ptx_instr(width = 16, op_bits(7:0))]
#[derive(Debug, PartialEq)]
enum Inst {
    #[ptx_instr("near <0>", op = 1)]
    Near(#[ptx_instr(bits(15:8), signed, scale = 2, relative = Start)] Target),
    #[ptx_instr("words <0>", op = 2)]
    Words(#[ptx_instr(bits(15:8), either_sign, relative = End, unit = 4)] Target),
    #[ptx_instr("far <0>", op = 3)]
    Far(#[ptx_instr(trailing = 16, signed, relative = End)] Target),
    #[ptx_instr("load <0>", op = 4)]
    Load(#[ptx_instr(trailing = 16)] Pointer),
}

fn at_0x1000(inst: &Inst, label: u64) -> Result<String, String> {
    let labels = |Label(id)| (id == 7).then_some(label);
    let word = inst.assemble_at((), &Place::new(0x1000, &labels));
    word.map(|word| format!("{word:x}")).map_err(|error| error.to_string())
}

#[test]
fn a_label_counts_from_where_its_field_says_both_ways() {
    let to = Target::Label(Label(7));
    for (inst, address, hex) in [
        (Inst::Near(to), 0x0FFC, "01fe"),
        (Inst::Words(to), 0x0FFA, "02fe"),
        (Inst::Far(to), 0x1104, "03000001"),
        (Inst::Load(Pointer(to)), 0x1234, "04003412"),
    ] {
        assert_eq!(at_0x1000(&inst, address).as_deref(), Ok(hex));
        let labels = |_| Some(address);
        let word = inst.assemble_at((), &Place::new(0x1000, &labels)).unwrap();
        let mut name = |found| (found == address).then_some(to);
        assert_eq!(Inst::disassemble_at((), &word, 0x1000, &mut name), Ok((inst, word.len())));
    }
    assert_eq!(Inst::disassemble(&[2, 0xFE]).unwrap().0, Inst::Words(Target::Number(254)));
}

#[test]
fn a_target_is_never_cut() {
    let to = Target::Label(Label(7));
    for (inst, address, error) in [
        (Inst::Near(to), 0x1100, "the value is 256, but must be from -256 to 254"),
        (Inst::Words(to), 0x1202, "the value is 128, but must be from -128 to 127"),
        (Inst::Words(to), 0x1003, "0x1003 is not a multiple of 4 bytes away"),
        (Inst::Near(Label(8).into()), 0, "its label has no address"),
    ] {
        assert_eq!(at_0x1000(&inst, address), Err(error.into()));
    }
    assert!(Inst::Near(to).assemble().is_err());
}
