//! Labels, expressions and directives.

use ptx_core::assembler::Assembler;
use ptx_tests::toy::Inst;

use super::{build, program};

#[track_caller]
fn value(expression: &str) -> i64 {
    let late = build(&format!(".quad zero + ({expression})\nzero = 0"));
    assert_eq!(late, build(&format!(".quad {expression}")), "{expression}");
    i64::from_le_bytes(late.try_into().unwrap())
}

#[test]
fn operators_bind_as_in_llvm_mc() {
    for (expression, wanted) in [
        ("1 + 2 * 3", 7),
        ("(1 + 2) * 3", 9),
        ("1 << 2 + 1", 5),
        ("1 + 2 & 2", 3),
        ("10 - 3 - 2", 5),
        ("64 / 4 / 2", 8),
        ("-7 / 2", -3),
        ("7 % 4 ^ 1 | 8", 10),
        ("-1 >> 60", 15),
        ("-~+5", 6),
        ("0xffffffffffffffff", -1),
        ("0x7fffffffffffffff + 1", i64::MIN),
        ("0b11 + 010 + 'a' + '\\n' + ';' + '#'", 3 + 8 + 97 + 10 + 59 + 35),
        ("%hi(0x1234) + 1", 0x13),
        ("1 /* two */ + 3", 4),
    ] {
        assert_eq!(value(expression), wanted, "{expression}");
    }
}

#[test]
fn a_name_may_be_used_before_it_is_defined() {
    let program =
        program("li size; .byte twice\nstart: nop; end:\nsize = end - start\n.equ twice, 2 * size");
    assert_eq!(program.code(), [0x12, 2, 4, 0x11, 0]);
    let symbols: Vec<_> = program.symbols().collect();
    assert_eq!(symbols, [("size", 2), ("twice", 4), ("start", 3), ("end", 5)]);
}

#[test]
fn a_numeric_label_is_the_nearest_in_its_direction() {
    let text = "1: .byte 1b, 1f\n1: 10: .byte 1b, 1f, 10b; li 1f - 1b\n0: 1: .byte 0b, 0b1";
    assert_eq!(build(text), [0, 2, 2, 7, 2, 0x12, 5, 7, 1]);
}

#[test]
fn the_current_address_is_that_of_each_datum() {
    assert_eq!(build(".byte 9, ., .; .half end - ., end - .; end:"), [9, 1, 2, 4, 0, 2, 0]);
    assert_eq!(build("nop; here = . + 1; nop; .byte here; li ."), [0x11, 0, 0x11, 0, 3, 0x12, 5]);
}

#[test]
fn a_constant_target_is_a_distance_wherever_it_is_defined() {
    for text in ["nop; j 8", "by = 8; nop; j by", "nop; j by; by = 8", "a: nop; b: j 4 * b - 4 * a"]
    {
        assert_eq!(build(text)[2..], [0x13, 4], "{text}");
    }
    assert_eq!(build("nop; j . + 8"), build("nop; j 8"));
    assert_eq!(build("a: nop; j to; to = a + 10"), build("nop; j 8"));
}

#[test]
fn an_integer_that_names_labels_chooses_its_twin() {
    assert_eq!(build("li end; .zero 125; end:")[..2], [0x12, 127]);
    assert_eq!(build("li end; .zero 126; end:")[..4], [2, 0, 130, 0]);
}

#[test]
fn an_operator_can_keep_the_length_and_pair_with_another() {
    assert_eq!(build("li %hi(0x100)"), [2, 0, 1, 0]);
    let text = "li %rel_lo(1f)\n1: li %rel_hi(far); li %rel_lo(1b); .zero 0x300; far:";
    assert_eq!(build(text)[..12], [2, 0, 8, 0, 2, 0, 3, 0, 2, 0, 8, 0]);
}

#[test]
fn alignment_pads_with_zeros_and_then_with_nops() {
    assert_eq!(build(".byte 9; .align 8; .byte 7"), [9, 0, 0x11, 0, 1, 0, 0, 0, 7]);
    assert_eq!(build(".org 6; .align 4; .align 1"), [0x11, 0]);
    assert_eq!(build(".byte 9; .align size; size = 4"), [9, 0, 0x11, 0]);
}

#[test]
fn an_origin_moves_the_labels_and_adds_no_bytes() {
    let program = program(".org base; a: .half b; .org 0x20; b: .half a\nbase = 0x1000");
    assert_eq!((program.code(), program.origin()), (&[0x20, 0, 0, 0x10][..], 0x1000));
    let program = Assembler::<Inst>::new(()).with_origin(0x40).build("a: .byte a").unwrap();
    assert_eq!((program.code(), program.origin()), (&[0x40][..], 0x40));
}

#[test]
fn a_size_may_depend_on_labels() {
    assert_eq!(build("nop; .zero 6 - .; .byte 9"), [0x11, 0, 0, 0, 0, 0, 9]);
    assert_eq!(build(".zero b - a; a: .byte 1, 2; b:"), [0, 0, 1, 2]);
    assert_eq!(build("a: .byte 4 / (b - a); b:"), [4]);
}

#[test]
fn exact_mode_keeps_each_encoding() {
    assert_eq!(build("nop; .exact 1; a: nop; j a; .exact 0; nop").len(), 2 + 4 + 4 + 2);
}

#[test]
fn strings_have_escapes_and_may_hold_any_marker() {
    assert_eq!(build(r##".ascii "a;#//\"\\\n\0\377\x7f"; nop"##), b"a;#//\"\\\n\0\xff\x7f\x11\0");
}

#[test]
fn a_file_as_people_save_it_builds_like_a_clean_one() {
    let clean = build("a:\nli 1\nj a\n");
    for saved in [
        &b"\xEF\xBB\xBFa:\r\n\tli\t1 # caf\xE9\r\n\r\nj a"[..],
        b"a :\rli 1\rj a\r",
        b";; a: b: li 1 /* over\nlines */ ;; j b // done",
    ] {
        assert_eq!(Assembler::<Inst>::new(()).build(saved).unwrap().code(), clean);
    }
    assert_eq!(build(""), []);
}

#[test]
fn long_chains_of_names_and_operators_need_no_stack() {
    let count = 20_000;
    let chain: String =
        (0..count).map(|n| format!("n{n} = n{0} + n{0} - n{0} + 1\n", n + 1)).collect();
    assert_eq!(program(&format!(".half n0\n{chain}n{count}:")).symbol("n0"), Some(count + 2));
    assert_eq!(value(&["1"; 50_000].join("+")), 50_000);
}
