//! Writes a starting corpus for each target, from the project's samples.

use std::{fs, io};

use ptx_core::nvptx::isa::InstOpcode;
use ptx_core::nvptx::module::Module;
use ptx_core::prelude::*;
use ptx_core::{amdgpu, nvptx};

const HEADER: &str = ".version 9.5\n.target sm_100a\n.address_size 64\n";
const COMPILED: &str = ".globl f\nf: s_add_u32 s0, s0, f@rel32@lo+4\n.section .rodata\n.text\n\
                        .amdhsa_kernel f\n.end_amdhsa_kernel\n.fill 2, 4, 1\ns_branch f";

fn write(target: &str, seeds: impl IntoIterator<Item: AsRef<[u8]>>) -> io::Result<()> {
    let folder = format!("{}/fuzz/corpus/{target}", env!("CARGO_MANIFEST_DIR"));
    fs::create_dir_all(&folder)?;
    seeds.into_iter().enumerate().try_for_each(|(n, seed)| fs::write(format!("{folder}/{n}"), seed))
}

fn main() -> io::Result<()> {
    write("template", InstOpcode::ALL.iter().map(|opcode| opcode.info().template()))?;

    let samples = ptx_tests::samples::legal();
    let instructions: Vec<nvptx::isa::Inst> = samples.iter().map(|row| row.instruction()).collect();
    let registers = ".reg .pred %p<9>; .reg .b32 %r<9>, %f<9>; .reg .b64 %rd<9>;";
    let kernels =
        instructions.iter().map(|inst| format!("{HEADER}.entry k {{ {registers}\n{inst}; }}"));
    let directives = include_str!("../data/directives.ptx");
    let items = directives.split("\n\n").map(|item| format!("{HEADER}{item}"));
    let texts: Vec<_> = kernels.chain(items).chain([directives.into()]).collect();
    write("ptx_text", &texts)?;

    // Every opcode field, with no operand bit set.
    let words: Vec<_> = (0..1_u64 << 15).map(|top| (top << 17 | 0x100).to_le_bytes()).collect();
    let read = |word: &[u8; 8]| amdgpu::Inst::disassemble_for(amdgpu::Cpu::Gfx8, word).ok();
    let (words, gcn): (Vec<[u8; 8]>, Vec<_>) =
        words.iter().filter_map(|word| Some((*word, read(word)?.0))).unzip();
    write("gcn_machine_code", words)?;
    write("gcn_text", gcn.iter().map(ToString::to_string))?;

    let programs = [
        include_str!("../data/mos6502/primes.s"),
        include_str!("../data/mos6502/operands.s"),
        include_str!("../data/riscv/local_labels.s"),
        "a: bz 1f; li n; .zero 250; .align 8; 1: j a + 2; .half a - ., n\nn = (1b - a) / 2",
        "1: li %rel_hi(b); li %rel_lo(1b); la b; .exact 1; .ascii \"a\\n\"; .org 9; .equ b, .",
        "a: ds_read_b32 v1, v[1+1] offset:b-a\n.p2align 4\nb: .long 1",
    ];
    write("assembly", programs)?;
    write("listing", [&b"\xAD\x10\0\xD0\xFB\x60"[..], b"\x14\x02\x01\0\0\0\x03\xFD\xFF\x0F"])?;

    let vectors = include_str!("../data/cdna/vectors.tsv").lines();
    let cdna: Vec<amdgpu::cdna::Inst> =
        vectors.filter_map(|row| row.split('\t').nth(1)?.parse().ok()).collect();
    let word = |inst: &amdgpu::cdna::Inst| {
        amdgpu::cdna::Cpu::ALL.iter().find_map(|&cpu| Some(inst.assemble_for(cpu).ok()?.to_vec()))
    };
    write("cdna_machine_code", cdna.iter().filter_map(word))?;
    let typed = include_str!("../data/cdna/typed.tsv").lines();
    let typed = typed.filter_map(|row| row.split('\t').nth(1)).chain([COMPILED]).map(String::from);
    write("cdna_text", cdna.iter().map(ToString::to_string).chain(typed))?;

    let modules = texts.iter().filter_map(|text| Module::parse(text).ok());
    let bytes = modules.map(|module| module.to_bytes()).chain(gcn.iter().map(Encode::to_bytes));
    write("portable_bytes", bytes.chain(instructions.iter().map(Encode::to_bytes)))
}
