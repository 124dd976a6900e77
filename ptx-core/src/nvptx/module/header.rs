//! The directives that open a module.

use alloc::vec::Vec;

use crate::nvptx::Target;
use crate::ptx_instr;

/// What follows `.target`: `sm_90, texmode_independent, debug`.
#[ptx_instr(
    operand,
    "<earlier?<earlier*>, ><arch><textures?, <textures>><debug?, debug><map_f64_to_f32?, map_f64_to_f32>",
    no_parse
)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TargetDirective {
    /// The architecture whose features the module may use.
    pub arch: Target,
    /// How textures are sampled. Unified, if it is not stated.
    pub textures: Option<TextureMode>,
    /// Whether the module carries DWARF data.
    pub debug: bool,
    /// Whether doubles are computed as floats, for targets before sm_13.
    pub map_f64_to_f32: bool,
    /// Architectures that are named before [`arch`](Self::arch). The GPU must offer them too.
    pub earlier: Vec<Target>,
}

/// Whether a texture brings its own sampler.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextureMode {
    /// A `.texref` says how it is sampled.
    #[ptx_instr("texmode_unified")]
    Unified,
    /// A `.samplerref` does.
    #[ptx_instr("texmode_independent")]
    Independent,
}

/// The width of an address.
#[ptx_instr(data)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AddressSize {
    /// `.address_size 32`.
    #[ptx_instr(number = 32)]
    Bits32,
    /// `.address_size 64`.
    #[ptx_instr(number = 64)]
    Bits64,
}

impl AddressSize {
    /// 32 or 64.
    pub const fn bits(self) -> u32 {
        match self {
            Self::Bits32 => 32,
            Self::Bits64 => 64,
        }
    }
}
