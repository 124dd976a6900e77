//! Asynchronous copies and reductions of a tile of a tensor that a tensor map describes.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;

use super::bulk::BULK;
use crate::nvptx::isa::constraints::FAMILY_107;
use crate::nvptx::isa::{CopyReport, CtaGroup, Multicast, ReduceOp};
use crate::nvptx::rules::*;
use crate::nvptx::{Address, Operand, Space, Type, Vector, VectorSize};
use crate::ptx_instr;
use crate::rules::Constraint;
use family::{TensorLayout, TensorMode, TensorRank};

/// What the modes that came with sm_100 need.
#[ptx_instr(spelled_out)]
const NEWER_MODES: Needs = ptx(8, 6).family(&[100, 110]);
#[ptx_instr(spelled_out)]
pub(in crate::nvptx::isa) const IM2COL_LOADS: &[TensorMode] =
    &[TensorMode::Im2col, TensorMode::Im2colW, TensorMode::Im2colW128];
#[ptx_instr(spelled_out)]
const LOAD_MODES: &[TensorMode] = {
    use TensorMode::*;
    &[Implicit, Tile, Gather4, Im2col, Im2colW, Im2colW128]
};
#[ptx_instr(spelled_out)]
const STORE_MODES: &[TensorMode] = {
    use TensorMode::*;
    &[Implicit, Tile, Scatter4, Im2colNoOffs, Im2colNoOffsW]
};

#[ptx_instr(family = super::copies)]
pub mod family {
    /// How many dimensions a tensor has.
    #[ptx_instr(modifier)]
    #[rustfmt::skip]
    pub enum TensorRank {
        /// One.
        #[ptx_instr(".1d")] D1 = 1,
        /// Two.
        #[ptx_instr(".2d")] D2 = 2,
        /// Three.
        #[ptx_instr(".3d")] D3 = 3,
        /// Four.
        #[ptx_instr(".4d")] D4 = 4,
        /// Five.
        #[ptx_instr(".5d")] D5 = 5,
    }

    /// How a part of a tensor is laid out in shared memory.
    #[ptx_instr(modifier)]
    #[derive(Default)]
    #[rustfmt::skip]
    pub enum TensorMode {
        /// As a tile.
        #[default]
        #[ptx_instr("")] Implicit,
        /// As a tile, spelled out.
        Tile,
        /// Four rows, read into one tile.
        #[ptx_instr(".tile::gather4")] Gather4,
        /// One tile, written to four rows.
        #[ptx_instr(".tile::scatter4", requires = NEWER_MODES!)] Scatter4,
        /// Unrolled into columns, with an offset in each spatial dimension.
        Im2col,
        /// Unrolled along the width, with a halo and an offset.
        #[ptx_instr(".im2col::w")] Im2colW,
        /// The same, for 128 pixels.
        #[ptx_instr(".im2col::w::128", requires = NEWER_MODES!)] Im2colW128,
        /// Unrolled into columns, without offsets.
        #[ptx_instr(".im2col_no_offs")] Im2colNoOffs,
        /// Unrolled along the width, without offsets.
        #[ptx_instr(".im2col_no_offs::w", requires = FAMILY_107!)] Im2colNoOffsW,
    }

    /// Sizes and strides that replace those of a tensor map.
    #[ptx_instr(operand, "<sizes>, <strides>, <high_bits>")]
    pub struct TensorLayout {
        /// The size of each dimension.
        pub sizes: Vector,
        /// The low bits of the stride of each dimension but the first.
        pub strides: Vector,
        /// The high bits of all strides, packed.
        pub high_bits: Reg,
    }

