//! What eBPF needs of the attribute, on a few of its instructions. None starts with a mnemonic.

use ptx_core::prelude::*;

use crate::judge::refusals;
use crate::{code, complaint, refusal};

#[ptx_instr(register, "r<0>")]
#[derive(Debug, PartialEq)]
struct R(#[ptx_instr(range(..=10))] u8);

#[ptx_instr(operand)]
#[derive(Debug)]
enum Size {
    U32,
    U16,
    U8,
    U64,
}

#[ptx_instr(width = 64)]
struct Slot {
    #[ptx_instr(bits(4:3))]
    size: Size,
    #[ptx_instr(bits(11:8))]
    dst: R,
    #[ptx_instr(bits(15:12))]
    src: R,
    #[ptx_instr(bits(31:16), signed)]
    offset: i16,
    #[ptx_instr(bits(63:32), signed, either_sign)]
    imm: i64,
}

#[ptx_instr(like = Slot)]
#[derive(Debug)]
enum Inst {
    #[ptx_instr("<dst> += <imm>", fixed(7:0 = 0x07))]
    Add { dst: R, imm: i64 },
    #[ptx_instr("<dst> = <src>", fixed(7:0 = 0xBF))]
    Move { dst: R, src: R },
    #[ptx_instr("<dst> = -<dst>", fixed(7:0 = 0x87))]
    Negate { dst: R },
    #[ptx_instr("<dst> = *(<size> *)(<src> <offset:+_>)", fixed(7:5 = 3, 2:0 = 1))]
    Load { size: Size, dst: R, src: R, offset: i16 },
    #[ptx_instr("*(<size> *)(<dst> <offset:+_>) = <imm>", fixed(7:5 = 3, 2:0 = 2))]
    Store { size: Size, dst: R, offset: i16, imm: i64 },
    #[ptx_instr("if <dst> <gt> <src> goto <offset:+>", fixed(7:0 = 0x2D))]
    Greater { dst: R, src: R, offset: i16 },
    #[ptx_instr("<dst> = <wide> ll", width = 128, fixed(7:0 = 0x18))]
    Wide {
        dst: R,
        #[ptx_instr(bits(127:96, 63:32), signed)]
        wide: i64,
    },
}

#[test]
#[ignore = "needs llvm-mc"]
fn lines_give_the_bytes_and_the_text_of_llvm_mc() {
    let legal = "
        r0 = r10; r1 = -r1; r1 += 5; r1 += -1; r1 += 0xffffffff; r1 += -2147483648
        r0 = *(u32 *)(r1 - 4); r0 = *(u64 *)(r10 + 0); r9 = *(u8 *)(r1+32767)
        *(u16 *)(r10 - 32768) = 7; if r1 > r2 goto +2; if r1 > r2 goto -2
        r1 = 0x123456789a ll; r1 = -2 ll";
    assert_eq!(refusals::<Inst>("bpfel", legal), 0);
    let illegal = "r12 = r1; r1 = -r2; r0 = *(u32 *)(r1 + 65536)";
    assert_eq!(refusals::<Inst>("bpfel", illegal), 3);
}

/// llvm-mc only warns, and cuts it.
#[test]
fn a_number_that_fits_with_neither_sign_is_refused() {
    let error = code::<Inst>("r1 += 0x100000000").unwrap_err();
    assert_eq!(error, "`imm` is 4294967296, but must be from -2147483648 to 4294967295");
}

/// LLVM also has an `r11`, for its own use.
#[test]
fn the_last_register_is_r10() {
    assert!(complaint::<Inst>("r11 = r0").contains("10"));
    assert!(Inst::Move { dst: R(11), src: R(0) }.assemble().is_err());
    assert_eq!(
        refusal::<Inst>(&[0xBF, 0x0B, 0, 0, 0, 0, 0, 0]),
        "the value 11 is reserved in `dst`"
    );
}
