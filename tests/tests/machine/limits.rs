//! `range`, `one_of` and `ensure(..)` hold on every way into and out of a value.

use ptx_core::prelude::*;

use crate::{assert_both_ways, code, complaint, refusal};

#[ptx_instr(register, "r<0>")]
#[derive(Clone, Copy, Debug, PartialEq)]
struct R(#[ptx_instr(range(0..=10))] u8);

#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug)]
enum Size {
    B,
    W,
    X,
}

#[ptx_instr("<self> <by>")]
#[derive(Debug)]
struct Rotate {
    #[ptx_instr(bits(5:0))]
    by: u8,
}

#[ptx_instr(width = 16, op_bits(15:12))]
#[derive(Debug)]
enum Inst {
    #[ptx_instr("shl<size> <rd>, <by>", op = 0, ensure(size == W => by < 32))]
    Shl {
        #[ptx_instr(bits(11:10), one_of(W, X))]
        size: Size,
        #[ptx_instr(bits(9:6), range(1, 3..))]
        rd: R,
        #[ptx_instr(bits(5:0))]
        by: u8,
    },
    #[ptx_instr("swap <a>, <b>", op = 1, ensure(a != b))]
    Swap {
        #[ptx_instr(bits(3:0))]
        a: R,
        #[ptx_instr(bits(5:4), bias = 4)]
        b: R,
    },
    #[ptx_instr("li <0>", op = 2)]
    Li(#[ptx_instr(bits(7:0), signed, either_sign)] i16),
    #[ptx_instr(wrap, op = 3, ensure(by in [1..8, 16]))]
    Rol(Rotate),
    #[ptx_instr(wrap, op = 4)]
    Ror(Rotate),
}

#[test]
fn values_within_the_limits_go_both_ways() {
    assert_both_ways::<Inst>(&[
        ("shl.w r1, 31", "5f04"),
        ("shl.x r10, 63", "bf0a"),
        ("swap r0, r7", "3010"),
        ("rol 16", "1030"),
        ("ror 9", "0940"),
    ]);
}

#[test]
fn each_way_refuses_a_value_outside_them() {
    let shl = |size, rd, by| Inst::Shl { size, rd: R(rd), by };
    for (inst, bytes) in [
        (shl(Size::W, 1, 32), 0x0460_u16),
        (shl(Size::X, 2, 0), 0x0880),
        (shl(Size::X, 11, 0), 0x0AC0),
        (shl(Size::B, 1, 0), 0x0040),
        (Inst::Swap { a: R(4), b: R(4) }, 0x1004),
        (Inst::Rol(Rotate { by: 9 }), 0x3009),
    ] {
        assert!(inst.to_string().parse::<Inst>().is_err(), "{inst}");
        assert!(inst.assemble().is_err(), "{inst}");
        assert!(Inst::disassemble(&bytes.to_le_bytes()).is_err(), "{inst}");
        assert!(Inst::from_bytes(&inst.to_bytes()).is_err(), "{inst}");
    }
}

#[test]
fn a_refusal_says_what_would_be_legal() {
    assert_eq!(complaint::<Inst>("shl.w r1, 32"), "`by` must be at most 31 when `size` is `W`");
    assert_eq!(complaint::<Inst>("shl.w r2, 0"), "`rd` is r2, but must be r1 or at least r3");
    assert_eq!(complaint::<Inst>("swap r4, r4"), "`a` must not be `b`");
    assert_eq!(code::<Inst>("swap r0, r8").unwrap_err(), "`b` is 8, but must be from 4 to 7");
    let error = Inst::Swap { a: R(11), b: R(4) }.assemble().unwrap_err();
    assert_eq!(error.to_string(), "`a` is 11, but must be from 0 to 10");
    assert_eq!(refusal::<Inst>(&[0x0B, 0x10]), "the value 11 is reserved in `a`");
}

#[test]
fn an_immediate_can_take_either_sign() {
    assert_both_ways::<Inst>(&[("li -1", "ff20")]);
    assert_eq!(code::<Inst>("li 0xff").unwrap(), "ff20");
    assert_eq!(
        code::<Inst>("li 256").unwrap_err(),
        "the value is 256, but must be from -128 to 255"
    );
}

#[ptx_instr("push <0>", width = 8, fixed(7:2 = 1))]
#[derive(Debug)]
struct Push<T>(#[ptx_instr(bits(1:0), bias = 4, range(4..8))] T);

#[test]
fn a_field_of_a_generic_type_can_have_a_range() {
    assert_both_ways::<Push<R>>(&[("push r5", "05")]);
    assert_eq!(complaint::<Push<u8>>("push 8"), "8 is out of range: it must be from 4 to 7");
}
