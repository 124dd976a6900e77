//! Asynchronous copies and reductions of a run of bytes, to several devices at once.

use super::bulk::bulk_size;
use crate::nvptx::isa::ReduceOp;
use crate::nvptx::modifier::sets::{FLOAT16, OF_32_BITS, OF_64_BITS, WORDS};
use crate::nvptx::rules::*;
use crate::nvptx::{Address, MemoryOrder, MemoryScope, Operand, Ptx, Space, Type};
use crate::ptx_instr;

/// Starts a copy from shared memory to every device.
#[ptx_instr(
    "multimem.cp.async.bulk<order><scope>.global.shared::cta.bulk_group<byte_mask?.cp_mask><b128?.b128> \
     [<dst>], [<src>], <size><byte_mask?, <byte_mask>>"
)]
#[ptx_instr(isa = Ptx, stem = "multimem.cp.async.bulk", requires = ptx(9, 1).sm(90))]
#[ptx_instr(flags(is_load, is_store, has_side_effects, load_space = Space::Shared, store_space = Space::Global, is_convergent))]
#[ptx_instr(rules(order == Relaxed => scope && b128, order == Weak => !b128, scope => order == Relaxed))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MultimemCpAsyncBulk {
    /// The ordering of the accesses.
    #[ptx_instr(one_of(Weak, Relaxed), requires = ptx(9, 3))]
    pub order: Option<MemoryOrder>,
    /// The threads that the ordering holds for.
    pub scope: Option<MemoryScope>,
    /// Each 128 bits move in one access.
    pub b128: bool,
    /// The destination, on every device.
    #[ptx_instr(is = address(Space::Global))]
    pub dst: Address,
    /// The source, in shared memory.
    #[ptx_instr(is = address(Space::Shared))]
    pub src: Address,
    /// How many bytes.
    #[ptx_instr(is = bulk_size())]
    pub size: Operand,
    /// Which of each 16 bytes to copy.
    #[ptx_instr(is = value(Type::U16).strict(), requires = sm(100))]
    pub byte_mask: Option<Operand>,
}

/// Starts to combine an array in shared memory into one on every device.
#[ptx_instr(
    "multimem.cp.reduce.async.bulk<order><scope>.global.shared::cta.bulk_group.<op><noftz?.noftz>.<ty> \
     [<dst>], [<src>], <size>"
)]
#[ptx_instr(isa = Ptx, stem = "multimem.cp.reduce.async.bulk", requires = ptx(9, 1).sm(90))]
#[ptx_instr(flags(is_load, is_store, is_atomic, has_side_effects))]
#[ptx_instr(flags(load_space = Space::Shared, store_space = Space::Global, is_convergent, second_load_space = Space::Global), rules(
    order => scope,
    scope => order,
    op == Add => ty not in [B32, B64, S64],
    op in [Min, Max] => ty in [..WORDS, ..FLOAT16],
    op in [Inc, Dec] => ty == U32,
    op in [And, Or, Xor] => ty in [B32, B64],
    op == Add && ty in [..FLOAT16] => noftz,
    noftz => op == Add && ty in [F32, ..FLOAT16],
    noftz && ty == F32 => requires(ptx(9, 4)),
))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MultimemCpReduceAsyncBulk {
    /// The ordering of the accesses.
    #[ptx_instr(one_of(Relaxed), requires = ptx(9, 3))]
    pub order: Option<MemoryOrder>,
    /// The threads that the ordering holds for.
    pub scope: Option<MemoryScope>,
    /// The operation.
    #[ptx_instr(one_of(Add, Min, Max, And, Or, Xor, Inc, Dec))]
    pub op: ReduceOp,
    /// Keeps subnormal values.
    pub noftz: bool,
    /// The type of the elements.
    #[ptx_instr(one_of(..OF_32_BITS, ..OF_64_BITS, ..FLOAT16))]
    pub ty: Type,
    /// The destination, on every device.
    #[ptx_instr(is = address(Space::Global))]
    pub dst: Address,
    /// The source, in shared memory.
    #[ptx_instr(is = address(Space::Shared))]
    pub src: Address,
    /// How many bytes.
    #[ptx_instr(is = bulk_size())]
    pub size: Operand,
}
