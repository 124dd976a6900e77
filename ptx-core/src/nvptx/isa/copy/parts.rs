//! What several kinds of copy share.

use crate::ptx_instr;

#[ptx_instr(family = crate::nvptx::isa::common, base)]
pub(super) mod copies {
    /// The ordering of a copy of a run of bytes.
    #[ptx_instr(part, flags(is_load, is_store, has_side_effects, is_convergent))]
    #[ptx_instr(rules(order == Relaxed => scope && b128, order == Weak => !b128, scope => order == Relaxed))]
    struct BulkCopy {
        /// The ordering of the accesses.
        #[ptx_instr(one_of(Weak, Relaxed), requires = ptx(9, 3))]
        pub order: Option<MemoryOrder>,
        /// The threads that the ordering holds for.
        pub scope: Option<MemoryScope>,
    }

    /// The ordering and the operation of a reduction of an array.
    #[ptx_instr(part, flags(is_load, is_store, is_atomic, has_side_effects, load_space = Space::Shared))]
    #[ptx_instr(flags(is_convergent), rules(order => scope, scope => order, op in [Inc, Dec] => ty == U32))]
    struct BulkReduction {
        /// The ordering of the accesses.
        #[ptx_instr(one_of(Relaxed), requires = ptx(9, 3))]
        pub order: Option<MemoryOrder>,
        /// The threads that the ordering holds for.
        pub scope: Option<MemoryScope>,
        /// The operation.
        #[ptx_instr(one_of(Add, Min, Max, Inc, Dec, And, Or, Xor))]
        pub op: ReduceOp,
    }

    /// A run of bytes that goes from shared to global memory.
    #[ptx_instr(part, flags(store_space = Space::Global))]
    struct ToGlobal {
        /// The destination, in global memory.
        #[ptx_instr(is = address(Space::Global))]
        pub dst: Address,
        /// The source, in shared memory.
        #[ptx_instr(is = address(Space::Shared))]
        pub src: Address,
        /// How many bytes.
        #[ptx_instr(is = bulk_size())]
        pub size: Operand,
    }

    /// A reduction of an array into global memory.
    #[ptx_instr(part, has(BulkReduction, .., ToGlobal), flags(second_load_space = Space::Global), rules(
        op == Add => ty in [U32, S32, U64, F16, Bf16, F32, F64],
        op in [Min, Max] => ty in [U32, S32, U64, S64, F16, Bf16],
        op in [And, Or, Xor] => ty in [B32, B64],
        op == Add && ty in [F16, Bf16] => noftz,
        noftz => op == Add && ty in [F16, Bf16, F32],
        noftz && ty == F32 => requires(ptx(9, 4)),
    ))]
    struct GlobalReduction {
        /// Keeps subnormal values.
        pub noftz: bool,
        /// The type of the elements.
        #[ptx_instr(one_of(B32, B64, U32, S32, U64, S64, F16, Bf16, F32, F64))]
        pub ty: Type,
    }

    /// The ordering of accesses through the fabric.
    #[ptx_instr(part)]
    struct Remote {
        /// The ordering of the remote accesses.
        #[ptx_instr(one_of(Relaxed))]
        pub order: Option<MemoryOrder>,
        /// The threads that the ordering holds for.
        #[ptx_instr(one_of(Sys))]
        pub scope: Option<MemoryScope>,
    }

    /// The operand of `.mbarrier::complete_tx`.
    #[ptx_instr(part)]
    struct Completion {
        /// The mbarrier that learns of the completion.
        #[ptx_instr(is = address(Space::Shared))]
        pub mbar: Address,
    }

    /// Data that goes from shared memory to an endpoint.
    #[ptx_instr(part, has(.., Completion), flags(load_space = Space::Shared, store_space = Space::Global))]
    #[ptx_instr(flags(second_store_space = Space::Shared))]
    struct Sent {
        /// The source, in shared memory.
        #[ptx_instr(is = address(Space::Shared))]
        pub src: Address,
        /// How many bytes.
        #[ptx_instr(is = word())]
        pub size: Operand,
    }

    /// `.multimem`.
    #[ptx_instr(part)]
    struct Broadcast {
        /// The endpoint stands for several devices.
        pub multimem: bool,
    }

    /// Where a copy into shared memory goes.
    #[ptx_instr(part)]
    struct ToShared {
        /// The destination, in shared memory.
        #[ptx_instr(is = address(Space::Shared))]
        pub dst: Address,
    }
}
