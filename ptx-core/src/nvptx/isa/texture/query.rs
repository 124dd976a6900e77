//! Questions about textures, samplers and surfaces.

use alloc::string::String;

use super::image::HandleOf;
use crate::nvptx::isa::constraints::Tuple;
use crate::nvptx::rules::*;
use crate::nvptx::{Operand, Type};
use crate::ptx_instr;
use crate::rules::Constraint;
use family::ImageQuery;

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// A property of a texture, a sampler or a surface.
    #[ptx_instr(modifier, ".<self>")]
    pub enum ImageQuery {
        /// The number of elements along x.
        Width,
        /// The number of elements along y.
        Height,
        /// The number of elements along z.
        Depth,
        /// The source language's code for the type of the channels.
        #[ptx_instr(requires = ptx(2, 1))]
        ChannelDataType,
        /// The source language's code for their order.
        #[ptx_instr(requires = ptx(2, 1))]
        ChannelOrder,
        /// The number of layers.
        #[ptx_instr(requires = ptx(4, 1))]
        ArraySize,
        /// 1 if the memory is linear.
        #[ptx_instr(requires = ptx(4, 2))]
        MemoryLayout,
        /// 1 if coordinates run from 0 to 1.
        NormalizedCoords,
        /// The number of levels in the mipmap.
        #[ptx_instr(requires = ptx(4, 1).sm(20))]
        NumMipmapLevels,
        /// The number of samples at each point.
        #[ptx_instr(requires = ptx(4, 1).sm(30))]
        NumSamples,
        /// 1 if the sampler overrides the texture's normalized coordinates.
        #[ptx_instr(requires = ptx(2, 2))]
        ForceUnnormalizedCoords,
        /// How the sampler blends texels.
        FilterMode,
        /// What the sampler does outside the texture, along x.
        #[ptx_instr(".addr_mode_0")]
        AddrMode0,
        /// The same, along y.
        #[ptx_instr(".addr_mode_1")]
        AddrMode1,
        /// The same, along z.
        #[ptx_instr(".addr_mode_2")]
        AddrMode2,
    }

    /// Asks for a property of a texture or a sampler.
    #[ptx_instr("txq.<query>.b32 <d>, [<a>]", requires = ptx(1, 5), flags(is_surf_tex_query))]
    pub struct Txq {
        /// The property.
        pub query: ImageQuery,
        /// The answer.
        #[ptx_instr(def, is = reg(Type::B32))]
        pub d: Reg,
        /// The texture or the sampler.
        #[ptx_instr(is = OwnerOf(query))]
        pub a: Operand,
    }

    /// Asks for the size of one level of a texture's mipmap.
    #[ptx_instr("txq.level.<query>.b32 <d>, [<texture>], <lod>", stem = "txq.level")]
    #[ptx_instr(requires = ptx(4, 3).sm(30), flags(is_surf_tex_query))]
    pub struct TxqLevel {
        /// The dimension.
        #[ptx_instr(one_of(Width, Height, Depth))]
        pub query: ImageQuery,
        /// The answer.
        #[ptx_instr(def, is = reg(Type::B32))]
        pub d: Reg,
        /// The texture.
        #[ptx_instr(is = HandleOf(Type::Texref))]
        pub texture: Operand,
        /// The level of detail.
        #[ptx_instr(is = Tuple::padded(Type::S32, value(Type::S32).strict()))]
        pub lod: Operand,
    }

    /// Asks for a property of a surface.
    #[ptx_instr("suq.<query>.b32 <d>, [<surface>]", requires = ptx(1, 5), flags(is_surf_tex_query))]
    pub struct Suq {
        /// The property.
        #[ptx_instr(one_of(
            Width,
            Height,
            Depth,
            ChannelDataType,
            ChannelOrder,
            ArraySize,
            MemoryLayout
        ))]
        pub query: ImageQuery,
        /// The answer.
        #[ptx_instr(def, is = reg(Type::B32))]
        pub d: Reg,
        /// The surface.
        #[ptx_instr(is = HandleOf(Type::Surfref))]
        pub surface: Operand,
    }

    /// Tests whether a handle is that of a texture, a sampler or a surface.
    #[ptx_instr("istypep.<ty> <p>, <a>", requires = ptx(4, 0).sm(30))]
    pub struct Istypep {
        /// The kind to test for.
        #[ptx_instr(one_of(Texref, Samplerref, Surfref))]
        pub ty: Type,
        /// The answer.
        #[ptx_instr(def, is = reg(Type::Pred))]
        pub p: Reg,
        /// The handle.
        #[ptx_instr(is = value(Type::U64).strict())]
        pub a: Operand,
    }
}

/// The texture or the sampler, whichever has this property.
struct OwnerOf(ImageQuery);

impl Constraint<Operand, Scope> for OwnerOf {
    fn check(&self, operand: &Operand, scope: &mut Scope) -> Result<(), String> {
        use ImageQuery::{AddrMode0, AddrMode1, AddrMode2, FilterMode};
        let is_sampler = match self.0 {
            ImageQuery::ForceUnnormalizedCoords => true,
            FilterMode | AddrMode0 | AddrMode1 | AddrMode2 => scope.has_independent_textures(),
            ImageQuery::MemoryLayout => handle(Type::Samplerref).check(operand, scope).is_ok(),
            _ => false,
        };
        HandleOf(if is_sampler { Type::Samplerref } else { Type::Texref }).check(operand, scope)
    }
}
