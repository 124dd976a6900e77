//! The 6502, on its own and against ca65.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use ptx_core::assembler::{Assembler, Content, Disassembler};
use ptx_core::passes::Blocks;
use ptx_core::prelude::*;
use ptx_tests::mos6502::Inst;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

const PROGRAMS: [&str; 3] = [
    include_str!("../data/mos6502/primes.s"),
    include_str!("../data/mos6502/operands.s"),
    include_str!("../data/mos6502/labels.s"),
];

/// Each way to write an operand.
const OPERANDS: [&str; 18] = [
    "", "a", "#$12", "$12", "$12,x", "$12,y", "$1234", "$1234,x", "$1234,y", "a:$12", "a:$12,x",
    "a:$12,y", "($12,x)", "($12),y", "($1234)", "#$123", "($123,x)", "($123),y",
];

fn ours(text: &str) -> Result<Vec<u8>, String> {
    let program = Assembler::<Inst>::new(()).build(text).map_err(|errors| errors.to_string())?;
    Ok(program.into_code())
}

fn list(code: &[u8], origin: u64) -> String {
    Disassembler::<Inst>::new(()).with_origin(origin).list(code).to_string()
}

/// The bytes that ca65 and ld65 make of `text`, or the numbers of the lines that ca65 refuses.
fn theirs(text: &str) -> Result<Vec<u8>, BTreeSet<usize>> {
    let folder = tempfile::tempdir().unwrap();
    let run = |program, arguments: &str| {
        let done = Command::new(program).args(arguments.split(' ')).current_dir(&folder).output();
        done.expect("ca65 and ld65 are in Debian's cc65")
    };
    let memory =
        "MEMORY { ALL: start = 0, size = $10000, file = %O; } SEGMENTS { CODE: load = ALL; }";
    fs::write(folder.path().join("flat.cfg"), memory).unwrap();
    fs::write(folder.path().join("in.s"), format!("{text}\n")).unwrap();
    let done = run("ca65", "in.s -o in.o");
    if !done.status.success() {
        let report = String::from_utf8(done.stderr).unwrap();
        let number = |line: &str| {
            line.split(|c: char| !c.is_ascii_digit()).find_map(|word| word.parse().ok())
        };
        return Err(report
            .lines()
            .filter(|line| line.contains("Error"))
            .filter_map(number)
            .collect());
    }
    assert!(run("ld65", "-C flat.cfg in.o -o out").status.success(), "{text}");
    Ok(fs::read(folder.path().join("out")).unwrap())
}

/// Each opcode with operands in and above the zero page.
fn every_opcode() -> Vec<u8> {
    let starts = (0..=255).flat_map(|opcode| [[opcode, 0x34, 0x12], [opcode, 0x34, 0]]);
    starts
        .filter_map(|bytes| Some(bytes[..Inst::disassemble(&bytes).ok()?.1].to_vec()))
        .flatten()
        .collect()
}

#[test]
fn all_151_opcodes_are_listed_as_instructions() {
    let code = every_opcode();
    let listing = Disassembler::<Inst>::new(()).with_origin(0x8000).list(&code);
    let is_instruction = |content: &Content<Inst>| matches!(content, Content::Instruction(_));
    let lines = listing.lines().iter().filter(|line| is_instruction(&line.content));
    assert_eq!(lines.map(|line| line.bytes[0]).collect::<BTreeSet<_>>().len(), 151);
    assert!(!listing.to_string().contains(".byte"));
    assert_eq!(ours(&listing.to_string()), Ok(code));
}

#[test]
fn the_long_form_is_marked_only_where_it_must_be() {
    let listing =
        list(&[0xA5, 0x10, 0xAD, 0x10, 0, 0xAD, 0, 0x10, 0xB9, 0x10, 0, 0xD0, 0xF3, 0x02], 0x600);
    let wanted = [
        ".org $0600",
        "L0600:",
        "lda $10",
        "lda a:$10",
        "lda $1000",
        "lda $10,y",
        "bne L0600",
        ".byte $02",
    ];
    assert_eq!(listing.lines().map(str::trim).collect::<Vec<_>>(), wanted);
}

