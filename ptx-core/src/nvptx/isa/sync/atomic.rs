//! Atomic operations.

use crate::nvptx::VectorSize;
use crate::nvptx::isa::ReduceOp;
use crate::nvptx::isa::memory::async_store::TO_GLOBAL;
use crate::nvptx::isa::memory::location::Unified;
use crate::ptx_instr;

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// What every atomic operation needs of its space.
    #[ptx_instr(part, flags(is_load, is_store, is_atomic, has_side_effects))]
    #[ptx_instr(flags(orders_memory if order in [Acquire, Release, AcqRel]), rules(
        space == Global => requires(sm(11)),
        space == Generic => requires(ptx(2, 0).sm(20)),
        space == Shared => requires(sm(12)),
    ))]
    struct Atomic;

    /// What `atom` and `red` share: the types of each operation, and their last fields.
    #[ptx_instr(part, has(.., CachePolicy), rules(
        op == Add => ty in [U32, S32, U64, F32, F64, ..FLOAT16!, ..FLOAT16_PAIRS!],
        op in [Min, Max] && vector == Scalar => ty in [..WORDS!],
        op in [Min, Max] && vector != Scalar => ty in [..FLOAT16!, ..FLOAT16_PAIRS!],
        op in [Inc, Dec] => ty == U32,
        op in [And, Or, Xor] => ty in [B32, B64],
        ty in [..FLOAT16!, ..FLOAT16_PAIRS!] => noftz,
        noftz => ty in [F32, ..FLOAT16!, ..FLOAT16_PAIRS!],
        vector in [V2, V4] => ty in [F32, ..FLOAT16!, ..FLOAT16_PAIRS!],
        vector == V8 => ty in [..FLOAT16!],
        vector != Scalar || policy => space in [..GLOBAL!],
        ty in [B64, U64] => requires(ptx(1, 2).sm(12)),
        ty in [B64, U64] && space == Shared => requires(ptx(2, 0).sm(20)),
        op in [Min, Max, And, Or, Xor] && ty in [B64, U64, S64] => requires(ptx(3, 1).sm(32)),
        ty == F32 => requires(ptx(2, 0).sm(20)),
        ty == F32 && noftz => requires(ptx(9, 4).sm(90)),
        ty == F64 || scope => requires(ptx(5, 0).sm(60)),
        ty == F16x2 => requires(ptx(6, 2).sm(60)),
        ty == F16 => requires(ptx(6, 3).sm(70)),
        ty in [Bf16, Bf16x2] => requires(ptx(7, 8).sm(90)),
        vector != Scalar => requires(ptx(8, 1).sm(90)),
        policy => requires(ptx(7, 4).sm(80)),
    ))]
    struct Combining {
        /// The threads that it is atomic for.
        pub scope: Option<MemoryScope>,
        /// Keeps subnormal values.
        pub noftz: bool,
        /// How many elements are changed, each in a step of its own.
        #[ptx_instr(default)]
        pub vector: VectorSize,
    }

    /// Combines a value into memory in one step, and gives what was there before.
    #[ptx_instr(
        "atom<order><scope><space>.<op><noftz?.noftz><policy?.L2::cache_hint><vector>.<ty> \
         <d>, [<addr>]<unified?.unified>, <b><policy?, <policy>><unused?, <unused>>"
    )]
    #[ptx_instr(has = Atomic, rules(
        op == Exch => ty in [B32, B64, B128],
        unused => op in [And, Or, Xor, Exch] && ty in [B32, B128] && !policy,
        ty == B128 => requires(ptx(8, 3).sm(90)),
        ty == B128 && scope == Sys => requires(ptx(8, 4)),
        unified => space in [..GLOBAL!],
        unified => addr is Unified,
    ))]
    pub struct Atom {
        /// Where the data lies.
        #[ptx_instr(space, default, one_of(..GLOBAL!, ..SHARED!))]
        pub space: Space,
        /// The operation.
        pub op: ReduceOp,
        #[ptx_instr(one_of(..WORDS!, B32, B64, B128, F32, F64, ..FLOAT16!, ..FLOAT16_PAIRS!))]
        pub ty: Type,
        #[ptx_instr(def, is = reg(ty).sink().alone_or_vector(vector).or(reg(ty).sink()))]
        pub d: Operand,
        /// What is changed.
        #[ptx_instr(is = address(space).full_width())]
        pub addr: Address,
        #[ptx_instr(is = value(ty).alone_or_vector(vector))]
        pub b: Operand,
        /// The ordering of the access.
        #[ptx_instr(one_of(Relaxed, Acquire, Release, AcqRel))]
        pub order: Option<MemoryOrder>,
        #[ptx_instr(has)]
        combining: Combining,
        /// The address is the same on the host and on every device.
        pub unified: bool,
        /// A register that ptxas takes after `b`, although the manual lists none.
        #[ptx_instr(is = reg(ty))]
        pub unused: Option<Reg>,
    }

    /// Combines a value into memory in one step.
    #[ptx_instr(
        "red<order><scope><space>.<op><noftz?.noftz><policy?.L2::cache_hint><vector>.<ty> \
         [<addr>], <b><policy?, <policy>>"
    )]
    #[ptx_instr(has(Atomic, .., Combining), requires = ptx(1, 2))]
    pub struct Red {
        /// Where the data lies.
        #[ptx_instr(space, default, one_of(..GLOBAL!, ..SHARED!))]
        pub space: Space,
        /// The operation.
        #[ptx_instr(one_of(Add, Min, Max, And, Or, Xor, Inc, Dec))]
        pub op: ReduceOp,
        #[ptx_instr(one_of(..WORDS!, B32, B64, F32, F64, ..FLOAT16!, ..FLOAT16_PAIRS!))]
        pub ty: Type,
        /// What is changed.
        #[ptx_instr(is = address(space).full_width())]
        pub addr: Address,
        #[ptx_instr(is = value(ty).alone_or_vector(vector))]
        pub b: Operand,
        /// The ordering of the access.
        #[ptx_instr(one_of(Relaxed, Release))]
        pub order: Option<MemoryOrder>,
    }

    /// Replaces a value in memory with `c` if it equals `b`, in one step, and gives what was there before.
    #[ptx_instr("atom<order><scope><space>.cas.<ty> <d>, [<addr>]<unified?.unified>, <b>, <c>", has = Atomic)]
    #[ptx_instr(rules(
        unified => space in [..GLOBAL!],
        unified => addr is Unified,
        ty == B64 => requires(ptx(1, 2).sm(12)),
        ty == B64 && space == Shared => requires(ptx(2, 0).sm(20)),
        scope => requires(ptx(5, 0).sm(60)),
        ty == B16 => requires(ptx(6, 3).sm(70)),
        ty == B128 => requires(ptx(8, 3).sm(90)),
        ty == B128 && scope == Sys => requires(ptx(8, 4)),
    ))]
    pub struct AtomCas {
        /// Where the data lies.
        #[ptx_instr(space, default, one_of(..GLOBAL!, ..SHARED!))]
        pub space: Space,
        #[ptx_instr(one_of(B16, B32, B64, B128))]
        pub ty: Type,
        #[ptx_instr(def, is = reg(ty).sink())]
        pub d: Operand,
        /// What is changed.
        #[ptx_instr(is = address(space).full_width())]
        pub addr: Address,
        /// The value that is expected.
        #[ptx_instr(is = value(ty))]
        pub b: Operand,
        /// The new value.
        #[ptx_instr(is = value(ty))]
        pub c: Operand,
        /// The ordering of the access.
        #[ptx_instr(one_of(Relaxed, Acquire, Release, AcqRel))]
        pub order: Option<MemoryOrder>,
        /// The threads that it is atomic for.
        pub scope: Option<MemoryScope>,
        /// The address is the same on the host and on every device.
        pub unified: bool,
    }

    /// Starts to combine a value into another block's shared memory, which an mbarrier learns of, or
    /// into global memory.
    #[ptx_instr(
        "red.async<mmio?.mmio>.<order>.<scope><space><complete_tx?.mbarrier::complete_tx::bytes>.<op>.<ty> \
         [<addr>], <b><mbar?, [<mbar>]>"
    )]
    #[ptx_instr(stem = "red.async", requires = ptx(8, 1).sm(90))]
    #[ptx_instr(flags(is_load, is_store, is_atomic, has_side_effects))]
    #[ptx_instr(flags(orders_memory if order == Release || complete_tx), rules(
        scope == Cluster => order == Relaxed && space in [Generic, SharedCluster] && complete_tx,
        scope != Cluster => space in [..GLOBAL!] && !complete_tx && !mbar,
        mmio => order == Release && scope == Sys,
        op == Add => ty in [..WORDS!],
        op in [Min, Max] => ty in [U32, S32],
        op in [Inc, Dec] => ty == U32,
        op in [And, Or, Xor] => ty == B32,
        order == Release || space == Global => requires(TO_GLOBAL!),
    ))]
    pub struct RedAsync {
        /// The ordering of the access.
        #[ptx_instr(one_of(Relaxed, Release))]
        pub order: MemoryOrder,
        /// The threads that it is atomic for.
        #[ptx_instr(one_of(Cluster, Gpu, Sys))]
        pub scope: MemoryScope,
        /// Where the data lies.
        #[ptx_instr(space, default, one_of(..GLOBAL!, SharedCluster))]
        pub space: Space,
        /// The operation.
        #[ptx_instr(one_of(Add, Min, Max, And, Or, Xor, Inc, Dec))]
        pub op: ReduceOp,
        #[ptx_instr(one_of(..WORDS!, B32))]
        pub ty: Type,
        /// What is changed.
        #[ptx_instr(is = address(space))]
        pub addr: Address,
        #[ptx_instr(is = value(ty))]
        pub b: Operand,
        /// The mbarrier counts the bytes that have arrived.
        pub complete_tx: bool,
        /// The mbarrier, in the same block as `addr`.
        #[ptx_instr(is = address(space))]
        pub mbar: Option<Address>,
        /// Changes a device's register: exactly once, and past the caches.
        pub mmio: bool,
    }
}
