//! Whole programs and pseudo-instructions.

use ptx_core::assembler::Disassembler;
use ptx_core::passes::Line;
use ptx_tests::assembling;
use ptx_tests::riscv::formats::{I, Shift, U};
use ptx_tests::riscv::{Cpu, Inst, X};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{assert_agree, build, bytes};

#[test]
fn programs_and_their_listings_give_the_bytes_of_llvm_mc() {
    for (text, hex) in [
        (include_str!("../../data/riscv/atomics.s"), include_str!("../../data/riscv/atomics.hex")),
        (
            include_str!("../../data/riscv/local_labels.s"),
            include_str!("../../data/riscv/local_labels.hex"),
        ),
    ] {
        let code = build(text, Cpu::Gc).unwrap();
        assert!(code == bytes(hex.trim()));
        assembling::listing::<Inst>(Cpu::Gc, &code);
    }
}

#[test]
fn any_bytes_have_a_listing() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let code: Vec<u8> = (0..5001).map(|_| random.random()).collect();
    [Cpu::G, Cpu::Gc].into_iter().for_each(|cpu| assembling::listing::<Inst>(cpu, &code));
}

#[test]
fn a_branch_grows_only_as_far_as_it_must() {
    for (gap, hex) in [(252, "7dcd"), (254, "63010510"), (4092, "19e16f100000")] {
        let code = build(&format!("beqz a0, 1f; .zero {gap}; 1:"), Cpu::Gc).unwrap();
        assert_eq!(code[..code.len() - gap], bytes(hex), "{gap}");
    }
}

#[test]
fn a_branch_that_grows_again_has_zero_last() {
    for (text, cpu, hex) in [
        ("beq zero, a0, 1f", Cpu::Gc, "63020510"),
        ("beq zero, a0, 1f", Cpu::G, "6302a010"),
        ("beq zero, a0, 260", Cpu::Gc, "6302a010"),
    ] {
        let code = build(&format!("{text}; .zero 256; 1:"), cpu).unwrap();
        assert_eq!(code[..4], bytes(hex), "{text}");
    }
    assembling::listing::<Inst>(Cpu::Gc, &[bytes("6302a010"), [1, 0].repeat(200)].concat());
}

#[test]
fn a_number_that_names_a_label_does_not_shrink() {
    let text = "a: nop; b: li a0, b - a; .equ SIZE, b - a; li a3, SIZE";
    assert_eq!(build(text, Cpu::Gc), Ok(bytes("0100130520008946")));
}

/// Whoever writes `j . + 8` counts on its four bytes. These are the bytes of llvm-mc.
#[test]
fn a_jump_to_a_sum_does_not_shrink() {
    for (text, hex) in [
        ("j . + 8", "6f008000"),
        ("j . - 8", "6ff09fff"),
        ("j 1f + 2; 1: nop", "6f0060000100"),
        ("j .", "01a0"),
        ("next = . + 8; j next", "21a0"),
    ] {
        assert_eq!(build(text, Cpu::Gc), Ok(bytes(hex)), "{text}");
    }
}

#[test]
fn a_symbol_may_have_the_name_of_a_register() {
    let code = bytes("e7800000");
    let listing = Disassembler::<Inst>::new(Cpu::Gc).with_symbols([("ra", 0)]).list(&code);
    assert_eq!(build(&listing.to_string(), Cpu::Gc), Ok(code.clone()));
}

#[test]
fn two_bytes_of_padding_are_a_short_nop_on_either_processor() {
    for cpu in [Cpu::G, Cpu::Gc] {
        assert_eq!(build(".byte 7; .p2align 3", cpu), Ok(bytes("0700010013000000")));
    }
}

#[test]
fn a_pseudo_instruction_says_what_it_cannot_do() {
    for (text, part) in [
        ("lw a0, 8", "such as `8(sp)`"),
        ("a: .zero 4096; b: li a0, b - a", "use `%hi` and `%lo`"),
        ("call . + 0x80000000", "out of reach"),
        ("auipc a0, %pcrel_hi(. + 0x80000000)", "out of reach"),
    ] {
        let message = build(text, Cpu::Gc).unwrap_err();
        assert!(message.contains(part), "{text}: {message}");
    }
}

/// Numbers of up to `bits` bits and a sign, many of them with runs of zeros or ones.
pub fn constants(bits: u32) -> Vec<i64> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let edges = (0..=bits).flat_map(|bit| [-2049, -2048, -1, 0, 1].map(|by| (1_i128 << bit) + by));
    let drawn = (0..2000).map(|_| {
        i128::from(random.random::<i64>() >> random.random_range(0..64))
            << random.random_range(0..32)
    });
    let all = edges.chain(drawn).flat_map(|value| [value, -value]);
    all.filter(|value| matches!(value >> bits, 0 | -1)).map(|value| value as i64).collect()
}

/// What `code` leaves in `a0`.
fn run(code: &[u8]) -> i64 {
    Disassembler::<Inst>::new(Cpu::G).list(code).code().fold(0x5555, |a0, line| {
        let read = |register| if register == X::A0 { a0 } else { 0_i64 };
        match line {
            Line::Instruction(inst) => match inst {
                Inst::Lui(U { imm, .. }) => (imm << 12).cast_signed().into(),
                Inst::Addi(I { rs1, imm, .. }) => read(rs1).wrapping_add(imm.into()),
                Inst::Addiw(I { rs1, imm, .. }) => {
                    (read(rs1) as i32).wrapping_add(imm.into()).into()
                }
                Inst::Slli(Shift { rs1, shamt, .. }) => read(rs1) << shamt,
                Inst::Bseti(Shift { rs1, shamt, .. }) => read(rs1) | 1 << shamt,
                other => panic!("{other} makes no constant"),
            },
            Line::Label(_) => a0,
        }
    })
}

#[test]
fn li_loads_any_number_of_64_bits() {
    assert_agree(constants(63).into_iter().map(|value| {
        let code = build(&format!("li a0, {value:#x}"), Cpu::G).unwrap();
        assert!(code.len() <= 8 * 4, "{value:#x}");
        (value, run(&code), value)
    }));
}
