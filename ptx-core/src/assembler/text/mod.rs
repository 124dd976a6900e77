//! Assembling a text.

mod expression;
mod reader;
mod report;

pub use reader::{Reader, dialect_of};
use report::Report;

use super::statement::{NO_TEXT, Statement};
use super::symbols::{Definition, UNNAMED};
use super::{Assembler, Error, Errors, Language, Program};
use crate::dialect::Dialect;
use crate::machine::Label;
use crate::parse::encoding::wrong_encoding;

impl<I: Language> Assembler<I> {
    /// Adds the statements of `text`, and [finishes](Self::finish).
    ///
    /// # Errors
    /// Every error in the text, each with its line and column.
    pub fn build(mut self, text: &(impl AsRef<[u8]> + ?Sized)) -> Result<Program, Errors> {
        let mut report = Report::new(text.as_ref(), dialect_of::<I>());
        if report.text.len() >= NO_TEXT as usize {
            report.add(0..0, "a text must be shorter than 4 GiB");
        } else if let Some((span, why)) = wrong_encoding(report.text) {
            report.add(span, why);
        } else {
            self.read(&mut report);
        }
        let mut outcome = self.settle(report.text);
        for (hole, error) in core::mem::take(&mut outcome.failures) {
            self.report_late(hole, error, &mut report);
        }
        let (values, constants) = self.values();
        for (label, error) in constants {
            report.add_fault(self.symbols.offset_of(label), &error);
        }
        report.finish().map(|()| self.into_program(outcome, values))
    }

    fn read(&mut self, report: &mut Report<'_>) {
        let (text, dialect) = (report.text, dialect_of::<I>());
        let mut at = if text.starts_with("\u{feff}".as_bytes()) { "\u{feff}".len() } else { 0 };
        loop {
            at += dialect.blanks_len(&text[at..]);
            at += match text.get(at) {
                None => return,
                Some(&byte) if dialect.ends_statement(byte) => 1,
                Some(_) => self.read_one(at, report),
            };
        }
    }

    /// Reads the label or the statement at `at`, and gives its length.
    #[inline]
    fn read_one(&mut self, at: usize, report: &mut Report<'_>) -> usize {
        let (text, dialect) = (&report.text[at..], dialect_of::<I>());
        let len = dialect.name_characters_len(text);
        let mark = len + dialect.blanks_len(&text[len..]);
        let has_assignments = I::SYNTAX.has_assignments;
        let defined = match text[mark..] {
            [b'=', ..] if has_assignments => self.read_constant(at, len, mark + 1, report),
            [b':', b'=', ..] if has_assignments => self.read_constant(at, len, mark + 2, report),
            // As in `bne :+`.
            [b':', b'+' | b'-', ..] if I::SYNTAX.has_unnamed_labels => None,
            [b':', ..] => self.read_label(&text[..len], at as u32).map(|bound| (bound, mark + 1)),
            _ => None,
        };
        let Some((defined, end)) = defined else { return self.read_statement(at, report) };
        if let Err(error) = defined {
            report.add(at..at + len, error);
        }
        end
    }

    fn label_named(&mut self, word: &[u8], offset: u32) -> Option<Result<Label, Error>> {
        let name = dialect_of::<I>().leading_name(word)?;
        let is_name = name.len() == word.len() && name != I::SYNTAX.here;
        is_name.then(|| self.symbols.declare(name, offset, &I::SYNTAX))
    }

    /// It is `None` if `word` is neither a name nor a number.
    fn read_label(&mut self, word: &[u8], offset: u32) -> Option<Result<(), Error>> {
        let label = match word {
            [] if I::SYNTAX.has_unnamed_labels => {
                Ok(self.symbols.define_recurring(UNNAMED, offset))
            }
            [b'0'..=b'9', ..] => {
                let number = str::from_utf8(word).ok()?.parse().ok()?;
                nameable(word, dialect_of::<I>())
                    .map(|()| self.symbols.define_recurring(number, offset))
            }
            _ => self.label_named(word, offset)?,
        };
        Some(label.and_then(|label| self.define(label, Definition::Place(self.position()), offset)))
    }

