//! Textures and surfaces.

pub(super) mod image;
pub(super) mod operands;
pub(super) mod query;
pub(super) mod read;
pub(super) mod surface;
