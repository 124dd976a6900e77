//! A small machine with all that makes assembling hard: twins, branches of three lengths, and
//! operators that depend on each other.

#![allow(missing_docs)]

use std::cell::Cell;

use ptx_core::assembler::{
    Error, Language, Operator, Output, Quoted, Syntax, Value, branch_over_jump,
};
use ptx_core::machine::Target;
use ptx_core::ptx_instr;

#[rustfmt::skip]
#[ptx_instr(flags)]
pub struct Flow {
    #[ptx_instr(means(Branch))]              jumps: bool,
    #[ptx_instr(means(Branch, Conditional))] may_jump: bool,
}

#[rustfmt::skip]
#[ptx_instr(width = 32, op_bits(7:0), comment = "#", flags = Flow)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inst {
    #[ptx_instr("nop", op = 1)]
    Nop,
    #[ptx_instr("li <value>", op = 2)]
    Li { #[ptx_instr(bits(31:16), signed)] value: i16 },
    /// It reaches 1 MiB.
    #[ptx_instr("j <to>", op = 3, flags(jumps), jump)]
    J { #[ptx_instr(target, bits(27:8), signed, scale = 2, relative = Start)] to: Target },
    /// It reaches 4 KiB.
    #[ptx_instr("bz <to>", op = 4, flags(may_jump), opposite = Bnz)]
    Bz { #[ptx_instr(target, bits(19:8), signed, scale = 2, relative = Start)] to: Target },
    #[ptx_instr("bnz <to>", op = 5, flags(may_jump), opposite = Bz)]
    Bnz { #[ptx_instr(target, bits(19:8), signed, scale = 2, relative = Start)] to: Target },

    #[ptx_instr("s.nop", width = 16, op = 0x11, short_for(Nop))]
    ShortNop,
    #[ptx_instr("s.li <value>", width = 16, op = 0x12, short_for(Li { value }))]
    ShortLi { #[ptx_instr(bits(15:8), signed)] value: i16 },
    /// These reach 256 bytes.
    #[ptx_instr("s.j <to>", width = 16, op = 0x13, short_for(J { to }), flags(jumps))]
    ShortJ { #[ptx_instr(target, bits(15:8), signed, scale = 2, relative = Start)] to: Target },
    #[ptx_instr("s.bz <to>", width = 16, op = 0x14, short_for(Bz { to }), flags(may_jump))]
    ShortBz { #[ptx_instr(target, bits(15:8), signed, scale = 2, relative = Start)] to: Target },
    #[ptx_instr("s.bnz <to>", width = 16, op = 0x15, short_for(Bnz { to }), flags(may_jump))]
    ShortBnz { #[ptx_instr(target, bits(15:8), signed, scale = 2, relative = Start)] to: Target },
}

#[rustfmt::skip]
#[ptx_instr(comment = "#", no_encode)]
#[derive(Clone, Debug)]
pub enum Directive {
    #[ptx_instr(".byte <0*>")]    Byte(Vec<Value>),
    #[ptx_instr(".half <0*>")]    Half(Vec<Value>),
    #[ptx_instr(".quad <0*>")]    Quad(Vec<Value>),
    #[ptx_instr(".ascii <0>")]    Ascii(Quoted),
    #[ptx_instr(".zero <0>")]     Zero(u64),
    #[ptx_instr(".align <0>")]    Align(u64),
    #[ptx_instr(".org <0>")]      Org(u64),
    #[ptx_instr(".equ <0>, <1>")] Equ(String, Value),
    #[ptx_instr(".exact <0>")]    Exact(u8),
    /// `li` of the distance to a label.
    #[ptx_instr("la <0>")]        La(Value),
    /// `bz`, which counts how often it is assembled.
    #[ptx_instr("counted <0>")]   Counted(Target),
}

thread_local! {
    pub static COUNT: Cell<usize> = const { Cell::new(0) };
}

impl Language for Inst {
    type Directive = Directive;

    const UNIT: usize = 2;
    const SYNTAX: Syntax = {
        const fn high(value: i64) -> Result<i64, &'static str> {
            if value >> 16 == 0 { Ok(value >> 8) } else { Err("this has more than 16 bits") }
        }
        const OPERATORS: &[Operator] = &[
            Operator::new("%hi", high).keeping_length(),
            Operator::new("%rel_hi", high).keeping_length().relative(),
            Operator::new("%rel_lo", |value| Ok(value & 0xFF)).keeping_length().paired(),
        ];
        Syntax::DEFAULT.with_assignments().with_operators(OPERATORS)
    };

    fn expand(directive: &Directive, out: &mut Output<'_, Self>) -> Result<(), Error> {
        match directive {
            Directive::Byte(values) => out.integers(1, values)?,
            Directive::Half(values) => out.integers(2, values)?,
            Directive::Quad(values) => out.integers(8, values)?,
            Directive::Ascii(text) => out.bytes(&text.0)?,
            Directive::Zero(count) => out.fill(*count, 0)?,
            Directive::Align(boundary) => out.align(*boundary)?,
            Directive::Org(address) => out.origin(*address),
            Directive::Equ(name, value) => out.define(name, *value)?,
            Directive::Exact(is_on) => out.set_exact(*is_on != 0),
            Directive::La(label) => {
                let value =
                    out.distance(*label)?.try_into().map_err(|_| Error::new("too far for `la`"))?;
                out.push(Self::Li { value })?;
            }
            &Directive::Counted(to) => {
                COUNT.set(COUNT.get() + 1);
                out.push(Self::Bz { to })?;
            }
        }
        Ok(())
    }

    fn data(bytes: &[u8]) -> Directive {
        Directive::Byte(Value::of_bytes(bytes))
    }

    fn origin(address: u64) -> Option<Directive> {
        Some(Directive::Org(address))
    }

    fn exact(is_exact: bool) -> Option<Directive> {
        Some(Directive::Exact(is_exact.into()))
    }

    fn nops() -> Vec<Self> {
        vec![Self::Nop, Self::ShortNop]
    }

    fn far(&self, past: Target) -> Option<Vec<Self>> {
        branch_over_jump(self, past)
    }
}
