//! Finding the size of each late statement.
//!
//! Each starts at its shortest. A round assembles them all for the addresses that the last round
//! gave, and a round in which no size changes is the result.

use alloc::vec::Vec;

use super::layout::{Chains, Holes, Stride};
use super::output::{Output, Site};
use super::statement::{Late, NO_TEXT, Statement};
use super::symbols::{Cause, Definition, Fault};
use super::text::Reader;
use super::{Assembler, Error, ErrorKind, Language, Program};
use crate::machine::Label;

/// Real programs settle in a few rounds. After this many, chains are followed between them.
const PLAIN_ROUNDS: usize = 8;
/// Chains of any length settle in one round more. What goes on after this many is chasing itself.
const MOST_ROUNDS: usize = 32;

#[derive(Default)]
pub(super) struct Outcome {
    pub code: Vec<u8>,
    pub origin: u64,
    /// Each error, and the hole of the statement that has it.
    pub failures: Vec<(Option<usize>, Error)>,
}

impl Outcome {
    fn within(mut self, max_len: usize) -> Self {
        if self.failures.is_empty() && self.code.len() > max_len {
            self.failures.push((None, Error::too_long(max_len)));
        }
        self
    }
}

/// What a late statement came to.
#[derive(Clone, Copy)]
struct Size {
    stride: Stride,
    /// Whether it must be assembled again, even if no address moves.
    is_stand_in: bool,
}

impl<I: Language> Assembler<I> {
    pub(super) fn settle(&mut self, text: &[u8]) -> Outcome {
        self.turn_patches_into_holes();
        if self.late.is_empty() {
            return self.settled();
        }
        let mut outcome = Outcome::default();
        self.rounds(text, &mut outcome);
        outcome.within(self.max_len)
    }

    /// The outcome of a program that has no holes.
    pub(super) fn settled(&mut self) -> Outcome {
        let (code, origin) = (core::mem::take(&mut self.code), self.layout.origin);
        Outcome { code, origin, failures: Vec::new() }.within(self.max_len)
    }

    fn rounds(&mut self, text: &[u8], outcome: &mut Outcome) {
        for round in 1.. {
            let Some(changed) = self.round(text, outcome) else { return };
            if round == MOST_ROUNDS {
                let why = "the size of this statement depends on itself, and does not settle";
                let error = Error::of(ErrorKind::Unsettled, format_args!("{why}"));
                return outcome.failures = [(Some(changed), error)].into();
            } else if round >= PLAIN_ROUNDS {
                self.follow_chains(text);
            }
        }
    }

    /// Gives the first hole whose size changed. If there is none, `outcome` is the program.
    fn round(&mut self, text: &[u8], outcome: &mut Outcome) -> Option<usize> {
        self.layout.fix_addresses();
        self.symbols.forget_values();
        let Outcome { code, origin, failures } = outcome;
        (*origin, *failures) = (self.layout.origin, Vec::new());
        code.clear();
        code.reserve(self.code.len() + 8 * self.late.len());
        let (mut changed, mut copied) = (None, 0);
        for hole in self.layout.holes() {
            let is_dry = changed.is_some() || !failures.is_empty();
            let (start, end) = (self.layout.start_of(hole), self.layout.end_of(hole));
            if !is_dry {
                code.extend_from_slice(&self.code[copied..start.offset]);
                copied = end.offset;
            }
            match self.resize(hole, text, code, is_dry) {
                Ok(true) => changed = changed.or(Some(hole)),
                Ok(false) => {}
                Err(error) => failures.push((Some(hole), error)),
            }
            if code.is_empty() {
                *origin = self.layout.address(end);
            }
        }
        if changed.is_none() {
            code.extend_from_slice(&self.code[copied..]);
        }
        changed
    }

