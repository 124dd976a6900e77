//! What only a whole program has: directives, pseudo-instructions and operators.

use ptx_core::assembler::{
    Error, Language, Operator, Output, Quoted, Syntax, Value, branch_over_jump,
};
use ptx_core::machine::Target;
use ptx_core::ptx_instr;

use super::X::Zero;
use super::compressed::Hint;
use super::constants::{self, high, low};
use super::formats::{B, I, Indirect, Load, Store, U};
use super::{Cpu, F, Inst, Rv64, X};

/// A load from a label, whose address is made in `rd`.
#[ptx_instr("<self> <rd>, <from>", dialect = <Rv64 as ptx_core::Isa>::DIALECT, no_encode)]
#[derive(Clone, Debug)]
pub struct FarLoad {
    pub rd: X,
    pub from: Value,
}

/// Any other access to a label, whose address is made in a spare register.
#[ptx_instr("<self> <data>, <at>, <spare>", dialect = <Rv64 as ptx_core::Isa>::DIALECT, no_encode)]
#[derive(Clone, Debug)]
pub struct FarAccess<T = X> {
    pub data: T,
    pub at: Value,
    pub spare: X,
}

/// A statement that is no instruction.
#[rustfmt::skip]
#[ptx_instr(wrap, dialect = <Rv64 as ptx_core::Isa>::DIALECT, no_encode)]
#[derive(Clone, Debug)]
pub enum Directive {
    #[ptx_instr(".byte <0*>")]                                         Byte(Vec<Value>),
    #[ptx_instr(".half <0*>",  reads(".short <0*>"), reads(".2byte <0*>"))] Half(Vec<Value>),
    #[ptx_instr(".word <0*>",  reads(".long <0*>"),  reads(".4byte <0*>"))] Word(Vec<Value>),
    #[ptx_instr(".dword <0*>", reads(".quad <0*>"),  reads(".8byte <0*>"))] Dword(Vec<Value>),

    #[ptx_instr(".ascii <0>")]                             Ascii(Quoted),
    #[ptx_instr(".asciz <0>", reads(".string <0>"))]       Asciz(Quoted),
    #[ptx_instr(".zero <0>", reads(".space <0>"))]         Zero(u64),
    #[ptx_instr(".balign <0>")]                            Balign(u32),
    #[ptx_instr(".p2align <0>", reads(".align <0>"))]      P2align(#[ptx_instr(range(..32))] u8),
    #[ptx_instr(".equ <0>, <1>", reads(".set <0>, <1>"))]  Equ(String, Value),
    #[ptx_instr(".option exact")]                          Exact,
    /// In llvm-mc it also leaves the branches to a linker, which a listing takes back.
    #[ptx_instr(".option noexact; .option norelax", reads(".option noexact"))] NoExact,
    /// No linker follows, so nothing is ever left for it to shrink.
    #[ptx_instr(".option norelax")]                        NoRelax,
    /// A program is one section.
    #[ptx_instr(".text")]                                  Text,
    /// All names are in its symbol table.
    #[ptx_instr(".globl <0>", reads(".global <0>"))]       Globl(String),

    #[ptx_instr("li <0>, <1>")]                            Li(X, Value),
    #[ptx_instr("lla <0>, <1>", reads("la <0>, <1>"))]     Lla(X, Value),
    #[ptx_instr("call <rd>, <to>", alias("call <to>" if rd == Ra))]
    Call { rd: X, to: Value },
    #[ptx_instr("jump <to>, <spare>", alias("tail <to>" if spare == T1))]
    Jump { to: Value, spare: X },

    Lb(FarLoad), Lh(FarLoad), Lw(FarLoad), Ld(FarLoad), Lbu(FarLoad), Lhu(FarLoad), Lwu(FarLoad),
    Sb(FarAccess), Sh(FarAccess), Sw(FarAccess), Sd(FarAccess),
    Flw(FarAccess<F>), Fld(FarAccess<F>), Fsw(FarAccess<F>), Fsd(FarAccess<F>),
}

type Out<'a> = Output<'a, Inst>;

impl Language for Inst {
    type Directive = Directive;

    const UNIT: usize = 2;

    const SYNTAX: Syntax = Syntax::DEFAULT.with_assignments().with_long_labels().with_operators(&[
        Operator::new("%hi", |value| Ok(high(value).into())).keeping_length(),
        Operator::new("%lo", |value| Ok(low(value).into())).keeping_length(),
        Operator::new("%pcrel_hi", |by| Ok(high(in_reach(by)?).into())).keeping_length().relative(),
        Operator::new("%pcrel_lo", |by| Ok(low(by).into())).keeping_length().paired(),
    ]);

