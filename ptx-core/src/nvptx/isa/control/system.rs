//! What a thread asks of the scheduler, the debugger and the profiler.

use crate::nvptx::isa::constraints::word;
use crate::nvptx::rules::*;
use crate::nvptx::{Imm, Operand, Ptx, Type};
use crate::ptx_instr;

/// Stops at a breakpoint.
#[ptx_instr("brkpt", isa = Ptx, flags(is_fence, has_side_effects), requires = sm(11))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Brkpt;

/// Suspends the thread for a while.
#[ptx_instr("nanosleep.u32 <time>", isa = Ptx, flags(has_side_effects, is_convergent), requires = ptx(6, 2).sm(70))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Nanosleep {
    /// About how many nanoseconds.
    #[ptx_instr(is = word())]
    pub time: Operand,
}

/// Counts one of the profiler's 16 events, or several.
#[ptx_instr("pmevent<mask?.mask> <event>", isa = Ptx, flags(has_side_effects, is_convergent), requires = ptx(1, 4))]
#[ptx_instr(rules(mask => event is imm(0..=0xFFFF), !mask => event is imm(0..=15)))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pmevent {
    /// `event` has a bit for each event.
    #[ptx_instr(requires = ptx(3, 0).sm(20))]
    pub mask: bool,
    /// The event's number, or the mask.
    pub event: Imm,
}

const TRACING: Needs = ptx(9, 5).family(&[107]);

/// Puts a mark into the hardware's trace.
#[ptx_instr("trace.mark <id>", isa = Ptx, stem = "trace.mark", flags(has_side_effects), requires = TRACING)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TraceMark {
    /// Which mark.
    #[ptx_instr(is = imm(0..=4095))]
    pub id: Imm,
}

/// Puts a mark and a value into the hardware's trace.
#[ptx_instr("trace.mark.<ty> <id>, <a>", isa = Ptx, stem = "trace.mark")]
#[ptx_instr(flags(has_side_effects), requires = TRACING)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TraceMarkValue {
    #[ptx_instr(one_of(B32, B64))]
    pub ty: Type,
    /// Which mark.
    #[ptx_instr(is = imm(0..=4095))]
    pub id: Imm,
    #[ptx_instr(is = value(ty))]
    pub a: Operand,
}

/// Whether a warp's budget of registers grows or shrinks.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BudgetChange {
    /// It takes more, and waits until they are free.
    Inc,
    /// It gives some back.
    Dec,
}

/// Changes how many registers each thread of the warpgroup has.
#[ptx_instr("setmaxnreg.<change>.sync.aligned.<ty> <count>", isa = Ptx, stem = "setmaxnreg.<change>")]
#[ptx_instr(flags(has_side_effects, is_convergent), requires = ptx(8, 0).specific())]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setmaxnreg {
    /// Which way.
    pub change: BudgetChange,
    #[ptx_instr(one_of(U32, S32))]
    pub ty: Type,
    /// The new number.
    #[ptx_instr(is = imm(24..=256).multiple_of(8))]
    pub count: Imm,
}
