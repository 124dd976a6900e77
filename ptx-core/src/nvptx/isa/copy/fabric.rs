//! Asynchronous accesses to the memory of other devices, through logical endpoints.

use crate::nvptx::isa::constraints::word;
use crate::nvptx::isa::{ReduceOp, SyncRestrict};
use crate::nvptx::rules::*;
use crate::ptx_instr;

#[ptx_instr(spelled_out)]
const FABRIC: Needs = ptx(9, 3).sm(100);

#[ptx_instr(family = super::copies)]
pub mod family {
    /// A place in the memory of another device.
    #[ptx_instr(part)]
    struct Endpoint {
        /// The logical endpoint.
        #[ptx_instr(is = reg(Type::U32).strict())]
        pub endpoint: Reg,
        /// Where in the endpoint the data lies.
        #[ptx_instr(is = reg(Type::U64))]
        pub offset: Reg,
    }

    /// A copy of a run of bytes from an endpoint to shared memory.
    #[ptx_instr(part, has(ToShared, Endpoint, .., Completion), requires = FABRIC!)]
    #[ptx_instr(flags(is_load, is_store, has_side_effects, load_space = Space::Global))]
    #[ptx_instr(flags(store_space = Space::Shared), rules(order => scope))]
    struct Fetched {
        /// How many bytes.
        #[ptx_instr(is = word())]
        pub size: Operand,
    }

