//! Asynchronous accesses to tiles of tensors in the memory of other devices.

use alloc::boxed::Box;

use super::tensor::{LayoutOf, coordinates};
use crate::nvptx::isa::constraints::{FAMILY_107, word};
use crate::nvptx::isa::{ReduceOp, TensorLayout, TensorMode, TensorRank};
use crate::nvptx::rules::*;
use crate::nvptx::{
    Address, MemoryOrder, MemoryScope, Operand, Ptx, Reg, Space, Type, Vector, VectorSize,
};
use crate::ptx_instr;

/// Starts a copy of a tile of a tensor from an endpoint to shared memory.
#[ptx_instr(
    "fabric.try_get.async.tensor.<dim>.shared::cta<mode>.mbarrier::complete_tx::bytes.mbarrier::report::fabric\
     <policy?.L2::cache_hint>.override::global_address<extent?.override::global_dim>\
     <layout?.override::global_dim_stride><order><scope>.b128 \
     [<dst>], [<map>, <endpoint>, <base><extent?, <extent>><layout?, <layout>>, <coords>], [<mbar>]<policy?, <policy>>"
)]
#[ptx_instr(isa = Ptx, stem = "fabric.try_get.async.tensor", requires = FAMILY_107)]
#[ptx_instr(flags(is_load, is_store, has_side_effects, load_space = Space::Global, store_space = Space::Shared))]
#[ptx_instr(rules(order => scope, extent => dim == D1, layout => dim != D1))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FabricTryGetTensor {
    /// How many dimensions the tensor has.
    pub dim: TensorRank,
    /// How the tile is laid out.
    #[ptx_instr(default, one_of(Implicit, Tile))]
    pub mode: TensorMode,
    /// The ordering of the remote accesses.
    #[ptx_instr(one_of(Relaxed))]
    pub order: Option<MemoryOrder>,
    /// The threads that the ordering holds for.
    #[ptx_instr(one_of(Sys))]
    pub scope: Option<MemoryScope>,
    /// The destination, in shared memory.
    #[ptx_instr(is = address(Space::Shared))]
    pub dst: Address,
    /// The address of the tensor map.
    #[ptx_instr(is = reg(Type::B64).symbol())]
    pub map: Operand,
    /// The logical endpoint.
    #[ptx_instr(is = reg(Type::U32).strict())]
    pub endpoint: Reg,
    /// Where in the endpoint the tensor starts.
    #[ptx_instr(is = reg(Type::U64))]
    pub base: Reg,
    /// Replaces the map's size, in one dimension.
    #[ptx_instr(is = value(Type::B16).vector(VectorSize::Scalar))]
    pub extent: Option<Vector>,
    /// Replaces the map's sizes and strides, in two or more dimensions.
    #[ptx_instr(is = LayoutOf(dim))]
    pub layout: Option<Box<TensorLayout>>,
    /// Where in the tensor the tile starts.
    #[ptx_instr(is = coordinates(dim, mode))]
    pub coords: Vector,
    /// The mbarrier that learns of the completion.
    #[ptx_instr(is = address(Space::Shared))]
    pub mbar: Address,
    /// The L2 cache policy, from `createpolicy`.
    #[ptx_instr(is = value(Type::U64).strict())]
    pub policy: Option<Operand>,
}

/// Starts a copy of a tile from shared memory to a tensor at an endpoint.
#[ptx_instr(
    "fabric.try_put.async.tensor<multimem?.multimem>.<dim>.shared::cta<mode>.mbarrier::complete_tx::16B\
     .mbarrier::report::fabric<counter?.counted::bytes><policy?.L2::cache_hint>.override::global_address\
     <extent?.override::global_dim><layout?.override::global_dim_stride><order><scope>.b128 \
     [<map>, <endpoint>, <base><counter?, <counter>><extent?, <extent>><layout?, <layout>>, <coords>], \
     [<src>], <size>, [<mbar>]<policy?, <policy>>"
)]
#[ptx_instr(isa = Ptx, stem = "fabric.try_put.async.tensor", requires = FAMILY_107)]
#[ptx_instr(flags(is_load, is_store, has_side_effects, load_space = Space::Shared, store_space = Space::Global, second_store_space = Space::Shared))]
#[ptx_instr(rules(order => scope, extent => dim == D1, layout => dim != D1))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FabricTryPutTensor {
    /// The endpoint stands for several devices.
    pub multimem: bool,
    /// How many dimensions the tensor has.
    pub dim: TensorRank,
    /// How the tile is laid out.
    #[ptx_instr(default, one_of(Implicit, Tile))]
    pub mode: TensorMode,
    /// The ordering of the remote accesses.
    #[ptx_instr(one_of(Relaxed))]
    pub order: Option<MemoryOrder>,
    /// The threads that the ordering holds for.
    #[ptx_instr(one_of(Sys))]
    pub scope: Option<MemoryScope>,
    /// The address of the tensor map.
    #[ptx_instr(is = reg(Type::B64).symbol())]
    pub map: Operand,
    /// The logical endpoint.
    #[ptx_instr(is = reg(Type::U32).strict())]
    pub endpoint: Reg,
    /// Where in the endpoint the tensor starts.
    #[ptx_instr(is = reg(Type::U64))]
    pub base: Reg,
    /// Where in the endpoint a counter of the bytes written lies.
    #[ptx_instr(is = reg(Type::U64))]
    pub counter: Option<Reg>,
    /// Replaces the map's size, in one dimension.
    #[ptx_instr(is = value(Type::B16).vector(VectorSize::Scalar))]
    pub extent: Option<Vector>,
    /// Replaces the map's sizes and strides, in two or more dimensions.
    #[ptx_instr(is = LayoutOf(dim))]
    pub layout: Option<Box<TensorLayout>>,
    /// Where in the tensor the tile starts.
    #[ptx_instr(is = coordinates(dim, mode))]
    pub coords: Vector,
    /// The source, in shared memory.
    #[ptx_instr(is = address(Space::Shared))]
    pub src: Address,
    /// How many bytes.
    #[ptx_instr(is = word())]
    pub size: Operand,
    /// The mbarrier that learns of the completion.
    #[ptx_instr(is = address(Space::Shared))]
    pub mbar: Address,
    /// The L2 cache policy, from `createpolicy`.
    #[ptx_instr(is = value(Type::U64).strict())]
    pub policy: Option<Operand>,
}

