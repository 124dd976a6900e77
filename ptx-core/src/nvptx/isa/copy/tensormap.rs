//! Reading and changing tensor maps on the device.

use crate::nvptx::rules::*;
use crate::ptx_instr;
use crate::rules::Checker;
use family::{TensormapField, TensormapReplace};

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// A field of a tensor map.
    #[ptx_instr(modifier, ".<self>")]
    pub enum TensormapField {
        /// Where the tensor starts.
        GlobalAddress,
        /// Its number of dimensions, less one.
        Rank,
        /// The size of a tile in one dimension.
        BoxDim,
        /// The size of the tensor in one dimension.
        GlobalDim,
        /// The stride of one dimension, in bytes.
        GlobalStride,
        /// The step between the elements taken in one dimension.
        ElementStride,
        /// The code of the elements' type.
        Elemtype,
        /// The code of the interleaving.
        InterleaveLayout,
        /// The code of the swizzle's span.
        SwizzleMode,
        /// The code of the unit that is swizzled.
        #[ptx_instr(requires = ptx(8, 6).sm(100))]
        SwizzleAtomicity,
        /// The code of what stands for elements out of bounds.
        FillMode,
    }

    /// Changes one field of a tensor map.
    #[ptx_instr("tensormap.replace.tile.<field><space>.b1024.<ty> [<map>]<index?, <index>>, <new>")]
    #[ptx_instr(stem = "tensormap.replace", requires = ptx(8, 3).sm(90).specific(), check = newer_codes)]
    #[ptx_instr(flags(is_store, has_side_effects), rules(
        field in [GlobalAddress, GlobalStride] => ty == B64,
        field not in [GlobalAddress, GlobalStride] => ty == B32,
        field in [BoxDim, GlobalDim, GlobalStride, ElementStride] => index,
        index => field in [BoxDim, GlobalDim, GlobalStride, ElementStride],
        field in [GlobalAddress, Rank, BoxDim, GlobalDim, GlobalStride, ElementStride] => new is value(ty),
        field == Elemtype => new is imm(0..=15),
        field == InterleaveLayout => new is imm(0..=2),
        field == SwizzleMode => new is imm(0..=4),
        field == SwizzleAtomicity => new is imm(0..=3),
        field == FillMode => new is imm(0..=1),
    ))]
    pub struct TensormapReplace {
        /// The field.
        pub field: TensormapField,
        /// Where the map lies.
        #[ptx_instr(space, default, one_of(Generic, Global, SharedCta))]
        pub space: Space,
        /// The type of the field.
        #[ptx_instr(one_of(B32, B64))]
        pub ty: Type,
        /// The map.
        #[ptx_instr(is = address(space))]
        pub map: Address,
        /// The dimension, for a field that each one has.
        #[ptx_instr(is = imm(0..=4))]
        pub index: Option<Imm>,
        /// The new value.
        pub new: Operand,
    }

    /// Copies a tensor map from shared to global memory, and releases it to later tensor copies.
    #[ptx_instr(
        "tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.<scope>.sync.aligned \
         [<dst>], [<src>], <size>"
    )]
    #[ptx_instr(stem = "tensormap.cp_fenceproxy", requires = ptx(8, 3).sm(90))]
    #[ptx_instr(flags(is_convergent, is_load, is_store, has_side_effects, load_space = Space::Shared))]
    #[ptx_instr(flags(store_space = Space::Global, orders_memory))]
    pub struct TensormapCpFenceproxy {
        /// The threads that the ordering holds for.
        pub scope: MemoryScope,
        /// The destination, in global memory.
        #[ptx_instr(is = address(Space::Global))]
        pub dst: Address,
        /// The source, in shared memory.
        #[ptx_instr(is = address(Space::Shared))]
        pub src: Address,
        /// The map's size in bytes.
        #[ptx_instr(is = imm_in(&[128]))]
        pub size: Imm,
    }

    /// Tests whether a tensor map is of the large allocation class.
    #[ptx_instr("tensormap.query.alloc_class_large<space>.b1024 <p>, [<map>]")]
    #[ptx_instr(stem = "tensormap.query.alloc_class_large", requires = ptx(9, 5).sm(90).specific())]
    #[ptx_instr(flags(is_load))]
    pub struct TensormapQuery {
        /// Where the map lies.
        #[ptx_instr(space, default, one_of(Generic, Global, SharedCta, Const, Param, ParamEntry))]
        pub space: Space,
        /// Whether it is.
        #[ptx_instr(def, is = reg(Type::Pred))]
        pub p: Reg,
        /// The map.
        #[ptx_instr(is = address(space).full_width())]
        pub map: Address,
    }
}

fn newer_codes(inst: &TensormapReplace, checker: &mut Checker<'_, Scope>) {
    match (inst.field, inst.new.as_int()) {
        (TensormapField::Elemtype, Some(13..=15)) => {
            checker.require(".elemtype 13 to 15", ptx(8, 7).sm(100))
        }
        (TensormapField::SwizzleMode, Some(4)) => {
            checker.require(".swizzle_mode 4", ptx(8, 8).arch(&[103, 107]))
        }
        _ => {}
    }
}
