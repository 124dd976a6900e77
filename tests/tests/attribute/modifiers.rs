//! A user's own modifiers and composite operands.

use ptx_core::nvptx::Reg;
use ptx_core::prelude::*;

use crate::assert_text;

#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Shape {
    #[default]
    #[ptx_instr("")]
    Scalar,
    #[ptx_instr(".2d")]
    Plane,
    #[ptx_instr(".16x32bx2")]
    Tile = 4,
    #[ptx_instr(".sp::2:4")]
    Sparse,
    Shared,
    #[ptx_instr(".shared::cluster.and.a.long.tail")]
    Cluster,
}

#[ptx_instr(modifier, "<shape><fast?.fast><level?.level<level>>")]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Mode {
    #[ptx_instr(bits(2:0))]
    shape: Shape,
    #[ptx_instr(bits(4))]
    fast: bool,
    #[ptx_instr(bits(15:8))]
    level: u8,
}

const MODE: Mode = Mode { shape: Shape::Sparse, fast: true, level: 3 };

#[test]
fn spellings_need_not_be_identifiers() {
    let texts = ["", ".2d", ".16x32bx2", ".sp::2:4", ".shared", ".shared::cluster.and.a.long.tail"];
    assert_eq!(Shape::ALL.len(), texts.len());
    for (&shape, text) in Shape::ALL.iter().zip(texts) {
        assert_text(shape, text);
    }
    assert!(".shared::cta".parse::<Shape>().is_err());
}

#[test]
fn a_packed_struct_has_constant_masks_and_bits() {
    const BITS: u64 = MODE.to_bits();
    assert_eq!(BITS, 0x315);
    assert_eq!([Mode::SHAPE_MASK, Mode::FAST_MASK, Mode::LEVEL_MASK], [0x7, 0x10, 0xFF00]);
    assert_eq!([Mode::SHAPE_SHIFT, Mode::FAST_SHIFT, Mode::LEVEL_SHIFT], [0, 4, 8]);
    assert_eq!(<Mode as Modifier>::from_bits(BITS), Some(MODE));
}

#[test]
fn from_bits_takes_exactly_what_to_bits_gives() {
    let valid = (0..1 << 17).filter_map(|bits| Some((bits, Mode::from_bits(bits)?)));
    assert_eq!(
        valid.inspect(|(bits, mode)| assert_eq!(mode.to_bits(), *bits)).count(),
        6 * 2 * 256
    );
    assert_eq!(Mode::from_bits(1 << 63), None);
}

#[test]
fn a_packed_struct_prints_whole_or_part_by_part() {
    #[ptx_instr]
    #[derive(Debug, PartialEq)]
    enum Inst {
        #[ptx_instr("whole<0>")]
        Whole(Mode),
        #[ptx_instr("parts<0.fast?.quick>.b32<0.shape> <0.level>")]
        Parts(Mode),
    }

    assert_text(Inst::Whole(MODE), "whole.sp::2:4.fast.level3");
    assert_text(Inst::Parts(MODE), "parts.quick.b32.sp::2:4 3");
    assert_text(Inst::Parts(Mode { shape: Shape::Scalar, fast: false, level: 0 }), "parts.b32 0");
    assert_eq!("whole.level3.fast.sp::2:4".parse(), Ok(Inst::Whole(MODE)));
}

#[test]
fn a_composite_operand_has_its_own_template() {
    #[ptx_instr(modifier)]
    #[derive(Debug, PartialEq)]
    enum Half {
        H0,
        H1,
    }
    #[ptx_instr(operand, "<minus?-><reg><half>")]
    #[derive(Debug, PartialEq)]
    struct Source {
        minus: bool,
        reg: Reg,
        half: Option<Half>,
    }
    #[ptx_instr("vadd <0>, <1>")]
    #[derive(Debug, PartialEq)]
    struct Vadd(Source, Source);

    let first = Source { minus: true, reg: Reg::r(2), half: Some(Half::H1) };
    let second = Source { minus: false, reg: Reg::r(3), half: None };
    assert_text(Vadd(first, second), "vadd -%r2.h1, %r3");
}

#[test]
fn the_parts_of_an_optional_operand_stand_apart() {
    #[ptx_instr(modifier)]
    #[derive(Debug, PartialEq)]
    enum Logic {
        And,
        Or,
    }
    #[ptx_instr(operand, "<op> <with>")]
    #[derive(Debug, PartialEq)]
    struct Combine {
        op: Logic,
        with: Reg,
    }
    #[ptx_instr("setp<c?<c.op>> <p><c?, <c.with>>")]
    #[derive(Debug, PartialEq)]
    struct Setp {
        p: Reg,
        c: Option<Combine>,
    }

    let c = Some(Combine { op: Logic::Or, with: Reg::p(2) });
    assert_text(Setp { p: Reg::p(1), c }, "setp.or %p1, %p2");
    assert_text(Setp { p: Reg::p(1), c: None }, "setp %p1");
}

#[test]
fn one_of_and_rules_name_any_variant_of_a_long_enum() {
    #[ptx_instr(modifier)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[rustfmt::skip]
    enum Long {
        A0, A1, A2, A3, A4, A5, A6, A7, A8, A9,
        B0, B1, B2, B3, B4, B5, B6, B7, B8, B9,
        C0, C1, C2, C3, C4, C5, C6, C7, C8, C9,
        D0, D1, D2, D3, D4, D5, D6, D7, D8, D9,
        E0, E1, E2, E3, E4, E5, E6, E7, E8, E9,
        F0, F1, F2, F3, F4, F5, F6, F7, F8, F9,
        G0, G1, G2, G3, G4, G5, G6, G7, G8, G9,
        H0, H1, H2, H3, H4, H5, H6, H7, H8, H9,
        I0, I1, I2, I3, I4, I5, I6, I7, I8, I9,
        J0, J1, J2, J3, J4, J5, J6, J7, J8, J9,
        K0, K1, K2, K3, K4, K5, K6, K7, K8, K9,
        L0, L1, L2, L3, L4, L5, L6, L7, L8, L9,
        M0, M1, M2, M3, M4, M5, M6, M7, M8, M9,
        N0, N1, N2, N3, N4, N5, N6, N7, N8, N9,
        O0, O1, O2, O3, O4, O5, O6, O7, O8, O9,
    }
    const LATE: &[Long] = &[Long::M6, Long::O9];
    #[ptx_instr("op<0?.wide>.<1>", rules(0 => 1 not in [..LATE]))]
    #[derive(Debug, PartialEq)]
    struct Op(bool, #[ptx_instr(one_of(A0, N0, ..LATE))] Long);

    for &value in Long::ALL {
        let (op, is_late) = (Op(false, value), LATE.contains(&value));
        let is_allowed = is_late || matches!(value, Long::A0 | Long::N0);
        assert_eq!(op.to_string().parse::<Op>().is_ok(), is_allowed, "{op}");
        assert_eq!(Op::from_bytes(&op.to_bytes()).is_ok(), is_allowed, "{op}");
        assert_eq!(Op(true, value).validate(&mut ()).is_empty(), is_allowed && !is_late, "{op}");
    }
    let found = Op(true, Long::O9).validate(&mut ());
    assert_eq!(found[0].to_string(), "`.wide` needs `.a0` or `.n0`, not `.o9`");
}
