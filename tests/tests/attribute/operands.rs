//! Operands as conventional machines have them.

use ptx_core::prelude::*;

use crate::assert_text;

#[ptx_instr(register, "r<0>")]
#[derive(Clone, Debug, PartialEq)]
struct R(u8);

#[ptx_instr(operand)]
#[derive(Debug, PartialEq)]
enum Place {
    Register(R),
    #[ptx_instr("[<0><1?<1:+>>]")]
    Memory(#[ptx_instr(address)] R, i16),
}

#[ptx_instr(modifier)]
#[derive(Debug, PartialEq)]
enum When {
    #[ptx_instr("eq")]
    Eq,
    #[ptx_instr("ne")]
    Ne,
}

#[ptx_instr]
#[derive(Debug, PartialEq)]
enum Inst {
    #[ptx_instr("mov <0>, <1>")]
    Mov(#[ptx_instr(def)] Place, Place),
    #[ptx_instr("lda $<0:02X>")]
    ZeroPage(u8),
    #[ptx_instr("lda $<0:04X>")]
    Absolute(u16),
    #[ptx_instr("b<0> <1>")]
    Branch(When, u8),
}

#[test]
fn an_address_is_read_even_in_a_written_operand() {
    let (store, copy): (Inst, Inst) =
        ("mov [r1], r2".parse().unwrap(), "mov r1, r2".parse().unwrap());
    assert_eq!((store.defs(), store.uses()), (vec![], vec![R(1), R(2)]));
    assert_eq!((copy.defs(), copy.uses()), (vec![R(1)], vec![R(2)]));
}

#[test]
fn padding_tells_overloads_apart() {
    assert_text(Inst::ZeroPage(0x10), "lda $10");
    assert_text(Inst::Absolute(0x10), "lda $0010");
    assert_eq!("lda $1".parse(), Ok(Inst::ZeroPage(1)));
    assert_eq!("lda $100".parse(), Ok(Inst::Absolute(0x100)));
}

#[test]
fn a_forced_sign_may_have_blanks_around_it() {
    for (text, offset) in [("[r2+4]", 4), ("[r2 + 4]", 4), ("[ r2 - 4 ]", -4), ("[r2 ]", 0)] {
        assert_eq!(text.parse(), Ok(Place::Memory(R(2), offset)));
    }
}

#[test]
fn an_unknown_suffix_is_named() {
    let message = |text: &str| text.parse::<Inst>().unwrap_err().to_string();
    assert_eq!(message("bxx 1"), "1:2: unexpected modifier `xx`; expected `eq` or `ne`");
    assert_eq!(message("beqs 1"), "1:2: unexpected modifier `eqs`; did you mean `eq`?");
}
