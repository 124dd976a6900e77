//! Conversions, video instructions, textures and surfaces.

mod constraints;
mod image;
mod image_query;
mod narrow;
mod pack;
mod scalar;
mod scalar_rules;
mod surface;
mod texture;
mod texture_operands;
mod video;
mod video_simd;

pub use image::*;
pub use image_query::*;
pub use narrow::*;
pub use pack::*;
pub use scalar::*;
pub use surface::*;
pub use texture::*;
pub use texture_operands::*;
pub use video::*;
pub use video_simd::*;

use crate::nvptx::Type;
use crate::nvptx::rules::{Needs, Value, ptx, value};

/// What the conversions that came with sm_107 need.
const SM_107: Needs = ptx(9, 4).family(&[107]);
/// What `.rs` needs.
const STOCHASTIC: Needs = ptx(8, 7).arch(&[100, 103, 107]);

/// The operand of `.rs`. As for a `.tf32`, only a `.b32` register will do.
fn random_bits() -> Value {
    value(Type::Tf32).strict()
}
