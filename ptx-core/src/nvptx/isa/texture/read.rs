//! Reading textures.

use super::image::HandleOf;
use super::operands::{
    Coordinates, EXTRA_OPERANDS, OffsetIn, depth_is_possible, gradient, sampler_fits_mode,
};
use crate::nvptx::isa::constraints::{Tuple, heads_pair};
use crate::nvptx::isa::{TexOffset, TextureGeometry};
use crate::nvptx::rules::*;
use crate::nvptx::{Operand, Ptx, Reg, Space, Type, VectorSize};
use crate::ptx_instr;
use crate::rules::Checker;

const MIPMAPS: Needs = ptx(3, 1).sm(20);
const MIPMAPPED: &[TextureGeometry] = {
    use TextureGeometry::{A1d, A2d, Acube, Cube, D1, D2, D3};
    &[D1, D2, D3, A1d, A2d, Cube, Acube]
};

/// The operands that every read of a texture has. `$ctype` is the type of its coordinates.
macro_rules! texture_read {
    (
        $(#[$($attribute:tt)*])*
        $name:ident { $($modifiers:tt)* } d: $result:expr, ctype: $ctype:expr, { $($detail:tt)* }
    ) => {
        $(#[$($attribute)*])*
        #[ptx_instr(isa = Ptx, check = Self::check_sampler)]
        #[ptx_instr(flags(is_tex, is_tex_mode_unified if !sampler, is_load, load_space = Space::Global))]
        #[ptx_instr(rules(depth => check(Self::check_depth)))]
        #[ptx_instr(ensure = (|it: &Self, _| heads_pair(&it.d, it.p.is_some())))]
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub struct $name {
            $($modifiers)*
            /// The values read.
            #[ptx_instr(def, is = $result.sink())]
            pub d: Operand,
            /// Whether all texels were resident in memory.
            #[ptx_instr(def, is = reg(Type::Pred), requires = ptx(7, 1).sm(60))]
            pub p: Option<Reg>,
            /// The texture.
            #[ptx_instr(is = HandleOf(Type::Texref))]
            pub texture: Operand,
            /// The sampler, in a module with `texmode_independent`.
            pub sampler: Option<Operand>,
            /// Where to read.
            #[ptx_instr(is = Coordinates::new(geom, $ctype, offset.is_some() || depth.is_some()))]
            pub coords: Operand,
            $($detail)*
            /// Whole texels to add to the coordinates.
            #[ptx_instr(is = OffsetIn(geom), requires = EXTRA_OPERANDS)]
            pub offset: Option<TexOffset>,
            /// A depth: the texels are compared with it, and the outcome is read in their place.
            #[ptx_instr(requires = EXTRA_OPERANDS)]
            pub depth: Option<Operand>,
        }

        impl $name {
            fn check_sampler(&self, checker: &mut Checker<'_, Scope>) {
                sampler_fits_mode(self.sampler.as_ref(), checker);
            }

            fn check_depth(&self, checker: &mut Checker<'_, Scope>) {
                let Some(depth) = &self.depth else { return };
                depth_is_possible(depth, self.offset.is_some(), self.geom, self.coordinate_type(), checker);
            }
        }
    };
}

/// What the forms of `tex` have in common.
macro_rules! tex {
    ($($(#[$($attribute:tt)*])* $name:ident { $($mode:tt)* } { $($detail:tt)* })*) => {$(
        texture_read! {
            $(#[$($attribute)*])*
            #[ptx_instr(rules(
                dtype == F16x2 => vector == V2,
                dtype != F16x2 => vector == V4,
                geom in [Cube, Acube] => ctype == F32,
                geom in [D2ms, A2dms] => ctype == S32,
                dtype in [F16, F16x2] => requires(ptx(4, 2).sm(53)),
                geom in [A1d, A2d] => requires(ptx(2, 3)),
                geom == Cube => requires(ptx(3, 0)),
                geom == Acube => requires(ptx(3, 0).sm(20)),
                geom in [D2ms, A2dms] => requires(ptx(3, 2).sm(30)),
            ))]
            $name {
                $($mode)*
                /// The texture's shape.
                pub geom: TextureGeometry,
                /// How many registers the four channels fill.
                #[ptx_instr(one_of(V4, V2))]
                pub vector: VectorSize,
                /// The type of those registers.
                #[ptx_instr(one_of(U32, S32, F32, F16, F16x2))]
                pub dtype: Type,
                /// The type of the coordinates.
                #[ptx_instr(one_of(S32, F32))]
                pub ctype: Type,
            } d: reg(dtype).vector(vector), ctype: ctype, { $($detail)* }
        }

        impl $name {
            fn coordinate_type(&self) -> Type {
                self.ctype
            }
        }
    )*};
}

tex! {
    /// Reads a texture, or the first level of its mipmap.
    #[ptx_instr(
        "tex<base?.base>.<geom>.<vector>.<dtype>.<ctype> <d><p?|<p>>, \
         [<texture><sampler?, <sampler>>, <coords>]<offset?, <offset>><depth?, <depth>>"
    )]
    #[ptx_instr(stem = "tex<base?.base>")]
    Tex {
        /// Names the first level, which is read in any case.
        #[ptx_instr(requires = MIPMAPS)]
        pub base: bool,
    } {}

    /// Reads a given level of a texture's mipmap.
    #[ptx_instr(
        "tex.level.<geom>.<vector>.<dtype>.<ctype> <d><p?|<p>>, \
         [<texture><sampler?, <sampler>>, <coords>], <lod><offset?, <offset>><depth?, <depth>>"
    )]
    #[ptx_instr(stem = "tex.level", requires = MIPMAPS, rules(geom in [..MIPMAPPED]))]
    TexLevel {} {
        /// The level of detail.
        #[ptx_instr(is = Tuple::padded(ctype, value(ctype)))]
        pub lod: Operand,
    }

    /// Reads the level of a texture's mipmap that two gradients call for.
    #[ptx_instr(
        "tex.grad.<geom>.<vector>.<dtype>.<ctype> <d><p?|<p>>, \
         [<texture><sampler?, <sampler>>, <coords>], <dpdx>, <dpdy><offset?, <offset>><depth?, <depth>>"
    )]
    #[ptx_instr(stem = "tex.grad", requires = MIPMAPS, rules(
        geom in [..MIPMAPPED],
        geom in [Cube, Acube] => requires(ptx(4, 3)),
        geom in [Cube, Acube] => check(short_cube_gradient),
    ))]
    TexGrad {} {
        /// How the coordinates change along the screen's x axis.
        #[ptx_instr(is = gradient(geom))]
        pub dpdx: Operand,
        /// How they change along its y axis.
        #[ptx_instr(is = gradient(geom))]
        pub dpdy: Operand,
    }
}

