//! The part of a buffer address that differs from lane to lane.

use alloc::format;
use alloc::string::String;

use crate::amdgpu::VectorAddress;
use crate::amdgpu::gcn::width::ensure_vectors;

/// The modifiers that say what `vaddr` holds.
#[derive(Clone, Copy)]
pub(super) struct Mode {
    idxen: bool,
    offen: bool,
    addr64: bool,
}

impl Mode {
    #[inline]
    pub(super) fn new(idxen: bool, offen: bool, addr64: bool) -> Self {
        Self { idxen, offen, addr64 }
    }

    #[inline]
    pub(super) fn count(self) -> u8 {
        if self.addr64 { 2 } else { u8::from(self.idxen) + u8::from(self.offen) }
    }
}

impl VectorAddress {
    #[inline]
    pub(super) fn ensure(&self, mode: Mode) -> Result<(), String> {
        match (self, mode.count()) {
            _ if mode.addr64 && (mode.idxen || mode.offen) => Err(self.refusal(mode)),
            (Self::Off, 0) => Ok(()),
            (Self::Reg(vectors), count @ 1..) => ensure_vectors("vaddr", vectors, count),
            _ => Err(self.refusal(mode)),
        }
    }

    #[cold]
    fn refusal(&self, Mode { idxen, offen, addr64 }: Mode) -> String {
        match self {
            _ if addr64 && (idxen || offen) => "`addr64` excludes `idxen` and `offen`".into(),
            Self::Off => "`vaddr` cannot be `off` with `idxen`, `offen` or `addr64`".into(),
            _ => format!("`vaddr` is `{self}`, which needs `idxen`, `offen` or `addr64`"),
        }
    }
}
