//! Finding a text for each instruction that builds to its bytes.
//!
//! Nothing is assumed about the language: each candidate is printed, read and assembled.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Disassembler, Labels, constant_target, origin_directive};
use crate::assembler::Language;
use crate::assembler::layout::{Layout, Position};
use crate::assembler::output::{Choice, Output, Site};
use crate::assembler::symbols::{Definition, Symbols};
use crate::assembler::text::Reader;
use crate::machine::Target;
use crate::print::{Options, Printer};

/// How a line is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Instruction { has_aliases: bool, is_exact: bool },
    Data,
}

/// Prints `instruction`, whose labels are among `labels`.
pub fn print<I: Language>(
    instruction: &I,
    labels: &Labels,
    options: Options,
    has_aliases: bool,
    text: &mut String,
) {
    let options = options.with_no_aliases(options.no_aliases || !has_aliases);
    Printer::new(text).options(options).hooks(labels).instruction(instruction);
}

/// The labels at some addresses.
struct Addresses {
    layout: Layout,
    symbols: Symbols,
}

impl Addresses {
    /// `moved` takes an offset in the code to the one that it has here.
    fn new(labels: &Labels, origin: Option<u64>, moved: impl Fn(usize) -> usize) -> Self {
        let (mut layout, mut symbols) = (Layout::default(), Symbols::default());
        (layout.origin, symbols.has_origin) = (origin.unwrap_or(0), origin.is_some());
        for (offset, name) in labels.iter() {
            let (label, position) =
                (symbols.named(name), Position { holes: 0, offset: moved(offset) });
            // The order in the code stands for the order in the text.
            let is_new = symbols.define(label, Definition::Place(position), offset as u32);
            debug_assert!(is_new);
        }
        Self { layout, symbols }
    }
}

pub struct Speller<'a, I: Language> {
    disassembler: &'a Disassembler<I>,
    labels: &'a Labels,
    real: Addresses,
    /// Where the assembler has the labels when it starts, with each branch at its shortest.
    least: Addresses,
    /// For each branch that then is shorter: its offset, and the bytes saved up to its end.
    savings: Vec<(usize, usize)>,
    is_exact: bool,
    text: String,
    code: Vec<u8>,
}

/// Which addresses a candidate is assembled for.
#[derive(Clone, Copy)]
enum At {
    Real,
    Least,
    Unknown,
}

impl<'a, I: Language> Speller<'a, I> {
    pub fn new<'c>(
        disassembler: &'a Disassembler<I>,
        labels: &'a Labels,
        pieces: impl Iterator<Item = (usize, &'c [u8])>,
    ) -> Self {
        // A text that cannot say where it lies is built at 0.
        let origin = origin_directive::<I>(disassembler.origin).map(|_| disassembler.origin);
        let addresses = || Addresses::new(labels, origin, |offset| offset);
        let (savings, is_exact, text, code) = Default::default();
        let mut this = Self {
            disassembler,
            labels,
            real: addresses(),
            least: addresses(),
            savings,
            is_exact,
            text,
            code,
        };
        let mut saved = 0;
        for (offset, bytes) in pieces {
            if let Some((instruction, true)) = this.decode(offset, bytes, true) {
                this.print(&instruction, true);
                let len = this.build(offset, At::Unknown, false).map_or(0, <[u8]>::len);
                if len < bytes.len() {
                    saved += bytes.len() - len;
                    this.savings.push((offset, saved));
                }
            }
        }
        this.least = Addresses::new(labels, origin, |offset| this.least_offset(offset));
        this
    }

    fn least_offset(&self, offset: usize) -> usize {
        let before = &self.savings[..self.savings.partition_point(|saving| saving.0 < offset)];
        offset - before.last().map_or(0, |saving| saving.1)
    }

