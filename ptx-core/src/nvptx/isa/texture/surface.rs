//! Reading and writing surfaces.

use alloc::string::String;

use super::image::{HandleOf, coordinates_of};
use crate::nvptx::isa::constraints::{NoComponent, Tuple, vector_length};
use crate::nvptx::isa::{CacheOp, ReduceOp, TextureGeometry};
use crate::nvptx::rules::*;
use crate::nvptx::{Operand, Type, VectorSize};
use crate::ptx_instr;
use crate::rules::Constraint;

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// What an access outside the surface does.
    #[ptx_instr(modifier)]
    pub enum SurfaceBounds {
        /// It stops the kernel.
        Trap,
        /// It goes to the nearest place inside.
        Clamp,
        /// A load gives zero, and a store is dropped.
        Zero,
    }

    /// How a surface's data is seen.
    #[ptx_instr(modifier)]
    pub enum SurfaceAccess {
        /// As raw bits. The x coordinate counts bytes.
        #[ptx_instr(".b")]
        Bytes,
        /// In the surface's format. The x coordinate counts samples.
        #[ptx_instr(".p")]
        Formatted,
    }

    /// The modifiers that `suld` and `sust` share.
    #[ptx_instr(part, requires = ptx(1, 5), rules(
        vector == V4 => ty != B64,
        geom in [D3, A1d, A2d] => requires(ptx(3, 0).sm(20)),
        bounds != Trap => requires(ptx(2, 0)),
    ))]
    struct Surface {
        /// The width of each.
        #[ptx_instr(one_of(B8, B16, B32, B64))]
        pub ty: Type,
        /// What an access outside the surface does.
        pub bounds: SurfaceBounds,
    }

    /// Loads raw bits from a surface.
    #[ptx_instr(
        "suld.b.<geom><cache><vector>.<ty>.<bounds> <d>, [<surface>, <coords>]",
        stem = "suld.b"
    )]
    #[ptx_instr(flags(is_load, load_space = Space::Global, is_volatile if cache == Cv))]
    #[ptx_instr(flags(suld = 1 if vector == Scalar, suld = 2 if vector == V2, suld = 3 if vector == V4))]
    pub struct Suld {
        /// The surface's shape.
        #[ptx_instr(one_of(D1, D2, D3, A1d, A2d))]
        pub geom: TextureGeometry,
        /// How the caches are used.
        #[ptx_instr(one_of(Ca, Cg, Cs, Cv), requires = ptx(2, 0).sm(20))]
        pub cache: Option<CacheOp>,
        /// How many elements are loaded.
        #[ptx_instr(default, one_of(Scalar, V2, V4))]
        pub vector: VectorSize,
        #[ptx_instr(has)]
        surface: Surface,
        /// The data.
        #[ptx_instr(def, is = Data { ty, vector, is_stored: false })]
        pub d: Operand,
        /// The surface.
        #[ptx_instr(is = HandleOf(Type::Surfref))]
        pub surface: Operand,
        /// Where to load.
        #[ptx_instr(is = coordinates(geom))]
        pub coords: Operand,
    }

    /// Stores to a surface.
    #[ptx_instr("sust.<access>.<geom><cache><vector>.<ty>.<bounds> [<surface>, <coords>], <data>")]
    #[ptx_instr(stem = "sust.<access>")]
    #[ptx_instr(flags(is_sust, is_store, has_side_effects, store_space = Space::Global), rules(
        access == Formatted => ty == B32,
        vector == V8 => ty in [B8, B16],
        access == Formatted => requires(ptx(2, 0).sm(20)),
        access == Formatted && geom in [A1d, A2d] => requires(ptx(4, 1).sm(30)),
    ))]
    pub struct Sust {
        /// How the data is seen.
        pub access: SurfaceAccess,
        /// The surface's shape.
        #[ptx_instr(one_of(D1, D2, D3, A1d, A2d))]
        pub geom: TextureGeometry,
        /// How the caches are used.
        #[ptx_instr(one_of(Wb, Cg, Cs, Wt), requires = ptx(2, 0).sm(20))]
        pub cache: Option<CacheOp>,
        /// How many elements are stored.
        #[ptx_instr(default)]
        pub vector: VectorSize,
        #[ptx_instr(has)]
        surface: Surface,
        /// The surface.
        #[ptx_instr(is = HandleOf(Type::Surfref))]
        pub surface: Operand,
        /// Where to store.
        #[ptx_instr(is = coordinates(geom))]
        pub coords: Operand,
        /// The data.
        #[ptx_instr(is = Data { ty, vector, is_stored: true })]
        pub data: Operand,
    }

    /// Combines a value into a surface, atomically.
    #[ptx_instr("sured.<access>.<op>.<geom>.<ty>.<bounds> [<surface>, <coords>], <data>")]
    #[ptx_instr(stem = "sured.<access>", requires = ptx(2, 0).sm(20))]
    #[ptx_instr(flags(is_load, is_store, is_atomic, has_side_effects, load_space = Space::Global))]
    #[ptx_instr(flags(store_space = Space::Global), rules(
        op in [And, Or] => ty == B32,
        access == Bytes && op == Add => ty in [U32, S32, U64],
        access == Bytes && op in [Min, Max] => ty in [U32, S32, U64, S64],
        access == Formatted && op == Add => ty == B32,
        access == Formatted && op in [Min, Max] => ty in [B32, B64],
        op in [Min, Max] && ty in [U64, S64, B64] => requires(ptx(8, 1).sm(50)),
        geom == D3 => requires(ptx(3, 0)),
    ))]
    pub struct Sured {
        /// How the data is seen.
        pub access: SurfaceAccess,
        /// The operation.
        #[ptx_instr(one_of(Add, Min, Max, And, Or))]
        pub op: ReduceOp,
        /// The surface's shape.
        #[ptx_instr(one_of(D1, D2, D3))]
        pub geom: TextureGeometry,
        /// The type of the value.
        #[ptx_instr(one_of(U32, S32, B32, U64, S64, B64))]
        pub ty: Type,
        /// What an access outside the surface does.
        pub bounds: SurfaceBounds,
        /// The surface.
        #[ptx_instr(is = HandleOf(Type::Surfref))]
        pub surface: Operand,
        /// Where to combine.
        #[ptx_instr(is = coordinates(geom))]
        pub coords: Operand,
        /// The value.
        #[ptx_instr(is = value(ty).wider())]
        pub data: Operand,
    }
}

fn coordinates(geom: TextureGeometry) -> Tuple<NoComponent> {
    coordinates_of(geom, Type::S32, reg(Type::S32).strict())
}

/// What is loaded or stored.
struct Data {
    ty: Type,
    vector: VectorSize,
    is_stored: bool,
}

impl Constraint<Operand, Scope> for Data {
    fn check(&self, data: &Operand, scope: &mut Scope) -> Result<(), String> {
        let element = |ty| if self.is_stored { value(ty) } else { reg(ty) }.wider();
        let (ty, lanes) = match (vector_length(data, scope), self.vector) {
            // ptxas takes one value for a whole vector that is stored.
            (None, vector) if self.is_stored || vector == VectorSize::Scalar => {
                return element(self.ty).check(data, scope);
            }
            // A scalar may come in parts.
            (Some(parts @ (2 | 4)), VectorSize::Scalar) => {
                (Type::untyped(self.ty.bits() / parts as u32).unwrap_or(Type::B8), parts)
            }
            (_, vector) => (self.ty, vector.lanes()),
        };
        element(ty).vector(lanes).sink_if(!self.is_stored).check(data, scope)
    }
}
