//! Widths, byte orders, pieces and processors.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ptx_core::machine::{AssembleError, BitField, DisassembleError};
use ptx_core::prelude::*;

use crate::{assert_reassembles, code, refusal};

#[ptx_instr(register, "x<0>")]
#[derive(Clone, Copy, Debug, PartialEq)]
struct X(u8);

/// A register of a compressed instruction: `x8` to `x15`.
#[ptx_instr(operand, no_bits)]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Popular(X);

impl BitField for Popular {
    fn to_field(&self, (): ()) -> Result<i128, String> {
        match self.0 {
            X(number @ 8..16) => Ok((number - 8).into()),
            other => Err(format!("`{other}` is not one of `x8` to `x15`")),
        }
    }

    fn from_field(number: i128, (): ()) -> Option<Self> {
        Some(Self(X(u8::try_from(number + 8).ok()?)))
    }
}

#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq)]
enum Rounding {
    Rne = 0,
    Rtz = 1,
    #[ptx_instr("")]
    Dynamic = 7,
}

#[ptx_instr(width = 32, fixed(1:0 = 0b11))]
struct Standard {
    #[ptx_instr(bits(11:7))]
    rd: X,
    #[ptx_instr(bits(19:15))]
    rs1: X,
    #[ptx_instr(bits(24:20))]
    rs2: X,
    #[ptx_instr(bits(31:20), signed)]
    imm: i16,
    #[ptx_instr(bits(31, 7, 30:25, 11:8), signed, scale = 2)]
    offset: i16,
}

#[ptx_instr("<self> <rd>, <rs1>, <rs2>", like = Standard, fixed(6:2 = 0b01100), op_bits(31:25, 14:12))]
#[derive(Clone, Debug, PartialEq)]
struct Arithmetic {
    rd: X,
    rs1: X,
    rs2: X,
}

#[ptx_instr("<self> <rs1>, <rs2>, <offset>", like = Standard, fixed(6:2 = 0b11000), op_bits(14:12))]
#[derive(Clone, Debug, PartialEq)]
struct Branch {
    rs1: X,
    rs2: X,
    offset: i16,
}

/// A part of RISC-V, whose words are 16 or 32 bits wide.
#[ptx_instr]
#[derive(Clone, Debug, PartialEq)]
enum RiscV {
    #[ptx_instr(wrap, op = 0)]
    Add(Arithmetic),
    #[ptx_instr(wrap, op = 0x100)]
    Sub(Arithmetic),
    #[ptx_instr(wrap, op = 0)]
    Beq(Box<Branch>),
    #[ptx_instr(wrap, op = 1)]
    Bne(Box<Branch>),
    #[ptx_instr("addi <rd>, <rs1>, <imm>", like = Standard, fixed(6:2 = 0b00100, 14:12 = 0))]
    Addi { rd: X, rs1: X, imm: i16 },
    #[ptx_instr("fsqrt.s<rm> <rd>, <rs1>", like = Standard, fixed(6:2 = 0b10100, 31:25 = 0x2C))]
    Fsqrt {
        #[ptx_instr(bits(14:12))]
        rm: Rounding,
        rd: X,
        rs1: X,
    },
    #[ptx_instr("c.lw <rd>, <offset>(<rs1>)", width = 16, fixed(15:13 = 0b010, 1:0 = 0))]
    CLw {
        #[ptx_instr(bits(4:2))]
        rd: Popular,
        #[ptx_instr(bits(5, 12:10, 6), scale = 4)]
        offset: u8,
        #[ptx_instr(bits(9:7))]
        rs1: Popular,
    },
}

/// The bytes are llvm-mc's.
#[test]
fn fields_lie_in_pieces_signed_and_scaled() {
    for (text, bytes) in [
        ("add x1, x2, x3", "b3003100"),
        ("sub x31, x0, x17", "b30f1041"),
        ("addi x5, x6, -2048", "93020380"),
        ("addi x5, x6, 2047", "9302f37f"),
        ("beq x1, x2, -4096", "63802080"),
        ("bne x1, x2, 4094", "e39f207e"),
        ("bne x1, x2, 2730", "e395202a"),
        ("fsqrt.s.rtz x1, x2", "d3100158"),
        ("fsqrt.s x1, x2", "d3700158"),
        ("c.lw x8, 68(x15)", "e043"),
        ("c.lw x13, 56(x9)", "945c"),
    ] {
        assert_eq!(code::<RiscV>(text).as_deref(), Ok(bytes), "{text}");
        let inst: RiscV = text.parse().unwrap();
        let word = inst.assemble().unwrap();
        let followed = [&word[..], &[0xFF; 20]].concat();
        assert_eq!(RiscV::disassemble(&word), Ok((inst.clone(), word.len())));
        assert_eq!(RiscV::disassemble(&followed), Ok((inst, word.len())));
    }
}