    /// Starts a copy from an endpoint to shared memory.
    #[ptx_instr(
        "fabric.try_get.async.shared::cta.mbarrier::complete_tx::bytes.mbarrier::report::fabric<policy?.L2::cache_hint>\
         <order><scope>.b128 [<dst>], [<endpoint>, <offset>], <size>, [<mbar>]<policy?, <policy>>"
    )]
    #[ptx_instr(has(Remote, Fetched, CachePolicy), stem = "fabric.try_get.async")]
    pub struct FabricTryGet {}

    /// Starts a copy from shared memory to an endpoint.
    #[ptx_instr(
        "fabric.try_put.async<multimem?.multimem>.shared::cta.mbarrier::complete_tx::16B.mbarrier::report::fabric\
         <counter?.counted::bytes><byte_mask?.cp_mask><policy?.L2::cache_hint><order><scope>.b128 \
         [<endpoint>, <offset><counter?, <counter>>], [<src>], <size>, [<mbar>]<byte_mask?, <byte_mask>><policy?, <policy>>"
    )]
    #[ptx_instr(has(Broadcast, Remote, Endpoint, .., CachePolicy), stem = "fabric.try_put.async")]
    #[ptx_instr(requires = FABRIC!, flags(is_load, is_store, has_side_effects))]
    #[ptx_instr(rules(order => scope, counter => !byte_mask))]
    pub struct FabricTryPut {
        /// Where in the endpoint a counter of the bytes written lies.
        #[ptx_instr(is = reg(Type::U64))]
        pub counter: Option<Reg>,
        #[ptx_instr(has)]
        sent: Sent,
        /// Which of each 16 bytes to copy.
        #[ptx_instr(is = value(Type::U16).strict())]
        pub byte_mask: Option<Operand>,
    }

    /// Starts to combine an array in shared memory into one at an endpoint.
    #[ptx_instr(
        "fabric.try_red.async<multimem?.multimem>.shared::cta.mbarrier::complete_tx::16B.mbarrier::report::fabric\
         <counter?.counted::bytes><policy?.L2::cache_hint><order><scope>.<op>.<ty> \
         [<endpoint>, <offset><counter?, <counter>>], [<src>], <size>, [<mbar>]<policy?, <policy>>"
    )]
    #[ptx_instr(has(Broadcast, Remote, .., Sent, CachePolicy), stem = "fabric.try_red.async")]
    #[ptx_instr(requires = FABRIC!)]
    #[ptx_instr(flags(is_load, is_store, is_atomic, has_side_effects, second_load_space = Space::Global), rules(
        order => scope,
        op == Add => ty in [U32, U64, F16, Bf16, F32, F64],
        op in [Min, Max] => ty in [U32, S32, U64, S64, F16, Bf16],
        op in [And, Or, Xor] => ty in [B32, B64],
    ))]
    pub struct FabricTryRed {
        /// The operation.
        #[ptx_instr(one_of(Add, Min, Max, And, Or, Xor))]
        pub op: ReduceOp,
        /// The type of the elements.
        #[ptx_instr(one_of(B32, B64, U32, S32, U64, S64, F16, Bf16, F32, F64))]
        pub ty: Type,
        #[ptx_instr(has)]
        endpoint: Endpoint,
        /// Where in the endpoint a counter of the bytes written lies.
        #[ptx_instr(is = reg(Type::U64))]
        pub counter: Option<Reg>,
    }

    /// The operands of an atomic operation at an endpoint.
    #[ptx_instr(part, has(Endpoint, .., Completion, CachePolicy), stem = "fabric.try_atom.async")]
    #[ptx_instr(requires = ptx(9, 4).sm(100))]
    #[ptx_instr(flags(is_load, is_store, is_atomic, has_side_effects, load_space = Space::Shared))]
    #[ptx_instr(flags(store_space = Space::Global, second_load_space = Space::Global))]
    #[ptx_instr(flags(second_store_space = Space::Shared))]
    struct RemoteAtomic {
        /// Where the old value goes.
        #[ptx_instr(is = address(Space::Shared))]
        pub dst: Address,
        /// The operands.
        #[ptx_instr(is = address(Space::Shared))]
        pub src: Address,
    }

    /// Starts an atomic operation at an endpoint, with its operands and its result in shared memory.
    #[ptx_instr(
        "fabric.try_atom.async.shared::cta.mbarrier::complete_tx::16B.mbarrier::report::fabric<policy?.L2::cache_hint>\
         .relaxed.sys.<op>.<ty> [<endpoint>, <offset>], [<dst>], [<src>], [<mbar>]<policy?, <policy>>"
    )]
    #[ptx_instr(has(.., RemoteAtomic), rules(
        op == Add => ty in [U32, U64, F16x2, Bf16x2, F32, F64],
        op in [Min, Max] => ty in [U32, S32, U64, S64, F16x2, Bf16x2],
        op in [And, Or, Xor] => ty in [B32, B64],
        op == Exch => ty in [B32, B64, B128],
    ))]
    pub struct FabricTryAtom {
        /// The operation.
        #[ptx_instr(one_of(Add, Min, Max, And, Or, Xor, Exch))]
        pub op: ReduceOp,
        /// The type of the value.
        #[ptx_instr(one_of(B32, B64, B128, U32, S32, U64, S64, F16x2, Bf16x2, F32, F64))]
        pub ty: Type,
    }

    /// Starts a compare-and-swap at an endpoint, with its operands and its result in shared memory.
    #[ptx_instr(
        "fabric.try_atom.async.shared::cta.mbarrier::complete_tx::16B.mbarrier::report::fabric<policy?.L2::cache_hint>\
         .relaxed.sys.cas.<ty> [<endpoint>, <offset>], [<dst>], [<src>], [<mbar>]<policy?, <policy>>"
    )]
    #[ptx_instr(has(.., RemoteAtomic))]
    pub struct FabricTryAtomCas {
        /// The type of the value.
        #[ptx_instr(one_of(B32, B64, B128))]
        pub ty: Type,
        /// The expected value and the new one.
        #[ptx_instr(is = address(Space::Shared))]
        pub src: Address,
    }

    /// The precision in which `fabric.try_pullred` adds.
    #[ptx_instr(modifier, ".acc::<self>")]
    pub enum FabricAccumulator {
        /// Half precision.
        F16,
        /// Single precision.
        F32,
    }

    /// Starts to combine an array of each device behind an endpoint into one in shared memory.
    #[ptx_instr(
        "fabric.try_pullred.async.multimem.shared::cta.mbarrier::complete_tx::bytes.mbarrier::report::fabric\
         <order><scope>.<op><accumulator>.<ty>.sync [<dst>], [<endpoint>, <offset>], <size>, [<mbar>], <mask>"
    )]
    #[ptx_instr(has = Remote, stem = "fabric.try_pullred.async", flags(is_convergent), rules(
        op == Add => ty in [U32, U64, F16, Bf16, F32, E4m3, E5m2],
        op in [Min, Max] => ty in [U32, S32, U64, S64, F16, Bf16, E4m3, E5m2],
        op in [And, Or, Xor] => ty in [B32, B64],
        op == Add && ty in [E4m3, E5m2] => accumulator,
        accumulator == F16 => op == Add && ty in [E4m3, E5m2],
        accumulator == F32 => op == Add && ty in [F16, Bf16, E4m3, E5m2],
        accumulator || ty in [E4m3, E5m2] => requires(sm(100).specific()),
    ))]
    pub struct FabricTryPullred {
        /// The operation.
        #[ptx_instr(one_of(Add, Min, Max, And, Or, Xor))]
        pub op: ReduceOp,
        /// The precision of the partial sums.
        pub accumulator: Option<FabricAccumulator>,
        /// The type of the elements.
        #[ptx_instr(one_of(B32, B64, U32, S32, U64, S64, F16, Bf16, F32, E4m3, E5m2))]
        pub ty: Type,
        #[ptx_instr(has)]
        fetched: Fetched,
        /// The lanes that take part, which must be all.
        #[ptx_instr(is = imm_in(&[0xFFFF_FFFF, -1]))]
        pub mask: Imm,
    }

    /// Hands the thread's earlier fabric operations to the fabric.
    #[ptx_instr("fabric.submit<only_fetching?.op_restrict::fetching>", stem = "fabric.submit")]
    #[ptx_instr(requires = FABRIC!, flags(is_fence, has_side_effects))]
    pub struct FabricSubmit {
        /// Submits only those that fetch data.
        pub only_fetching: bool,
    }

    /// Submits the thread's latest fabric operations, and closes their group.
    #[ptx_instr("fabric.submit.commit_group", stem = "fabric.submit.commit_group")]
    #[ptx_instr(requires = ptx(9, 5).sm(100), flags(is_fence, has_side_effects))]
    pub struct FabricSubmitCommitGroup;

    /// Waits until submitted fabric operations have read their sources.
    #[ptx_instr("fabric.wait.<restrict><pending? <pending>>", stem = "fabric.wait", requires = FABRIC!)]
    #[ptx_instr(flags(is_fence, has_side_effects), rules(restrict == Read => pending))]
    pub struct FabricWait {
        /// What to wait for.
        #[ptx_instr(one_of(Read, Reads))]
        pub restrict: SyncRestrict,
        /// How many of the latest groups may still be under way.
        pub pending: Option<Imm>,
    }
}
