//! What a thread asks of the scheduler, the debugger and the profiler.

use crate::nvptx::isa::constraints::word;
use crate::nvptx::rules::*;
use crate::ptx_instr;

#[ptx_instr(spelled_out)]
const TRACING: Needs = ptx(9, 5).family(&[107]);

#[ptx_instr(family = crate::nvptx::isa::common, flags(has_side_effects))]
pub mod family {
    /// Stops at a breakpoint.
    #[ptx_instr("brkpt", requires = sm(11), flags(is_fence))]
    pub struct Brkpt;

    /// Suspends the thread for a while.
    #[ptx_instr("nanosleep.u32 <time>", requires = ptx(6, 2).sm(70), flags(is_convergent))]
    pub struct Nanosleep {
        /// About how many nanoseconds.
        #[ptx_instr(is = word())]
        pub time: Operand,
    }

    /// Counts one of the profiler's 16 events, or several.
    #[ptx_instr("pmevent<mask?.mask> <event>", requires = ptx(1, 4), flags(is_convergent))]
    #[ptx_instr(rules(mask => event is imm(0..=0xFFFF), !mask => event is imm(0..=15)))]
    pub struct Pmevent {
        /// `event` has a bit for each event.
        #[ptx_instr(requires = ptx(3, 0).sm(20))]
        pub mask: bool,
        /// The event's number, or the mask.
        pub event: Imm,
    }

    /// Puts a mark into the hardware's trace.
    #[ptx_instr("trace.mark <id>", stem = "trace.mark", requires = TRACING!)]
    pub struct TraceMark {
        /// Which mark.
        #[ptx_instr(is = imm(0..=4095))]
        pub id: Imm,
    }

    /// Puts a mark and a value into the hardware's trace.
    #[ptx_instr("trace.mark.<ty> <id>, <a>", stem = "trace.mark", requires = TRACING!)]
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
    pub enum BudgetChange {
        /// It takes more, and waits until they are free.
        Inc,
        /// It gives some back.
        Dec,
    }

    /// Changes how many registers each thread of the warpgroup has.
    #[ptx_instr("setmaxnreg.<change>.sync.aligned.<ty> <count>", stem = "setmaxnreg.<change>")]
    #[ptx_instr(requires = ptx(8, 0).specific(), flags(is_convergent))]
    pub struct Setmaxnreg {
        /// Which way.
        pub change: BudgetChange,
        #[ptx_instr(one_of(U32, S32))]
        pub ty: Type,
        /// The new number.
        #[ptx_instr(is = imm(24..=256).multiple_of(8))]
        pub count: Imm,
    }
}