    fn follow_chains(&mut self, text: &[u8]) {
        self.layout.fix_addresses();
        self.symbols.forget_values();
        let nothing = &mut Vec::new();
        // One more round, which notes how far each statement looks.
        let reaches = self.layout.holes().map(|hole| {
            self.symbols.seen = Holes::NONE;
            let _ = self.resize(hole, text, nothing, true);
            self.symbols.seen.reach_from(hole)
        });
        let reaches: Vec<_> = reaches.collect();
        self.layout.follow_changes();
        self.symbols.forget_values();
        Chains::new(&self.layout, &reaches).follow(&mut |hole| {
            let has_changed = self.resize(hole, text, nothing, true).unwrap_or(false);
            if has_changed {
                self.symbols.forget_values();
            }
            has_changed
        });
    }

    /// Assembles the late statement of `hole`, and says whether that changed its size.
    #[inline]
    fn resize(
        &mut self,
        hole: usize,
        text: &[u8],
        code: &mut Vec<u8>,
        is_dry: bool,
    ) -> Result<bool, Error> {
        let Late { statement, offset, .. } = &self.late[hole];
        let has_text = *offset != NO_TEXT;
        let size = match statement {
            Statement::Text => self.run_text(hole, text, code, is_dry),
            _ => self.run(hole, None, code, is_dry).or_else(|error| match error.fault() {
                Some(Fault { cause: Cause::NoAddress, .. }) if has_text => {
                    self.run_text(hole, text, code, is_dry)
                }
                _ => Err(error),
            }),
        }?;
        Ok(self.layout.resize(hole, size.stride) || size.is_stand_in)
    }

    #[inline(never)]
    fn run_text(
        &mut self,
        hole: usize,
        text: &[u8],
        code: &mut Vec<u8>,
        is_dry: bool,
    ) -> Result<Size, Error> {
        let (cpu, mark) = (self.cpu, self.symbols.mark());
        let text = &text[self.late[hole].offset as usize..];
        let read = self.reader_for(hole).statement::<I>(text, cpu);
        let (statement, reading) = read.unzip();
        self.late[hole].choice.keeps_length = reading.is_some_and(|reading| reading.keeps_length);
        let statement = statement.unwrap_or(Statement::Text);
        let size = self.run(hole, Some(&statement), code, is_dry);
        self.symbols.reset(mark);
        size
    }

    pub(super) fn reader_for(&mut self, hole: usize) -> Reader<'_> {
        let (position, offset) = (self.layout.start_of(hole), self.late[hole].offset);
        Reader::new::<I>(&mut self.symbols, Some(&self.layout), position, offset)
    }

    /// Runs `statement` in place of the hole's own, if it is given.
    #[inline]
    fn run(
        &mut self,
        hole: usize,
        statement: Option<&Statement<I>>,
        code: &mut Vec<u8>,
        is_dry: bool,
    ) -> Result<Size, Error> {
        let Self { late, layout, symbols, .. } = self;
        let (late, position) = (&mut late[hole], layout.start_of(hole));
        let (max_len, layout, offset) = (self.max_len, Some(&*layout), late.offset);
        let site = Site { code, max_len, symbols, layout, position, offset, is_dry };
        let mut out = Output::new(self.cpu, site, late.choice);
        statement.unwrap_or(&late.statement).run(&mut out)?;
        late.choice.growth = out.choice.growth;
        Ok(Size { stride: out.stride, is_stand_in: out.is_stand_in })
    }

    /// The value of each label, and the error of each constant that has none.
    pub(super) fn values(&mut self) -> (Vec<Option<u64>>, Vec<(Label, Error)>) {
        let Self { symbols, layout, .. } = self;
        let mut errors = Vec::new();
        let values = symbols.labels().map(|label| match symbols.definition(label) {
            Definition::Missing => None,
            Definition::Place(position) => Some(layout.address(position)),
            Definition::Formula(_) if symbols.names.name_of(label).is_none() => None,
            _ => (symbols.value_of_name(label, layout))
                .map_err(|fault| errors.push((label, Error::of_fault(fault, &symbols.names))))
                .map(|number| number.value.cast_unsigned())
                .ok(),
        });
        (values.collect(), errors)
    }

    pub(super) fn into_program(self, outcome: Outcome, values: Vec<Option<u64>>) -> Program {
        Program { code: outcome.code, origin: outcome.origin, names: self.symbols.names, values }
    }
}
