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

    /// Whether an address in it can lie in [shared](Self::is_shared) memory, as a generic one can.
    fn may_be_shared(&self) -> bool {
        self.is_shared()
    }

    /// A space that reaches all of this one and of `other`, for an instruction that touches both.
    fn join(&self, other: &Self) -> Option<Self>
    where
        Self: Sized,
    {
        let _ = other;
        None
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

/// The spaces of an access: each flag that is set, or else the field, or else a flag's value for 0.
pub(super) fn of<I: Instruction + ?Sized>(
    instruction: &I,
    transfer: Transfer,
) -> impl Iterator<Item = &dyn AddressSpace> {
    let bits = instruction.flags().bits();
    let mut flags = I::Flags::__SPACES.iter().filter(move |flag| flag.0 == transfer);
    let set = flags.clone().filter(move |flag| bits & flag.1 != 0);
    let unflagged = match set.clone().next() {
        Some(_) => None,
        None => instruction.__space().or_else(|| flags.find_map(|(_, _, space)| space(0))),
    };
    let flagged =
        set.filter_map(move |(_, mask, space)| space((bits & mask) >> mask.trailing_zeros()));
    flagged.map(|space| space as _).chain(unflagged)
}
