//! Hints to the caches.

use alloc::format;

use crate::nvptx::isa::constraints::{FAMILY_107, word};
use crate::nvptx::isa::copy::bulk::bulk_size;
use crate::nvptx::isa::copy::tensor::{IM2COL_LOADS, MapAddress, coordinates, im2col_offsets};
use crate::nvptx::isa::{L2Eviction, TensorMode, TensorRank};
use crate::nvptx::rules::*;
use crate::nvptx::{Operand, Vector};
use crate::ptx_instr;
use crate::rules::Checker;
use family::{CreatepolicyFractional, CreatepolicyRange};

/// What the control of L2 needs.
#[ptx_instr(spelled_out)]
const L2_CONTROL: Needs = ptx(7, 4).sm(80);
/// What a prefetch of 32 bytes needs.
#[ptx_instr(spelled_out)]
const L1_32B: Needs = ptx(9, 4).sm(90);

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// Where [`Prefetch`] brings the data.
    #[ptx_instr(modifier)]
    #[rustfmt::skip]
    pub enum PrefetchLevel {
        /// Into L1.
        #[ptx_instr(".L1")] L1,
        /// Into L2.
        #[ptx_instr(".L2")] L2,
        /// Into L2, to leave as soon as any other line.
        #[ptx_instr(".L2::evict_normal", requires = L2_CONTROL!)] L2EvictNormal,
        /// Into L2, to leave after other lines.
        #[ptx_instr(".L2::evict_last", requires = L2_CONTROL!)] L2EvictLast,
        /// 32 bytes of it into L1.
        #[ptx_instr(".L1::32B", requires = L1_32B!)] L1Bytes32,
        /// Into the cache of tensor maps.
        #[ptx_instr(requires = ptx(8, 0).sm(90))] Tensormap,
    }

    /// Brings a line into a cache.
    #[ptx_instr("prefetch<space><idle_32b?.L1::32B>.<level><valid_addr?.valid_addr> [<addr>]")]
    #[ptx_instr(requires = ptx(2, 0).sm(20), flags(has_side_effects), rules(
        level == Tensormap => space in [Generic, Const, Param],
        level in [L1, L2] => space in [..GLOBAL!, Local],
        level in [L2EvictNormal, L2EvictLast, L1Bytes32] => space in [..GLOBAL!],
        level == L1Bytes32 => valid_addr,
        idle_32b => valid_addr,
        idle_32b => level != L1Bytes32,
        idle_32b => space in [..GLOBAL!],
        valid_addr => level == L1Bytes32 || idle_32b,
        level == Tensormap => addr is address(space),
        level != Tensormap => addr is address(space).full_width(),
    ))]
    pub struct Prefetch {
        /// Where the data lies.
        #[ptx_instr(default, one_of(..GLOBAL!, Local, Const, Param))]
        pub space: Space,
        /// Which cache takes it.
        pub level: PrefetchLevel,
        /// The address is known to be valid.
        pub valid_addr: bool,
        /// A place in the line.
        pub addr: Address,
        /// An `.L1::32B` beside another level, which ptxas allows and then ignores.
        #[ptx_instr(requires = L1_32B!)]
        pub idle_32b: bool,
    }

    /// Brings a line into the cache that `ldu` reads.
    #[ptx_instr("prefetchu.L1 [<addr>]", requires = ptx(2, 0).sm(20), flags(has_side_effects))]
    pub struct Prefetchu {
        /// A place in the line.
        #[ptx_instr(is = address(Space::Global).full_width())]
        pub addr: Address,
    }

    /// A change to a line of L2.
    #[ptx_instr(part, requires = L2_CONTROL!, flags(has_side_effects))]
    struct Line {
        /// Where the line starts.
        #[ptx_instr(is = address(space).full_width())]
        pub addr: Address,
        /// Its size in bytes.
        #[ptx_instr(is = imm_in(&[128]))]
        pub size: Imm,
    }

    /// Gives a line of L2 the normal priority again.
    #[ptx_instr("applypriority<space>.L2::evict_normal [<addr>], <size>", has(.., Line))]
    pub struct Applypriority {
        /// The space of the address.
        #[ptx_instr(default, one_of(..GLOBAL!))]
        pub space: Space,
    }

    /// Starts to give a run of bytes the normal priority in L2 again.
    #[ptx_instr("applypriority.async.bulk<space>.bulk_group.L2::evict_normal [<addr>], <size>")]
    #[ptx_instr(stem = "applypriority.async.bulk", requires = FAMILY_107!, flags(has_side_effects))]
    pub struct ApplypriorityAsyncBulk {
        /// The space of the address.
        #[ptx_instr(default, one_of(..GLOBAL!))]
        pub space: Space,
        /// Where the run starts.
        #[ptx_instr(is = address(space).full_width())]
        pub addr: Address,
        /// How many bytes.
        #[ptx_instr(is = bulk_size())]
        pub size: Operand,
    }

    /// Starts to give a tile of a tensor the normal priority in L2 again.
    #[ptx_instr(
        "applypriority.async.bulk.tensor.<dim><space><mode>.bulk_group<base?.override::global_address>.L2::evict_normal \
         [<map><base?, <base>>, <coords>]<offsets?, <offsets>>"
    )]
    #[ptx_instr(stem = "applypriority.async.bulk.tensor", requires = FAMILY_107!, flags(has_side_effects), rules(
        mode not in [Implicit, Tile, Gather4] => dim in [D3, D4, D5],
        mode in [..IM2COL_LOADS!] => offsets,
        offsets => mode in [..IM2COL_LOADS!],
    ))]
    pub struct ApplypriorityAsyncBulkTensor {
        /// How many dimensions the tensor has.
        pub dim: TensorRank,
        /// The space of the tensor.
        #[ptx_instr(default, one_of(..GLOBAL!))]
        pub space: Space,
        /// How the tile is laid out.
        #[ptx_instr(default, one_of(Implicit, Tile, Gather4, ..IM2COL_LOADS!, Im2colNoOffs, Im2colNoOffsW))]
        pub mode: TensorMode,
        /// The address of the tensor map.
        #[ptx_instr(is = MapAddress)]
        pub map: Operand,
        /// Replaces the map's global address.
        #[ptx_instr(is = reg(Type::U64))]
        pub base: Option<Reg>,
        /// Where in the tensor the tile starts.
        #[ptx_instr(is = coordinates(dim, mode).special())]
        pub coords: Vector,
        /// The offsets of an im2col mode.
        #[ptx_instr(is = im2col_offsets(dim, mode))]
        pub offsets: Option<Vector>,
    }

    /// Drops a line from L2 without writing it back, which leaves its bytes undefined.
    #[ptx_instr("discard<space>.L2 [<addr>], <size>", has(.., Line), flags(is_store))]
    pub struct Discard {
        /// The space of the address.
        #[ptx_instr(space, default, one_of(..GLOBAL!))]
        pub space: Space,
    }

    /// Makes a cache policy that gives a share of the accesses one priority, and the rest another.
    #[ptx_instr("createpolicy.fractional.<primary><secondary>.b64 <d><fraction?, <fraction>>")]
    #[ptx_instr(stem = "createpolicy.fractional", ordered(L2Eviction), requires = L2_CONTROL!)]
    #[ptx_instr(check = is_a_share)]
    pub struct CreatepolicyFractional {
        /// The priority of the share.
        pub primary: L2Eviction,
        /// The priority of the rest.
        #[ptx_instr(one_of(First, Unchanged))]
        pub secondary: Option<L2Eviction>,
        #[ptx_instr(def, is = reg(Type::U64))]
        pub d: Reg,
        /// The share. All, if it is left out.
        #[ptx_instr(is = value(Type::F32).strict())]
        pub fraction: Option<Operand>,
    }

    /// Makes a cache policy that gives the start of a range one priority, and the rest another.
    #[ptx_instr(
        "createpolicy.range<space>.<primary><secondary>.b64 <d>, [<addr>], <primary_size>, <total_size>"
    )]
    #[ptx_instr(stem = "createpolicy.range", ordered(L2Eviction), requires = L2_CONTROL!, check = sizes_nest)]
    pub struct CreatepolicyRange {
        /// The space of the address.
        #[ptx_instr(default, one_of(..GLOBAL!))]
        pub space: Space,
        /// The priority of the start.
        pub primary: L2Eviction,
        /// The priority of the rest.
        #[ptx_instr(one_of(First, Unchanged))]
        pub secondary: Option<L2Eviction>,
        #[ptx_instr(def, is = reg(Type::U64))]
        pub d: Reg,
        /// Where the range starts.
        #[ptx_instr(is = address(space))]
        pub addr: Address,
        /// How many bytes have the first priority.
        #[ptx_instr(is = word())]
        pub primary_size: Operand,
        /// How many bytes the range has.
        #[ptx_instr(is = word())]
        pub total_size: Operand,
    }

    /// Makes a cache policy from an access property of the CUDA runtime.
    #[ptx_instr("createpolicy.cvt.L2.b64 <d>, <a>", stem = "createpolicy.cvt", requires = L2_CONTROL!)]
    pub struct CreatepolicyCvt {
        #[ptx_instr(def, is = reg(Type::U64))]
        pub d: Reg,
        #[ptx_instr(is = value(Type::U64).strict())]
        pub a: Operand,
    }
}

/// A constant `fraction` is above 0 and at most 1.
fn is_a_share(inst: &CreatepolicyFractional, checker: &mut Checker<'_, Scope>) {
    let share = match inst.fraction {
        Some(Operand::F32(bits)) => f32::from_bits(bits).into(),
        Some(Operand::F64(bits)) => f64::from_bits(bits),
        _ => return,
    };
    if !(share > 0.0 && share <= 1.0) {
        checker.report_operand(
            "fraction",
            format!("{share:?} is no share; expected above 0 and at most 1"),
        );
    }
}

/// A constant `primary_size` is at most a constant `total_size`.
fn sizes_nest(inst: &CreatepolicyRange, checker: &mut Checker<'_, Scope>) {
    // ptxas keeps the low 32 bits of each.
    let size = |operand: &Operand| operand.as_int().map(|size| size as u32);
    if let (Some(primary), Some(total)) = (size(&inst.primary_size), size(&inst.total_size))
        && primary > total
    {
        let message = format!("{primary} is more than the whole range; expected at most {total}");
        checker.report_operand("primary_size", message);
    }
}
