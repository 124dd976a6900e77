//! Stores that do not wait, and the filling of shared memory.

use crate::nvptx::isa::constraints::word;
use crate::nvptx::rules::*;
use crate::nvptx::{Type, VectorSize};
use crate::ptx_instr;
use crate::rules::{Checker, Constraint};
use family::StBulk;

/// What `st.async` and `red.async` need to reach global memory.
#[ptx_instr(spelled_out)]
pub(in crate::nvptx::isa) const TO_GLOBAL: Needs = ptx(8, 7).sm(100);

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// Starts a store: to another block's shared memory, which an mbarrier learns of, or to global memory.
    #[ptx_instr(
        "st.async<mmio?.mmio><order><scope><space><complete_tx?.mbarrier::complete_tx::bytes><vector>.<ty> \
         [<addr>], <a><mbar?, [<mbar>]>"
    )]
    #[ptx_instr(stem = "st.async", requires = ptx(8, 1).sm(90))]
    #[ptx_instr(flags(is_store, has_side_effects, orders_memory if order == Release || complete_tx), rules(
        order == Release => scope in [Gpu, Sys],
        order == Weak => !scope,
        mmio => order == Release && scope == Sys,
        scope in [Gpu, Sys] => space in [..GLOBAL!] && !complete_tx,
        scope == Cluster => space in [Generic, SharedCluster] && complete_tx,
        space == SharedCluster => complete_tx,
        space == Global => !complete_tx,
        mbar => complete_tx || space in [Shared, SharedCta],
        mbar => ty not in [..UP_TO_16_BITS!],
        vector != Scalar || ty == B128 => mbar,
        vector == V2 => ty != B128,
        vector == V4 => ty in [..OF_32_BITS!],
        order == Release || space == Global => requires(TO_GLOBAL!),
        ty == B128 => requires(ptx(9, 2)),
    ))]
    pub struct StAsync {
        /// Where the data goes.
        #[ptx_instr(space, default, one_of(..GLOBAL!, ..SHARED!))]
        pub space: Space,
        /// How many elements are written.
        #[ptx_instr(default, one_of(Scalar, V2, V4))]
        pub vector: VectorSize,
        #[ptx_instr(one_of(..OF_32_BITS!, ..OF_64_BITS!, ..UP_TO_16_BITS!, B128))]
        pub ty: Type,
        /// What is written to.
        #[ptx_instr(is = address(space))]
        pub addr: Address,
        #[ptx_instr(is = value(ty).vector(vector).or(value(ty)))]
        pub a: Operand,
        /// The mbarrier counts the bytes that have arrived.
        pub complete_tx: bool,
        /// The mbarrier, in the same block as `addr`.
        #[ptx_instr(is = address(space))]
        pub mbar: Option<Address>,
        /// The ordering of the access.
        #[ptx_instr(one_of(Weak, Release))]
        pub order: Option<MemoryOrder>,
        /// The threads that the ordering holds for.
        #[ptx_instr(one_of(Cluster, Gpu, Sys))]
        pub scope: Option<MemoryScope>,
        /// Writes a device's register: exactly once, and past the caches.
        pub mmio: bool,
    }

    /// Fills a run of shared memory with zeros.
    #[ptx_instr("st.bulk<weak?.weak><space> [<addr>], <size>, <fill>", stem = "st.bulk")]
    #[ptx_instr(requires = ptx(8, 6).sm(100), check = filled_size, flags(is_store, has_side_effects))]
    pub struct StBulk {
        /// Spells out that the stores are not ordered.
        pub weak: bool,
        /// The space of the address.
        #[ptx_instr(space, default, one_of(Generic, SharedCta))]
        pub space: Space,
        /// Where the run starts.
        #[ptx_instr(is = address(space))]
        pub addr: Address,
        /// How many bytes.
        pub size: Operand,
        /// The value, which is 0.
        #[ptx_instr(is = imm_in(&[0]))]
        pub fill: Imm,
    }
}

/// `size` has 64 bits, or from PTX 9.0 on 32. A constant is a multiple of 8, up to 2^24.
fn filled_size(inst: &StBulk, checker: &mut Checker<'_, Scope>) {
    let wide = value(Type::U64).strict().range(0..=1 << 24).multiple_of(8);
    let mut fits = |size: Value| size.check(&inst.size, checker.context()).is_ok();
    if inst.size.as_int().is_none() && !fits(wide) && fits(word()) {
        checker.require("st.bulk with a 32-bit size", ptx(9, 0));
    } else {
        checker.operand("size", &inst.size, wide);
    }
}
