//! Conversions, video instructions, textures and surfaces.