/// A channel of a texel.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TexelChannel {
    /// Red.
    R,
    /// Green.
    G,
    /// Blue.
    B,
    /// Alpha.
    A,
}

/// Before sm_90, ptxas crashes on a cube map's gradient that has too few components.
fn short_cube_gradient(tex: &TexGrad, checker: &mut Checker<'_, Scope>) {
    let is_short =
        |gradient: &Operand| matches!(gradient, Operand::Vector(parts) if parts.len() < 3);
    if is_short(&tex.dpdx) || is_short(&tex.dpdy) {
        checker.require("a gradient of under three components", sm(90));
    }
}

texture_read! {
    /// Reads one channel of the four texels that a bilinear filter would blend.
    #[ptx_instr(
        "tld4.<channel>.<geom>.v4.<dtype>.f32 <d><p?|<p>>, \
         [<texture><sampler?, <sampler>>, <coords>]<offset?, <offset>><depth?, <depth>>"
    )]
    #[ptx_instr(requires = ptx(2, 2).sm(20), rules(geom != D2 => requires(ptx(4, 3).sm(30))))]
    Tld4 {
        /// The channel.
        pub channel: TexelChannel,
        /// The texture's shape.
        #[ptx_instr(one_of(D2, A2d, Cube, Acube))]
        pub geom: TextureGeometry,
        /// The type of the results.
        #[ptx_instr(one_of(U32, S32, F32))]
        pub dtype: Type,
    } d: reg(dtype).vector(4), ctype: Type::F32, {}
}

impl Tld4 {
    fn coordinate_type(&self) -> Type {
        Type::F32
    }
}
