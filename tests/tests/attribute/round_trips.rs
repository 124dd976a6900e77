//! Seeded properties: every value survives its text and its bytes, and no input panics.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use proptest::{collection, option};
use ptx_core::nvptx::{Address, CvtMode, CvtTypes, Name, Operand, Reg, RegClass, Space, Type};
use ptx_core::prelude::*;
use ptx_core::print::{Options, Printer};

#[ptx_instr(operand)]
#[derive(Clone, Debug, PartialEq)]
enum Expr {
    #[ptx_instr("#<0>")]
    Number(i64),
    #[ptx_instr("(<0> + <1>)")]
    Sum(Box<Self>, Box<Self>),
    Symbol(String),
}

#[ptx_instr]
#[derive(Clone, Debug, PartialEq)]
enum Inst {
    #[ptx_instr("cvt<0>.<1> <2>, <3>")]
    Cvt(CvtMode, CvtTypes, Reg, Operand),
    #[ptx_instr("ld<0><4?.L2::cache_hint>.<1> {<2*>}, [<3>]<4?, <4>>")]
    Ld(Space, Type, Vec<Reg>, Address, Option<Reg>),
    #[ptx_instr("ld <0><1? offset:<1>><2? mask:<2:#x>><3? glc>")]
    Amd(Expr, i16, i32, bool),
}

fn name() -> impl Strategy<Value = Name> {
    "[a-zA-V]|[a-z_$][a-z0-9_$]{1,20}".prop_map(|text| Name::new(&text).unwrap())
}

fn reg() -> impl Strategy<Value = Reg> {
    prop_oneof![
        (select(RegClass::ALL), any::<u32>(), 0..32)
            .prop_map(|(class, number, shift)| { Reg::numbered(class, number >> shift) }),
        "%[a-z]{1,3}[0-9]{0,3}".prop_map(|text| Reg::named(Name::new(&text).unwrap())),
    ]
}

fn operand() -> impl Strategy<Value = Operand> {
    prop_oneof![
        reg().prop_map(Operand::from),
        name().prop_map(Operand::from),
        any::<i64>().prop_map(Operand::Int),
        any::<u32>().prop_map(Operand::F32),
        any::<u64>().prop_map(Operand::F64),
    ]
}

fn expr() -> impl Strategy<Value = Expr> {
    let leaf =
        prop_oneof![any::<i64>().prop_map(Expr::Number), "[a-z]{1,9}".prop_map(Expr::Symbol)];
    leaf.prop_recursive(4, 16, 2, |inner| {
        (inner.clone(), inner).prop_map(|(a, b)| Expr::Sum(a.into(), b.into()))
    })
}

fn inst() -> impl Strategy<Value = Inst> {
    let mode = (0..0x80_u64).prop_filter_map("reserved", CvtMode::from_bits);
    let types = (select(Type::ALL), select(Type::ALL)).prop_map(|(dst, src)| CvtTypes { dst, src });
    let address = (reg(), any::<i64>()).prop_map(|(base, offset)| Address::new(base, offset));
    let regs = collection::vec(reg(), 0..5);
    let often_zero = || prop_oneof![Just(0), any::<i16>()];
    prop_oneof![
        (mode, types, reg(), operand()).prop_map(|(a, b, c, d)| Inst::Cvt(a, b, c, d)),
        (select(Space::ALL), select(Type::ALL), regs, address, option::of(reg()))
            .prop_map(|(a, b, c, d, e)| Inst::Ld(a, b, c, d, e)),
        (expr(), often_zero(), often_zero(), any::<bool>()).prop_map(|(a, b, c, d)| Inst::Amd(
            a,
            b,
            c.into(),
            d
        )),
    ]
}

/// `bytes` with one of them replaced.
fn corrupted(mut bytes: Vec<u8>, at: prop::sample::Index, byte: u8) -> Vec<u8> {
    *at.get_mut(&mut bytes) = byte;
    bytes
}

proptest! {
    #![proptest_config(Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn text_reads_back(inst in inst(), hex: bool) {
        let mut text = String::new();
        Printer::new(&mut text).options(Options::new().with_hex_immediates(hex)).instruction(&inst);
        prop_assert_eq!(text.parse(), Ok(inst), "{}", text);
    }

    #[test]
    fn bytes_read_back(inst in inst()) {
        prop_assert_eq!(Inst::from_bytes(&inst.to_bytes()), Ok(inst));
    }

    #[test]
    fn corrupt_text_is_refused_or_stable(inst in inst(), at: prop::sample::Index, byte in 0..128_u8) {
        let text = corrupted(inst.to_string().into(), at, byte);
        match String::from_utf8_lossy(&text).parse::<Inst>() {
            Ok(read) => prop_assert_eq!(read.to_string().parse::<Inst>().map(|again| again.to_string()), Ok(read.to_string())),
            Err(error) => prop_assert!(error.span().end <= text.len()),
        }
    }

    #[test]
    fn corrupt_bytes_are_refused_or_stable(inst in inst(), at: prop::sample::Index, byte: u8) {
        let bytes = corrupted(inst.to_bytes(), at, byte);
        match Inst::from_bytes(&bytes) {
            Ok(read) => prop_assert_eq!(Inst::from_bytes(&read.to_bytes()), Ok(read)),
            Err(error) => prop_assert!(error.offset() <= bytes.len()),
        }
    }
}
