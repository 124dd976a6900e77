//! The modifiers that many instructions share. Where LLVM numbers one, the discriminants are its.

use crate::ptx_instr;

/// A state space.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Space {
    /// None is named: the address tells.
    #[default]
    #[ptx_instr("")]
    Generic,
    /// Memory that every thread sees.
    Global,
    /// Read-only memory.
    Const,
    /// A block's memory.
    Shared,
    /// Parameters and results.
    Param,
    /// A thread's memory.
    Local,
    /// The shared memory of this block.
    #[ptx_instr(".shared::cta")]
    SharedCta,
    /// The shared memory of any block in the cluster.
    #[ptx_instr(".shared::cluster")]
    SharedCluster,
    /// A kernel's parameters.
    #[ptx_instr(".param::entry")]
    ParamEntry,
    /// A device function's parameters and results.
    #[ptx_instr(".param::func")]
    ParamFunc,
}

impl Space {
    /// The space without its `::` qualifier, as a variable is declared.
    #[must_use]
    pub const fn base(self) -> Self {
        match self {
            Self::SharedCta | Self::SharedCluster => Self::Shared,
            Self::ParamEntry | Self::ParamFunc => Self::Param,
            _ => self,
        }
    }
}

/// How a result is rounded.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rounding {
    /// None is named.
    #[default]
    #[ptx_instr("")]
    Implicit,
    /// To the nearest integer, ties to even.
    Rni,
    /// To an integer, toward zero.
    Rzi,
    /// To an integer, downward.
    Rmi,
    /// To an integer, upward.
    Rpi,
    /// To the nearest value, ties to even.
    Rn,
    /// Toward zero.
    Rz,
    /// Downward.
    Rm,
    /// Upward.
    Rp,
    /// To the nearest value, ties away from zero.
    Rna,
    /// Stochastically, by random bits that an operand supplies.
    Rs,
}

/// A comparison. Those that end in `u` also hold if an operand is NaN.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Compare {
    /// Equal.
    Eq,
    /// Not equal.
    Ne,
    /// Less.
    Lt,
    /// Less or equal.
    Le,
    /// Greater.
    Gt,
    /// Greater or equal.
    Ge,
    /// Less, unsigned.
    Lo,
    /// Less or equal, unsigned.
    Ls,
    /// Greater, unsigned.
    Hi,
    /// Greater or equal, unsigned.
    Hs,
    /// Equal or unordered.
    Equ,
    /// Not equal or unordered.
    Neu,
    /// Less or unordered.
    Ltu,
    /// Less, equal or unordered.
    Leu,
    /// Greater or unordered.
    Gtu,
    /// Greater, equal or unordered.
    Geu,
    /// Neither is NaN.
    Num,
    /// One is NaN.
    Nan,
}

/// How a result is combined with one more predicate.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum BoolOp {
    /// Both hold.
    And,
    /// Either holds.
    Or,
    /// Exactly one holds.
    Xor,
}

/// How an access is ordered against others.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum MemoryOrder {
    /// Not at all.
    Weak,
    /// It is neither dropped nor merged.
    Volatile,
    /// It is atomic, and orders nothing else.
    Relaxed,
    /// Later accesses stay after it.
    Acquire,
    /// Earlier accesses stay before it.
    Release,
    /// Both.
    #[ptx_instr(".acq_rel")]
    AcqRel,
    /// Sequentially consistent.
    Sc,
}

/// The threads that an ordering holds for.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum MemoryScope {
    /// Those of the block.
    Cta,
    /// Those of the cluster.
    Cluster,
    /// Those of the device.
    Gpu,
    /// Those of all devices and the host.
    Sys,
}

/// How many elements an access or a register has.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum VectorSize {
    /// One.
    #[default]
    #[ptx_instr("")]
    Scalar = 1,
    /// Two.
    V2 = 2,
    /// Four.
    V4 = 4,
    /// Eight.
    V8 = 8,
}

impl VectorSize {
    /// The number of elements.
    #[inline]
    pub const fn lanes(self) -> usize {
        self as usize
    }
}
