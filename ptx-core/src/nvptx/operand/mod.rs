//! Registers, names, addresses and constants: each type with its text and its bytes.

mod address;
mod any;
mod class;
mod constant;
mod lookup;
pub(super) mod mark;
mod name;
mod punctuation;
mod register;
mod special;
mod tag;
mod vector;

use core::fmt;
use core::str::FromStr;

pub use address::{Address, AddressPair, Base, Element};
pub use any::Operand;
pub use class::RegClass;
pub use constant::{Constant, Imm};
#[cfg(feature = "nvptx-isa")]
pub(super) use constant::{WARP_SIZE, unsigned_literal};
pub(super) use name::continues_name;
pub use name::{InvalidName, Name, Prototype};
#[cfg(feature = "nvptx-isa")]
pub(super) use name::{Unnameable, leading_name, name_len, starts_warp_size};
#[cfg(feature = "nvptx-isa")]
pub(super) use punctuation::explain_minus;
pub use register::{Component, PhysicalReg, Reg, RegKind, UnencodableReg};
pub use special::SpecialReg;
pub use vector::Vector;

use crate::parse::ParseError;

macro_rules! standard_traits {
    ($($ty:ty),*) => {$(
        impl fmt::Display for $ty {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                crate::print::display(self, formatter)
            }
        }

        impl FromStr for $ty {
            type Err = ParseError;

            fn from_str(text: &str) -> Result<Self, ParseError> {
                crate::parse::value(text)
            }
        }
    )*};
}
standard_traits!(Name, Reg, Operand, Vector, Base, Address, Constant, Imm);
