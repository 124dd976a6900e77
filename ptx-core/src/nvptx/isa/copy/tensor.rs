//! Asynchronous copies and reductions of a tile of a tensor that a tensor map describes.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;

use super::bulk::BULK;
use crate::nvptx::isa::constraints::FAMILY_107;
use crate::nvptx::isa::{CopyReport, CtaGroup, Multicast, ReduceOp};
use crate::nvptx::rules::*;
use crate::nvptx::{Address, MemoryScope, Operand, Ptx, Reg, Space, Type, Vector, VectorSize};
use crate::ptx_instr;
use crate::rules::Constraint;

/// What the modes that came with sm_100 need.
const NEWER_MODES: Needs = ptx(8, 6).family(&[100, 110]);

/// How many dimensions a tensor has.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TensorRank {
    /// One.
    #[ptx_instr(".1d")]
    D1 = 1,
    /// Two.
    #[ptx_instr(".2d")]
    D2 = 2,
    /// Three.
    #[ptx_instr(".3d")]
    D3 = 3,
    /// Four.
    #[ptx_instr(".4d")]
    D4 = 4,
    /// Five.
    #[ptx_instr(".5d")]
    D5 = 5,
}

/// How a part of a tensor is laid out in shared memory.
#[ptx_instr(modifier, isa = Ptx)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TensorMode {
    /// As a tile.
    #[default]
    #[ptx_instr("")]
    Implicit,
    /// As a tile, spelled out.
    Tile,
    /// Four rows, read into one tile.
    #[ptx_instr(".tile::gather4")]
    Gather4,
    /// One tile, written to four rows.
    #[ptx_instr(".tile::scatter4", requires = NEWER_MODES)]
    Scatter4,
    /// Unrolled into columns, with an offset in each spatial dimension.
    Im2col,
    /// Unrolled along the width, with a halo and an offset.
    #[ptx_instr(".im2col::w")]
    Im2colW,
    /// The same, for 128 pixels.
    #[ptx_instr(".im2col::w::128", requires = NEWER_MODES)]
    Im2colW128,
    /// Unrolled into columns, without offsets.
    #[ptx_instr(".im2col_no_offs")]
    Im2colNoOffs,
    /// Unrolled along the width, without offsets.
    #[ptx_instr(".im2col_no_offs::w", requires = FAMILY_107)]
    Im2colNoOffsW,
}

pub(in crate::nvptx::isa) const IM2COL_LOADS: &[TensorMode] =
    &[TensorMode::Im2col, TensorMode::Im2colW, TensorMode::Im2colW128];
const LOAD_MODES: &[TensorMode] = {
    use TensorMode::*;
    &[Implicit, Tile, Gather4, Im2col, Im2colW, Im2colW128]
};
const STORE_MODES: &[TensorMode] = {
    use TensorMode::*;
    &[Implicit, Tile, Scatter4, Im2colNoOffs, Im2colNoOffsW]
};

/// Sizes and strides that replace those of a tensor map.
#[ptx_instr(operand, "<sizes>, <strides>, <high_bits>")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TensorLayout {
    /// The size of each dimension.
    pub sizes: Vector,
    /// The low bits of the stride of each dimension but the first.
    pub strides: Vector,
    /// The high bits of all strides, packed.
    pub high_bits: Reg,
}

/// Holds a [`TensorLayout`] to a number of dimensions.
#[derive(Clone, Copy)]
pub(super) struct LayoutOf(pub TensorRank);

impl Constraint<Box<TensorLayout>, Scope> for LayoutOf {
    fn check(&self, layout: &Box<TensorLayout>, scope: &mut Scope) -> Result<(), String> {
        let rank = self.0 as usize;
        value(Type::B16).vector(rank).check(&layout.sizes, scope)?;
        value(Type::B32).special().vector(rank - 1).check(&layout.strides, scope)?;
        reg(Type::U16).check(&layout.high_bits, scope)
    }
}

/// The address of a tensor map: a global variable, or a register, which ptxas takes at any width.
#[derive(Clone, Copy)]
pub(in crate::nvptx::isa) struct MapAddress;

