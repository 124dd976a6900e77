//! Accesses to an address that stands for the same place in the memory of several devices.

use super::location::Unified;
use crate::nvptx::isa::{MemoryOperand, ReduceOp};
use crate::nvptx::modifier::sets::{FLOAT8_PAIRS, FLOAT8_QUADS};
use crate::nvptx::rules::*;
use crate::nvptx::{Type, VectorSize};
use crate::ptx_instr;

/// What the floats of 8 bits need.
#[ptx_instr(spelled_out)]
const FLOAT8_TARGETS: Needs = ptx(8, 6).arch(&[120, 121]).family(&[100, 110]);

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// The precision in which [`MultimemLdReduce`] adds.
    #[ptx_instr(modifier, ".acc::<self>")]
    pub enum SumPrecision {
        /// Single, for floats of 16 bits.
        #[ptx_instr(requires = ptx(8, 2))]
        F32,
        /// Half, for floats of 8 bits.
        F16,
    }

    /// What the loads, stores and reductions share. They move 32, 64 or 128 bits.
    #[ptx_instr(part, requires = ptx(8, 1).sm(90))]
    #[ptx_instr(conditions(is_ordered = order in [Relaxed, Acquire, Release]), rules(
        is_ordered => scope,
        scope => is_ordered,
        vector == Scalar => ty not in [..FLOAT16!, ..FLOAT8!, ..FLOAT8_PAIRS!],
        vector == V2 => ty in [F32, ..FLOAT16!, ..FLOAT16_PAIRS!, ..FLOAT8_PAIRS!, ..FLOAT8_QUADS!],
        vector == V4 => ty not in [..WORDS!, B32, B64, F64],
        vector == V8 => ty in [..FLOAT16!, ..FLOAT8!, ..FLOAT8_PAIRS!],
        ty in [..FLOAT8!, ..FLOAT8_PAIRS!, ..FLOAT8_QUADS!] => requires(FLOAT8_TARGETS!),
    ))]
    struct Multimem {
        /// The space of the address.
        #[ptx_instr(space, default, one_of(..GLOBAL!))]
        pub space: Space,
        /// How many elements there are.
        #[ptx_instr(default)]
        pub vector: VectorSize,
        /// The threads that the ordering holds for.
        pub scope: Option<MemoryScope>,
    }

    /// Loads a value from every device, and combines them.
    #[ptx_instr(
        "multimem.ld_reduce<order><scope><space>.<op><precision><vector>.<ty> <d>, [<addr>]<unified?.unified>"
    )]
    #[ptx_instr(has = Multimem, stem = "multimem.ld_reduce")]
    #[ptx_instr(flags(is_load, has_side_effects if order in [Relaxed, Acquire]))]
    #[ptx_instr(flags(is_volatile if order in [Relaxed, Acquire], orders_memory if order == Acquire), rules(
        op == Add => ty not in [B32, B64, S64],
        op in [Min, Max] => ty not in [B32, B64, F32, F64],
        op in [And, Or, Xor] => ty in [B32, B64],
        unified => addr is Unified,
        precision => op == Add,
        precision == F32 => ty in [..FLOAT16!, ..FLOAT16_PAIRS!],
        precision == F16 => ty in [..FLOAT8!, ..FLOAT8_PAIRS!, ..FLOAT8_QUADS!],
    ))]
    pub struct MultimemLdReduce {
        /// The ordering of the access.
        #[ptx_instr(one_of(Weak, Relaxed, Acquire))]
        pub order: Option<MemoryOrder>,
        /// The operation.
        #[ptx_instr(one_of(Add, Min, Max, And, Or, Xor))]
        pub op: ReduceOp,
        #[ptx_instr(one_of(..OF_32_BITS!, ..OF_64_BITS!, ..FLOAT16!, ..FLOAT16_PAIRS!, ..FLOAT8!, ..FLOAT8_PAIRS!, ..FLOAT8_QUADS!))]
        pub ty: Type,
        #[ptx_instr(def, is = data(reg, ty, vector).sink_if(vector != VectorSize::Scalar))]
        pub d: Operand,
        /// What is read.
        #[ptx_instr(is = address(space).full_width())]
        pub addr: Address,
        /// The precision of the sum, if it is more than that of the type.
        pub precision: Option<SumPrecision>,
        /// The address is the same on the host and on every device.
        pub unified: bool,
    }

    /// Stores a value on every device.
    #[ptx_instr("multimem.st<order><scope><space><vector>.<ty> [<addr>], <a>", has = Multimem)]
    #[ptx_instr(stem = "multimem.st", flags(is_store, has_side_effects, orders_memory if order == Release))]
    pub struct MultimemSt {
        /// The ordering of the access.
        #[ptx_instr(one_of(Weak, Relaxed, Release))]
        pub order: Option<MemoryOrder>,
        #[ptx_instr(one_of(..OF_32_BITS!, ..OF_64_BITS!, ..FLOAT16!, ..FLOAT16_PAIRS!, ..FLOAT8!, ..FLOAT8_PAIRS!, ..FLOAT8_QUADS!))]
        pub ty: Type,
        /// What is written to.
        #[ptx_instr(is = address(space).full_width())]
        pub addr: Address,
        #[ptx_instr(is = data(value, ty, vector))]
        pub a: Operand,
    }

    /// Combines a value into the memory of every device.
    #[ptx_instr("multimem.red<order><scope><space>.<op><vector>.<ty> <addr>, <b>", has = Multimem)]
    #[ptx_instr(stem = "multimem.red")]
    #[ptx_instr(flags(is_load, is_store, is_atomic, has_side_effects, orders_memory if order == Release), rules(
        op == Add => ty not in [B32, B64, S64],
        op in [Min, Max] && vector == Scalar => ty in [..WORDS!],
        op in [Min, Max] && vector != Scalar => ty in [..FLOAT16!, ..FLOAT16_PAIRS!],
        op in [And, Or, Xor] => ty in [B32, B64],
    ))]
    pub struct MultimemRed {
        /// The ordering of the access.
        #[ptx_instr(one_of(Relaxed, Release))]
        pub order: Option<MemoryOrder>,
        /// The operation.
        #[ptx_instr(one_of(Add, Min, Max, And, Or, Xor))]
        pub op: ReduceOp,
        #[ptx_instr(one_of(..OF_32_BITS!, ..OF_64_BITS!, ..FLOAT16!, ..FLOAT16_PAIRS!))]
        pub ty: Type,
        /// What is changed.
        #[ptx_instr(is = address(space).full_width())]
        pub addr: MemoryOperand,
        #[ptx_instr(is = data(value, ty, vector))]
        pub b: Operand,
    }

    /// Starts to store a value on every device.
    #[ptx_instr(
        "multimem.st.async.release.<scope><space>.<ty> [<addr>], <a>",
        stem = "multimem.st.async"
    )]
    #[ptx_instr(requires = ptx(9, 3).sm(100), flags(is_store, has_side_effects, orders_memory))]
    pub struct MultimemStAsync {
        /// The threads that the ordering holds for.
        #[ptx_instr(one_of(Gpu, Sys))]
        pub scope: MemoryScope,
        /// The space of the address.
        #[ptx_instr(space, default, one_of(..GLOBAL!))]
        pub space: Space,
        #[ptx_instr(one_of(..OF_32_BITS!, ..OF_64_BITS!, ..UP_TO_16_BITS!))]
        pub ty: Type,
        /// What is written to.
        #[ptx_instr(is = address(space))]
        pub addr: Address,
        #[ptx_instr(is = value(ty).wider_if(!ty.is_float()))]
        pub a: Operand,
    }

    /// Starts to add a value into the memory of every device.
    #[ptx_instr("multimem.red.async.release.<scope><space>.add.<ty> [<addr>], <b>")]
    #[ptx_instr(stem = "multimem.red.async", requires = ptx(9, 3).sm(100))]
    #[ptx_instr(flags(is_load, is_store, is_atomic, has_side_effects, orders_memory))]
    pub struct MultimemRedAsync {
        /// The threads that it is atomic for.
        #[ptx_instr(one_of(Gpu, Sys))]
        pub scope: MemoryScope,
        /// The space of the address.
        #[ptx_instr(space, default, one_of(..GLOBAL!))]
        pub space: Space,
        #[ptx_instr(one_of(U32, S32, U64))]
        pub ty: Type,
        /// What is changed.
        #[ptx_instr(is = address(space))]
        pub addr: Address,
        #[ptx_instr(is = value(ty))]
        pub b: Operand,
    }
}

/// One value, or a vector. A lone float may stand in braces, and packed bytes count as untyped.
fn data(kind: fn(Type) -> Value, ty: Type, vector: VectorSize) -> Value {
    let is_bytes = FLOAT8_PAIRS.contains(&ty) || FLOAT8_QUADS.contains(&ty);
    let element = kind(Type::untyped(ty.bits()).filter(|_| is_bytes).unwrap_or(ty));
    if ty.is_float() { element.vector(vector) } else { element.alone_or_vector(vector) }
}
