//! Asynchronous accesses to tiles of tensors in the memory of other devices.

use alloc::boxed::Box;

use super::tensor::{LayoutOf, coordinates};
use crate::nvptx::isa::constraints::{FAMILY_107, word};
use crate::nvptx::isa::{ReduceOp, TensorLayout, TensorMode, TensorRank};
use crate::nvptx::{Vector, VectorSize};
use crate::ptx_instr;

#[ptx_instr(family = super::copies, requires = FAMILY_107!, flags(is_load, is_store, has_side_effects))]
#[ptx_instr(rules(order => scope, extent => dim == D1, layout => dim != D1))]
pub mod family {
    /// The shape of the tile, and the ordering of its accesses.
    #[ptx_instr(part, has(.., Remote))]
    struct TileModifiers {
        /// How many dimensions the tensor has.
        pub dim: TensorRank,
        /// How the tile is laid out.
        #[ptx_instr(default, one_of(Implicit, Tile))]
        pub mode: TensorMode,
    }

    /// A tensor at an endpoint.
    #[ptx_instr(part)]
    struct RemoteTensor {
        /// The address of the tensor map.
        #[ptx_instr(is = reg(Type::B64).symbol())]
        pub map: Operand,
        /// The logical endpoint.
        #[ptx_instr(is = reg(Type::U32).strict())]
        pub endpoint: Reg,
        /// Where in the endpoint the tensor starts.
        #[ptx_instr(is = reg(Type::U64))]
        pub base: Reg,
    }

    /// The place of the tile in it.
    #[ptx_instr(part)]
    struct Tile {
        /// Replaces the map's size, in one dimension.
        #[ptx_instr(is = value(Type::B16).vector(VectorSize::Scalar))]
        pub extent: Option<Vector>,
        /// Replaces the map's sizes and strides, in two or more dimensions.
        #[ptx_instr(is = LayoutOf(dim))]
        pub layout: Option<Box<TensorLayout>>,
        /// Where in the tensor the tile starts.
        #[ptx_instr(is = coordinates(dim, mode))]
        pub coords: Vector,
    }

    /// Starts a copy of a tile of a tensor from an endpoint to shared memory.
    #[ptx_instr(
        "fabric.try_get.async.tensor.<dim>.shared::cta<mode>.mbarrier::complete_tx::bytes.mbarrier::report::fabric\
         <policy?.L2::cache_hint>.override::global_address<extent?.override::global_dim>\
         <layout?.override::global_dim_stride><order><scope>.b128 \
         [<dst>], [<map>, <endpoint>, <base><extent?, <extent>><layout?, <layout>>, <coords>], [<mbar>]<policy?, <policy>>"
    )]
    #[ptx_instr(has(TileModifiers, ToShared, RemoteTensor, Tile, Completion, CachePolicy))]
    #[ptx_instr(stem = "fabric.try_get.async.tensor")]
    #[ptx_instr(flags(load_space = Space::Global, store_space = Space::Shared))]
    pub struct FabricTryGetTensor {}

    /// A tile that goes from shared memory to an endpoint.
    #[ptx_instr(part, has(RemoteTensor, .., Tile, Sent, CachePolicy))]
    struct SentTile {
        /// Where in the endpoint a counter of the bytes written lies.
        #[ptx_instr(is = reg(Type::U64))]
        pub counter: Option<Reg>,
    }

    /// Starts a copy of a tile from shared memory to a tensor at an endpoint.
    #[ptx_instr(
        "fabric.try_put.async.tensor<multimem?.multimem>.<dim>.shared::cta<mode>.mbarrier::complete_tx::16B\
         .mbarrier::report::fabric<counter?.counted::bytes><policy?.L2::cache_hint>.override::global_address\
         <extent?.override::global_dim><layout?.override::global_dim_stride><order><scope>.b128 \
         [<map>, <endpoint>, <base><counter?, <counter>><extent?, <extent>><layout?, <layout>>, <coords>], \
         [<src>], <size>, [<mbar>]<policy?, <policy>>"
    )]
    #[ptx_instr(has(Broadcast, TileModifiers, SentTile), stem = "fabric.try_put.async.tensor")]
    pub struct FabricTryPutTensor {}

    /// Starts to combine a tile in shared memory into a tensor at an endpoint.
    #[ptx_instr(
        "fabric.try_red.async.tensor<multimem?.multimem>.<dim>.shared::cta<mode>.mbarrier::complete_tx::16B\
         .mbarrier::report::fabric<counter?.counted::bytes><policy?.L2::cache_hint>.override::global_address\
         <extent?.override::global_dim><layout?.override::global_dim_stride><order><scope>.<op> \
         [<map>, <endpoint>, <base><counter?, <counter>><extent?, <extent>><layout?, <layout>>, <coords>], \
         [<src>], <size>, [<mbar>]<policy?, <policy>>"
    )]
    #[ptx_instr(has(Broadcast, TileModifiers, .., SentTile), stem = "fabric.try_red.async.tensor")]
    #[ptx_instr(flags(is_atomic, second_load_space = Space::Global))]
    pub struct FabricTryRedTensor {
        /// The operation.
        #[ptx_instr(one_of(Add, Min, Max, And, Or, Xor))]
        pub op: ReduceOp,
    }
}
