//! The TSFlags of PTX, and what they, its spaces and its registers mean to a pass.

use super::{Reg, Space, SpecialReg};
use crate::passes::AddressSpace;
use crate::ptx_instr;
use crate::registers::Register;

/// What an opcode does. The low 13 bits are those of LLVM's NVPTX back end.
#[ptx_instr(flags)]
pub struct NvptxFlags {
    /// LLVM's kind of vector instruction.
    #[ptx_instr(bits(3:0))]
    vec_inst_type: u8,
    /// It copies its source to its destination.
    #[ptx_instr(bits(4), means(Move))]
    is_simple_move: bool,
    /// It reads memory.
    #[ptx_instr(bits(5), means(Load))]
    is_load: bool,
    /// It writes memory.
    #[ptx_instr(bits(6), means(Store))]
    is_store: bool,
    /// It reads a texture.
    #[ptx_instr(bits(7), means(Load))]
    is_tex: bool,
    /// If above 0, it loads a vector of 2^(n-1) elements from a surface.
    #[ptx_instr(bits(9:8), means(Load))]
    suld: u8,
    /// It writes a surface.
    #[ptx_instr(bits(10), means(Store))]
    is_sust: bool,
    /// It asks about a surface or a texture.
    #[ptx_instr(bits(11))]
    is_surf_tex_query: bool,
    /// Its texture brings its own sampler.
    #[ptx_instr(bits(12))]
    is_tex_mode_unified: bool,
    /// It reads and writes memory in one step.
    #[ptx_instr(means(Load, Store, Volatile))]
    is_atomic: bool,
    /// It matters even if its results are unused.
    #[ptx_instr(means(SideEffects))]
    has_side_effects: bool,
    /// Its effect depends on which threads execute it together.
    #[ptx_instr(means(Convergent))]
    is_convergent: bool,
    /// It synchronises threads. To a pass it loads and stores, as a fence does.
    #[ptx_instr(means(Barrier, Load, Store))]
    is_barrier: bool,
    /// It jumps within the function.
    #[ptx_instr(means(Branch))]
    is_branch: bool,
    /// It jumps to one of a list of labels.
    #[ptx_instr(means(Branch, Indirect))]
    is_indirect_branch: bool,
    /// It calls a function, which leaves the carry flag undefined.
    #[ptx_instr(means(Call, WritesCarry))]
    is_call: bool,
    /// Control does not go on in this function: `ret`, `exit` and `trap`.
    #[ptx_instr(means(Return))]
    is_return: bool,
    /// It reads the carry flag.
    #[ptx_instr(means(ReadsCarry))]
    reads_carry: bool,
    /// It writes the carry flag.
    #[ptx_instr(means(WritesCarry))]
    writes_carry: bool,
    /// It branches or returns only if an operand says so. A guard needs no flag.
    #[ptx_instr(means(Conditional))]
    is_conditional: bool,
    /// It is a fence or a wait. To a pass it loads and stores anywhere: it shows this thread's
    /// stores to others, and theirs to this one.
    #[ptx_instr(means(OrdersMemory, Load, Store))]
    is_fence: bool,
    /// It acquires or releases, so no load or store may move across it.
    #[ptx_instr(means(OrdersMemory))]
    orders_memory: bool,
    /// It stands between asynchronous instructions and others that name their registers.
    #[ptx_instr(means(OrdersRegisters))]
    orders_registers: bool,
    /// It can give another result each time.
    #[ptx_instr(means(Volatile))]
    is_volatile: bool,
    /// The space that it reads, if no field says.
    #[ptx_instr(bits(35:32), means(Load), space_of(Load))]
    load_space: Space,
    /// The space that it writes, if no field says.
    #[ptx_instr(bits(39:36), means(Store), space_of(Store))]
    store_space: Space,
    /// One more space that it reads, beside `load_space`.
    #[ptx_instr(bits(43:40), means(Load), space_of(Load))]
    second_load_space: Space,
    /// One more space that it writes, beside `store_space`.
    #[ptx_instr(bits(47:44), means(Store), space_of(Store))]
    second_store_space: Space,
    /// What it reads outside the state spaces.
    #[ptx_instr(bits(49:48), means(Load), space_of(Load))]
    other_load_space: OtherSpace,
    /// What it writes outside the state spaces.
    #[ptx_instr(bits(51:50), means(Store), space_of(Store))]
    other_store_space: OtherSpace,
}

/// A memory that is no state space, so that not even a generic address reaches it.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OtherSpace {
    /// None.
    #[ptx_instr("")]
    None,
    /// The tensor memory of `tcgen05`.
    Tensor,
}

impl AddressSpace for OtherSpace {}

impl AddressSpace for Space {
    fn is_shared(&self) -> bool {
        self.base() == Self::Shared
    }

    fn may_be_shared(&self) -> bool {
        self.is_shared() || *self == Self::Generic
    }

    fn join(&self, other: &Self) -> Option<Self> {
        Some(if self == other { *self } else { Self::Generic })
    }
}

impl Register for Reg {
    fn is_special(&self) -> bool {
        self.special().is_some()
    }

    /// The counters and timers, and the thread's place, which changes when it is preempted.
    fn is_volatile(&self) -> bool {
        use SpecialReg::*;
        self.special().is_some_and(|special| {
            matches!(special, Clock | ClockHi | Clock64)
                || matches!(special, Globaltimer | GlobaltimerLo | GlobaltimerHi)
                || matches!(special, Pm0 | Pm1 | Pm2 | Pm3 | Pm4 | Pm5 | Pm6 | Pm7)
                || matches!(special, Pm0Wide | Pm1Wide | Pm2Wide | Pm3Wide)
                || matches!(special, Pm4Wide | Pm5Wide | Pm6Wide | Pm7Wide)
                || matches!(
                    special,
                    Warpid | Smid | LocalityDomainId | LocalityDomainSupplementalSm
                )
        })
    }
}
