//! From bytes to a text that builds to them.

mod labels;
mod print;
mod spell;

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use labels::Labels;
use spell::{Speller, Spelling};

use super::Language;
use crate::machine::{DisassembleError, Label, Target};
use crate::passes::{self, Flow, Step, StepKind, Targets};
use crate::print::Options;

/// The most bytes in a line of data.
const MOST_DATA: usize = 8;

/// Makes [`Listing`]s.
pub struct Disassembler<I: Language> {
    cpu: I::Cpu,
    origin: u64,
    symbols: Vec<(String, u64)>,
    /// The addresses of data: in order, and apart.
    data: Vec<Range<u64>>,
    options: Options,
    shows_addresses: bool,
}

impl<I: Language> Disassembler<I> {
    /// For code of `cpu`, at address 0.
    pub fn new(cpu: I::Cpu) -> Self {
        Self {
            cpu,
            origin: 0,
            symbols: Vec::new(),
            data: Vec::new(),
            options: Options::new(),
            shows_addresses: false,
        }
    }

    /// Sets the address of the first byte.
    #[must_use]
    pub fn with_origin(self, origin: u64) -> Self {
        Self { origin, ..self }
    }

    /// Adds names and their addresses. Each that lies in the code, or just after it, becomes a
    /// label, and an instruction starts there. A name that the language could not read, or that
    /// is given twice, is changed a little.
    #[must_use]
    pub fn with_symbols(
        mut self,
        symbols: impl IntoIterator<Item = (impl Into<String>, u64)>,
    ) -> Self {
        self.symbols.extend(symbols.into_iter().map(|(name, address)| (name.into(), address)));
        self
    }

    /// Adds addresses that hold data, such as a table among the code. They are never listed as
    /// instructions, and one starts where they end.
    #[must_use]
    pub fn with_data(mut self, addresses: impl IntoIterator<Item = Range<u64>>) -> Self {
        self.data.extend(addresses.into_iter().filter(|range| !range.is_empty()));
        self.data.sort_by_key(|range| range.start);
        self.data.dedup_by(|next, last| {
            let is_joined = next.start <= last.end;
            if is_joined {
                last.end = last.end.max(next.end);
            }
            is_joined
        });
        self
    }

    /// Sets how instructions are printed. Markup is left out, since it would not build.
    #[must_use]
    pub fn with_options(self, options: Options) -> Self {
        Self { options: options.with_markup(false), ..self }
    }

    /// Sets whether each line ends in a comment with its address and its bytes.
    #[must_use]
    pub fn with_addresses(self, shows_addresses: bool) -> Self {
        Self { shows_addresses, ..self }
    }

    /// The instruction that `code` starts with, and its length. Each target in it is as the
    /// language writes a constant one.
    ///
    /// # Errors
    /// If no instruction starts there.
    pub fn instruction(&self, code: &[u8]) -> Result<(I, usize), DisassembleError> {
        I::disassemble_at(self.cpu, code, self.origin, &mut constant_target::<I>)
    }

