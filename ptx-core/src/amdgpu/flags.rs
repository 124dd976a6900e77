//! The flags that mean the same in every generation.

use crate::ptx_instr;

#[ptx_instr(family, base)]
pub(super) mod shared {
    #[ptx_instr(part)]
    struct Transfers {
        /// It reads memory.
        #[ptx_instr(means(Load))]
        is_load: bool,
        /// It writes memory.
        #[ptx_instr(means(Store))]
        is_store: bool,
        /// It reads and writes memory in one step, so it is a load and a store too.
        #[ptx_instr(means(Load, Store, Volatile))]
        is_atomic: bool,
    }

    #[ptx_instr(part)]
    struct Effects {
        /// It matters even if its results are unused.
        #[ptx_instr(means(SideEffects))]
        has_side_effects: bool,
        /// It reads other lanes, or counts the active ones.
        #[ptx_instr(means(Convergent))]
        is_convergent: bool,
        /// It synchronises wavefronts.
        #[ptx_instr(means(Barrier))]
        is_barrier: bool,
        /// No load or store may move across it.
        #[ptx_instr(means(OrdersMemory))]
        orders_memory: bool,
        /// It can give another result each time, as a clock or a coherent load does.
        #[ptx_instr(means(Volatile))]
        is_volatile: bool,
    }
}
