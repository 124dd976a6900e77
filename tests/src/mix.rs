//! A downstream enum of a dozen PTX instructions, laid out as LLVM prints them.

#![expect(missing_docs, reason = "the templates say it all")]

use ptx_core::nvptx::{
    Address, CmpMode, CvtMode, CvtTypes, Name, Operand, Reg, Rounding, Space, Type,
};
use ptx_core::prelude::*;
use ptx_core::print::Printer;

#[ptx_instr("<self><rnd><ftz?.ftz>.<ty> \t<d>, <a>, <b>", ordered(Type))]
#[derive(Debug, PartialEq)]
#[rustfmt::skip]
pub enum Mix {
    Add { rnd: Rounding, ftz: bool, ty: Type, d: Reg, a: Reg, b: Operand },
    Sub { rnd: Rounding, ftz: bool, ty: Type, d: Reg, a: Reg, b: Operand },
    Mul { rnd: Rounding, ftz: bool, ty: Type, d: Reg, a: Reg, b: Operand },
    #[ptx_instr("fma<rnd><ftz?.ftz>.<ty> \t<d>, <a>, <b>, <c>")]
    Fma { rnd: Rounding, ftz: bool, ty: Type, d: Reg, a: Reg, b: Reg, c: Reg },
    #[ptx_instr("cvt<mode>.<ty> \t<d>, <a>")]
    Cvt { mode: CvtMode, ty: CvtTypes, d: Reg, a: Reg },
    #[ptx_instr("setp<mode>.<ty> \t<p>, <a>, <b>")]
    Setp { mode: CmpMode, ty: Type, p: Reg, a: Reg, b: Operand },
    #[ptx_instr("selp.<ty> \t<d>, <a>, <b>, <p>")]
    Selp { ty: Type, d: Reg, a: Operand, b: Operand, p: Reg },
    #[ptx_instr("mov.<ty> \t<d>, <a>")]
    Mov { ty: Type, d: Reg, a: Operand },
    #[ptx_instr("ld<volatile?.volatile><space>.<ty> \t<d>, [<addr>]")]
    Ld { volatile: bool, space: Space, ty: Type, d: Reg, addr: Address },
    #[ptx_instr("st<volatile?.volatile><space>.<ty> \t[<addr>], <a>")]
    St { volatile: bool, space: Space, ty: Type, addr: Address, a: Reg },
    #[ptx_instr("bra \t<0>")]
    Bra(Name),
    #[ptx_instr("ret")]
    Ret,
}

/// Replaces `text` with `instructions` as indented statements, one on each line.
///
/// # Panics
/// Never: a `String` takes all text.
pub fn print_statements(instructions: &[impl Instruction], text: &mut String) {
    text.clear();
    let mut printer = Printer::new(text);
    for instruction in instructions {
        printer.text("\t").instruction(instruction).text(";\n");
    }
    printer.finish().expect("a string takes all text");
}
