//! Where one statement puts its bytes.

use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::fmt;

use super::error::{field_of, is_out_of_reach};
use super::layout::{Layout, Position, Stride};
use super::symbols::{Cause, Fault, Span, Symbols};
use super::{Error, Language, Value};
use crate::machine::{AssembleError, Label, Place, Word};

/// Stands for the address after a [far](Language::far) sequence.
const PAST: Label = Label(u32::MAX);

/// How the instructions of a statement are chosen.
#[derive(Clone, Copy, Default)]
pub(super) struct Choice {
    pub is_exact: bool,
    /// Whether an operand rules out shorter twins.
    pub keeps_length: bool,
    /// How far the first instruction has grown. It never shrinks again, so that the layout settles.
    pub growth: Growth,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Growth {
    len: u8,
    is_far: bool,
}

/// What a statement is assembled into, and for.
pub(super) struct Site<'a> {
    pub code: &'a mut Vec<u8>,
    pub max_len: usize,
    pub symbols: &'a mut Symbols,
    /// `None` while the program is still being read. Every address is then taken to be 0, which
    /// gives each branch its shortest form.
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
}

impl<'a, I: Language> Output<'a, I> {
    #[inline]
    pub(super) fn new(cpu: I::Cpu, site: Site<'a>, choice: Choice) -> Self {
        let start = site.layout.map_or(0, |layout| layout.address(site.position));
        Self { cpu, site, start, choice, has_pushed: false, stride: Stride::NONE, is_late: false }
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
        let label = symbols.named(name);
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
}

/// Data.
impl<I: Language> Output<'_, I> {
    /// Adds `bytes`.
    ///
    /// # Errors
    /// If the code gets too long.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) -> Result<(), Error> {
        if self.advance(bytes.len() as u64)? {
            self.site.code.extend_from_slice(bytes);
        }
        Ok(())
    }

    /// Adds each value as an integer of `size` bytes, which may be signed or not. In each, the
    /// current address is its own.
    ///
    /// # Errors
    /// If a value has no number or does not fit, or `size` is not from 1 to 8.
    pub fn integers(&mut self, size: usize, values: &[Value]) -> Result<(), Error> {
        if !(1..=8).contains(&size) {
            return Err(Error::new(format_args!("an integer has from 1 to 8 bytes, not {size}")));
        }
        let count = 1_i128 << (8 * size);
        let (min, max) = (-count / 2, count - 1);
        values.iter().try_for_each(|&value| {
            let number = self.value_from(value, self.here())?;
            if !(min..=max).contains(&number.into()) {
                return Err(Error::new(format_args!(
                    "{number} does not fit: it must be from {min} to {max}"
                )));
            }
            match I::SYNTAX.is_big_endian {
                true => self.bytes(&number.to_be_bytes()[8 - size..]),
                false => self.bytes(&number.to_le_bytes()[..size]),
            }
        })
    }

    /// Adds `byte`, `count` times.
    ///
    /// # Errors
    /// If the code gets too long.
    pub fn fill(&mut self, count: u64, byte: u8) -> Result<(), Error> {
        if self.advance(count)? {
            self.site.code.resize(self.site.code.len() + count as usize, byte);
        }
        Ok(())
    }

    /// Pads with the language's [`nops`](Language::nops), up to a multiple of `boundary`.
    ///
    /// # Errors
    /// If `boundary` is no power of two, or the code gets too long.
    pub fn align(&mut self, boundary: u64) -> Result<(), Error> {
        let cpu = self.cpu;
        let gap = self.pad(boundary)?;
        if !gap.is_empty() {
            let mut nops: Vec<Word> =
                I::nops().iter().filter_map(|nop| nop.assemble_for(cpu).ok()).collect();
            nops.sort_by_key(|nop| core::cmp::Reverse(nop.len()));
            nops.iter().fold(gap, |gap, nop| fill_end(gap, nop));
        }
        Ok(())
    }

    /// As [`align`](Self::align), with copies of `pattern`. Zeros come first, where no whole copy
    /// fits.
    ///
    /// # Errors
    /// If `boundary` is no power of two, or the code gets too long.
    pub fn align_with(&mut self, boundary: u64, pattern: &[u8]) -> Result<(), Error> {
        self.pad(boundary).map(|gap| _ = fill_end(gap, pattern))
    }

    /// Pads with zeros, and gives those that were written.
    fn pad(&mut self, boundary: u64) -> Result<&mut [u8], Error> {
        if !boundary.is_power_of_two() {
            return Err(Error::new(format_args!(
                "cannot align to {boundary}, which is no power of two"
            )));
        }
        let (before, start) = (self.stride, self.site.code.len());
        let gap = self.address().wrapping_neg() % boundary;
        self.fill(gap, 0)?;
        self.stride = before.then(Stride::alignment(boundary));
        Ok(&mut self.site.code[start..])
    }

    /// Makes `address` that of the next byte. It adds no bytes.
    pub fn origin(&mut self, address: u64) {
        (self.is_late, self.site.symbols.has_origin) = (true, true);
        self.stride = self.stride.then(Stride::origin(address));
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

/// Puts as many copies of `pattern` as fit at the end of `gap`, and gives what is left.
fn fill_end<'g>(gap: &'g mut [u8], pattern: &[u8]) -> &'g mut [u8] {
    let Some(over) = gap.len().checked_rem(pattern.len()) else { return gap };
    let (left, filled) = gap.split_at_mut(over);
    filled.chunks_exact_mut(pattern.len()).for_each(|bytes| bytes.copy_from_slice(pattern));
    left
}