#[test]
fn a_loop_has_its_graph() {
    let code = ours("ldx #8\nagain: dex\nbne again\nrts").unwrap();
    let graph = Blocks::split(Disassembler::<Inst>::new(()).list(&code).code()).graph().unwrap();
    assert_eq!([0, 1, 2].map(|block| graph.successors(block)), [&[1][..], &[1, 2], &[]]);
}

/// These are the bytes of ca65.
#[test]
fn small_habits_of_hand_written_programs() {
    assert_eq!(ours("sta *+4\nlda #0"), Ok(vec![0x8D, 4, 0, 0xA9, 0]));
    assert_eq!(ours("cmp #'\\'\n.asciiz \"a\", \"b\""), Ok(vec![0xC9, 0x5C, 0x61, 0x62, 0]));
}

#[test]
fn parentheses_after_the_mnemonic_are_indirect() {
    assert_eq!(ours("lda (later),y\nlda #(1 + 2) * 3\nlater = 4"), Ok(vec![0xB1, 4, 0xA9, 9]));
    assert!(ours("lda ($1234),y").unwrap_err().starts_with("1:6: "));
}

#[test]
fn a_local_name_lasts_until_the_next_other_name() {
    let program = Assembler::<Inst>::new(()).build(PROGRAMS[2]).unwrap();
    let loops = ["print@loop", "wait@loop"].map(|name| program.symbol(name));
    assert_eq!(loops, [Some(0x803), Some(0x810)]);
    assert_eq!(ours("a1: nop\n@x: nop\nb = 1\nbne @x").unwrap_err(), "4:5: `@x` is not defined");
    assert_eq!(ours("bne :++\n:").unwrap_err(), "1:5: there are too few `:` after this");
    assert_eq!(ours(": bne :--").unwrap_err(), "1:7: there are too few `:` before this");
}

#[test]
fn a_branch_does_not_grow() {
    let error = ours("bne far\n.res 128\nfar:").unwrap_err();
    assert_eq!(
        error,
        "1:1: the target is out of reach: the value is 128, but must be from -128 to 127"
    );
}

#[test]
#[ignore = "needs ca65"]
fn ca65_takes_the_same_operands_for_each_mnemonic() {
    let mnemonics: BTreeSet<_> =
        <Inst as InstructionSet>::Opcode::ALL.iter().map(|opcode| opcode.mnemonic()).collect();
    assert_eq!(mnemonics.len(), 56);
    let mut opcodes = BTreeSet::new();
    for mnemonic in mnemonics {
        for operand in OPERANDS {
            let text = format!(".org $1200\n{mnemonic} {operand}");
            let wanted = theirs(&text).ok();
            assert_eq!(ours(&text).ok(), wanted, "{text}");
            assert_eq!(ours(&text.to_uppercase()).ok(), wanted, "{text}");
            opcodes.extend(wanted.map(|bytes| bytes[0]));
        }
    }
    assert_eq!(opcodes.len(), 151);
}

#[test]
#[ignore = "needs ca65"]
fn programs_have_the_bytes_that_ca65_gives_them() {
    for text in PROGRAMS {
        assert_eq!(ours(text).unwrap(), theirs(text).unwrap());
    }
}

#[test]
#[ignore = "needs ca65"]
fn ca65_builds_each_listing_to_its_bytes() {
    let mut noise = vec![0; 4000];
    SmallRng::seed_from_u64(6502).fill_bytes(&mut noise);
    let programs = PROGRAMS.map(|text| ours(text).unwrap());
    for code in programs.into_iter().chain([every_opcode(), noise]) {
        for origin in [0, 0x80, 0xC000] {
            assert_eq!(theirs(&list(&code, origin)).as_ref(), Ok(&code), "at {origin:#x}");
        }
    }
}
