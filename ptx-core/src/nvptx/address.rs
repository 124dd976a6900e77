//! Memory operands.

use super::{Name, Reg};
use crate::print::{Print, Printer};
use crate::ptx_instr;
use crate::registers::{Access, Registers};

/// What stands between `[` and `]`: `%rd1`, `table+4`, `%rd1+-4` or `16`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Address {
    /// What the offset is added to.
    pub base: Base,
    /// The offset in bytes.
    pub offset: i64,
    /// Whether an offset of 0 is written out, as in `%rd1+0`. In debug code ptxas adds it.
    pub shows_zero: bool,
}

/// What the offset of an [`Address`] is added to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Base {
    /// The value of a register.
    Reg(Reg),
    /// The address of a variable.
    Symbol(Name),
    /// Zero.
    Absolute,
}

/// An address as the two sources of an `add`: `%rd1, 4`, and `%rd1, 0` too.
#[ptx_instr(operand, "<base>, <offset>")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AddressPair {
    /// What the offset is added to.
    pub base: Base,
    /// The offset in bytes.
    pub offset: i64,
}

/// An element of an array: `table[3]` or `table[%r1+1]`.
#[ptx_instr(operand, "<array>[<index>]")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Element {
    /// The variable.
    pub array: Name,
    /// The position, counted in elements.
    pub index: Address,
}

impl Address {
    /// `base+offset`.
    #[inline]
    pub fn new(base: impl Into<Base>, offset: i64) -> Self {
        Self { base: base.into(), offset, shows_zero: false }
    }

    /// The address `offset` bytes further on. Addresses wrap around.
    #[must_use]
    pub fn plus(self, offset: i64) -> Self {
        Self::new(self.base, self.offset.wrapping_add(offset))
    }

    /// Prints `base+offset`. ptxas reads `base+-4`, and refuses `base-4`.
    pub(super) fn print_sum(&self, printer: &mut Printer<'_>) {
        if !matches!(self.base, Base::Absolute) {
            self.base.print(printer);
            printer.text("+");
        }
        printer.signed(self.offset);
    }
}

impl Print for Address {
    fn print(&self, printer: &mut Printer<'_>) {
        if self.offset == 0 && !self.shows_zero {
            self.base.print(printer)
        } else {
            self.print_sum(printer)
        }
    }
}

impl Print for Base {
    #[inline]
    fn print(&self, printer: &mut Printer<'_>) {
        match self {
            Self::Reg(reg) => reg.print(printer),
            Self::Symbol(name) => name.print(printer),
            Self::Absolute => _ = printer.signed(0),
        }
    }
}

/// The register is read, whatever happens to the memory.
impl Registers<Reg> for Base {
    fn visit(&self, _: Access, visit: &mut dyn FnMut(&Reg, Access)) {
        if let Self::Reg(reg) = self {
            visit(reg, Access::Use);
        }
    }

    fn visit_mut(&mut self, _: Access, visit: &mut dyn FnMut(&mut Reg, Access)) {
        if let Self::Reg(reg) = self {
            visit(reg, Access::Use);
        }
    }
}

impl Registers<Reg> for Address {
    fn visit(&self, access: Access, visit: &mut dyn FnMut(&Reg, Access)) {
        self.base.visit(access, visit);
    }

    fn visit_mut(&mut self, access: Access, visit: &mut dyn FnMut(&mut Reg, Access)) {
        self.base.visit_mut(access, visit);
    }
}

macro_rules! bases {
    ($($ty:ty => $variant:ident),*) => {$(
        impl From<$ty> for Base {
            #[inline]
            fn from(base: $ty) -> Self {
                Self::$variant(base)
            }
        }

        impl From<&$ty> for Base {
            fn from(base: &$ty) -> Self {
                Self::$variant(base.clone())
            }
        }

        impl From<$ty> for Address {
            #[inline]
            fn from(base: $ty) -> Self {
                Self::new(base, 0)
            }
        }

        impl From<&$ty> for Address {
            fn from(base: &$ty) -> Self {
                Self::new(base, 0)
            }
        }
    )*};
}
bases!(Reg => Reg, Name => Symbol);

impl From<Address> for AddressPair {
    fn from(Address { base, offset, .. }: Address) -> Self {
        Self { base, offset }
    }
}

impl From<AddressPair> for Address {
    fn from(AddressPair { base, offset }: AddressPair) -> Self {
        Self::new(base, offset)
    }
}
