//! Registers, and the other small operands.

use ptx_core::ptx_instr;
use ptx_core::registers::Register;

pub use family::{Accesses, F, Ordering, Pointer, Reg, Rounding, X};

#[rustfmt::skip]
#[ptx_instr(family, derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash))]
mod family {
    use super::*;

    /// A register of either file, as `defs` and `uses` give it.
    #[ptx_instr(register)]
    pub enum Reg { X(X), F(F) }

    /// An integer register.
    #[ptx_instr(register, view_of = Reg::X(self))]
    pub enum X {
        #[ptx_instr(reads("x0"))]  Zero,
        #[ptx_instr(reads("x1"))]  Ra,
        #[ptx_instr(reads("x2"))]  Sp,
        #[ptx_instr(reads("x3"))]  Gp,
        #[ptx_instr(reads("x4"))]  Tp,
        #[ptx_instr(reads("x5"))]  T0,
        #[ptx_instr(reads("x6"))]  T1,
        #[ptx_instr(reads("x7"))]  T2,
        #[ptx_instr(reads("x8", "fp"))] S0,
        #[ptx_instr(reads("x9"))]  S1,
        #[ptx_instr(reads("x10"))] A0,
        #[ptx_instr(reads("x11"))] A1,
        #[ptx_instr(reads("x12"))] A2,
        #[ptx_instr(reads("x13"))] A3,
        #[ptx_instr(reads("x14"))] A4,
        #[ptx_instr(reads("x15"))] A5,
        #[ptx_instr(reads("x16"))] A6,
        #[ptx_instr(reads("x17"))] A7,
        #[ptx_instr(reads("x18"))] S2,
        #[ptx_instr(reads("x19"))] S3,
        #[ptx_instr(reads("x20"))] S4,
        #[ptx_instr(reads("x21"))] S5,
        #[ptx_instr(reads("x22"))] S6,
        #[ptx_instr(reads("x23"))] S7,
        #[ptx_instr(reads("x24"))] S8,
        #[ptx_instr(reads("x25"))] S9,
        #[ptx_instr(reads("x26"))] S10,
        #[ptx_instr(reads("x27"))] S11,
        #[ptx_instr(reads("x28"))] T3,
        #[ptx_instr(reads("x29"))] T4,
        #[ptx_instr(reads("x30"))] T5,
        #[ptx_instr(reads("x31"))] T6,
    }

    /// A floating-point register.
    #[ptx_instr(register, view_of = Reg::F(self))]
    pub enum F {
        #[ptx_instr(reads("f0"))]  Ft0,
        #[ptx_instr(reads("f1"))]  Ft1,
        #[ptx_instr(reads("f2"))]  Ft2,
        #[ptx_instr(reads("f3"))]  Ft3,
        #[ptx_instr(reads("f4"))]  Ft4,
        #[ptx_instr(reads("f5"))]  Ft5,
        #[ptx_instr(reads("f6"))]  Ft6,
        #[ptx_instr(reads("f7"))]  Ft7,
        #[ptx_instr(reads("f8"))]  Fs0,
        #[ptx_instr(reads("f9"))]  Fs1,
        #[ptx_instr(reads("f10"))] Fa0,
        #[ptx_instr(reads("f11"))] Fa1,
        #[ptx_instr(reads("f12"))] Fa2,
        #[ptx_instr(reads("f13"))] Fa3,
        #[ptx_instr(reads("f14"))] Fa4,
        #[ptx_instr(reads("f15"))] Fa5,
        #[ptx_instr(reads("f16"))] Fa6,
        #[ptx_instr(reads("f17"))] Fa7,
        #[ptx_instr(reads("f18"))] Fs2,
        #[ptx_instr(reads("f19"))] Fs3,
        #[ptx_instr(reads("f20"))] Fs4,
        #[ptx_instr(reads("f21"))] Fs5,
        #[ptx_instr(reads("f22"))] Fs6,
        #[ptx_instr(reads("f23"))] Fs7,
        #[ptx_instr(reads("f24"))] Fs8,
        #[ptx_instr(reads("f25"))] Fs9,
        #[ptx_instr(reads("f26"))] Fs10,
        #[ptx_instr(reads("f27"))] Fs11,
        #[ptx_instr(reads("f28"))] Ft8,
        #[ptx_instr(reads("f29"))] Ft9,
        #[ptx_instr(reads("f30"))] Ft10,
        #[ptx_instr(reads("f31"))] Ft11,
    }

    /// The address of an atomic access.
    #[ptx_instr(operand, "(<base>)", reads("<offset>(<base>)", offset: i64, read = pointer))]
    pub struct Pointer { pub base: X }

    /// How a result is rounded. `Dyn` is as `frm` says.
    #[ptx_instr(operand)]
    #[derive(Default)]
    pub enum Rounding { #[default] Rne, Rtz, Rdn, Rup, Rmm, Dyn = 0b111 }

    /// Whether an atomic access releases, acquires or does both.
    #[ptx_instr(modifier)]
    pub enum Ordering { #[ptx_instr("")] Relaxed, Rl, Aq, Aqrl }

    /// One side of a fence: device input and output, and memory reads and writes.
    #[ptx_instr(operand)]
    pub enum Accesses {
        #[ptx_instr("0")] Nothing, W, R, Rw,
        O, Ow, Or, Orw,
        I, Iw, Ir, Irw,
        Io, Iow, Ior, Iorw,
    }
}

fn pointer(offset: i64, base: X) -> Result<Pointer, String> {
    if offset == 0 { Ok(Pointer { base }) } else { Err("an atomic access has no offset".into()) }
}

impl Register for Reg {
    fn is_special(&self) -> bool {
        false
    }

    /// `zero` holds nothing, so it is never live.
    fn for_each_unit(&self, visit: &mut dyn FnMut(&Self)) {
        if *self != Self::X(X::Zero) {
            visit(self);
        }
    }
}