/// Starts to combine a tile in shared memory into a tensor at an endpoint.
#[ptx_instr(
    "fabric.try_red.async.tensor<multimem?.multimem>.<dim>.shared::cta<mode>.mbarrier::complete_tx::16B\
     .mbarrier::report::fabric<counter?.counted::bytes><policy?.L2::cache_hint>.override::global_address\
     <extent?.override::global_dim><layout?.override::global_dim_stride><order><scope>.<op> \
     [<map>, <endpoint>, <base><counter?, <counter>><extent?, <extent>><layout?, <layout>>, <coords>], \
     [<src>], <size>, [<mbar>]<policy?, <policy>>"
)]
#[ptx_instr(isa = Ptx, stem = "fabric.try_red.async.tensor", requires = FAMILY_107, flags(is_load, is_store, is_atomic))]
#[ptx_instr(flags(has_side_effects, load_space = Space::Shared, store_space = Space::Global, second_load_space = Space::Global, second_store_space = Space::Shared))]
#[ptx_instr(rules(order => scope, extent => dim == D1, layout => dim != D1))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FabricTryRedTensor {
    /// The endpoint stands for several devices.
    pub multimem: bool,
    /// How many dimensions the tensor has.
    pub dim: TensorRank,
    /// How the tile is laid out.
    #[ptx_instr(default, one_of(Implicit, Tile))]
    pub mode: TensorMode,
    /// The ordering of the remote accesses.
    #[ptx_instr(one_of(Relaxed))]
    pub order: Option<MemoryOrder>,
    /// The threads that the ordering holds for.
    #[ptx_instr(one_of(Sys))]
    pub scope: Option<MemoryScope>,
    /// The operation.
    #[ptx_instr(one_of(Add, Min, Max, And, Or, Xor))]
    pub op: ReduceOp,
    /// The address of the tensor map.
    #[ptx_instr(is = reg(Type::B64).symbol())]
    pub map: Operand,
    /// The logical endpoint.
    #[ptx_instr(is = reg(Type::U32).strict())]
    pub endpoint: Reg,
    /// Where in the endpoint the tensor starts.
    #[ptx_instr(is = reg(Type::U64))]
    pub base: Reg,
    /// Where in the endpoint a counter of the bytes written lies.
    #[ptx_instr(is = reg(Type::U64))]
    pub counter: Option<Reg>,
    /// Replaces the map's size, in one dimension.
    #[ptx_instr(is = value(Type::B16).vector(VectorSize::Scalar))]
    pub extent: Option<Vector>,
    /// Replaces the map's sizes and strides, in two or more dimensions.
    #[ptx_instr(is = LayoutOf(dim))]
    pub layout: Option<Box<TensorLayout>>,
    /// Where in the tensor the tile starts.
    #[ptx_instr(is = coordinates(dim, mode))]
    pub coords: Vector,
    /// The source, in shared memory.
    #[ptx_instr(is = address(Space::Shared))]
    pub src: Address,
    /// How many bytes.
    #[ptx_instr(is = word())]
    pub size: Operand,
    /// The mbarrier that learns of the completion.
    #[ptx_instr(is = address(Space::Shared))]
    pub mbar: Address,
    /// The L2 cache policy, from `createpolicy`.
    #[ptx_instr(is = value(Type::U64).strict())]
    pub policy: Option<Operand>,
}
