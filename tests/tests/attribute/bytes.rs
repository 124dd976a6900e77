//! The portable format: its golden bytes, its growth and its errors.

use std::fmt::Debug;

use ptx_core::bytes::{DecodeErrorKind, MAX_DEPTH};
use ptx_core::prelude::*;

#[track_caller]
fn assert_bytes<T: Encode + Decode + PartialEq + Debug>(value: T, bytes: &[u8]) {
    assert_eq!(value.to_bytes(), bytes);
    assert_eq!(T::from_bytes(bytes), Ok(value));
    for len in 0..bytes.len() {
        assert_eq!(fault::<T>(&bytes[..len]), (len, DecodeErrorKind::Truncated));
    }
}

#[track_caller]
fn fault<T: Decode + Debug>(bytes: &[u8]) -> (usize, DecodeErrorKind) {
    let error = T::from_bytes(bytes).unwrap_err();
    (error.offset(), error.kind())
}

mod old {
    use super::*;

    #[ptx_instr(modifier)]
    #[derive(Debug, PartialEq)]
    pub enum Size {
        Byte = 8,
        Word = 32,
    }

    #[ptx_instr(modifier)]
    #[derive(Debug, PartialEq)]
    pub struct Mode {
        pub sat: bool,
    }

    #[ptx_instr]
    #[derive(Debug, PartialEq)]
    pub enum Alu {
        #[ptx_instr("add<mode>.<size> <by>")]
        Add { mode: Mode, size: Size, by: i16 },
        #[ptx_instr("nop", number = 200)]
        Nop,
    }

    #[ptx_instr]
    #[derive(Debug, PartialEq)]
    pub enum Inst {
        #[ptx_instr(nest, number = 3)]
        Alu(Alu),
    }
}

/// `old` after every kind of growth that the manual allows.
mod new {
    use super::*;

    #[ptx_instr(modifier)]
    #[derive(Debug, PartialEq)]
    pub enum Size {
        Byte,
        Word,
        Quad,
    }

    #[ptx_instr(modifier)]
    #[derive(Debug, PartialEq)]
    pub struct Mode {
        pub sat: bool,
        pub ftz: bool,
    }

    #[ptx_instr("plus<mode>.<size><wide?.wide> <by><carry?, <carry>> (<more*>)")]
    #[derive(Debug, PartialEq)]
    pub struct Plus {
        pub mode: Mode,
        pub size: Size,
        pub by: i64,
        pub wide: bool,
        pub carry: Option<u8>,
        pub more: Vec<u8>,
    }

    #[ptx_instr]
    #[derive(Debug, PartialEq)]
    pub enum Alu {
        #[ptx_instr(wrap)]
        Plus(Box<Plus>),
        #[ptx_instr("sub")]
        Sub,
        #[ptx_instr("nop<0?.<0>>", number = 200)]
        Nop(u8),
    }

    #[ptx_instr]
    #[derive(Debug, PartialEq)]
    pub enum Inst {
        #[ptx_instr("halt")]
        Halt,
        #[ptx_instr(nest, number = 3)]
        Alu(Alu),
    }
}

#[ptx_instr(operand)]
#[derive(Debug, Default, PartialEq)]
enum Tree {
    #[default]
    Leaf,
    #[ptx_instr("-<0>")]
    Minus(Box<Self>),
    #[ptx_instr("(<items*>)")]
    List { items: Vec<Self> },
}

#[test]
fn golden_bytes_of_plain_values() {
    assert_bytes(127_u8, &[0x7F]);
    assert_bytes(128_u8, &[0x80, 1]);
    assert_bytes(u64::MAX, &[0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 1]);
    assert_bytes([0, -1, 1, i8::MIN], &[4, 0, 1, 2, 0xFF, 1]);
    assert_bytes(vec![Some(true), None], &[2, 1, 1, 0]);
    assert_bytes(String::from("é"), &[2, 0xC3, 0xA9]);
}

#[test]
fn golden_bytes_of_derived_values() {
    let add = |text: &str| text.parse::<old::Inst>().unwrap();
    assert_bytes(add("add.sat.word -2"), &[3, 0, 0b111, 0b1, 1, 3]);
    assert_bytes(add("add.byte 0"), &[3, 0, 0b010, 0]);
    assert_bytes(add("nop"), &[3, 0xC8, 1, 0]);
    assert_bytes("(leaf, -leaf)".parse::<Tree>().unwrap(), &[2, 0b1, 2, 0, 1, 0]);
}

