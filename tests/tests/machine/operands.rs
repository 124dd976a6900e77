//! Operands that own bits.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ptx_core::prelude::*;

use crate::{assert_both_ways, assert_reassembles, code, refusal};

#[ptx_instr(register)]
#[derive(Clone, Copy, Debug, PartialEq)]
enum Base {
    #[ptx_instr("x<0>", codes = 0..=6)]
    X(u8),
    #[ptx_instr(code = 7)]
    Sp,
}

#[ptx_instr(operand)]
#[derive(Debug)]
enum Source {
    #[ptx_instr(codes = 0..=7)]
    Register(Base),
    #[ptx_instr(codes = 8..=11)]
    Small(u8),
    #[ptx_instr("-<0>", codes = 12..=13)]
    Minus(#[ptx_instr(bias = 1)] u8),
    #[ptx_instr(code = 15)]
    Literal(#[ptx_instr(trailing, shared)] u16),
}

/// Its bits are those of the word.
#[ptx_instr(operand)]
#[derive(Debug)]
enum Address {
    #[ptx_instr("[<base>, <offset>]", fixed(11 = 0))]
    Offset {
        #[ptx_instr(bits(2:0))]
        base: Base,
        #[ptx_instr(bits(10:3), signed, scale = 2)]
        offset: i16,
    },
    #[ptx_instr("[<0>]!", fixed(11:10 = 2))]
    Step(#[ptx_instr(bits(2:0))] Base),
    #[ptx_instr("[<0>]", fixed(11:10 = 3))]
    Far(#[ptx_instr(trailing = 24)] u32),
}

/// The instruction says where its number goes.
#[ptx_instr(operand, "<offset>(<base>)")]
#[derive(Debug)]
struct Memory {
    #[ptx_instr(bits(6:3))]
    offset: u8,
    #[ptx_instr(bits(2:0))]
    base: Base,
}

#[ptx_instr(width = 16, big_endian, op_bits(15:12))]
#[derive(Debug)]
enum Inst {
    #[ptx_instr("add <0>, <1>", op = 1)]
    Add(#[ptx_instr(bits(7:4))] Source, #[ptx_instr(bits(3:0))] Source),
    #[ptx_instr("ld <0>", op = 2)]
    Ld(Address),
    #[ptx_instr("st <0>", op = 3)]
    St(#[ptx_instr(bits(11:8, 2:0))] Memory),
    #[ptx_instr("ret<0? <0>>", op = 4)]
    Ret(#[ptx_instr(bits(3:0), none = 15)] Option<Base>),
    #[ptx_instr("pair <0>, <1>", op = 5)]
    Pair(#[ptx_instr(trailing)] i8, #[ptx_instr(trailing)] u16),
}

#[test]
fn alternatives_have_runs_of_codes() {
    assert_both_ways::<Inst>(&[("add x6, sp", "1067"), ("add 3, -2", "10bd")]);
    assert!("add x7, sp".parse::<Inst>().is_err());
    assert_eq!(refusal::<Inst>(&[0x10, 0x0E]), "the value 14 is reserved");
    assert!(Inst::Add(Source::Small(4), Source::Small(0)).assemble().is_err());
}

#[test]
fn bytes_follow_the_word_in_its_order() {
    assert_both_ways::<Inst>(&[
        ("add 4, x0", "10f00004"),
        ("add 258, 258", "10ff0102"),
        ("pair -1, 258", "5000ff0102"),
        ("ld [66051]", "2c00010203"),
    ]);
    assert_eq!(
        code::<Inst>("add 258, 259").unwrap_err(),
        "it shares its bytes with another operand, so both must have the same value"
    );
    assert_eq!(
        refusal::<Inst>(&[0x10, 0xF0, 0]),
        "the instruction needs 4 bytes, but only 3 are left"
    );
}

#[test]
fn operands_place_their_parts() {
    assert_both_ways::<Inst>(&[
        ("ld [sp, -2]", "27ff"),
        ("ld [x1]!", "2801"),
        ("st 9(x2)", "3902"),
    ]);
    assert_eq!(
        code::<Inst>("ld [sp, 3]").unwrap_err(),
        "`offset` is 3, but must be a multiple of 2 from -256 to 254"
    );
    assert!(Inst::disassemble(&[0x28, 0x09]).is_err());
}

#[test]
fn an_option_has_a_number_for_none() {
    assert_both_ways::<Inst>(&[("ret", "400f"), ("ret sp", "4007")]);
}

#[ptx_instr(operand)]
#[derive(Debug)]
enum PortName {
    Keys = 1,
    Timer = 6,
}

#[ptx_instr(operand)]
#[derive(Debug)]
enum Port {
    #[ptx_instr("led<0>", codes = 4..=7)]
    Led(#[ptx_instr(range(..2))] u8),
    #[ptx_instr(otherwise, codes = 0..=15)]
    Named(PortName),
    #[ptx_instr(otherwise, codes = 0..=14)]
    Number(u8),
}

#[ptx_instr("in <0>", width = 8, fixed(7:4 = 1))]
#[derive(Debug)]
struct In(#[ptx_instr(bits(3:0))] Port);

#[test]
fn a_later_alternative_reads_what_the_earlier_ones_leave() {
    let rows = [("in led1", "15"), ("in keys", "11"), ("in timer", "16"), ("in 7", "17")];
    assert_both_ways::<In>(&rows);
    assert_eq!(code::<In>("in 5").unwrap(), "15");
    assert_eq!(refusal::<In>(&[0x1F]), "the value 15 is reserved");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_reassemble_or_are_refused(
        first in proptest::sample::select(&[0x10, 0x21, 0x28, 0x2C, 0x35, 0x40, 0x50][..]),
        rest in proptest::collection::vec(any::<u8>(), 0..6),
    ) {
        assert_reassembles::<Inst>(&[&[first], &rest[..]].concat());
    }
}