    /// The instruction that `bytes` are, and whether it names a label.
    fn decode(&self, offset: usize, bytes: &[u8], wants_labels: bool) -> Option<(I, bool)> {
        let origin = self.disassembler.origin;
        let mut has_label = false;
        let mut name = |address: u64| {
            let offset =
                usize::try_from(address.wrapping_sub(origin)).ok().filter(|_| wants_labels);
            let label = offset.and_then(|offset| self.labels.at(offset).next());
            has_label |= label.is_some();
            label.map(Target::Label).or(constant_target::<I>(address))
        };
        let (instruction, len) =
            self.disassembler.decode(bytes, origin.wrapping_add(offset as u64), &mut name)?;
        (len == bytes.len()).then_some((instruction, has_label))
    }

    /// The instruction that `bytes` are, and how to write it.
    pub fn spell(&mut self, offset: usize, bytes: &[u8]) -> Option<(I, Spelling)> {
        let (instruction, has_label) = self.decode(offset, bytes, true)?;
        if let Some(spelling) = self.find(&instruction, offset, bytes, has_label) {
            return Some((instruction, spelling));
        }
        let plain = has_label.then(|| self.decode(offset, bytes, false)).flatten();
        let plain = plain.and_then(|(plain, _)| {
            self.find(&plain, offset, bytes, false).map(|found| (plain, found))
        });
        plain.or(Some((instruction, Spelling::Data)))
    }

    fn find(
        &mut self,
        instruction: &I,
        offset: usize,
        bytes: &[u8],
        has_label: bool,
    ) -> Option<Spelling> {
        // Staying in exact mode spares code that is all long a directive around each line.
        let staying = self.is_exact.then_some((true, true));
        let entering =
            [(true, true), (false, true)].into_iter().filter(|_| I::exact(true).is_some());
        let mut candidates =
            staying.into_iter().chain([(true, false), (false, false)]).chain(entering);
        let (has_aliases, is_exact) = candidates.find(|&(has_aliases, is_exact)| {
            self.print(instruction, has_aliases);
            // A branch that need not be long while all the others are short might never grow.
            self.build(offset, At::Real, is_exact) == Some(bytes)
                && (!has_label
                    || self
                        .build(offset, At::Least, is_exact)
                        .is_some_and(|least| least.len() == bytes.len()))
        })?;
        self.is_exact = is_exact;
        Some(Spelling::Instruction { has_aliases, is_exact })
    }

    fn print(&mut self, instruction: &I, has_aliases: bool) {
        self.text.clear();
        print(instruction, self.labels, self.disassembler.options, has_aliases, &mut self.text);
    }

    /// The bytes of the text that was printed last.
    fn build(&mut self, offset: usize, at: At, is_exact: bool) -> Option<&[u8]> {
        let (moved, Addresses { layout, symbols }) = match at {
            At::Least => (self.least_offset(offset), &mut self.least),
            // The first reading gives new names a label, which the others must not find.
            At::Unknown => (offset, &mut self.least),
            At::Real => (offset, &mut self.real),
        };
        let layout = Some(&*layout).filter(|_| !matches!(at, At::Unknown));
        let (cpu, position, offset) =
            (self.disassembler.cpu, Position { holes: 0, offset: moved }, offset as u32);
        let (text, mark) = (self.text.as_bytes(), symbols.mark());
        let read = Reader::new::<I>(symbols, layout, position, offset).statement::<I>(text, cpu);
        let (statement, reading) = read.filter(|(_, reading)| reading.len.1 == text.len())?;
        self.code.clear();
        let site = Site {
            code: &mut self.code,
            max_len: 1 << 10,
            symbols,
            layout,
            position,
            offset,
            is_dry: false,
        };
        let choice = Choice { is_exact, keeps_length: reading.keeps_length, ..Choice::default() };
        let built = statement.run(&mut Output::new(cpu, site, choice));
        if layout.is_some() {
            symbols.reset(mark);
        }
        built.ok().map(|()| &self.code[..])
    }
}
