//! Finds the block that a label names, through nested scopes.

use alloc::vec::Vec;
use core::hash::Hash;
use core::{fmt, mem, slice};

use super::hoisted::{Gathered, Hoisted};
use super::step::flow;
use super::{Block, Flow, Map, Step, StepKind};

/// A block, and a position among its steps.
type At = (usize, usize);

/// What a branch can name.
#[derive(Clone, Copy)]
pub(super) enum Named {
    Block(usize),
    /// A table, by its number. They are numbered as they come.
    Table(usize),
    AnyLabel,
}

/// A label or a table, and what it names: nothing, if it stands in the middle of a block.
struct Declared<'a, L> {
    label: &'a L,
    named: Option<Named>,
    at: At,
}

/// What a label names where it is visible, and the depth of its scope.
type Binding = (Option<Named>, usize);

/// The labels in force at one point of a walk through all steps.
pub(super) struct Labels<'a, L> {
    scopes: Hoisted<Declared<'a, L>>,
    /// Each label's innermost binding.
    visible: Map<L, Binding>,
    /// For each open scope, what its labels meant before.
    hidden: Vec<Vec<(&'a L, Option<Binding>)>>,
    tables: Vec<Vec<usize>>,
    used_tables: UsedTables<L>,
    /// How many more entries of unused tables are worth checking: as many as there are steps.
    spare_checks: usize,
    labelled_blocks: Vec<usize>,
}

impl<'a, L: Clone + Ord + Hash> Labels<'a, L> {
    /// Gathers all labels, since a branch can go forward, and opens the outermost scope.
    pub fn new<S: Step<Label = L>>(blocks: &'a [Block<S>]) -> Result<Self, GraphError<L>> {
        let mut scopes = Gathered::new();
        let (mut tables, mut labelled_blocks) = (0.., Vec::new());
        for (block, steps) in blocks.iter().enumerate() {
            let head = steps.head();
            labelled_blocks.extend(steps.labels().next().map(|_| block));
            for (position, step) in steps.steps.iter().enumerate() {
                let (label, named) = match step.kind() {
                    StepKind::Label(label) => {
                        (label, (position < head).then_some(Named::Block(block)))
                    }
                    StepKind::Table(label) => (label, tables.next().map(Named::Table)),
                    StepKind::Open => {
                        scopes.open();
                        continue;
                    }
                    StepKind::Close => {
                        scopes.close();
                        continue;
                    }
                    _ => continue,
                };
                scopes.add(Declared { label, named, at: (block, position) });
            }
        }
        let (scopes, visible) = (scopes.hoist(), Map::new());
        let used_tables = UsedTables::new(blocks.iter().flat_map(|block| &block.steps));
        let spare_checks = blocks.iter().map(|block| block.steps.len()).sum();
        let mut labels = Self {
            scopes,
            visible,
            hidden: Vec::new(),
            tables: Vec::new(),
            used_tables,
            spare_checks,
            labelled_blocks,
        };
        labels.enter()?;
        Ok(labels)
    }

    pub fn enter(&mut self) -> Result<(), GraphError<L>> {
        let (depth, mut hidden) = (self.hidden.len(), Vec::new());
        for Declared { label, named, at } in self.scopes.enter() {
            let before = self.visible.insert(label.clone(), (named, depth));
            if before.is_some_and(|(_, its_depth)| its_depth == depth) {
                return Err(GraphError {
                    kind: GraphErrorKind::Duplicate,
                    label: label.clone(),
                    at,
                });
            }
            hidden.push((label, before));
        }
        self.hidden.push(hidden);
        Ok(())
    }

    /// Closes the innermost scope, unless it is the outermost.
    pub fn leave(&mut self) {
        let [_, .., innermost] = &mut self.hidden[..] else { return };
        for (label, before) in mem::take(innermost) {
            match before {
                Some(before) => self.visible.insert(label.clone(), before),
                None => self.visible.remove(label),
            };
        }
        self.hidden.pop();
    }

