//! Prints a SAXPY kernel, `y[i] = a * x[i] + y[i]` for each `i < n`, from an instruction set of its own.

mod common;

use std::fmt::Write;
use std::process::ExitCode;

use ptx_core::nvptx::{
    Address, Compare, InvalidName, Name, NvptxFlags, Operand, Reg, Rounding, Space, SpecialReg,
    Type,
};
use ptx_core::ptx_instr;

#[ptx_instr(flags = NvptxFlags)]
enum Inst {
    #[ptx_instr("mov.<ty> <dst>, <src>", flags(is_simple_move))]
    Mov { ty: Type, dst: Reg, src: Operand },

    #[ptx_instr("mad.<half>.<ty> <dst>, <a>, <b>, <c>")]
    Mad { half: Half, ty: Type, dst: Reg, a: Reg, b: Operand, c: Reg },

    #[ptx_instr("fma<rounding>.<ty> <dst>, <a>, <b>, <c>")]
    Fma { rounding: Rounding, ty: Type, dst: Reg, a: Reg, b: Reg, c: Reg },

    #[ptx_instr("setp.<compare>.<ty> <dst>, <a>, <b>")]
    Setp { compare: Compare, ty: Type, dst: Reg, a: Reg, b: Reg },

    #[ptx_instr("cvta.to<space>.u64 <dst>, <src>")]
    CvtaTo { space: Space, dst: Reg, src: Reg },

    #[ptx_instr("ld<space>.<ty> <dst>, [<addr>]", flags(is_load))]
    Ld { space: Space, ty: Type, dst: Reg, addr: Address },

    #[ptx_instr("st<space>.<ty> [<addr>], <src>", flags(is_store))]
    St { space: Space, ty: Type, addr: Address, src: Reg },

    #[ptx_instr("ret", flags(is_return))]
    Ret,
}

/// The part of a product that `mad` keeps.
#[ptx_instr(modifier)]
enum Half {
    Lo,
    Wide,
}

const HEADER: &str = "\
.version 7.0
.target sm_75
.address_size 64

.visible .entry saxpy(.param .u32 n, .param .f32 a, .param .u64 x, .param .u64 y)
{
\t.reg .pred %p<1>;
\t.reg .b32 %r<5>;
\t.reg .b64 %rd<2>;
\t.reg .f32 %f<3>;
";

/// The statements of the kernel: each a guard, if it has one, and an instruction.
fn body() -> Result<Vec<(Option<Reg>, Inst)>, InvalidName> {
    use Inst::{CvtaTo, Fma, Ld, Mad, Mov, Ret, Setp, St};
    use Space::{Global, Param};
    use Type::{F32, U32, U64};

    let (n, block, size, thread, i) =
        (|| Reg::r(0), || Reg::r(1), || Reg::r(2), || Reg::r(3), || Reg::r(4));
    let (a, x, y) = (|| Reg::f(0), || Reg::f(1), || Reg::f(2));
    let (x_at, y_at, is_past_end) = (|| Reg::rd(0), || Reg::rd(1), || Reg::p(0));
    let param = |ty, dst, name| Ok(Ld { space: Param, ty, dst, addr: Name::new(name)?.into() });

    let find_index = [
        param(U32, n(), "n")?,
        Mov { ty: U32, dst: block(), src: SpecialReg::Ctaid.x().into() },
        Mov { ty: U32, dst: size(), src: SpecialReg::Ntid.x().into() },
        Mov { ty: U32, dst: thread(), src: SpecialReg::Tid.x().into() },
        Mad { half: Half::Lo, ty: U32, dst: i(), a: block(), b: size().into(), c: thread() },
        Setp { compare: Compare::Ge, ty: U32, dst: is_past_end(), a: i(), b: n() },
    ];
    let update = [
        param(F32, a(), "a")?,
        param(U64, x_at(), "x")?,
        param(U64, y_at(), "y")?,
        CvtaTo { space: Global, dst: x_at(), src: x_at() },
        CvtaTo { space: Global, dst: y_at(), src: y_at() },
        Mad { half: Half::Wide, ty: U32, dst: x_at(), a: i(), b: 4.into(), c: x_at() },
        Mad { half: Half::Wide, ty: U32, dst: y_at(), a: i(), b: 4.into(), c: y_at() },
        Ld { space: Global, ty: F32, dst: x(), addr: x_at().into() },
        Ld { space: Global, ty: F32, dst: y(), addr: y_at().into() },
        Fma { rounding: Rounding::Rn, ty: F32, dst: y(), a: a(), b: x(), c: y() },
        St { space: Global, ty: F32, addr: y_at().into(), src: y() },
        Ret,
    ];
    let mut body = Vec::from(find_index.map(|inst| (None, inst)));
    body.push((Some(is_past_end()), Ret));
    body.extend(update.map(|inst| (None, inst)));
    Ok(body)
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let mut out = String::new();
    writeln!(out, "{HEADER}")?;
    for statement in body()? {
        match statement {
            (Some(guard), inst) => writeln!(out, "\t@{guard} {inst};")?,
            (None, inst) => writeln!(out, "\t{inst};")?,
        }
    }
    Ok(common::print(out + "}\n"))
}