    fn expand(directive: &Directive, out: &mut Out<'_>) -> Result<(), Error> {
        match directive {
            Directive::Byte(values) => out.integers(1, values),
            Directive::Half(values) => out.integers(2, values),
            Directive::Word(values) => out.integers(4, values),
            Directive::Dword(values) => out.integers(8, values),
            Directive::Ascii(text) => out.bytes(&text.0),
            Directive::Asciz(text) => out.bytes(&text.0).and_then(|()| out.bytes(&[0])),
            Directive::Zero(count) => out.fill(*count, 0),
            Directive::Balign(boundary) => align(out, (*boundary).into()),
            Directive::P2align(power) => align(out, 1 << power),
            Directive::Equ(name, value) => out.define(name, *value),
            Directive::Exact | Directive::NoExact => {
                out.set_exact(matches!(directive, Directive::Exact));
                Ok(())
            }
            Directive::NoRelax | Directive::Text | Directive::Globl(_) => Ok(()),

            &Directive::Li(rd, value) => li(out, rd, value),
            &Directive::Lla(rd, value) if value.number().is_some() => li(out, rd, value),
            &Directive::Lla(rd, to) => pair(out, rd, to, |imm| Self::Addi(I { rd, rs1: rd, imm })),
            &Directive::Call { rd, to } => jump(out, rd, rd, to),
            &Directive::Jump { to, spare } => jump(out, Zero, spare, to),

            Directive::Lb(far) => far.expand(out, Self::Lb),
            Directive::Lh(far) => far.expand(out, Self::Lh),
            Directive::Lw(far) => far.expand(out, Self::Lw),
            Directive::Ld(far) => far.expand(out, Self::Ld),
            Directive::Lbu(far) => far.expand(out, Self::Lbu),
            Directive::Lhu(far) => far.expand(out, Self::Lhu),
            Directive::Lwu(far) => far.expand(out, Self::Lwu),
            Directive::Sb(far) => far.store(out, Self::Sb),
            Directive::Sh(far) => far.store(out, Self::Sh),
            Directive::Sw(far) => far.store(out, Self::Sw),
            Directive::Sd(far) => far.store(out, Self::Sd),
            Directive::Flw(far) => far.load(out, Self::Flw),
            Directive::Fld(far) => far.load(out, Self::Fld),
            Directive::Fsw(far) => far.store(out, Self::Fsw),
            Directive::Fsd(far) => far.store(out, Self::Fsd),
        }
    }

    fn data(bytes: &[u8]) -> Directive {
        Directive::Byte(Value::of_bytes(bytes))
    }

    fn exact(is_exact: bool) -> Option<Directive> {
        Some(if is_exact { Directive::Exact } else { Directive::NoExact })
    }

    fn nops() -> Vec<Self> {
        vec![Self::Addi(I { rd: Zero, rs1: Zero, imm: 0 }), Self::CNop(Hint { imm: 0 })]
    }

    fn far(&self, past: Target) -> Option<Vec<Self>> {
        branch_over_jump(self, past)
    }

    /// llvm-mc shrinks `beq zero, a0, label` first. If that must grow again, it is `beq a0, zero`.
    #[inline]
    fn for_cpu(mut self, cpu: Cpu) -> Self {
        if let Self::Beq(B { rs1, rs2, to }) | Self::Bne(B { rs1, rs2, to }) = &mut self
            && (cpu, *rs1) == (Cpu::Gc, Zero)
            && (X::S0..=X::A5).contains(rs2)
            && !matches!(to, Target::Number(_))
        {
            std::mem::swap(rs1, rs2);
        }
        self
    }
}

fn li(out: &mut Out<'_>, rd: X, value: Value) -> Result<(), Error> {
    if let Some(number) = value.number() {
        return constants::load(rd, number, &mut |inst| out.push(inst));
    }
    // A size that followed the labels would move them, so this is always one `addi`.
    let number = out.value(value)?;
    if number != low(number).into() {
        let remedy = "use `%hi` and `%lo`, or `la`";
        return Err(Error::new(format_args!(
            "{number} names a label and needs over 12 bits: {remedy}"
        )));
    }
    out.push_exact(Inst::Addi(I { rd, rs1: Zero, imm: low(number) }))
}

fn jump(out: &mut Out<'_>, rd: X, rs1: X, to: Value) -> Result<(), Error> {
    pair(out, rs1, to, |offset| Inst::Jalr(Indirect { rd, rs1, offset }))
}

/// An `auipc` that brings `rd` near `to`, and the instruction that `then` makes of what is left.
fn pair(out: &mut Out<'_>, rd: X, to: Value, then: impl Fn(i16) -> Inst) -> Result<(), Error> {
    let by = in_reach(out.distance(to)?).map_err(Error::new)?;
    out.push_exact(Inst::Auipc(U { rd, imm: high(by) }))?;
    out.push_exact(then(low(by)))
}

fn in_reach(by: i64) -> Result<i64, &'static str> {
    let is_near = i32::try_from(by.saturating_add(0x800)).is_ok();
    is_near.then_some(by).ok_or("the target is out of reach: `auipc` spans 2 GiB each way")
}

/// `at`, unless it is a plain number, as in `lw a0, 8`, where the base register was forgotten.
fn label(at: Value) -> Result<Value, Error> {
    at.number()
        .map_or(Ok(at), |_| Err(Error::new("expected a label, or an address such as `8(sp)`")))
}

impl FarLoad {
    fn expand(&self, out: &mut Out<'_>, opcode: fn(Load) -> Inst) -> Result<(), Error> {
        FarAccess { data: self.rd, at: self.from, spare: self.rd }.load(out, opcode)
    }
}

impl<T: Copy> FarAccess<T> {
    fn load(&self, out: &mut Out<'_>, opcode: fn(Load<T>) -> Inst) -> Result<(), Error> {
        let (rd, rs1) = (self.data, self.spare);
        pair(out, rs1, label(self.at)?, |offset| opcode(Load { rd, rs1, offset }))
    }

    fn store(&self, out: &mut Out<'_>, opcode: fn(Store<T>) -> Inst) -> Result<(), Error> {
        let (rs2, rs1) = (self.data, self.spare);
        pair(out, rs1, label(self.at)?, |offset| opcode(Store { rs2, rs1, offset }))
    }
}

/// llvm-mc fills two bytes with `c.nop` even where the processor lacks it.
fn align(out: &mut Out<'_>, boundary: u64) -> Result<(), Error> {
    out.align_with(boundary.min(4), &[1, 0])?;
    out.align(boundary)
}
