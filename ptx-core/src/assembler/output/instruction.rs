//! Choosing the encoding of an instruction at its place.

use alloc::vec::Vec;
use core::cell::{Cell, RefCell};

use super::Output;
use crate::assembler::error::{field_of, is_out_of_reach};
use crate::assembler::symbols::{Cause, Fault, Span};
use crate::assembler::{Error, Language};
use crate::machine::{AssembleError, Label, Place, Word};

/// Stands for the address after a [far](Language::far) sequence.
const PAST: Label = Label(u32::MAX);

/// How the instructions of a statement are chosen.
#[derive(Clone, Copy, Default)]
pub struct Choice {
    pub is_exact: bool,
    /// Whether an operand rules out shorter twins.
    pub keeps_length: bool,
    /// How far the first instruction has grown. It never shrinks again, so that the layout settles.
    pub growth: Growth,
}

#[derive(Clone, Copy, Default)]
pub struct Growth {
    len: u8,
    is_far: bool,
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
    pub(in crate::assembler) fn instruction(&mut self, instruction: &I) -> Result<(), Error> {
        let is_first = !core::mem::replace(&mut self.has_pushed, true);
        let mut growth = if is_first { self.choice.growth } else { Growth::default() };
        if !(growth.is_far && self.push_far(instruction)?) {
            match self.encode(instruction, self.here(), growth.len, 0) {
                Ok(word) => {
                    growth.len = word.size();
                    self.word(word)?;
                }
                Err(refusal) => growth = self.grow(instruction, refusal, growth, is_first)?,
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
            if label == PAST {
                return Some(past);
            }
            match symbols.borrow_mut().value(label, layout?, start) {
                Ok(number) if number.is_address() || I::SYNTAX.has_absolute_targets => {
                    return Some(number.value.cast_unsigned());
                }
                Ok(_) => fault.set(Some(Fault { cause: Cause::NoAddress, span: Span::default() })),
                Err(found) => fault.set(Some(found)),
            }
            None
        };
        let place =
            if layout.is_some() { Place::new(address, &address_of) } else { Place::unknown() };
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

    /// Adds the next longer form of an instruction that was refused, if that may help.
    ///
    /// As in llvm-mc, a twin does not skip the long form on its way to the far one. The round in
    /// between moves the padding of alignments, and so decides which other branches grow.
    #[cold]
    fn grow(
        &mut self,
        instruction: &I,
        refusal: Refusal,
        growth: Growth,
        is_first: bool,
    ) -> Result<Growth, Error> {
        if self.site.layout.is_none() && self.is_late {
            // A guess is at fault. Without its room, what lies behind it would seem too near.
            return self.fill(least_len(instruction, self.cpu).into(), 0).map(|()| growth);
        }
        let is_too_far = matches!(&refusal, Refusal::Target(error) if is_out_of_reach(error));
        if !is_too_far {
            return Err(self.explain(refusal));
        }
        let near = Place::unknown();
        if is_first
            && let Ok(twin) = encode(instruction, self.cpu, &near, self.choice, growth.len)
            && let Ok(long) = instruction.assemble_at(self.cpu, &near)
            && twin.len() < long.len()
        {
            self.is_stand_in = true;
            return self.word(long).map(|()| Growth { len: long.size(), is_far: false });
        }
        match self.push_far(instruction)? {
            true => Ok(Growth { is_far: true, ..growth }),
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
                let at_least = shorter.get(at).map_or(0, |word| word.size());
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
pub fn encode<I: Language>(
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

/// The size to assume for an instruction that does not assemble yet.
#[cold]
pub fn least_len<I: Language>(instruction: &I, cpu: I::Cpu) -> u8 {
    instruction.__encoding(cpu).least_len()
}
