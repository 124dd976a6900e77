//! Labels that mean something else in each part of a text: `1:`, a lone `:`, and `@loop`.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::Symbols;
use crate::assembler::{Error, Syntax};
use crate::machine::Label;

/// The number of the labels that are written with none.
pub const UNNAMED: u64 = u64::MAX;

/// All the labels that are written as one number.
#[derive(Default)]
pub struct Recurring {
    /// Where in the text each is defined.
    offsets: Vec<u32>,
    /// More than `offsets`, if later ones have been named.
    labels: Vec<Label>,
}

/// What `1f` or `:--` says.
#[derive(Clone, Copy)]
pub struct Nearby {
    pub number: u64,
    pub is_after: bool,
    /// How many with that number lie in between.
    pub skipped: usize,
}

impl Symbols {
    /// The label of the `number:` at `offset`.
    pub fn define_recurring(&mut self, number: u64, offset: u32) -> Label {
        let label = self.unread_recurring(number, 0);
        self.recurring.entry(number).or_default().offsets.push(offset);
        label
    }

    /// The label of a `number:` that has not been read yet, and comes after `skipped` others.
    pub fn unread_recurring(&mut self, number: u64, skipped: usize) -> Label {
        loop {
            let all = self.recurring.entry(number).or_default();
            if let Some(&label) = all.labels.get(all.offsets.len() + skipped) {
                return label;
            }
            let label = self.label();
            self.recurring.entry(number).or_default().labels.push(label);
        }
    }

    /// The label that `wanted` means at `offset`, among those that have been read.
    pub fn read_recurring(&self, wanted: Nearby, offset: u32) -> Option<Label> {
        let all = self.recurring.get(&wanted.number)?;
        let before = all.offsets.partition_point(|&defined| defined < offset);
        let at = match wanted.is_after {
            true => before + wanted.skipped,
            false => before.checked_sub(1 + wanted.skipped)?,
        };
        all.offsets.get(at).map(|_| all.labels[at])
    }

    /// The label of `name`, which is being defined at `offset`. Later local names belong to it,
    /// unless it is one.
    pub fn declare(&mut self, name: &str, offset: u32, syntax: &Syntax) -> Result<Label, Error> {
        if let Some(operator) = syntax.operator_at(name.as_bytes()) {
            let why = format_args!("an expression would read the operator `{}`", operator.name);
            return Err(Error::new(format_args!("`{name}` cannot be defined: {why}")));
        }
        let label = self.named(&self.full_name(name, offset, syntax));
        if syntax.local_mark.is_some() && !syntax.is_local(name) {
            self.scopes.push((offset, label));
        }
        Ok(label)
    }

    /// What the symbol table calls the `name` that stands at `offset`.
    #[inline]
    pub fn full_name<'n>(&self, name: &'n str, offset: u32, syntax: &Syntax) -> Cow<'n, str> {
        if !syntax.is_local(name) {
            return name.into();
        }
        let before = &self.scopes[..self.scopes.partition_point(|scope| scope.0 < offset)];
        let owner = before.last().and_then(|scope| self.names.name_of(scope.1));
        [owner.unwrap_or_default(), name].concat().into()
    }
}
