//! MIMG: access to an image through its descriptor.

mod formats;
mod opcodes;

pub use formats::{ImageAtomic, ImageLoad, ImageSample, ImageStore};
pub use opcodes::{Mimg, MimgOpcode};
