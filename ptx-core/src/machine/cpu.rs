//! The processors of an instruction set.

/// The processors that share an instruction set but not its encoding: `#[ptx_instr(cpu)]`.
///
/// Only the attribute implements it, so it may gain items.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of processors",
    note = "put `#[ptx_instr(cpu)]` on an enum of unit variants"
)]
pub trait Cpu: Copy + 'static {
    /// Their names, in the order of declaration.
    const NAMES: &'static [&'static str];

    /// The position of this one in [`NAMES`](Self::NAMES).
    fn index(self) -> usize;
}

impl Cpu for () {
    const NAMES: &'static [&'static str] = &["this processor"];

    #[inline]
    fn index(self) -> usize {
        0
    }
}
