//! Bytes to typed instructions, and on to text.

use std::hint::black_box;

use capstone::arch::riscv::{ArchExtraMode, ArchMode};
use capstone::prelude::*;
use ptx_core::prelude::*;
use ptx_core::print::Printer;
use raki::Decode;

use crate::Runner;
use crate::riscv::{Cpu, Inst};

/// Runs `step` on each instruction of `code`. It gives the length of one that it can decode. One
/// that it cannot is passed over, and not counted.
fn walk<'a>(
    name: &'static str,
    code: &'a [u8],
    mut step: impl FnMut(&[u8]) -> Option<usize> + 'a,
) -> Runner<'a> {
    let pass = move || {
        let (mut rest, mut count) = (black_box(code), 0);
        while let [first, _, _, _, ..] = rest {
            let len = step(rest).inspect(|_| count += 1);
            rest = &rest[len.unwrap_or(if first & 3 == 3 { 4 } else { 2 })..];
        }
        count
    };
    (name, Box::new(pass))
}

/// `len`, with `instruction` kept from the optimiser.
fn kept<T>(instruction: &T, len: usize) -> usize {
    black_box(instruction);
    len
}

fn word(bytes: &[u8]) -> u32 {
    u32::from_le_bytes(*bytes.first_chunk().expect("four bytes"))
}

pub fn alone(code: &[u8]) -> Vec<Runner<'_>> {
    let target: riscv_isa::Target =
        "RV64IMAFDCZicsr_Zifencei_Zba_Zbb_Zbs".parse().expect("a target");
    vec![
        walk("ours", code, |bytes| {
            Inst::disassemble_for(Cpu::Gc, bytes).as_ref().ok().map(|(it, len)| kept(it, *len))
        }),
        walk("rv-asm", code, |bytes| {
            let len = |is_short| if is_short == rv_asm::IsCompressed::Yes { 2 } else { 4 };
            let decoded = rv_asm::Inst::decode(word(bytes), rv_asm::Xlen::Rv64);
            decoded.as_ref().ok().map(|(it, is_short)| kept(it, len(*is_short)))
        }),
        walk("riscv-isa", code, move |bytes| {
            riscv_isa::decode_le_bytes(bytes, &target).as_ref().map(|(it, len)| kept(it, *len))
        }),
        walk("raki", code, |bytes| match word(bytes) {
            long if long & 3 == 3 => {
                long.decode(raki::Isa::Rv64).as_ref().ok().map(|it| kept(it, 4))
            }
            short => (short as u16).decode(raki::Isa::Rv64).as_ref().ok().map(|it| kept(it, 2)),
        }),
    ]
}

pub fn and_print(code: &[u8]) -> Vec<Runner<'_>> {
    let mut text = String::new();
    let ours = move || {
        text.clear();
        let mut printer = Printer::new(&mut text);
        let (_, mut pass) = walk("", code, |bytes| {
            let decoded = Inst::disassemble_for(Cpu::Gc, bytes);
            let (instruction, len) = decoded.as_ref().ok()?;
            printer.instruction(instruction).text("\n");
            Some(*len)
        });
        pass()
    };
    // Its quickest way: no details, and one instruction's buffer used again and again.
    let capstone = Capstone::new().riscv().mode(ArchMode::RiscV64);
    let capstone =
        capstone.extra_mode([ArchExtraMode::RiscVC].into_iter()).build().expect("Capstone");
    let theirs = move || {
        let (mut rest, mut count) = (code, 0);
        while let [first, _, _, _, ..] = rest {
            let (mut all, mut len) = (capstone.disasm_iter(rest, 0).expect("memory"), 0);
            while let Some(instruction) = all.next() {
                (len, count) = (len + kept(&instruction, instruction.len()), count + 1);
            }
            rest = &rest[if len > 0 {
                len
            } else if first & 3 == 3 {
                4
            } else {
                2
            }..];
        }
        count
    };
    vec![("ours", Box::new(ours)), ("capstone", Box::new(theirs))]
}