impl Constraint<Operand, Scope> for MapAddress {
    fn check(&self, map: &Operand, scope: &mut Scope) -> Result<(), String> {
        match map {
            Operand::Reg(register) => match scope.register(register)?.ty {
                Type::Pred => {
                    Err(format!("`{map}` cannot hold an address; expected a 64-bit register"))
                }
                _ => Ok(()),
            },
            Operand::Symbol(name) => {
                address(Space::Global).check(&Address::from(name.clone()), scope)
            }
            _ => Err(format!("expected a register or a global variable, not `{map}`")),
        }
    }
}

pub(in crate::nvptx::isa) fn coordinates(dim: TensorRank, mode: TensorMode) -> Value {
    let is_four_rows = matches!(mode, TensorMode::Gather4 | TensorMode::Scatter4);
    value(Type::S32).vector(if is_four_rows { 5 } else { dim as usize })
}

pub(in crate::nvptx::isa) fn im2col_offsets(dim: TensorRank, mode: TensorMode) -> Value {
    value(Type::U16).vector(if mode == TensorMode::Im2col {
        (dim as usize).saturating_sub(2)
    } else {
        2
    })
}

/// Starts a copy of a tile from global to shared memory.
#[ptx_instr(
    "cp.async.bulk.tensor.<dim><scope>.<space>.global<mode>.mbarrier::complete_tx::bytes\
     <multicast?.<multicast.width>><cta_group><report><policy?.L2::cache_hint>\
     <base?.override::global_address><extent?.override::global_dim><layout?.override::global_dim_stride> \
     [<dst>], [<map><base?, <base>><extent?, <extent>><layout?, <layout>>, <coords>], [<mbar>]\
     <offsets?, <offsets>><multicast?, <multicast.mask>><policy?, <policy>>"
)]
#[ptx_instr(isa = Ptx, stem = "cp.async.bulk.tensor", requires = BULK)]
#[ptx_instr(flags(is_load, is_store, has_side_effects, load_space = Space::Global, store_space = Space::Shared, is_convergent))]
#[ptx_instr(rules(
    mode == Gather4 => dim == D2,
    mode in [..IM2COL_LOADS] => offsets && dim in [D3, D4, D5],
    offsets => mode in [..IM2COL_LOADS],
    extent => base && dim == D1 && mode in [Implicit, Tile],
    layout => base && dim != D1 && mode in [Implicit, Tile],
    multicast => space == SharedCluster,
    space == SharedCta => requires(ptx(8, 6)),
    mode in [Gather4, Im2colW] => requires(ptx(8, 6).sm(100)),
    mode in [Gather4, Im2colW] && space == SharedCluster => requires(NEWER_MODES),
))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CpAsyncBulkTensorLoad {
    /// How many dimensions the tensor has.
    pub dim: TensorRank,
    /// A scope, which ptxas takes although the manual lists none.
    pub scope: Option<MemoryScope>,
    /// The destination's space.
    #[ptx_instr(one_of(SharedCta, SharedCluster))]
    pub space: Space,
    /// How the tile is laid out.
    #[ptx_instr(default, one_of(..LOAD_MODES))]
    pub mode: TensorMode,
    /// Whether the mbarrier may lie in the other block of a pair.
    #[ptx_instr(requires = NEWER_MODES)]
    pub cta_group: Option<CtaGroup>,
    /// What the mbarrier reports about the data.
    #[ptx_instr(requires = FAMILY_107)]
    pub report: Option<CopyReport>,
    /// The destination, in shared memory.
    #[ptx_instr(is = address(Space::Shared))]
    pub dst: Address,
    /// The address of the tensor map.
    #[ptx_instr(is = MapAddress)]
    pub map: Operand,
    /// Replaces the map's global address.
    #[ptx_instr(is = reg(Type::U64), requires = FAMILY_107)]
    pub base: Option<Reg>,
    /// Replaces the map's size, in one dimension.
    #[ptx_instr(is = value(Type::B16).vector(VectorSize::Scalar))]
    pub extent: Option<Vector>,
    /// Replaces the map's sizes and strides, in two or more dimensions.
    #[ptx_instr(is = LayoutOf(dim))]
    pub layout: Option<Box<TensorLayout>>,
    /// Where in the tensor the tile starts.
    #[ptx_instr(is = coordinates(dim, mode).special())]
    pub coords: Vector,
    /// The mbarrier that learns of the completion.
    #[ptx_instr(is = address(Space::Shared))]
    pub mbar: Address,
    /// The offsets of an im2col mode.
    #[ptx_instr(is = im2col_offsets(dim, mode))]
    pub offsets: Option<Vector>,
    /// The blocks of the cluster that also receive the data.
    pub multicast: Option<Multicast>,
    /// The L2 cache policy, from `createpolicy`.
    #[ptx_instr(is = value(Type::U64).strict())]
    pub policy: Option<Operand>,
}