#[test]
fn a_value_is_never_cut() {
    for (text, error) in [
        ("addi x1, x2, 2048", "`imm` is 2048, but must be from -2048 to 2047"),
        ("addi x1, x2, -2049", "`imm` is -2049, but must be from -2048 to 2047"),
        ("add x32, x0, x0", "`rd` is 32, but must be from 0 to 31"),
        ("beq x1, x2, 4096", "`offset` is 4096, but must be from -4096 to 4094"),
        ("beq x1, x2, -3", "`offset` is -3, but must be a multiple of 2 from -4096 to 4094"),
        ("c.lw x8, 128(x9)", "`offset` is 128, but must be from 0 to 124"),
        ("c.lw x8, 6(x9)", "`offset` is 6, but must be a multiple of 4 from 0 to 124"),
        ("c.lw x8, 0(x7)", "`rs1`: `x7` is not one of `x8` to `x15`"),
    ] {
        assert_eq!(code::<RiscV>(text), Err(error.into()));
    }
    let error = RiscV::Addi { rd: X(0), rs1: X(0), imm: 5000 }.assemble().unwrap_err();
    assert!(matches!(
        error,
        AssembleError::OutOfRange {
            field: "imm",
            value: 5000,
            min: -2048,
            max: 2047,
            scale: 1,
            ..
        }
    ));
}

#[test]
fn bad_bytes_are_refused() {
    let fsqrt = 0x5800_0053_u32;
    for (bytes, error) in [
        (&[0xFF; 4][..], "unknown opcode"),
        (&[0xFF], "unknown opcode"),
        (&0x0200_0033_u32.to_le_bytes(), "unknown opcode"),
        (&(fsqrt | 5 << 12).to_le_bytes(), "the value 5 is reserved in `rm`"),
        (&(fsqrt | 1 << 20).to_le_bytes(), "`fsqrt` has no field for the bits 0x100000"),
        (&[0x33, 0, 0], "the instruction needs 4 bytes, but only 3 are left"),
        (&[0x00], "the instruction needs 2 bytes, but only 1 is left"),
        (&[], "the instruction needs 2 bytes, but none are left"),
    ] {
        assert_eq!(refusal::<RiscV>(bytes), error);
    }
}

fn ordered(inst: &Wide, (): ()) -> Result<(), String> {
    match inst {
        Wide::Span { from, to } if from > to => Err(format!("{from} comes after {to}")),
        _ => Ok(()),
    }
}

