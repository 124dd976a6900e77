//! Addresses in instructions, and the place that gives them a number.

use core::cell::Cell;
use core::fmt;

use crate::bytes::{Decode, DecodeError, Decoder, Encode, Encoder};
use crate::parse::{Mismatch, Parse, Parser};
use crate::print::{Print, Printer, TokenKind};
use crate::registers::{Access, Registers};

/// A position in a program whose address may not be known yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(pub u32);

/// Where a branch goes, or any other address in an instruction.
///
/// The options `relative`, `unit` and `modular` of its field say how an address becomes a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Target {
    /// The field's own number, such as the distance of a branch.
    Number(i64),
    /// An absolute address.
    Address(u64),
    /// The address that a label will have.
    Label(Label),
}

/// Where an instruction is assembled.
#[derive(Clone)]
pub struct Place<'a> {
    pub(super) address: u64,
    pub(super) labels: &'a dyn Fn(Label) -> Option<u64>,
    /// Whether the addresses are not known yet, so that any number will do for a target.
    pub(super) is_unknown: bool,
    /// The name of the last field whose number depended on this place.
    pub(super) user: Cell<Option<&'static str>>,
    /// Set by a target that is its field's own number.
    pub(super) has_number: Cell<bool>,
}

impl<'a> Place<'a> {
    /// At `address`, with a function that gives the address of each label that has one.
    #[inline]
    pub fn new(address: u64, labels: &'a dyn Fn(Label) -> Option<u64>) -> Self {
        Self {
            address,
            labels,
            is_unknown: false,
            user: Cell::new(None),
            has_number: Cell::new(false),
        }
    }

    /// One from which every target is in reach. That gives a branch its shortest form.
    #[cfg(feature = "assembler")]
    #[inline]
    pub(crate) fn unknown() -> Self {
        Self { is_unknown: true, ..Self::new(0, &|_| None) }
    }

    #[cfg(feature = "assembler")]
    #[inline]
    pub(crate) fn user(&self) -> Option<&'static str> {
        self.user.get()
    }
}

impl fmt::Debug for Place<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Place").field("address", &self.address).finish_non_exhaustive()
    }
}

impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "L{}", self.0)
    }
}

impl From<Label> for Target {
    fn from(label: Label) -> Self {
        Self::Label(label)
    }
}

impl From<i64> for Target {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl Print for Target {
    fn print(&self, printer: &mut Printer<'_>) {
        match self {
            Self::Number(number) => number.print(printer),
            Self::Address(address) => {
                // Whole bytes: `0x0800`, not `0x800`.
                let width = 2 * (address.checked_ilog(256).unwrap_or(0) as usize + 1);
                printer.in_radix(
                    TokenKind::Immediate,
                    16,
                    "",
                    format_args!("{address:0width$x}"),
                    address,
                );
            }
            Self::Label(label) => printer.label(*label),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::print::display(self, formatter)
    }
}

impl Parse for Target {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        parser.late_number(true)
    }
}

impl Encode for Target {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        let (tag, payload): (u8, &dyn Encode) = match self {
            Self::Number(number) => (0, number),
            Self::Address(address) => (1, address),
            Self::Label(Label(id)) => (2, id),
        };
        encoder.unsigned(tag.into());
        payload.encode(encoder);
    }
}

impl Decode for Target {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let start = decoder.offset();
        match decoder.unsigned()? {
            0 => i64::decode(decoder).map(Self::Number),
            1 => u64::decode(decoder).map(Self::Address),
            2 => u32::decode(decoder).map(|id| Self::Label(Label(id))),
            _ => Err(DecodeError::invalid(start, "kind of `Target`")),
        }
    }
}

impl<R> Registers<R> for Target {
    fn visit(&self, _: Access, _: &mut dyn FnMut(&R, Access)) {}
    fn visit_mut(&mut self, _: Access, _: &mut dyn FnMut(&mut R, Access)) {}
}