/// Starts a copy of a tile from shared to global memory.
#[ptx_instr(
    "cp.async.bulk.tensor.<dim><scope>.global.shared::cta<mode>.bulk_group<report><policy?.L2::cache_hint>\
     <base?.override::global_address><extent?.override::global_dim><layout?.override::global_dim_stride> \
     [<map><base?, <base>><extent?, <extent>><layout?, <layout>>, <coords>], [<src>]<policy?, <policy>>"
)]
#[ptx_instr(isa = Ptx, stem = "cp.async.bulk.tensor", requires = BULK)]
#[ptx_instr(flags(is_load, is_store, has_side_effects, load_space = Space::Shared, store_space = Space::Global, is_convergent))]
#[ptx_instr(rules(
    mode == Scatter4 => dim == D2,
    mode in [Im2colNoOffs, Im2colNoOffsW] => dim in [D3, D4, D5],
    extent => base && dim == D1 && mode in [Implicit, Tile],
    layout => base && dim != D1 && mode in [Implicit, Tile],
))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CpAsyncBulkTensorStore {
    /// How many dimensions the tensor has.
    pub dim: TensorRank,
    /// A scope, which ptxas takes although the manual lists none.
    pub scope: Option<MemoryScope>,
    /// How the tile is laid out.
    #[ptx_instr(default, one_of(..STORE_MODES))]
    pub mode: TensorMode,
    /// What the mbarrier reports about the data.
    #[ptx_instr(requires = FAMILY_107)]
    pub report: Option<CopyReport>,
    /// The address of the tensor map.
    #[ptx_instr(is = MapAddress)]
    pub map: Operand,
    /// Replaces the map's global address.
    #[ptx_instr(is = reg(Type::U64), requires = FAMILY_107)]
    pub base: Option<Reg>,
    /// Replaces the map's size, in one dimension.
    #[ptx_instr(is = value(Type::B16).vector(VectorSize::Scalar))]
    pub extent: Option<Vector>,
    /// Replaces the map's sizes and strides, in two or more dimensions.
    #[ptx_instr(is = LayoutOf(dim))]
    pub layout: Option<Box<TensorLayout>>,
    /// Where in the tensor the tile starts.
    #[ptx_instr(is = coordinates(dim, mode).special())]
    pub coords: Vector,
    /// The source, in shared memory.
    #[ptx_instr(is = address(Space::Shared))]
    pub src: Address,
    /// The L2 cache policy, from `createpolicy`.
    #[ptx_instr(is = value(Type::U64).strict())]
    pub policy: Option<Operand>,
}