#[test]
fn a_mask_grows_past_seven_fields() {
    #[ptx_instr("wide <0> <1> <2> <3> <4> <5> <6> <7> <8>")]
    #[derive(Debug, PartialEq)]
    struct Wide(u8, u8, u8, u8, u8, u8, u8, Tree, u8);

    assert_bytes(Wide(5, 0, 0, 0, 0, 0, 0, Tree::Leaf, 9), &[0x81, 0b10, 5, 9]);
}

#[test]
fn old_bytes_decode_in_a_grown_set() {
    for (before, after) in [("add.sat.word -2", "plus.sat.word -2 ()"), ("nop", "nop")] {
        let bytes = before.parse::<old::Inst>().unwrap().to_bytes();
        assert_eq!(new::Inst::from_bytes(&bytes).unwrap().to_string(), after);
    }
}

#[test]
fn new_bytes_are_refused_by_an_old_set() {
    let read = |text: &str| fault::<old::Inst>(&text.parse::<new::Inst>().unwrap().to_bytes());
    assert_eq!(read("halt"), (0, DecodeErrorKind::Invalid("`Inst` number")));
    assert_eq!(read("sub"), (1, DecodeErrorKind::Invalid("`Alu` number")));
    assert_eq!(read("plus.quad 1 ()"), (3, DecodeErrorKind::Invalid("`Size` number")));
    assert_eq!(read("plus.byte.wide 1 ()"), (2, DecodeErrorKind::UnknownField));
    assert_eq!(read("plus.byte 40000 ()"), (4, DecodeErrorKind::Invalid("i16")));
}

#[test]
fn corrupt_bytes_give_their_offset() {
    assert_eq!(fault::<old::Inst>(&[3, 0, 0]), (2, DecodeErrorKind::MissingField));
    assert_eq!(fault::<old::Inst>(&[3, 0, 2, 0, 0]), (4, DecodeErrorKind::TrailingBytes));
    assert_eq!(fault::<u64>(&[0xFF; 11]), (0, DecodeErrorKind::Invalid("64-bit number")));
    assert_eq!(fault::<Vec<String>>(&[1, 1, 0xFF]), (1, DecodeErrorKind::Invalid("text")));
    let error = old::Inst::from_bytes(&[3, 9]).unwrap_err();
    assert_eq!(error.to_string(), "at byte 1: not a valid `Alu` number");
}

#[test]
fn a_value_that_the_parser_would_refuse_is_refused() {
    #[ptx_instr("align.<size> <to>", ensure = is_even)]
    #[derive(Debug)]
    struct Align {
        #[ptx_instr(one_of(Byte, Word))]
        size: new::Size,
        to: u8,
    }
    fn is_even(align: &Align, (): ()) -> Result<(), String> {
        if align.to.is_multiple_of(2) { Ok(()) } else { Err("odd".into()) }
    }

    assert_eq!(Align::from_bytes(&[3, 1, 2]).unwrap().to_string(), "align.word 2");
    assert_eq!(fault::<Align>(&[3, 2, 2]), (0, DecodeErrorKind::Invalid("`size` of `Align`")));
    assert_eq!(fault::<Align>(&[3, 1, 3]), (0, DecodeErrorKind::Invalid("`Align`")));
}

#[test]
fn a_length_cannot_outgrow_the_input() {
    let huge = (u64::MAX >> 1).to_bytes();
    assert_eq!(fault::<Vec<[u64; 512]>>(&huge), (huge.len(), DecodeErrorKind::Truncated));
    assert_eq!(fault::<String>(&huge), (huge.len(), DecodeErrorKind::Truncated));
}

#[test]
fn depth_is_limited() {
    let nested = |depth| [vec![1; depth], vec![0]].concat();
    assert!(Tree::from_bytes(&nested(MAX_DEPTH as usize)).is_ok());
    assert_eq!(fault::<Tree>(&nested(1_000_000)).1, DecodeErrorKind::TooDeep);
    let error = "-(".repeat(1_000_000).parse::<Tree>().unwrap_err();
    assert_eq!(error.message(), "nested too deeply: the limit is 128 levels");
}