/// Big-endian words of 8 to 128 bits, with the opcode in their first byte, and one the other way.
#[ptx_instr(big_endian)]
#[derive(Clone, Debug, PartialEq)]
enum Wide {
    #[ptx_instr("halt", width = 8, fixed(7:0 = 0))]
    Halt,
    #[ptx_instr("span <from>, <to>", width = 24, fixed(23:16 = 1), ensure = ordered)]
    Span {
        #[ptx_instr(bits(15:8))]
        from: u8,
        #[ptx_instr(bits(7:0))]
        to: u8,
    },
    #[ptx_instr("step <0>", width = 16, fixed(15:12 = 2))]
    Step(#[ptx_instr(bits(11:0), signed, scale = 3)] i8),
    #[ptx_instr("push <0>", width = 72, fixed(71:64 = 3))]
    Push(#[ptx_instr(bits(63:0), signed)] i64),
    #[ptx_instr("fill<wait?.wait> <at>, <with>", width = 128, fixed(127:120 = 0xFF))]
    Fill {
        #[ptx_instr(bits(0))]
        wait: bool,
        #[ptx_instr(bits(119:56))]
        at: u64,
        #[ptx_instr(bits(39:8))]
        with: u32,
    },
    #[ptx_instr("peek <0>", width = 24, little_endian, fixed(7:0 = 5))]
    Peek(#[ptx_instr(bits(23:8))] u16),
}

#[test]
fn widths_and_byte_orders_mix() {
    for (text, bytes) in [
        ("halt", "00"),
        ("span 1, 2", "010102"),
        ("step -3", "2fff"),
        ("push -9223372036854775808", "038000000000000000"),
        ("fill.wait 0xFEDCBA9876543210, 0x01020304", "fffedcba987654321000000102030401"),
        ("peek 0x1234", "053412"),
    ] {
        assert_eq!(code::<Wide>(text).as_deref(), Ok(bytes));
        let inst: Wide = text.parse().unwrap();
        let followed = [&inst.assemble().unwrap()[..], &[0xAA; 3]].concat();
        assert_eq!(Wide::disassemble(&followed), Ok((inst, bytes.len() / 2)));
    }
    assert_eq!(
        refusal::<Wide>(&[0xFF; 15]),
        "the instruction needs 16 bytes, but only 15 are left"
    );
    assert_eq!(refusal::<Wide>(&[0xFF; 16]), "`fill` has no field for the bits 0xffff00000000fe");
    assert_eq!(refusal::<Wide>(&[0x20, 43]), "the value 129 is reserved");
}

#[test]
fn ensure_guards_both_ways() {
    let reason = String::from("2 comes after 1");
    let backwards = Wide::Span { from: 2, to: 1 };
    assert_eq!(backwards.assemble(), Err(AssembleError::Malformed(reason.clone())));
    assert_eq!(Wide::disassemble(&[1, 2, 1]), Err(DisassembleError::Malformed(reason)));
}

#[ptx_instr(cpu)]
#[derive(Clone, Copy, Debug)]
enum Model {
    Old,
    Mid,
    New,
}

#[ptx_instr(cpu = Model, width = 16, op_bits(Old = 15:14, Mid = 15:13, New = 15:12))]
#[derive(Debug, PartialEq)]
enum Evolving {
    #[ptx_instr("load <at><fast? fast>", op(Old = 1, Mid = 1, New = 9), fixed(New: 11 = 1))]
    Load {
        #[ptx_instr(bits(Old = 3:0, Mid = 5:0, New = 1:0, 7:2))]
        at: u8,
        #[ptx_instr(bits(Mid = 8, New = 9))]
        fast: bool,
    },
    #[ptx_instr("sync", op(New = 1))]
    Sync,
}

#[test]
fn processors_differ_in_opcodes_and_places() {
    let load = |at, fast| Evolving::Load { at, fast };
    for (model, inst, word) in [
        (Model::Old, load(15, false), 0x400F_u16),
        (Model::Mid, load(63, true), 0x213F),
        (Model::New, load(0xC1, true), 0x9A07),
        (Model::New, Evolving::Sync, 0x1000),
    ] {
        assert_eq!(*inst.assemble_for(model).unwrap(), word.to_le_bytes());
        assert_eq!(Evolving::disassemble_for(model, &word.to_le_bytes()), Ok((inst, 2)));
    }
    let on_old = |inst: Evolving| inst.assemble_for(Model::Old).unwrap_err().to_string();
    assert_eq!(on_old(Evolving::Sync), "old has no `sync`");
    assert_eq!(on_old(load(0, true)), "old has no `fast`");
    assert_eq!(on_old(load(16, false)), "`at` is 16, but must be from 0 to 15");
    assert_eq!(
        Evolving::disassemble_for(Model::Mid, &[0, 0x10]),
        Err(DisassembleError::UnknownOpcode)
    );
}

/// A struct with all its bits is an instruction alone, and in a set.
#[ptx_instr("trap <0>", width = 16, fixed(7:0 = 0x0E))]
#[derive(Debug, PartialEq)]
struct Trap(#[ptx_instr(bits(15:8))] u8);

#[ptx_instr(width = 8)]
#[derive(Debug, PartialEq)]
enum Custom<R> {
    #[ptx_instr("clear <0>", fixed(3:0 = 0x0A))]
    Clear(#[ptx_instr(bits(7:4))] R),
    #[ptx_instr(wrap)]
    Trap(Trap),
    #[ptx_instr(nest)]
    Base(RiscV),
}

#[test]
fn sets_nest_and_are_generic() {
    assert_eq!(Trap::disassemble(&Trap(7).assemble().unwrap()), Ok((Trap(7), 2)));
    for (text, bytes) in [("clear x3", "3a"), ("trap 7", "0e07"), ("sub x1, x2, x3", "b3003140")] {
        assert_eq!(code::<Custom<X>>(text).as_deref(), Ok(bytes));
        let inst: Custom<X> = text.parse().unwrap();
        assert_eq!(Custom::disassemble(&inst.assemble().unwrap()), Ok((inst, bytes.len() / 2)));
    }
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
        first in proptest::sample::select(&[0, 1, 3, 5, 0x13, 0x20, 0x2F, 0x33, 0x53, 0x63, 0xFF][..]),
        rest in proptest::collection::vec(any::<u8>(), 0..20),
    ) {
        for bytes in [[&[first], &rest[..]].concat(), rest] {
            assert_reassembles::<Custom<X>>(&bytes);
            assert_reassembles::<Wide>(&bytes);
        }
    }

    #[test]
    fn a_branch_reads_back_if_and_only_if_it_fits(rs1 in 0..40_u8, offset in -5000..5000_i16) {
        let inst = RiscV::Bne(Box::new(Branch { rs1: X(rs1), rs2: X(31), offset }));
        let fits = rs1 < 32 && offset % 2 == 0 && (-4096..4096).contains(&offset);
        let again = inst.assemble().map(|word| RiscV::disassemble(&word).unwrap().0);
        prop_assert_eq!(again.ok(), fits.then_some(inst));
    }
}