/// Starts to combine a tile in shared memory into a tensor in global memory.
#[ptx_instr(
    "cp.reduce.async.bulk.tensor.<dim><scope>.global.shared::cta.<op><mode>\
     <base?.override::global_address><extent?.override::global_dim><layout?.override::global_dim_stride>\
     .bulk_group<policy?.L2::cache_hint> \
     [<map><base?, <base>><extent?, <extent>><layout?, <layout>>, <coords>], [<src>]<policy?, <policy>>"
)]
#[ptx_instr(isa = Ptx, stem = "cp.reduce.async.bulk.tensor", requires = BULK, flags(is_load, is_store, is_atomic))]
#[ptx_instr(flags(has_side_effects, load_space = Space::Shared, store_space = Space::Global, is_convergent, second_load_space = Space::Global), rules(
    mode == Scatter4 => dim == D2,
    mode in [Im2colNoOffs, Im2colNoOffsW] => dim in [D3, D4, D5],
    extent => base && dim == D1 && mode in [Implicit, Tile],
    layout => base && dim != D1 && mode in [Implicit, Tile],
))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CpReduceAsyncBulkTensor {
    /// How many dimensions the tensor has.
    pub dim: TensorRank,
    /// A scope, which ptxas takes although the manual lists none.
    pub scope: Option<MemoryScope>,
    /// The operation.
    #[ptx_instr(one_of(Add, Min, Max, Inc, Dec, And, Or, Xor))]
    pub op: ReduceOp,
    /// How the tile is laid out.
    #[ptx_instr(default, one_of(..STORE_MODES))]
    pub mode: TensorMode,
    /// The address of the tensor map.
    #[ptx_instr(is = MapAddress)]
    pub map: Operand,
    /// Replaces the map's global address.
    #[ptx_instr(is = reg(Type::U64), requires = FAMILY_107)]
    pub base: Option<Reg>,
    /// Replaces the map's size, in one dimension.
    #[ptx_instr(is = value(Type::B16).vector(VectorSize::Scalar))]
    pub extent: Option<Vector>,
    /// Replaces the map's sizes and strides, in two or more dimensions.
    #[ptx_instr(is = LayoutOf(dim))]
    pub layout: Option<Box<TensorLayout>>,
    /// Where in the tensor the tile starts.
    #[ptx_instr(is = coordinates(dim, mode).special())]
    pub coords: Vector,
    /// The source, in shared memory.
    #[ptx_instr(is = address(Space::Shared))]
    pub src: Address,
    /// The L2 cache policy, from `createpolicy`.
    #[ptx_instr(is = value(Type::U64).strict())]
    pub policy: Option<Operand>,
}

/// Starts to bring a tile of a tensor into the L2 cache.
#[ptx_instr(
    "cp.async.bulk.prefetch.tensor.<dim>.L2.global<mode><policy?.L2::cache_hint><evict_last?.L2::evict_last>\
     <base?.override::global_address><extent?.override::global_dim><layout?.override::global_dim_stride> \
     [<map><base?, <base>><extent?, <extent>><layout?, <layout>>, <coords>]<offsets?, <offsets>><policy?, <policy>>"
)]
#[ptx_instr(isa = Ptx, stem = "cp.async.bulk.prefetch.tensor", flags(has_side_effects, is_convergent), requires = BULK, rules(
    mode == Gather4 => dim == D2,
    mode in [..IM2COL_LOADS] => offsets && dim in [D3, D4, D5],
    offsets => mode in [..IM2COL_LOADS],
    extent => base && dim == D1 && mode in [Implicit, Tile],
    layout => base && dim != D1 && mode in [Implicit, Tile],
    evict_last => !policy,
    mode in [Gather4, Im2colW] => requires(NEWER_MODES),
))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CpAsyncBulkPrefetchTensor {
    /// How many dimensions the tensor has.
    pub dim: TensorRank,
    /// How the tile is laid out.
    #[ptx_instr(default, one_of(..LOAD_MODES))]
    pub mode: TensorMode,
    /// Keeps the data in the cache for as long as possible.
    #[ptx_instr(requires = ptx(9, 0).family(&[107]))]
    pub evict_last: bool,
    /// The address of the tensor map.
    #[ptx_instr(is = MapAddress)]
    pub map: Operand,
    /// Replaces the map's global address.
    #[ptx_instr(is = reg(Type::U64), requires = FAMILY_107)]
    pub base: Option<Reg>,
    /// Replaces the map's size, in one dimension.
    #[ptx_instr(is = value(Type::B16).vector(VectorSize::Scalar))]
    pub extent: Option<Vector>,
    /// Replaces the map's sizes and strides, in two or more dimensions.
    #[ptx_instr(is = LayoutOf(dim))]
    pub layout: Option<Box<TensorLayout>>,
    /// Where in the tensor the tile starts.
    #[ptx_instr(is = coordinates(dim, mode).special())]
    pub coords: Vector,
    /// The offsets of an im2col mode.
    #[ptx_instr(is = im2col_offsets(dim, mode))]
    pub offsets: Option<Vector>,
    /// The L2 cache policy, from `createpolicy`.
    #[ptx_instr(is = value(Type::U64).strict())]
    pub policy: Option<Operand>,
}
