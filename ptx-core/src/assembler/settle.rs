//! Finding the size of each late statement.
//!
//! Each starts at its shortest. A round assembles them all for the addresses that the last round
//! gave, and a round in which no size changes is the result.

use alloc::vec::Vec;

use super::builder::{Late, NO_TEXT, Statement};
use super::layout::{Chains, Position, Stride};
use super::output::{Output, Site};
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

impl<I: Language> Assembler<I> {
    pub(super) fn settle(&mut self, text: &[u8]) -> Outcome {
        let mut outcome = Outcome::default();
        for round in 1.. {
            let Some(changed) = self.round(text, &mut outcome) else { break };
            if round == MOST_ROUNDS {
                let why = format_args!(
                    "the size of this statement depends on itself, and does not settle"
                );
                outcome.failures = [(Some(changed), Error::of(ErrorKind::Unsettled, why))].into();
                break;
            } else if round >= PLAIN_ROUNDS {
                self.follow_chains(text);
            }
        }
        if outcome.failures.is_empty() && outcome.code.len() > self.max_len {
            outcome.failures.push((None, Error::too_long(self.max_len)));
        }
        outcome
    }

    /// Gives the first hole whose size changed. If there is none, `outcome` is the program.
    fn round(&mut self, text: &[u8], outcome: &mut Outcome) -> Option<usize> {
        self.layout.fix_addresses();
        self.symbols.forget_values();
        let Outcome { code, origin, failures } = outcome;
        (*origin, *failures) = (self.layout.origin, Vec::new());
        if self.late.is_empty() {
            *code = core::mem::take(&mut self.code);
            return None;
        }
        code.clear();
        code.reserve(self.code.len() + 8 * self.late.len());
        let (mut changed, mut copied) = (None, 0);
        for hole in self.layout.holes() {
            let is_dry = changed.is_some() || !failures.is_empty();
            let Position { offset, .. } = self.layout.start_of(hole);
            if !is_dry {
                code.extend_from_slice(&self.code[copied..offset]);
                copied = offset;
            }
            match self.run(hole, text, code, is_dry) {
                Ok(stride) if self.layout.resize(hole, stride) => changed = changed.or(Some(hole)),
                Ok(_) => {}
                Err(error) => failures.push((Some(hole), error)),
            }
            if code.is_empty() {
                *origin = self.layout.address(Position { holes: hole + 1, offset });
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
        let reaches = self.layout.holes().map(|hole| {
            self.symbols.seen = (hole, hole);
            // Only the labels that it asks for matter here, so it must not grow yet.
            let choice = self.late[hole].choice;
            let _ = self.run(hole, text, nothing, true);
            self.late[hole].choice = choice;
            (hole - self.symbols.seen.0).max(self.symbols.seen.1 - hole)
        });
        let chains = Chains::new(reaches);
        self.layout.follow_changes();
        chains.follow(&mut |hole| {
            let stride = self.run(hole, text, nothing, true);
            let has_changed = stride.is_ok_and(|stride| self.layout.resize(hole, stride));
            if has_changed {
                self.symbols.forget_values();
            }
            has_changed
        });
    }

    /// Assembles the late statement of `hole`, and gives its size.
    #[inline]
    fn run(
        &mut self,
        hole: usize,
        text: &[u8],
        code: &mut Vec<u8>,
        is_dry: bool,
    ) -> Result<Stride, Error> {
        let Late { statement, offset, .. } = &self.late[hole];
        if let Statement::Text = statement {
            return self.run_text(hole, text, code, is_dry);
        }
        let has_text = *offset != NO_TEXT;
        self.run_as(hole, None, code, is_dry).or_else(|error| match error.fault() {
            Some(Fault { cause: Cause::NoAddress, .. }) if has_text => {
                self.run_text(hole, text, code, is_dry)
            }
            _ => Err(error),
        })
    }

    #[inline(never)]
    fn run_text(
        &mut self,
        hole: usize,
        text: &[u8],
        code: &mut Vec<u8>,
        is_dry: bool,
    ) -> Result<Stride, Error> {
        let (cpu, mark) = (self.cpu, self.symbols.mark());
        let text = &text[self.late[hole].offset as usize..];
        let read = self.reader_for(hole).statement::<I>(text, cpu);
        self.late[hole].choice.keeps_length = read.as_ref().is_some_and(|read| read.keeps_length);
        let statement = read.map_or(Statement::Text, |read| read.statement);
        let stride = self.run_as(hole, Some(&statement), code, is_dry);
        self.symbols.reset(mark);
        stride
    }

    pub(super) fn reader_for(&mut self, hole: usize) -> Reader<'_> {
        let (position, offset) = (self.layout.start_of(hole), self.late[hole].offset);
        Reader::new::<I>(&mut self.symbols, Some(&self.layout), position, offset)
    }

    /// Runs `statement` in place of the hole's own, if it is given.
    #[inline]
    fn run_as(
        &mut self,
        hole: usize,
        statement: Option<&Statement<I>>,
        code: &mut Vec<u8>,
        is_dry: bool,
    ) -> Result<Stride, Error> {
        let Self { late, layout, symbols, .. } = self;
        let (late, position) = (&mut late[hole], layout.start_of(hole));
        let (max_len, layout, offset) = (self.max_len, Some(&*layout), late.offset);
        let site = Site { code, max_len, symbols, layout, position, offset, is_dry };
        let mut out = Output::new(self.cpu, site, late.choice);
        statement.unwrap_or(&late.statement).run(&mut out)?;
        late.choice.growth = out.choice.growth;
        Ok(out.stride)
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
