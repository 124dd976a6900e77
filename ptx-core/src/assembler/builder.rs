//! Collecting the statements of a program.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::layout::{Layout, Position, Stride};
use super::output::{Choice, Output, Site, encode, least_len};
use super::patch::{Patch, only_word};
use super::statement::{Late, NO_TEXT, Statement};
use super::symbols::{Cause, Definition, Fault, Span, Symbols};
use super::{Error, Language, Program};
use crate::machine::{Label, Place, Word};
use crate::print::{Print, Printer};

/// The most bytes of code, unless [`Assembler::with_max_len`] says otherwise.
const MAX_LEN: usize = 1 << 28;

/// Makes a [`Program`] from text, from typed instructions, or from both.
///
/// A statement that depends on no address is encoded at once. The others are kept, and take their
/// shortest encodings when the program is finished.
pub struct Assembler<I: Language> {
    pub(super) cpu: I::Cpu,
    pub(super) max_len: usize,
    pub(super) is_exact: bool,
    /// The bytes that are known.
    pub(super) code: Vec<u8>,
    /// A statement for each of the layout's holes.
    pub(super) late: Vec<Late<I>>,
    /// The instructions from Rust that name an address, and come after all of those.
    pub(super) patches: Vec<Patch<I>>,
    pub(super) layout: Layout,
    pub(super) symbols: Symbols,
}

impl<I: Language> Assembler<I> {
    /// An empty program for `cpu`, at address 0.
    pub fn new(cpu: I::Cpu) -> Self {
        let (code, late, patches, layout, symbols) = Default::default();
        Self { cpu, max_len: MAX_LEN, is_exact: false, code, late, patches, layout, symbols }
    }

    /// Sets the address at which the program starts.
    #[must_use]
    pub fn with_origin(mut self, address: u64) -> Self {
        (self.layout.origin, self.symbols.has_origin) = (address, true);
        self
    }

    /// Sets the most bytes that the code may have. By default that is 256 MiB.
    #[must_use]
    pub fn with_max_len(self, max_len: usize) -> Self {
        Self { max_len, ..self }
    }

    /// Turns [exact mode](Output::set_exact) on or off, for what is added from now on.
    pub fn set_exact(&mut self, is_exact: bool) {
        self.is_exact = is_exact;
    }

    /// A new label. Instructions may name it before or after it is [bound](Self::bind). It is only
    /// a number, so another assembler would take it for one of its own.
    #[inline]
    pub fn label(&mut self) -> Label {
        self.symbols.label()
    }

    /// The label that has `name` in the symbol table and in text. It is new if there is none.
    pub fn named(&mut self, name: &str) -> Label {
        self.symbols.named(name)
    }

    /// Gives `label` the address of what is added next.
    ///
    /// # Errors
    /// If it is bound already, or this assembler has no such label.
    #[inline]
    pub fn bind(&mut self, label: Label) -> Result<(), Error> {
        self.define(label, Definition::Place(self.position()), 0)
    }

    /// Gives `label` an address outside the program, such as that of a function to call.
    ///
    /// # Errors
    /// If it is bound already, or this assembler has no such label.
    pub fn bind_to(&mut self, label: Label, address: u64) -> Result<(), Error> {
        self.define(label, Definition::Address(address), 0)
    }

    #[inline]
    pub(super) fn define(
        &mut self,
        label: Label,
        definition: Definition,
        offset: u32,
    ) -> Result<(), Error> {
        if self.symbols.define(label, definition, offset) {
            return Ok(());
        }
        Err(match self.symbols.definition(label) {
            Definition::Missing => {
                let fault = Fault { cause: Cause::Undefined(label), span: Span::default() };
                Error::of_fault(fault, &self.symbols.names)
            }
            _ => Error::repeated(label, &self.symbols.names),
        })
    }

