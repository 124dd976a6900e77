//! The memory operand of `ld` and `st`.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use core::str::FromStr;

use crate::bytes::{Decode, DecodeError, Decoder, Encode, Encoder};
use crate::nvptx::quoted::Quoted;
use crate::nvptx::rules::{AddressRule, Declaration, Scope, VariableRole, address};
use crate::nvptx::{Address, Base, Element, Name, Operand, Ptx, Space};
use crate::parse::{self, Mismatch, Parse, ParseError, Parser};
use crate::ptx_instr;
use crate::rules::Constraint;

/// Where a load or a store goes.
#[ptx_instr(operand, isa = Ptx, no_encode, no_parse)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MemoryOperand {
    /// An address in brackets: `[%rd1+4]`.
    #[ptx_instr("[<0>]")]
    Address(Address),
    /// An element of an array: `table[3]`.
    #[ptx_instr("<0>")]
    Element(Box<Element>),
}

impl MemoryOperand {
    /// The address, unless it is an element of an array.
    #[inline]
    pub fn as_address(&self) -> Option<&Address> {
        match self {
            Self::Address(address) => Some(address),
            Self::Element(_) => None,
        }
    }

    /// The variable, if it names one.
    #[inline]
    pub fn symbol(&self) -> Option<&Name> {
        match self {
            Self::Address(Address { base: Base::Symbol(name), .. }) => Some(name),
            Self::Address(_) => None,
            Self::Element(element) => Some(&element.array),
        }
    }
}

impl<T: Into<Address>> From<T> for MemoryOperand {
    #[inline]
    fn from(address: T) -> Self {
        Self::Address(address.into())
    }
}

impl From<Element> for MemoryOperand {
    fn from(element: Element) -> Self {
        Self::Element(Box::new(element))
    }
}

/// The first byte decides. A derived parser would try both variants, at twice the cost.
impl Parse for MemoryOperand {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        if parser.expect("[").is_err() {
            return Element::parse(parser).map(Self::from);
        }
        parser.skip_blanks();
        let address = Address::parse(parser)?;
        parser.skip_blanks();
        parser.expect("]").map(|()| Self::Address(address))
    }
}

impl FromStr for MemoryOperand {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse::value(text)
    }
}

// An address has its own bytes and an element those of the operand, which spares a byte in each access.

impl Encode for MemoryOperand {
    #[inline]
    fn encode(&self, encoder: &mut Encoder<'_>) {
        match self {
            Self::Address(address) => address.encode(encoder),
            Self::Element(element) => Operand::Element(element.clone()).encode(encoder),
        }
    }
}

impl Decode for MemoryOperand {
    #[inline]
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let start = decoder.offset();
        let base = match Operand::decode_location(decoder)? {
            Operand::Reg(reg) => Base::Reg(reg),
            Operand::Symbol(name) => Base::Symbol(name),
            Operand::Sink => Base::Absolute,
            Operand::Element(element) => return Ok(Self::Element(element)),
            _ => return Err(DecodeError::invalid(start, "address")),
        };
        Address::decode_after(base.checked(start)?, decoder).map(Self::Address)
    }
}

impl Constraint<MemoryOperand, Scope> for AddressRule {
    #[inline]
    fn check(&self, location: &MemoryOperand, scope: &mut Scope) -> Result<(), String> {
        match location {
            MemoryOperand::Address(address) => self.check(address, scope),
            MemoryOperand::Element(element) => self.check(element, scope),
        }
    }
}

/// What `ld` can read or `st` can write in a space. Parameters have rules of their own.
#[derive(Clone, Copy)]
pub(super) struct Accessible {
    space: Space,
    is_written: bool,
}

pub(super) const fn readable(space: Space) -> Accessible {
    Accessible { space, is_written: false }
}

pub(super) const fn writable(space: Space) -> Accessible {
    Accessible { space, is_written: true }
}

impl Constraint<MemoryOperand, Scope> for Accessible {
    #[inline]
    fn check(&self, location: &MemoryOperand, scope: &mut Scope) -> Result<(), String> {
        address(self.space).full_width().check(location, scope)?;
        if self.space.base() == Space::Param { self.parameter(location, scope) } else { Ok(()) }
    }
}

impl Accessible {
    fn parameter(self, location: &MemoryOperand, scope: &Scope) -> Result<(), String> {
        use VariableRole::{FunctionParam, FunctionResult, KernelParam, Plain};
        let variable = match location.symbol().and_then(|name| scope.lookup(name)) {
            Some(Declaration::Variable(variable)) => Some(variable),
            _ => None,
        };
        let role = variable.map(|variable| variable.role);
        let fault = match (self.space, role) {
            (_, Some(KernelParam | FunctionParam)) if self.is_written => {
                "is an input parameter, which can only be read"
            }
            (_, Some(FunctionResult)) if !self.is_written => {
                "is this function's result, which can only be written"
            }
            (Space::ParamEntry, Some(Plain)) => {
                "is not a kernel's parameter; expected `.param` or `.param::func`"
            }
            (Space::ParamFunc, Some(KernelParam) | None) if scope.in_kernel() => {
                "is not a function's parameter; expected `.param` or `.param::entry`"
            }
            (_, Some(Plain)) if scope.is_guarded() => {
                "belongs to a call, so its load or store takes no guard"
            }
            (_, Some(Plain)) if !self.is_written && variable.is_some_and(|it| !it.has_result) => {
                "has no value yet: only the result of an earlier `call` can be loaded"
            }
            _ => return Ok(()),
        };
        Err(format!("{} {fault}", Quoted(location)))
    }
}

/// What `.unified` can follow: a register, or a variable that is declared with that attribute.
#[derive(Clone, Copy)]
pub(in crate::nvptx::isa) struct Unified;

impl Constraint<Address, Scope> for Unified {
    fn check(&self, address: &Address, scope: &mut Scope) -> Result<(), String> {
        let Base::Symbol(name) = &address.base else { return Ok(()) };
        match scope.lookup(name) {
            Some(Declaration::Variable(variable)) if !variable.is_unified => Err(format!(
                "{} has no `.attribute(.unified(..))`; leave out `.unified`",
                Quoted(name)
            )),
            _ => Ok(()),
        }
    }
}

impl Constraint<MemoryOperand, Scope> for Unified {
    fn check(&self, location: &MemoryOperand, scope: &mut Scope) -> Result<(), String> {
        location.as_address().map_or(Ok(()), |address| self.check(address, scope))
    }
}
