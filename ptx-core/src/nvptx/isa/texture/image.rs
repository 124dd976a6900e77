//! What textures and surfaces share: their shapes, handles and coordinates.

use alloc::format;
use alloc::string::String;

use crate::nvptx::isa::constraints::{NoComponent, Tuple};
use crate::nvptx::rules::*;
use crate::nvptx::{Operand, Type};
use crate::ptx_instr;
use crate::rules::{Constraint, Requirement};
use family::TextureGeometry;

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// The shape of a texture or a surface. An array's first coordinate is the number of a layer.
    #[ptx_instr(modifier)]
    #[rustfmt::skip]
    pub enum TextureGeometry {
        /// A row.
        #[ptx_instr(".1d")] D1,
        /// A plane.
        #[ptx_instr(".2d")] D2,
        /// A volume.
        #[ptx_instr(".3d")] D3,
        /// An array of rows.
        A1d,
        /// An array of planes.
        A2d,
        /// The six faces of a cube.
        Cube,
        /// An array of cubes.
        Acube,
        /// A plane with several samples at each point.
        #[ptx_instr(".2dms")] D2ms,
        /// An array of such planes.
        A2dms,
    }
}

impl TextureGeometry {
    /// The lengths that a vector of coordinates can have. Spare elements are ignored.
    pub(super) fn coordinate_counts(self) -> &'static [usize] {
        match self {
            Self::D1 => &[1, 2, 4],
            Self::D2 | Self::A1d => &[2, 4],
            _ => &[4],
        }
    }

    /// Whether a layer's number can be followed by floats.
    pub(super) fn mixes_coordinates(self) -> bool {
        matches!(self, Self::A1d | Self::A2d | Self::Acube)
    }
}

/// A variable of this opaque type, or on newer targets a register that holds its handle.
#[derive(Clone, Copy)]
pub(super) struct HandleOf(pub Type);

impl Constraint<Operand, Scope> for HandleOf {
    fn check(&self, operand: &Operand, scope: &mut Scope) -> Result<(), String> {
        handle(self.0).check(operand, scope)?;
        if operand.as_reg().is_none() {
            return Ok(());
        }
        ptx(3, 1).sm(20).check(scope).map_err(|lack| format!("a handle in a register needs {lack}"))
    }
}

/// The coordinates of this shape. ptxas takes a `lone` register for those of any.
pub(super) fn coordinates_of(
    geom: TextureGeometry,
    element: Type,
    lone: Value,
) -> Tuple<NoComponent> {
    Tuple { element, lengths: geom.coordinate_counts(), scalar: Some(NoComponent(lone)) }
}
