//! Numbers that no one instruction can hold.

use super::formats::{I, Shift, U};
use super::{Inst, X};

/// The low 12 bits of `value`, signed.
pub fn low(value: i64) -> i16 {
    (value << 52 >> 52) as i16
}

/// The 20 bits to which [`low`] is added, to give the low 32 bits of `value`.
pub fn high(value: i64) -> u32 {
    (value.wrapping_add(0x800) >> 12) as u32 & 0xF_FFFF
}

/// Gives `push` the instructions that load `value`. Up to 32 bits, they are llvm-mc's.
pub fn load<E>(rd: X, value: i64, push: &mut impl FnMut(Inst) -> Result<(), E>) -> Result<(), E> {
    let (imm, zeros) = (low(value), value.trailing_zeros() as u8);
    let is_word = i32::try_from(value).is_ok();
    if value == imm.into() {
        push(Inst::Addi(I { rd, rs1: X::Zero, imm }))
    } else if value.count_ones() == 1 && (value == 2048 || !is_word) {
        push(Inst::Bseti(Shift { rd, rs1: X::Zero, shamt: zeros }))
    } else if is_word && imm != 0 && (-32..32).contains(&(value >> zeros)) || !is_word && imm == 0 {
        load(rd, value >> zeros, push)?;
        push(Inst::Slli(Shift { rd, rs1: rd, shamt: zeros }))
    } else if is_word {
        push(Inst::Lui(U { rd, imm: high(value) }))?;
        match value {
            _ if imm == 0 => Ok(()),
            // `lui` has made a negative number, from which only a 32-bit sum comes back.
            0x7FFF_F800.. => push(Inst::Addiw(I { rd, rs1: rd, imm })),
            _ => push(Inst::Addi(I { rd, rs1: rd, imm })),
        }
    } else {
        load(rd, value.wrapping_sub(imm.into()), push)?;
        push(Inst::Addi(I { rd, rs1: rd, imm }))
    }
}
