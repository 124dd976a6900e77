//! The MOS 6502, in the syntax of ca65.
//!
//! Most opcodes are `aaabbbcc`: `aaa` and `cc` name the operation, and `bbb` its addressing mode.

// A mnemonic is its own documentation.
#![allow(missing_docs)]

use ptx_core::assembler::{Error, Infix, Language, Operator, Output, Quoted, Syntax, Value};
use ptx_core::dialect::{Case, Dialect, Notation};
use ptx_core::machine::Target;
use ptx_core::ptx_instr;

const CA65: Dialect = Dialect::DEFAULT
    .with_line_comments(&[";"])
    .with_block_comment(None)
    .with_separator(None)
    .with_name_characters("@", "")
    .with_numbers(&[Notation::prefix("$", 16), Notation::prefix("%", 2)])
    .with_case(Case::Any);

/// The addressing modes. The operand follows the opcode.
#[rustfmt::skip]
#[ptx_instr(family, derive(Clone, Copy, Debug, PartialEq, Eq), dialect = CA65, width = 8, op_bits(7:5, 1:0))]
pub mod mode {
    use super::*;

    #[ptx_instr("<self> (<0:#04x>,x)", fixed(4:2 = 0))]
    pub struct IndirectX(#[ptx_instr(trailing)] pub u8);
    #[ptx_instr("<self> <0:#04x>", reads("<self> z:<0:#04x>"), fixed(4:2 = 1))]
    pub struct ZeroPage(#[ptx_instr(trailing)] pub u8);
    #[ptx_instr("<self> #<0:#04x>", fixed(4:2 = 2))]
    pub struct Immediate(#[ptx_instr(trailing)] pub u8);
    #[ptx_instr("<self> a:<0>", alias("<self> <0>"), fixed(4:2 = 3))]
    pub struct Absolute(#[ptx_instr(trailing = 16)] pub Target);
    #[ptx_instr("<self> (<0:#04x>),y", fixed(4:2 = 4))]
    pub struct IndirectY(#[ptx_instr(trailing)] pub u8);
    #[ptx_instr("<self> <0:#04x>,x", reads("<self> z:<0:#04x>,x"), fixed(4:2 = 5))]
    pub struct ZeroPageX(#[ptx_instr(trailing)] pub u8);
    #[ptx_instr("<self> a:<0>,y", alias("<self> <0>,y"), fixed(4:2 = 6))]
    pub struct AbsoluteY(#[ptx_instr(trailing = 16)] pub Target);
    #[ptx_instr("<self> a:<0>,x", alias("<self> <0>,x"), fixed(4:2 = 7))]
    pub struct AbsoluteX(#[ptx_instr(trailing = 16)] pub Target);

    // Operations on X and Y, and shifts, give four of the codes another meaning.
    #[ptx_instr("<self> #<0:#04x>", fixed(4:2 = 0))]
    pub struct IndexImmediate(#[ptx_instr(trailing)] pub u8);
    #[ptx_instr("<self> a", reads("<self>"), fixed(4:2 = 2))]
    pub struct Accumulator;
    #[ptx_instr("<self> <0:#04x>,y", reads("<self> z:<0:#04x>,y"), fixed(4:2 = 5))]
    pub struct ZeroPageY(#[ptx_instr(trailing)] pub u8);
    #[ptx_instr("<self> a:<0>,y", alias("<self> <0>,y"), fixed(4:2 = 7))]
    pub struct IndexAbsoluteY(#[ptx_instr(trailing = 16)] pub Target);
}

/// The modes that each kind of operation has. Of two that fit, the first is taken.
#[rustfmt::skip]
#[ptx_instr(family, derive(Clone, Copy, Debug, PartialEq, Eq), dialect = CA65, format, wrap, width = 8)]
pub mod modes {
    use super::mode::*;
    use super::*;

    #[ptx_instr]
    pub enum Read {
        Imm(Immediate), IndX(IndirectX), IndY(IndirectY), Zp(ZeroPage), ZpX(ZeroPageX),
        Abs(Absolute), AbsX(AbsoluteX), AbsY(AbsoluteY),
    }
    #[ptx_instr]
    pub enum Write {
        IndX(IndirectX), IndY(IndirectY), Zp(ZeroPage), ZpX(ZeroPageX),
        Abs(Absolute), AbsX(AbsoluteX), AbsY(AbsoluteY),
    }
    #[ptx_instr]
    pub enum Shift { A(Accumulator), Zp(ZeroPage), ZpX(ZeroPageX), Abs(Absolute), AbsX(AbsoluteX) }
    #[ptx_instr]
    pub enum Count { Zp(ZeroPage), ZpX(ZeroPageX), Abs(Absolute), AbsX(AbsoluteX) }
    #[ptx_instr]
    pub enum ReadX { Imm(IndexImmediate), Zp(ZeroPage), ZpY(ZeroPageY), Abs(Absolute), AbsY(IndexAbsoluteY) }
    #[ptx_instr]
    pub enum ReadY { Imm(IndexImmediate), Zp(ZeroPage), ZpX(ZeroPageX), Abs(Absolute), AbsX(AbsoluteX) }
    #[ptx_instr]
    pub enum WriteX { Zp(ZeroPage), ZpY(ZeroPageY), Abs(Absolute) }
    #[ptx_instr]
    pub enum WriteY { Zp(ZeroPage), ZpX(ZeroPageX), Abs(Absolute) }
    #[ptx_instr]
    pub enum Compare { Imm(IndexImmediate), Zp(ZeroPage), Abs(Absolute) }
    #[ptx_instr]
    pub enum Test { Zp(ZeroPage), Abs(Absolute) }
}

/// What passes need to know to follow the flow of control.
#[rustfmt::skip]
#[ptx_instr(flags)]
pub struct Flow {
    #[ptx_instr(means(Branch, Conditional))] may_jump: bool,
    #[ptx_instr(means(Branch))]              jumps: bool,
    #[ptx_instr(means(Branch, Indirect))]    jumps_anywhere: bool,
    #[ptx_instr(means(Call))]                calls: bool,
    #[ptx_instr(means(Return))]              returns: bool,
}

#[ptx_instr("<self> <0>", reads("<self> (<0>)"), dialect = CA65, flags = Flow, flags(may_jump))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branch(#[ptx_instr(target, trailing = 8, signed, relative = End)] pub Target);

#[rustfmt::skip]
#[ptx_instr("<self>", dialect = CA65, flags = Flow, width = 8, op_bits(7:0))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inst {
    #[ptx_instr(wrap, op = (0, 1))] Ora(modes::Read),
    #[ptx_instr(wrap, op = (1, 1))] And(modes::Read),
    #[ptx_instr(wrap, op = (2, 1))] Eor(modes::Read),
    #[ptx_instr(wrap, op = (3, 1))] Adc(modes::Read),
    #[ptx_instr(wrap, op = (4, 1))] Sta(modes::Write),
    #[ptx_instr(wrap, op = (5, 1))] Lda(modes::Read),
    #[ptx_instr(wrap, op = (6, 1))] Cmp(modes::Read),
    #[ptx_instr(wrap, op = (7, 1))] Sbc(modes::Read),

    #[ptx_instr(wrap, op = (0, 2))] Asl(modes::Shift),
    #[ptx_instr(wrap, op = (1, 2))] Rol(modes::Shift),
    #[ptx_instr(wrap, op = (2, 2))] Lsr(modes::Shift),
    #[ptx_instr(wrap, op = (3, 2))] Ror(modes::Shift),
    #[ptx_instr(wrap, op = (4, 2))] Stx(modes::WriteX),
    #[ptx_instr(wrap, op = (5, 2))] Ldx(modes::ReadX),
    #[ptx_instr(wrap, op = (6, 2))] Dec(modes::Count),
    #[ptx_instr(wrap, op = (7, 2))] Inc(modes::Count),

    #[ptx_instr(wrap, op = (1, 0))] Bit(modes::Test),
    #[ptx_instr(wrap, op = (4, 0))] Sty(modes::WriteY),
    #[ptx_instr(wrap, op = (5, 0))] Ldy(modes::ReadY),
    #[ptx_instr(wrap, op = (6, 0))] Cpy(modes::Compare),
    #[ptx_instr(wrap, op = (7, 0))] Cpx(modes::Compare),

    #[ptx_instr(wrap, op = 0x10, opposite = Bmi)] Bpl(Branch),
    #[ptx_instr(wrap, op = 0x30, opposite = Bpl)] Bmi(Branch),
    #[ptx_instr(wrap, op = 0x50, opposite = Bvs)] Bvc(Branch),
    #[ptx_instr(wrap, op = 0x70, opposite = Bvc)] Bvs(Branch),
    #[ptx_instr(wrap, op = 0x90, opposite = Bcs)] Bcc(Branch),
    #[ptx_instr(wrap, op = 0xB0, opposite = Bcc)] Bcs(Branch),
    #[ptx_instr(wrap, op = 0xD0, opposite = Beq)] Bne(Branch),
    #[ptx_instr(wrap, op = 0xF0, opposite = Bne)] Beq(Branch),

    #[ptx_instr("jmp (<0>)", reads("jmp (a:<0>)"), op = 0x6C, flags(jumps_anywhere))]
    JmpIndirect(#[ptx_instr(trailing = 16)] Target),
    #[ptx_instr("jmp <0>", reads("jmp a:<0>"), op = 0x4C, flags(jumps), jump)]
    Jmp(#[ptx_instr(target, trailing = 16)] Target),
    #[ptx_instr("jsr <0>", reads("jsr a:<0>"), op = 0x20, flags(calls))]
    Jsr(#[ptx_instr(trailing = 16)] Target),
    #[ptx_instr(op = 0x40, flags(returns))] Rti,
    #[ptx_instr(op = 0x60, flags(returns))] Rts,

    #[ptx_instr(op = 0x00)] Brk,    #[ptx_instr(op = 0xEA)] Nop,
    #[ptx_instr(op = 0x08)] Php,    #[ptx_instr(op = 0x28)] Plp,
    #[ptx_instr(op = 0x48)] Pha,    #[ptx_instr(op = 0x68)] Pla,
    #[ptx_instr(op = 0x18)] Clc,    #[ptx_instr(op = 0x38)] Sec,
    #[ptx_instr(op = 0x58)] Cli,    #[ptx_instr(op = 0x78)] Sei,
    #[ptx_instr(op = 0xD8)] Cld,    #[ptx_instr(op = 0xF8)] Sed,
    #[ptx_instr(op = 0xE8)] Inx,    #[ptx_instr(op = 0xCA)] Dex,
    #[ptx_instr(op = 0xC8)] Iny,    #[ptx_instr(op = 0x88)] Dey,
    #[ptx_instr(op = 0xAA)] Tax,    #[ptx_instr(op = 0x8A)] Txa,
    #[ptx_instr(op = 0xA8)] Tay,    #[ptx_instr(op = 0x98)] Tya,
    #[ptx_instr(op = 0xBA)] Tsx,    #[ptx_instr(op = 0x9A)] Txs,
    #[ptx_instr(op = 0xB8)] Clv,
}

/// An item of `.byte`.
#[ptx_instr(operand, dialect = CA65, no_encode)]
#[derive(Clone, Debug)]
pub enum Datum {
    Byte(Value),
    Text(Quoted<false>),
}

#[rustfmt::skip]
#[ptx_instr(dialect = CA65, no_encode)]
#[derive(Clone, Debug)]
pub enum Directive {
    #[ptx_instr(".org <0:#06x>")]                   Org(u16),
    #[ptx_instr(".byte <0*>", reads(".byt <0*>"))]  Byte(Vec<Datum>),
    #[ptx_instr(".asciiz <0*>")]                    Asciiz(Vec<Quoted<false>>),
    #[ptx_instr(".word <0*>", reads(".addr <0*>"))] Word(Vec<Value>),
    #[ptx_instr(".dword <0*>")]                     Dword(Vec<Value>),
    #[ptx_instr(".res <count><fill?, <fill>>")]     Res { count: u16, fill: u8 },
    /// There is no other processor.
    #[ptx_instr(".setcpu \"6502\"")]                SetCpu,
}

impl Language for Inst {
    type Directive = Directive;

    const SYNTAX: Syntax = {
        use Infix::*;
        const BYTE_OF: &[Operator] = &[
            Operator::new("<", |value| Ok(value & 0xFF)),
            Operator::new(">", |value| Ok(value >> 8 & 0xFF)),
        ];
        Syntax::DEFAULT
            .with_here("*")
            .with_operators(BYTE_OF)
            .with_precedence(&[&[Mul, Div, And, Xor, Shl, Shr], &[Add, Sub, Or]])
            .with_indirect_parentheses()
            .with_assignments()
            .with_local_names(b'@')
            .with_unnamed_labels()
            .with_absolute_targets()
            .with_long_later_names()
    };

    fn expand(directive: &Directive, out: &mut Output<'_, Self>) -> Result<(), Error> {
        match directive {
            Directive::Org(address) => {
                out.origin((*address).into());
                Ok(())
            }
            Directive::Byte(data) => data.iter().try_for_each(|datum| match datum {
                Datum::Byte(value) => out.integers(1, &[*value]),
                Datum::Text(text) => out.bytes(&text.0),
            }),
            Directive::Asciiz(texts) => {
                texts.iter().try_for_each(|text| out.bytes(&text.0))?;
                out.bytes(&[0])
            }
            Directive::Word(values) => out.integers(2, values),
            Directive::Dword(values) => out.integers(4, values),
            Directive::Res { count, fill } => out.fill((*count).into(), *fill),
            Directive::SetCpu => Ok(()),
        }
    }

    fn data(bytes: &[u8]) -> Directive {
        Directive::Byte(Value::of_bytes(bytes).into_iter().map(Datum::Byte).collect())
    }

    fn origin(address: u64) -> Option<Directive> {
        address.try_into().ok().map(Directive::Org)
    }
}