    /// A tile of the tensor that a map describes.
    #[ptx_instr(part, requires = BULK!, flags(has_side_effects, is_convergent), rules(
        extent => base && dim == D1 && mode in [Implicit, Tile],
        layout => base && dim != D1 && mode in [Implicit, Tile],
    ))]
    struct MappedTile {
        /// The address of the tensor map.
        #[ptx_instr(is = MapAddress)]
        pub map: Operand,
        /// Replaces the map's global address.
        #[ptx_instr(is = reg(Type::U64), requires = FAMILY_107!)]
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
    }

    /// The modes in which a tile is read.
    #[ptx_instr(part, rules(
        mode == Gather4 => dim == D2,
        mode in [..IM2COL_LOADS!] => offsets && dim in [D3, D4, D5],
        offsets => mode in [..IM2COL_LOADS!],
    ))]
    struct TileRead;

    /// The rank of a tensor, and a scope.
    #[ptx_instr(part)]
    struct Ranked {
        /// How many dimensions the tensor has.
        pub dim: TensorRank,
        /// A scope, which ptxas takes although the manual lists none.
        pub scope: Option<MemoryScope>,
    }

    /// Starts a copy of a tile from global to shared memory.
    #[ptx_instr(
        "cp.async.bulk.tensor.<dim><scope>.<space>.global<mode>.mbarrier::complete_tx::bytes\
         <multicast?.<multicast.width>><cta_group><report><policy?.L2::cache_hint>\
         <base?.override::global_address><extent?.override::global_dim><layout?.override::global_dim_stride> \
         [<dst>], [<map><base?, <base>><extent?, <extent>><layout?, <layout>>, <coords>], [<mbar>]\
         <offsets?, <offsets>><multicast?, <multicast.mask>><policy?, <policy>>"
    )]
    #[ptx_instr(has(TileRead, Ranked, .., CachePolicy), stem = "cp.async.bulk.tensor")]
    #[ptx_instr(flags(is_load, is_store, load_space = Space::Global, store_space = Space::Shared), rules(
        multicast => space == SharedCluster,
        space == SharedCta => requires(ptx(8, 6)),
        mode in [Gather4, Im2colW] => requires(ptx(8, 6).sm(100)),
        mode in [Gather4, Im2colW] && space == SharedCluster => requires(NEWER_MODES!),
    ))]
    pub struct CpAsyncBulkTensorLoad {
        /// The destination's space.
        #[ptx_instr(one_of(SharedCta, SharedCluster))]
        pub space: Space,
        /// How the tile is laid out.
        #[ptx_instr(default, one_of(..LOAD_MODES!))]
        pub mode: TensorMode,
        /// Whether the mbarrier may lie in the other block of a pair.
        #[ptx_instr(requires = NEWER_MODES!)]
        pub cta_group: Option<CtaGroup>,
        /// What the mbarrier reports about the data.
        #[ptx_instr(requires = FAMILY_107!)]
        pub report: Option<CopyReport>,
        #[ptx_instr(has)]
        to_shared: ToShared,
        #[ptx_instr(has)]
        mapped_tile: MappedTile,
        #[ptx_instr(has)]
        completion: Completion,
        /// The offsets of an im2col mode.
        #[ptx_instr(is = im2col_offsets(dim, mode))]
        pub offsets: Option<Vector>,
        /// The blocks of the cluster that also receive the data.
        pub multicast: Option<Multicast>,
    }

    /// A tile that goes from shared to global memory.
    #[ptx_instr(part, has(MappedTile, .., CachePolicy))]
    #[ptx_instr(flags(is_load, is_store, load_space = Space::Shared, store_space = Space::Global), rules(
        mode == Scatter4 => dim == D2,
        mode in [Im2colNoOffs, Im2colNoOffsW] => dim in [D3, D4, D5],
    ))]
    struct TileWritten {
        /// The source, in shared memory.
        #[ptx_instr(is = address(Space::Shared))]
        pub src: Address,
    }

    /// Starts a copy of a tile from shared to global memory.
    #[ptx_instr(
        "cp.async.bulk.tensor.<dim><scope>.global.shared::cta<mode>.bulk_group<report><policy?.L2::cache_hint>\
         <base?.override::global_address><extent?.override::global_dim><layout?.override::global_dim_stride> \
         [<map><base?, <base>><extent?, <extent>><layout?, <layout>>, <coords>], [<src>]<policy?, <policy>>"
    )]
    #[ptx_instr(has(Ranked, .., TileWritten), stem = "cp.async.bulk.tensor")]
    pub struct CpAsyncBulkTensorStore {
        /// How the tile is laid out.
        #[ptx_instr(default, one_of(..STORE_MODES!))]
        pub mode: TensorMode,
        /// What the mbarrier reports about the data.
        #[ptx_instr(requires = FAMILY_107!)]
        pub report: Option<CopyReport>,
    }

    /// Starts to combine a tile in shared memory into a tensor in global memory.
    #[ptx_instr(
        "cp.reduce.async.bulk.tensor.<dim><scope>.global.shared::cta.<op><mode>\
         <base?.override::global_address><extent?.override::global_dim><layout?.override::global_dim_stride>\
         .bulk_group<policy?.L2::cache_hint> \
         [<map><base?, <base>><extent?, <extent>><layout?, <layout>>, <coords>], [<src>]<policy?, <policy>>"
    )]
    #[ptx_instr(has(Ranked, .., TileWritten), stem = "cp.reduce.async.bulk.tensor")]
    #[ptx_instr(flags(is_atomic, second_load_space = Space::Global))]
    pub struct CpReduceAsyncBulkTensor {
        /// The operation.
        #[ptx_instr(one_of(Add, Min, Max, Inc, Dec, And, Or, Xor))]
        pub op: ReduceOp,
        /// How the tile is laid out.
        #[ptx_instr(default, one_of(..STORE_MODES!))]
        pub mode: TensorMode,
    }

    /// Starts to bring a tile of a tensor into the L2 cache.
    #[ptx_instr(
        "cp.async.bulk.prefetch.tensor.<dim>.L2.global<mode><policy?.L2::cache_hint><evict_last?.L2::evict_last>\
         <base?.override::global_address><extent?.override::global_dim><layout?.override::global_dim_stride> \
         [<map><base?, <base>><extent?, <extent>><layout?, <layout>>, <coords>]<offsets?, <offsets>><policy?, <policy>>"
    )]
    #[ptx_instr(has(TileRead, .., CachePolicy), stem = "cp.async.bulk.prefetch.tensor")]
    #[ptx_instr(rules(evict_last => !policy, mode in [Gather4, Im2colW] => requires(NEWER_MODES!)))]
    pub struct CpAsyncBulkPrefetchTensor {
        /// How many dimensions the tensor has.
        pub dim: TensorRank,
        /// How the tile is laid out.
        #[ptx_instr(default, one_of(..LOAD_MODES!))]
        pub mode: TensorMode,
        /// Keeps the data in the cache for as long as possible.
        #[ptx_instr(requires = ptx(9, 0).family(&[107]))]
        pub evict_last: bool,
        #[ptx_instr(has)]
        mapped_tile: MappedTile,
        /// The offsets of an im2col mode.
        #[ptx_instr(is = im2col_offsets(dim, mode))]
        pub offsets: Option<Vector>,
    }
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
