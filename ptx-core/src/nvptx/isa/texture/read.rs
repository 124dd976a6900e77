//! Reading textures.

use super::image::HandleOf;
use super::operands::{Coordinates, Depth, EXTRA_OPERANDS, OffsetIn, gradient, sampler_fits_mode};
use crate::nvptx::isa::constraints::{Tuple, ensure_before_bar};
use crate::nvptx::isa::{TexOffset, TextureGeometry};
use crate::nvptx::rules::*;
use crate::nvptx::{Operand, VectorSize};
use crate::ptx_instr;
use crate::rules::Checker;
use family::TexGrad;

#[ptx_instr(spelled_out)]
const MIPMAPS: Needs = ptx(3, 1).sm(20);
#[ptx_instr(spelled_out)]
const MIPMAPPED: &[TextureGeometry] = {
    use TextureGeometry::{A1d, A2d, Acube, Cube, D1, D2, D3};
    &[D1, D2, D3, A1d, A2d, Cube, Acube]
};

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// The operands that every read of a texture starts with.
    #[ptx_instr(part, check = (|it: &Self, checker| sampler_fits_mode(&it.sampler, checker)))]
    #[ptx_instr(ensure = (|it: &Self, _| ensure_before_bar(&it.d, it.p.is_some())))]
    #[ptx_instr(flags(is_tex, is_tex_mode_unified if !sampler, is_load, load_space = Space::Global))]
    struct Read {
        /// The values read.
        #[ptx_instr(def, is = reg(dtype).vector(vector).sink())]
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
        #[ptx_instr(is = Coordinates::new(geom, ctype, offset.is_some() || depth.is_some()))]
        pub coords: Operand,
    }

    /// Those that it can end with.
    #[ptx_instr(part)]
    struct Extras {
        /// Whole texels to add to the coordinates.
        #[ptx_instr(is = OffsetIn(geom), requires = EXTRA_OPERANDS!)]
        pub offset: Option<TexOffset>,
        /// A depth: the texels are compared with it, and the outcome is read in their place.
        #[ptx_instr(is = Depth::new(geom, ctype, offset.is_some()), requires = EXTRA_OPERANDS!)]
        pub depth: Option<Operand>,
    }

    /// What the forms of `tex` share.
    #[ptx_instr(part, has(.., Read), rules(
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
    struct Texels {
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
    }

    /// Reads a texture, or the first level of its mipmap.
    #[ptx_instr(
        "tex<base?.base>.<geom>.<vector>.<dtype>.<ctype> <d><p?|<p>>, \
         [<texture><sampler?, <sampler>>, <coords>]<offset?, <offset>><depth?, <depth>>"
    )]
    #[ptx_instr(has(.., Texels, Extras), stem = "tex<base?.base>")]
    pub struct Tex {
        /// Names the first level, which is read in any case.
        #[ptx_instr(requires = MIPMAPS!)]
        pub base: bool,
    }

    /// Reads a given level of a texture's mipmap.
    #[ptx_instr(
        "tex.level.<geom>.<vector>.<dtype>.<ctype> <d><p?|<p>>, \
         [<texture><sampler?, <sampler>>, <coords>], <lod><offset?, <offset>><depth?, <depth>>"
    )]
    #[ptx_instr(has(Texels, .., Extras), stem = "tex.level", requires = MIPMAPS!, rules(geom in [..MIPMAPPED!]))]
    pub struct TexLevel {
        /// The level of detail.
        #[ptx_instr(is = Tuple::padded(ctype, value(ctype)))]
        pub lod: Operand,
    }

    /// Reads the level of a texture's mipmap that two gradients call for.
    #[ptx_instr(
        "tex.grad.<geom>.<vector>.<dtype>.<ctype> <d><p?|<p>>, \
         [<texture><sampler?, <sampler>>, <coords>], <dpdx>, <dpdy><offset?, <offset>><depth?, <depth>>"
    )]
    #[ptx_instr(has(Texels, .., Extras), stem = "tex.grad", requires = MIPMAPS!, rules(
        geom in [..MIPMAPPED!],
        geom in [Cube, Acube] => requires(ptx(4, 3)),
        geom in [Cube, Acube] => check(short_cube_gradient),
    ))]
    pub struct TexGrad {
        /// How the coordinates change along the screen's x axis.
        #[ptx_instr(is = gradient(geom))]
        pub dpdx: Operand,
        /// How they change along its y axis.
        #[ptx_instr(is = gradient(geom))]
        pub dpdy: Operand,
    }

    /// A channel of a texel.
    #[ptx_instr(modifier)]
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

    /// Reads one channel of the four texels that a bilinear filter would blend.
    #[ptx_instr(
        "tld4.<channel>.<geom>.v4.<dtype>.f32 <d><p?|<p>>, \
         [<texture><sampler?, <sampler>>, <coords>]<offset?, <offset>><depth?, <depth>>"
    )]
    #[ptx_instr(has(.., Read, Extras), requires = ptx(2, 2).sm(20))]
    #[ptx_instr(rules(geom != D2 => requires(ptx(4, 3).sm(30))))]
    pub struct Tld4 {
        /// The channel.
        pub channel: TexelChannel,
        /// The texture's shape.
        #[ptx_instr(one_of(D2, A2d, Cube, Acube))]
        pub geom: TextureGeometry,
        /// The type of the results.
        #[ptx_instr(one_of(U32, S32, F32))]
        pub dtype: Type,
        /// The values read.
        #[ptx_instr(def, is = reg(dtype).vector(4).sink())]
        pub d: Operand,
        /// Where to read.
        #[ptx_instr(is = Coordinates::new(geom, Type::F32, offset.is_some() || depth.is_some()))]
        pub coords: Operand,
        /// A depth: the texels are compared with it, and the outcome is read in their place.
        #[ptx_instr(is = Depth::new(geom, Type::F32, offset.is_some()), requires = EXTRA_OPERANDS!)]
        pub depth: Option<Operand>,
    }
}

/// Before sm_90, ptxas crashes on a cube map's gradient that has too few components.
fn short_cube_gradient(tex: &TexGrad, checker: &mut Checker<'_, Scope>) {
    let is_short =
        |gradient: &Operand| matches!(gradient, Operand::Vector(parts) if parts.len() < 3);
    if is_short(&tex.dpdx) || is_short(&tex.dpdy) {
        checker.require("a gradient of under three components", sm(90));
    }
}