    pub fn find(&self, label: L, at: At) -> Result<Named, GraphError<L>> {
        match self.visible.get(&label) {
            Some(&(Some(named), _)) => Ok(named),
            Some(_) => Err(GraphError { kind: GraphErrorKind::InsideBlock, label, at }),
            None => Err(GraphError { kind: GraphErrorKind::Unknown, label, at }),
        }
    }

    /// Resolves the entries of the next table, in the scope where it stands.
    pub fn read_table(
        &mut self,
        table: &impl Step<Label = L>,
        at: At,
    ) -> Result<(), GraphError<L>> {
        let mut blocks = Vec::new();
        if !self.used_tables.has(table) {
            self.tables.push(blocks);
            let mut entries =
                table.targets().take(self.spare_checks).inspect(|_| self.spare_checks -= 1);
            let unknown = entries.find(|label| !self.visible.contains_key(label));
            return unknown.map_or(Ok(()), |label| {
                Err(GraphError { kind: GraphErrorKind::Unknown, label, at })
            });
        }
        for label in table.targets() {
            if let Named::Block(block) = self.find(label, at)? {
                blocks.push(block);
            }
        }
        self.tables.push(blocks);
        Ok(())
    }
}

impl<L> Labels<'_, L> {
    /// Where a branch to `named` can go, once all tables are read.
    pub fn blocks<'a>(&'a self, named: &'a Named) -> &'a [usize] {
        match named {
            Named::Block(block) => slice::from_ref(block),
            Named::Table(table) => &self.tables[*table],
            Named::AnyLabel => &self.labelled_blocks,
        }
    }
}

/// The names that branches through tables have.
///
/// Any other table leads nowhere, and need not be read whole. That matters, since a few bytes such as
/// `L<10000>` can stand for a great many entries.
pub(super) struct UsedTables<L>(Map<L, ()>);

impl<L: Clone + Ord + Hash> UsedTables<L> {
    pub fn new<'s, S: Step<Label = L> + 's>(code: impl Iterator<Item = &'s S> + Clone) -> Self {
        let has_table = code.clone().any(|step| matches!(step.kind(), StepKind::Table(_)));
        let branches = code
            .take_while(|_| has_table)
            .filter(|step| flow(*step).is_some_and(|flow| flow != Flow::Next));
        Self(branches.flat_map(Step::targets).map(|name| (name, ())).collect())
    }

    pub fn has(&self, table: &impl Step<Label = L>) -> bool {
        matches!(table.kind(), StepKind::Table(name) if self.0.contains_key(name))
    }
}

/// Why a function has no control-flow graph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GraphError<L> {
    kind: GraphErrorKind,
    label: L,
    at: At,
}

/// What is wrong with the label of a [`GraphError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GraphErrorKind {
    /// A branch or a table names it, and it is not in scope.
    Unknown,
    /// Its scope has it twice.
    Duplicate,
    /// A new branch names it, and an instruction stands before it in its block.
    InsideBlock,
}

impl<L> GraphError<L> {
    /// What is wrong.
    pub fn kind(&self) -> GraphErrorKind {
        self.kind
    }

    /// The label.
    pub fn label(&self) -> &L {
        &self.label
    }

    /// The block of the step that is at fault.
    pub fn block(&self) -> usize {
        self.at.0
    }

    /// That step's position in its block.
    pub fn step(&self) -> usize {
        self.at.1
    }
}

impl<L: fmt::Display> fmt::Display for GraphError<L> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fault = match self.kind {
            GraphErrorKind::Unknown => "is not a label of this scope or one around it",
            GraphErrorKind::Duplicate => "is already a label of this scope",
            GraphErrorKind::InsideBlock => "is in the middle of a block: join and split them again",
        };
        write!(formatter, "in block {}: `{}` {fault}", self.block(), self.label)
    }
}

impl<L: fmt::Debug + fmt::Display> core::error::Error for GraphError<L> {}
