//! What each label and name stands for.

mod evaluate;
mod local;
mod names;

use alloc::vec::Vec;
use core::ops::Range;

use hashbrown::HashMap;

pub use evaluate::{Cause, Fault, Number, Op, Span};
pub use local::{Nearby, UNNAMED};
pub use names::Names;

use super::Value;
use super::layout::{Holes, Position};
use crate::machine::Label;

#[derive(Clone, Copy)]
pub enum Definition {
    Missing,
    Number(i64),
    /// An address outside the program.
    Address(u64),
    Place(Position),
    /// An index into the formulas.
    Formula(usize),
}

#[derive(Clone, Copy)]
struct Symbol {
    definition: Definition,
    /// Where in the text it is defined.
    offset: u32,
    /// Whether an assembler that reads the text once would know the value from there on.
    is_known: bool,
}

/// An expression that names a label, or a constant that is defined further down.
struct Formula {
    ops: Range<usize>,
    /// The value, and the [`Symbols::epoch`] for whose addresses it was worked out.
    memo: Option<(u64, Result<Number, Fault>)>,
    is_being_evaluated: bool,
}

#[derive(Default)]
pub struct Symbols {
    symbols: Vec<Symbol>,
    pub names: Names,
    recurring: HashMap<u64, local::Recurring>,
    /// Each name that local ones belong to, after its offset in the text.
    scopes: Vec<(u32, Label)>,
    formulas: Vec<Formula>,
    /// The steps of all formulas.
    ops: Vec<Op>,
    /// The steps of the expression that is being read.
    pub draft: Vec<Op>,
    /// Each statement with a relative operator, in order, and the distance that the operator got.
    anchors: Vec<(Position, Label)>,
    /// Changes whenever the addresses do.
    epoch: u64,
    /// Whether the program has said where it lies.
    pub has_origin: bool,
    /// The labels on which the values that were asked for depend.
    pub seen: Holes,
    stacks: evaluate::Stacks,
}

/// How much there was of everything, to go back to.
#[derive(Clone, Copy)]
pub struct Mark {
    symbols: usize,
    formulas: usize,
    ops: usize,
}

impl Symbols {
    #[inline]
    pub fn label(&mut self) -> Label {
        let label = u32::try_from(self.symbols.len()).expect("a program has under 2^32 labels");
        self.symbols.push(Symbol { definition: Definition::Missing, offset: 0, is_known: false });
        Label(label)
    }

    pub fn labels(&self) -> impl ExactSizeIterator<Item = Label> + use<> {
        (0..self.symbols.len() as u32).map(Label)
    }

    pub fn named(&mut self, name: &str) -> Label {
        let next = Label(self.symbols.len() as u32);
        match self.names.get_or_insert(name, next) {
            label if label == next => self.label(),
            label => label,
        }
    }

    #[inline]
    pub fn definition(&self, label: Label) -> Definition {
        self.symbols.get(label.0 as usize).map_or(Definition::Missing, |symbol| symbol.definition)
    }

    pub fn is_known_at(&self, label: Label, offset: u32) -> bool {
        self.symbols
            .get(label.0 as usize)
            .is_some_and(|symbol| symbol.is_known && symbol.offset <= offset)
    }

    pub fn offset_of(&self, label: Label) -> u32 {
        self.symbols[label.0 as usize].offset
    }

    /// Says whether `label` was one of this table's, and had no definition yet.
    #[inline]
    #[must_use]
    pub fn define(&mut self, label: Label, definition: Definition, offset: u32) -> bool {
        let is_known = match definition {
            Definition::Place(_) => self.has_origin,
            Definition::Formula(formula) => {
                self.ops[self.formulas[formula].ops.clone()].iter().all(|op| match op {
                    Op::Symbol(label, _) => self.is_known_at(*label, offset),
                    Op::At(_) => self.has_origin,
                    _ => true,
                })
            }
            _ => true,
        };
        match self.symbols.get_mut(label.0 as usize) {
            Some(symbol @ Symbol { definition: Definition::Missing, .. }) => {
                *symbol = Symbol { definition, offset, is_known };
                true
            }
            _ => false,
        }
    }

    /// A nameless label for the expression that is being read.
    pub fn formula(&mut self) -> Label {
        let start = self.ops.len();
        self.ops.extend_from_slice(&self.draft);
        self.label_for(start)
    }

    fn label_for(&mut self, start: usize) -> Label {
        let label = self.label();
        self.symbols[label.0 as usize].definition = self.add_formula(start);
        label
    }

    /// A formula of the steps from `start` on.
    fn add_formula(&mut self, start: usize) -> Definition {
        let ops = start..self.ops.len();
        self.formulas.push(Formula { ops, memo: None, is_being_evaluated: false });
        Definition::Formula(self.formulas.len() - 1)
    }

    /// A definition that is what `value` is at `position`, wherever it is used.
    pub fn definition_of(&mut self, value: Value, position: Position) -> Definition {
        let label = match value.0 {
            Ok(number) => return Definition::Number(number),
            Err(label) => label,
        };
        let start = self.ops.len();
        match self.definition(label) {
            Definition::Formula(formula) if self.names.name_of(label).is_none() => {
                self.ops.extend_from_within(self.formulas[formula].ops.clone());
            }
            // A lone name has no formula. The draft still says where it stood.
            _ => self.ops.push(match self.draft[..] {
                [read @ Op::Symbol(named, _)] if named == label => read,
                _ => Op::Symbol(label, Span::default()),
            }),
        }
        self.pin(start, position);
        self.add_formula(start)
    }

    fn pin(&mut self, start: usize, position: Position) {
        for op in self.ops[start..].iter_mut().filter(|op| matches!(op, Op::Here)) {
            *op = Op::At(position);
        }
    }

    /// Notes that the statement at `position` has a relative operator, which gets the value of the
    /// draft's steps from `first` on.
    pub fn anchor(&mut self, position: Position, first: usize) {
        let start = self.ops.len();
        self.ops.extend_from_slice(&self.draft[first..]);
        self.pin(start, position);
        let distance = self.label_for(start);
        // An alternative that was tried before may have left one.
        self.anchors.pop_if(|(last, _)| *last == position);
        self.anchors.push((position, distance));
    }

    /// Drops the values that were worked out for other addresses.
    #[inline]
    pub fn forget_values(&mut self) {
        self.epoch += 1;
    }

    pub fn mark(&self) -> Mark {
        Mark { symbols: self.symbols.len(), formulas: self.formulas.len(), ops: self.ops.len() }
    }

    /// Drops the formulas since `mark`. Nothing may have got a name since.
    pub fn reset(&mut self, mark: Mark) {
        self.symbols.truncate(mark.symbols);
        self.formulas.truncate(mark.formulas);
        self.ops.truncate(mark.ops);
    }
}
