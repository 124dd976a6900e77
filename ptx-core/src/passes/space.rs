//! Address spaces, in fields and in flags.

use core::any::Any;

use super::meaning::Transfer;
use crate::{Flags, Instruction, Modifier, Spelled};

/// The type of a field with the role `space`, or of a flag with `space_of`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an address space",
    note = "write `impl ptx_core::passes::AddressSpace for {Self} {{}}`, or give one of its parts the role `space`"
)]
pub trait AddressSpace: Any {
    /// Whether it is the memory that a group of threads shares, as a block's or a workgroup's.
    fn is_shared(&self) -> bool {
        false
    }
}

/// An address space, or a field that has one among its parts.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an address space",
    note = "write `impl ptx_core::passes::AddressSpace for {Self} {{}}`, or give one of its parts the role `space`"
)]
pub trait HoldsSpace {
    /// That space.
    fn __space(&self) -> Option<&dyn AddressSpace>;
}

impl<T: AddressSpace> HoldsSpace for T {
    fn __space(&self) -> Option<&dyn AddressSpace> {
        Some(self)
    }
}

impl<T: HoldsSpace> HoldsSpace for Option<T> {
    fn __space(&self) -> Option<&dyn AddressSpace> {
        self.as_ref()?.__space()
    }
}

/// A flag that names a space: of which access, under which mask, and the space for each value.
pub type SpaceFlag = (Transfer, u64, fn(u64) -> Option<&'static dyn AddressSpace>);

/// The value of `T` that has these `bits`.
pub fn space_with_bits<T: AddressSpace + Spelled + Modifier>(
    bits: u64,
) -> Option<&'static dyn AddressSpace> {
    T::ALL.iter().find(|space| space.to_bits() == bits).map(|space| space as _)
}

/// The space of an access: a flag that is set, or else the field, or else the flag's value for 0.
pub(super) fn of<I: Instruction + ?Sized>(
    instruction: &I,
    transfer: Transfer,
) -> Option<&dyn AddressSpace> {
    let bits = instruction.flags().bits();
    let mut flags = I::Flags::__SPACES.iter().filter(|flag| flag.0 == transfer);
    match flags.clone().find(|flag| bits & flag.1 != 0) {
        Some((_, mask, space)) => space((bits & mask) >> mask.trailing_zeros()),
        None => instruction.__space().or_else(|| flags.next()?.2(0)),
    }
}