    /// Lists `code`, whatever it holds.
    pub fn list<'c>(&self, code: &'c [u8]) -> Listing<'c, I> {
        let mut labels = Labels::of_symbols::<I>(&self.symbols, self.origin, code.len());
        let (starts, targets) = self.cut(code, &labels);
        labels.add_targets(targets, &starts, self.origin);
        let ends = starts.iter().skip(1);
        let pieces = starts.iter().zip(ends).map(|(&start, &end)| (start, &code[start..end]));
        let mut speller = Speller::<I>::new(self, &labels, pieces.clone());
        let mut lines: Vec<Line<'c, I>> = Vec::with_capacity(starts.len());
        for (offset, bytes) in pieces.chain([(code.len(), &[][..])]) {
            let address = self.origin.wrapping_add(offset as u64);
            let line = |bytes, content, spelling| Line { address, bytes, content, spelling };
            lines.extend(
                labels.at(offset).map(|label| line(&[][..], Content::Label(label), Spelling::Data)),
            );
            match (speller.spell(offset, bytes), lines.last_mut()) {
                (Some((instruction, spelling)), _) => {
                    lines.push(line(bytes, Content::Instruction(instruction), spelling));
                }
                (None, Some(Line { content: Content::Data, bytes: before, .. }))
                    if before.len() + bytes.len() <= MOST_DATA =>
                {
                    *before = &code[offset - before.len()..offset + bytes.len()];
                }
                (None, _) if bytes.is_empty() => {}
                (None, _) => lines.push(line(bytes, Content::Data, Spelling::Data)),
            }
        }
        let Self { origin, options, shows_addresses, .. } = *self;
        Listing { lines, labels, origin, options, shows_addresses }
    }

    /// Where each instruction or unit of data starts, and then the end. Also the addresses that
    /// the instructions name.
    fn cut(&self, code: &[u8], symbols: &Labels) -> (Vec<usize>, Vec<u64>) {
        let (mut starts, mut targets, mut at) = (Vec::new(), Vec::new(), 0);
        let edges = self.data.iter().flat_map(|range| [range.start, range.end]);
        let edges = edges.filter_map(|edge| usize::try_from(edge.wrapping_sub(self.origin)).ok());
        let mut ends: Vec<_> = edges.filter(|&edge| edge < code.len()).collect();
        ends.extend(symbols.offsets().chain([code.len()]));
        ends.sort_unstable();
        for end in ends {
            while at < end {
                starts.push(at);
                let (address, before) = (self.origin.wrapping_add(at as u64), targets.len());
                let mut note = |target| {
                    targets.push(target);
                    None
                };
                at += match self.decode(&code[at..end], address, &mut note) {
                    Some((_, len)) => len,
                    None => {
                        targets.truncate(before);
                        let unit = I::UNIT.clamp(1, MOST_DATA);
                        (unit - (address % unit as u64) as usize).min(end - at)
                    }
                };
            }
        }
        starts.push(code.len());
        (starts, targets)
    }

    /// The instruction that `bytes` start with, unless `address` holds data.
    fn decode(
        &self,
        bytes: &[u8],
        address: u64,
        name: &mut dyn FnMut(u64) -> Option<Target>,
    ) -> Option<(I, usize)> {
        let next = self.data.get(self.data.partition_point(|range| range.end <= address));
        if next.is_some_and(|range| range.contains(&address)) {
            return None;
        }
        I::disassemble_at(self.cpu, bytes, address, name).ok()
    }
}

/// What a listing starts with. Where targets are absolute, ca65 needs it even for 0.
fn origin_directive<I: Language>(origin: u64) -> Option<I::Directive> {
    I::origin(origin).filter(|_| origin != 0 || I::SYNTAX.has_absolute_targets)
}

/// What stands for `address` where it has no label. `None` keeps the field's own number.
fn constant_target<I: Language>(address: u64) -> Option<Target> {
    I::SYNTAX.has_absolute_targets.then_some(Target::Address(address))
}

impl<I: Language> fmt::Debug for Disassembler<I> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Disassembler").field("origin", &self.origin).finish_non_exhaustive()
    }
}

/// Machine code as labels, instructions and data. It displays as a text that builds to the same
/// bytes.
#[derive(Clone, Debug)]
pub struct Listing<'c, I> {
    lines: Vec<Line<'c, I>>,
    labels: Labels,
    origin: u64,
    options: Options,
    shows_addresses: bool,
}

/// A line of a [`Listing`].
#[derive(Clone, Debug)]
pub struct Line<'c, I> {
    /// The address of its first byte.
    pub address: u64,
    /// Its bytes. A label has none.
    pub bytes: &'c [u8],
    /// What they are.
    pub content: Content<I>,
    spelling: Spelling,
}

/// What a [`Line`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content<I> {
    /// A symbol, or the target of an instruction.
    Label(Label),
    /// An instruction. Each [`Target`] in it that is the start of a line is that line's label.
    Instruction(I),
    /// Bytes that are no instruction.
    Data,
}

impl<'c, I: Language> Listing<'c, I> {
    /// Its lines, in order.
    pub fn lines(&self) -> &[Line<'c, I>] {
        &self.lines
    }

    /// The name of one of its labels.
    pub fn name(&self, label: Label) -> Option<&str> {
        self.labels.name(label)
    }

    /// Its labels and instructions, as [`Blocks::split`](passes::Blocks::split) takes them.
    ///
    /// A branch whose target has no line, such as a tail call, leaves the code. That target comes
    /// last, as a label with nothing after it.
    pub fn code(&self) -> impl Iterator<Item = passes::Line<I, Target>>
    where
        I: Targets<Target>,
    {
        let code = self.lines.iter().filter_map(|line| match &line.content {
            Content::Label(label) => Some(passes::Line::Label(Target::Label(*label))),
            Content::Instruction(instruction) => {
                Some(passes::Line::Instruction(instruction.clone()))
            }
            Content::Data => None,
        });
        let mut outside = BTreeSet::new();
        for branch in code.clone().filter(|line| line.kind() != StepKind::Instruction(Flow::Next)) {
            outside.extend(branch.targets().filter(|target| !matches!(target, Target::Label(_))));
        }
        code.chain(outside.into_iter().map(passes::Line::Label))
    }
}
