//! The coordinates, offsets, depths and samplers of a texture read.

use alloc::string::String;

use super::image::{HandleOf, coordinates_of};
use crate::nvptx::isa::TextureGeometry;
use crate::nvptx::isa::constraints::{Tuple, vector_length};
use crate::nvptx::rules::*;
use crate::nvptx::{Operand, Ptx, Type};
use crate::parse::{Mismatch, Parse, Parser};
use crate::ptx_instr;
use crate::rules::{Checker, Constraint};

/// What offsets and depth comparisons need.
#[ptx_instr(spelled_out)]
pub(super) const EXTRA_OPERANDS: Needs = ptx(4, 3).sm(30);

/// The offset of a texture read: a vector of integers. Whatever converts to an [`Operand`] converts to it.
///
/// A depth may stand in the same place, so a last operand without braces is read as the depth.
#[ptx_instr(operand, "<0>", isa = Ptx, no_parse)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TexOffset(pub Operand);

impl<T: Into<Operand>> From<T> for TexOffset {
    fn from(offset: T) -> Self {
        Self(offset.into())
    }
}

impl Parse for TexOffset {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        let offset = Operand::parse(parser)?;
        if offset.as_vector().is_none() {
            parser.skip_blanks();
            if parser.peek() != Some(b',') {
                return Err(Mismatch);
            }
        }
        Ok(Self(offset))
    }
}

/// Where a texture of this shape is read, in numbers of this type.
pub(super) struct Coordinates {
    geom: TextureGeometry,
    ctype: Type,
    /// Whether there is a spare operand: ptxas also reads `[texture, sampler], coordinates`.
    can_follow: bool,
}

impl Coordinates {
    pub fn new(geom: TextureGeometry, ctype: Type, can_follow: bool) -> Self {
        Self { geom, ctype, can_follow }
    }
}

impl Constraint<Operand, Scope> for Coordinates {
    fn check(&self, coords: &Operand, scope: &mut Scope) -> Result<(), String> {
        let Self { geom, ctype, can_follow } = *self;
        if can_follow && handle(Type::Texref).check(coords, scope).is_ok() {
            return Ok(());
        }
        let uniform = coordinates_of(geom, ctype, reg(ctype)).check(coords, scope);
        match coords.as_vector() {
            Some(all @ [_, within @ ..])
                if geom.mixes_coordinates() && geom.coordinate_counts().contains(&all.len()) =>
            {
                // The layer is an integer even among floats.
                value(Type::U32).vector(1).check(&all[..1], scope)?;
                uniform.or_else(|_| value(Type::F32).vector(within.len()).check(within, scope))
            }
            _ => uniform,
        }
    }
}

/// What is added to the coordinates of this shape.
pub(super) struct OffsetIn(pub TextureGeometry);

impl Constraint<Operand, Scope> for OffsetIn {
    fn check(&self, offset: &Operand, scope: &mut Scope) -> Result<(), String> {
        let lengths: &[usize] = match self.0 {
            TextureGeometry::Cube | TextureGeometry::Acube
                if vector_length(offset, scope).is_some() =>
            {
                return Err("a cube map takes no offset".into());
            }
            TextureGeometry::D1 | TextureGeometry::A1d => &[1, 2, 4],
            TextureGeometry::D3 => &[4],
            _ => &[2, 4],
        };
        let scalar = (self.0 != TextureGeometry::D3).then_some(value(Type::S32).strict());
        Tuple { element: Type::S32, lengths, scalar }.check(offset, scope)
    }
}

pub(super) fn gradient(geom: TextureGeometry) -> Tuple {
    let lengths: &[usize] = match geom {
        TextureGeometry::D1 | TextureGeometry::A1d => &[1],
        TextureGeometry::D2 | TextureGeometry::A2d => &[2],
        TextureGeometry::D3 => &[4],
        _ => &[1, 2, 4],
    };
    Tuple { element: Type::F32, lengths, scalar: None }
}

impl Constraint<TexOffset, Scope> for OffsetIn {
    fn check(&self, offset: &TexOffset, scope: &mut Scope) -> Result<(), String> {
        self.check(&offset.0, scope)
    }
}

/// What the texels of this shape are compared with.
pub(super) struct Depth {
    geom: TextureGeometry,
    ctype: Type,
    follows_offset: bool,
}

impl Depth {
    pub fn new(geom: TextureGeometry, ctype: Type, follows_offset: bool) -> Self {
        Self { geom, ctype, follows_offset }
    }
}

impl Constraint<Operand, Scope> for Depth {
    fn check(&self, depth: &Operand, scope: &mut Scope) -> Result<(), String> {
        // Only its declaration shows that a lone register is an offset after all.
        if !self.follows_offset && OffsetIn(self.geom).check(depth, scope).is_ok() {
            return Ok(());
        }
        if self.ctype == Type::F32 && self.geom != TextureGeometry::D3 {
            return value(Type::F32).strict().check(depth, scope);
        }
        Err("a depth comparison needs `.f32` coordinates, and a shape other than `.3d`".into())
    }
}

/// Holds the sampler operand to the module's texture mode.
pub(super) fn sampler_fits_mode(sampler: &Option<Operand>, checker: &mut Checker<'_, Scope>) {
    match (sampler, checker.context().has_independent_textures()) {
        (Some(sampler), true) => checker.operand("sampler", sampler, HandleOf(Type::Samplerref)),
        (None, true) => checker.report_operand(
            "texture",
            "with `texmode_independent`, a sampler must follow the texture".into(),
        ),
        (Some(sampler), false) => {
            // No `.samplerref` can be declared here, and ptxas takes much else for one.
            let stand_in = reg(Type::B32).or(handle(Type::Surfref));
            if stand_in.check(sampler, checker.context()).is_err() {
                checker.operand("sampler", sampler, handle(Type::Texref));
            }
            checker.require("a sampler without `texmode_independent`", EXTRA_OPERANDS);
        }
        (None, false) => {}
    }
}
