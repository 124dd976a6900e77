//! Where one statement puts its bytes.

mod data;
mod instruction;

use alloc::vec::Vec;
use core::fmt;

pub(super) use instruction::{Choice, encode, least_len};

use super::layout::{Layout, Position, Stride};
use super::symbols::Symbols;
use super::{Error, Language, Value};

/// What a statement is assembled into, and for.
pub(super) struct Site<'a> {
    pub code: &'a mut Vec<u8>,
    pub max_len: usize,
    pub symbols: &'a mut Symbols,
    /// `None` while the program is still being read. Every address is then taken to be 0, and each
    /// branch has its shortest form.
    pub layout: Option<&'a Layout>,
    pub position: Position,
    /// Where the statement starts in the text.
    pub offset: u32,
    /// Whether only the size is wanted.
    pub is_dry: bool,
}

/// Where [`Language::expand`] puts what a directive stands for.
///
/// Addresses are not final until the whole program is laid out, so a directive should do nothing
/// but call these methods.
pub struct Output<'a, I: Language> {
    cpu: I::Cpu,
    site: Site<'a>,
    start: u64,
    pub(super) choice: Choice,
    has_pushed: bool,
    pub(super) stride: Stride,
    /// Whether anything so far depends on an address.
    pub(super) is_late: bool,
    /// Whether the bytes only stand in for some whose size is not known yet.
    pub(super) is_stand_in: bool,
}

impl<'a, I: Language> Output<'a, I> {
    #[inline]
    pub(super) fn new(cpu: I::Cpu, site: Site<'a>, choice: Choice) -> Self {
        let start = site.layout.map_or(0, |layout| layout.address(site.position));
        let (has_pushed, is_late, is_stand_in) = Default::default();
        Self { cpu, site, start, choice, has_pushed, stride: Stride::NONE, is_late, is_stand_in }
    }

    /// The processor.
    pub fn cpu(&self) -> I::Cpu {
        self.cpu
    }

    /// The address of the next byte.
    pub fn address(&mut self) -> u64 {
        self.is_late = true;
        self.here()
    }

    #[inline]
    fn here(&self) -> u64 {
        if self.site.layout.is_some() { self.stride.from(self.start) } else { 0 }
    }

    /// The number of `value`, in which the current address is the statement's.
    ///
    /// # Errors
    /// If it has a name that is not defined, or divides by zero.
    pub fn value(&mut self, value: Value) -> Result<i64, Error> {
        self.value_from(value, self.start)
    }

    /// How far `value` is after the next byte.
    ///
    /// # Errors
    /// Those of [`value`](Self::value).
    pub fn distance(&mut self, value: Value) -> Result<i64, Error> {
        Ok(self.value(value)?.wrapping_sub_unsigned(self.address()))
    }

    fn value_from(&mut self, value: Value, here: u64) -> Result<i64, Error> {
        let label = match value.0 {
            Ok(number) => return Ok(number),
            Err(label) => label,
        };
        self.is_late = true;
        let Site { symbols, layout: Some(layout), .. } = &mut self.site else { return Ok(0) };
        let number = symbols.value(label, layout, here);
        number.map(|number| number.value).map_err(|fault| Error::of_fault(fault, &symbols.names))
    }

    /// Gives `name` a value. Statements before this one may use it too.
    ///
    /// # Errors
    /// If it has one already, or `value` was worked out from an address: pass on the [`Value`]
    /// that was read.
    pub fn define(&mut self, name: &str, value: Value) -> Result<(), Error> {
        let Site { symbols, layout: None, position, offset, .. } = &mut self.site else {
            return Ok(());
        };
        // Only this first run defines, so its errors must not wait for a later one.
        if core::mem::take(&mut self.is_late) {
            return Err(Error::new(format_args!("`{name}` cannot depend on an address here")));
        }
        let label = symbols.declare(name, *offset, &I::SYNTAX)?;
        let definition = symbols.definition_of(value, *position);
        match symbols.define(label, definition, *offset) {
            true => Ok(()),
            false => Err(Error::repeated(label, &symbols.names)),
        }
    }

    /// Turns exact mode on or off, for the rest of the program. In it, each instruction keeps the
    /// encoding that it is written with: it neither shrinks nor [grows](Language::far).
    pub fn set_exact(&mut self, is_exact: bool) {
        self.choice.is_exact = is_exact;
    }

    /// Makes room for `len` bytes, and says whether they are wanted.
    #[inline]
    fn advance(&mut self, len: u64) -> Result<bool, Error> {
        let Site { code, max_len, is_dry, .. } = &self.site;
        if len > max_len.saturating_sub(code.len()) as u64 {
            return Err(Error::too_long(*max_len));
        }
        self.stride = self.stride.then(Stride::bytes(len));
        Ok(!is_dry)
    }
}

impl<I: Language> fmt::Debug for Output<'_, I> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Output").field("address", &self.here()).finish_non_exhaustive()
    }
}