    /// Adds `instruction` in its shortest encoding, or what [replaces](Language::far) it if its
    /// target turns out to be too far.
    ///
    /// # Errors
    /// If it does not assemble. One that names an address is judged by [`finish`](Self::finish).
    pub fn push(&mut self, instruction: I) -> Result<(), Error> {
        let place = Place::unknown();
        match only_word(&instruction, self.cpu, &place) {
            Some(word) => self.add_word(instruction, word, &place),
            None => self.push_shortest(instruction)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn push_shortest(&mut self, instruction: I) -> Result<(), Error> {
        let (place, choice) = (Place::unknown(), self.choice(false));
        match encode(&instruction, self.cpu, &place, choice, 0) {
            Ok(word) => self.add_word(instruction, word, &place),
            Err(_) => self.add_instruction(instruction, choice, NO_TEXT)?,
        }
        Ok(())
    }

    /// Adds the `word` that `instruction` has at `place`.
    #[inline(always)]
    fn add_word(&mut self, instruction: I, word: Word, place: &Place<'_>) {
        if place.user().is_some() {
            let (offset, len, is_exact) = (self.code.len(), word.size(), self.is_exact);
            self.patches.push(Patch { instruction, offset, len, is_exact });
        }
        word.append_to(&mut self.code);
    }

    /// Adds a directive or a pseudo-instruction.
    ///
    /// # Errors
    /// Those of [`Language::expand`]. One that names an address is judged by
    /// [`finish`](Self::finish).
    pub fn directive(&mut self, directive: I::Directive) -> Result<(), Error> {
        self.add(Statement::Directive(directive), self.choice(false), NO_TEXT, false)
    }

    /// Adds `bytes`.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.code.extend_from_slice(bytes);
    }

    /// Pads with the language's [`nops`](Language::nops), up to a multiple of `boundary`.
    ///
    /// # Errors
    /// If `boundary` is no power of two.
    pub fn align(&mut self, boundary: u64) -> Result<(), Error> {
        self.add(Statement::Alignment(boundary), self.choice(false), NO_TEXT, false)
    }

    /// Lays the program out, and gives its bytes and its symbols.
    ///
    /// # Errors
    /// That of the first statement whose label is not bound, out of reach or misaligned, or if the
    /// code is too long.
    pub fn finish(mut self) -> Result<Program, Error> {
        let mut outcome = match self.late.is_empty() && self.apply_patches() {
            true => self.settled(),
            false => self.settle(&[]),
        };
        let (values, constants) = self.values();
        match (outcome.failures.drain(..).next(), constants.into_iter().next()) {
            (Some((Some(hole), error)), _) => return Err(self.placed(hole, error)),
            (Some((None, error)), _) | (None, Some((_, error))) => return Err(error),
            (None, None) => {}
        }
        Ok(self.into_program(outcome, values))
    }

    /// `error`, with the text and the address of the late statement that it is about.
    pub(super) fn placed(&self, hole: usize, error: Error) -> Error {
        let mut text = String::new();
        let statement: &dyn Print = match &self.late[hole].statement {
            Statement::Instruction(instruction) => instruction,
            Statement::Directive(directive) => directive,
            Statement::Alignment(_) | Statement::Text => return error,
        };
        Printer::new(&mut text).hooks(&self.symbols.names).instruction_of(I::DIALECT, &statement);
        error.about(&text, self.layout.address(self.layout.start_of(hole)))
    }

    #[inline]
    pub(super) fn position(&self) -> Position {
        Position { holes: self.late.len() + self.patches.len(), offset: self.code.len() }
    }

    #[inline]
    pub(super) fn choice(&self, keeps_length: bool) -> Choice {
        Choice { is_exact: self.is_exact, keeps_length, ..Choice::default() }
    }

    /// What [`add`](Self::add) does for an instruction, in fewer steps.
    #[inline]
    pub(super) fn add_instruction(
        &mut self,
        instruction: I,
        choice: Choice,
        offset: u32,
    ) -> Result<(), Error> {
        let place = Place::unknown();
        match encode(&instruction, self.cpu, &place, choice, 0) {
            word if place.user().is_some() => {
                let len =
                    word.map_or_else(|_| least_len(&instruction, self.cpu), |word| word.size());
                let stride = Stride::bytes(len.into());
                let statement = Statement::Instruction(instruction);
                self.keep(Late { statement, choice, offset }, stride);
            }
            Ok(ref word) => word.append_to(&mut self.code),
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    /// Runs `statement`. If it turns out to be late, only its size stays, as a first guess. With
    /// `is_text`, its integers are guesses too.
    pub(super) fn add(
        &mut self,
        statement: Statement<I>,
        choice: Choice,
        offset: u32,
        is_text: bool,
    ) -> Result<(), Error> {
        let position = self.position();
        let Self { code, symbols, .. } = self;
        let site = Site {
            code,
            max_len: self.max_len,
            symbols,
            layout: None,
            position,
            offset,
            is_dry: false,
        };
        let mut out = Output::new(self.cpu, site, choice);
        out.is_late = is_text;
        let result = statement.run(&mut out);
        let Output { stride, is_late, choice: Choice { is_exact, .. }, .. } = out;
        self.is_exact = is_exact;
        if is_late || result.is_err() {
            self.code.truncate(position.offset);
        }
        if !is_late {
            return result;
        }
        let statement = if is_text { Statement::Text } else { statement };
        self.keep(Late { statement, choice, offset }, stride);
        Ok(())
    }

    #[inline]
    fn keep(&mut self, late: Late<I>, stride: Stride) {
        if !self.patches.is_empty() {
            self.turn_patches_into_holes();
        }
        self.layout.add_hole(self.code.len(), 0, stride);
        self.late.push(late);
    }
}

impl<I: Language> fmt::Debug for Assembler<I> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("Assembler").field("origin", &self.layout.origin))
            .field("is_exact", &self.is_exact)
            .finish_non_exhaustive()
    }
}