    /// Reads `name = value`, whose name has `len` bytes and whose value comes after `skipped`.
    fn read_constant(
        &mut self,
        at: usize,
        len: usize,
        skipped: usize,
        report: &mut Report<'_>,
    ) -> Option<(Result<(), Error>, usize)> {
        let (text, position, offset) = (&report.text[at..], self.position(), at as u32);
        let label = self.label_named(&text[..len], offset)?;
        let read =
            Reader::new::<I>(&mut self.symbols, None, position, offset).assigned(text, skipped);
        // After an error it gets some value, so that each use is not one more.
        let (value, end) = read.unwrap_or_else(|error| {
            report.add_parsed(at, error);
            (0.into(), report.statement_at(at).1)
        });
        let definition = self.symbols.definition_of(value, position);
        Some((label.and_then(|label| self.define(label, definition, offset)), end))
    }

    #[inline]
    fn read_statement(&mut self, at: usize, report: &mut Report<'_>) -> usize {
        let (text, position, offset) = (&report.text[at..], self.position(), at as u32);
        let mut reader = Reader::new::<I>(&mut self.symbols, None, position, offset);
        let (added, reading) = if let (Ok(instruction), Some(reading)) = &reader.read::<I>(text) {
            let instruction = instruction.clone().for_cpu(self.cpu);
            let choice = self.choice(reading.keeps_length);
            let added = match reading.is_guess {
                true => self.add(Statement::Instruction(instruction), choice, offset, true),
                false => self.add_instruction(instruction, choice, offset),
            };
            (added, *reading)
        } else if let Some((directive, reading)) = reader.directive(text) {
            let choice = self.choice(reading.keeps_length);
            (self.add(directive, choice, offset, reading.is_guess), reading)
        } else {
            if reader.has_guessed {
                // The true value may fit where the guess did not.
                let _ = self.add(Statement::Text, self.choice(false), offset, true);
            } else if let Some(error) = reader.explain::<I>(text) {
                report.add_parsed(at, error);
            } else {
                report.add(at..at, "this statement cannot be read");
            }
            return report.statement_at(at).1;
        };
        if let Err(error) = added {
            report.add(at..at + reading.len.0, error);
        }
        reading.len.1.max(1)
    }

    #[cold]
    fn report_late(&mut self, hole: Option<usize>, error: Error, report: &mut Report<'_>) {
        let Some(hole) = hole else { return report.add(0..0, error) };
        if self.late[hole].offset == NO_TEXT {
            return report.add(0..0, self.placed(hole, error));
        }
        let (at, mark) = (self.late[hole].offset as usize, self.symbols.mark());
        // Reading it again finds the name or the number that is at fault.
        let parsed = self.reader_for(hole).explain::<I>(&report.text[at..]);
        self.symbols.reset(mark);
        match parsed {
            Some(parsed) if !report.has_place(&error) => report.add_parsed(at, parsed),
            _ => report.add_fault(at as u32, &error),
        }
    }
}

/// Whether `text` starts with a number that ends in a suffix, as `1b` does where that is binary.
#[inline]
fn has_number_suffix(text: &[u8], dialect: &Dialect) -> bool {
    dialect.notation_of(text).is_some_and(|notation| !notation.suffix.is_empty())
}

/// Refuses the label `1:` where `1b` is a number, since a branch to it would go elsewhere.
#[inline]
fn nameable(digits: &[u8], dialect: &Dialect) -> Result<(), Error> {
    let is_number = |side| has_number_suffix(&[digits, &[side]].concat(), dialect);
    match [b'b', b'f'].into_iter().find(|&side| dialect.has_own_numbers() && is_number(side)) {
        None => Ok(()),
        Some(side) => {
            let name = format_args!("{}{}", digits.escape_ascii(), char::from(side));
            Err(Error::new(format_args!(
                "`{name}` would be read as a number: choose another label"
            )))
        }
    }
}