/// Why an instruction does not assemble at its place.
enum Refusal {
    Label(Fault),
    Target(AssembleError),
    Instruction(AssembleError),
}

/// Instructions.
impl<I: Language> Output<'_, I> {
    /// Adds `instruction` in its shortest encoding, or what [replaces](Language::far) it if its
    /// target is out of reach.
    ///
    /// # Errors
    /// If it does not assemble.
    pub fn push(&mut self, instruction: I) -> Result<(), Error> {
        self.instruction(&instruction)
    }

    /// Adds `instruction` in the encoding that it has.
    ///
    /// # Errors
    /// If it does not assemble.
    pub fn push_exact(&mut self, instruction: I) -> Result<(), Error> {
        let was_exact = core::mem::replace(&mut self.choice.is_exact, true);
        let pushed = self.instruction(&instruction);
        self.choice.is_exact = was_exact;
        pushed
    }

    #[inline]
    pub(super) fn instruction(&mut self, instruction: &I) -> Result<(), Error> {
        let is_first = !core::mem::replace(&mut self.has_pushed, true);
        let mut growth = if is_first { self.choice.growth } else { Growth::default() };
        let here = self.here();
        if !(growth.is_far && self.push_far(instruction)?) {
            match self.encode(instruction, here, growth.len, 0) {
                Ok(word) => {
                    growth.len = word.len() as u8;
                    self.word(word)?;
                }
                Err(refusal) => {
                    self.try_far(instruction, refusal)?;
                    growth.is_far = true;
                }
            }
        }
        if is_first {
            self.choice.growth = growth;
        }
        Ok(())
    }

    #[inline]
    fn word(&mut self, word: Word) -> Result<(), Error> {
        if self.advance(word.len() as u64)? {
            word.append_to(self.site.code);
        }
        Ok(())
    }

    #[inline]
    fn encode(
        &mut self,
        instruction: &I,
        address: u64,
        at_least: u8,
        past: u64,
    ) -> Result<Word, Refusal> {
        let (layout, start) = (self.site.layout, self.start);
        let (symbols, fault) = (RefCell::new(&mut *self.site.symbols), Cell::new(None));
        let address_of = |label| {
            let Some(layout) = layout else { return Some(0) };
            if label == PAST {
                return Some(past);
            }
            match symbols.borrow_mut().value(label, layout, start) {
                Ok(number) if number.is_address() || I::SYNTAX.has_absolute_targets => {
                    return Some(number.value.cast_unsigned());
                }
                Ok(_) => fault.set(Some(Fault { cause: Cause::NoAddress, span: Span::default() })),
                Err(found) => fault.set(Some(found)),
            }
            None
        };
        let place = Place::new(address, &address_of);
        let word = encode(instruction, self.cpu, &place, self.choice, at_least);
        self.is_late |= place.user().is_some();
        word.map_err(|error| match fault.get() {
            Some(fault) => Refusal::Label(fault),
            None if place.user().is_some() && place.user() == field_of(&error) => {
                Refusal::Target(error)
            }
            None => Refusal::Instruction(error),
        })
    }

    #[cold]
    fn try_far(&mut self, instruction: &I, refusal: Refusal) -> Result<(), Error> {
        let is_too_far = matches!(&refusal, Refusal::Target(error) if is_out_of_reach(error));
        match is_too_far && self.site.layout.is_some() && self.push_far(instruction)? {
            true => Ok(()),
            false => Err(self.explain(refusal)),
        }
    }

    /// Says whether the instruction has a far form.
    #[cold]
    fn push_far(&mut self, instruction: &I) -> Result<bool, Error> {
        let sequence = instruction.far(PAST.into()).filter(|_| !self.choice.is_exact);
        let Some(sequence) = sequence else { return Ok(false) };
        // Where the sequence ends depends on its lengths, and they on where it ends.
        let (start, mut words) = (self.here(), Vec::<Word>::new());
        let mut past = start;
        loop {
            let (mut address, shorter) = (start, core::mem::take(&mut words));
            for (at, part) in sequence.iter().enumerate() {
                let at_least = shorter.get(at).map_or(0, |word| word.len() as u8);
                let word = self.encode(part, address, at_least, past);
                let word = word.map_err(|refusal| self.explain(refusal))?;
                address = address.wrapping_add(word.len() as u64);
                words.push(word);
            }
            if core::mem::replace(&mut past, address) == address {
                return words.into_iter().try_for_each(|word| self.word(word)).map(|()| true);
            }
        }
    }

    #[cold]
    fn explain(&self, refusal: Refusal) -> Error {
        match refusal {
            Refusal::Label(fault) => Error::of_fault(fault, &self.site.symbols.names),
            Refusal::Target(error) => Error::of_target(&error),
            Refusal::Instruction(error) => error.into(),
        }
    }
}

/// `instruction` as `choice` wants it, leaving out twins under `at_least` bytes.
#[inline]
pub(super) fn encode<I: Language>(
    instruction: &I,
    cpu: I::Cpu,
    place: &Place<'_>,
    choice: Choice,
    at_least: u8,
) -> Result<Word, AssembleError> {
    match choice.is_exact || choice.keeps_length {
        true => instruction.assemble_at(cpu, place),
        false => instruction.assemble_shortest_at(cpu, place, at_least.into()),
    }
}

impl<I: Language> fmt::Debug for Output<'_, I> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Output").field("address", &self.here()).finish_non_exhaustive()
    }
}
