//! The memory instructions of gfx7 and gfx8.

pub(super) mod buffer;
mod codes;
pub(super) mod ds;
pub(super) mod flags;
pub(super) mod image;
mod width;

use super::{Ds, Mimg, Mtbuf, Mubuf, Reg};
use crate::ptx_instr;

/// A generation of the architecture.
#[ptx_instr(cpu)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Cpu {
    /// Sea Islands, such as Bonaire.
    Gfx7,
    /// Volcanic Islands, such as Tonga.
    Gfx8,
}

/// Any memory instruction, of either generation.
#[ptx_instr(cpu = Cpu, register = Reg)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
// Without it, Rust folds this tag into the families' tags, and a `match` is slower.
#[repr(u8)]
pub enum Inst {
    /// `buffer_*`.
    #[ptx_instr(nest, number = 0)]
    Mubuf(Mubuf),
    /// `tbuffer_*`.
    #[ptx_instr(nest, number = 1)]
    Mtbuf(Mtbuf),
    /// `ds_*`.
    #[ptx_instr(nest, number = 2)]
    Ds(Ds),
    /// `image_*`.
    #[ptx_instr(nest, number = 3)]
    Mimg(Mimg),
}

super::directive::impl_language!(Inst);
