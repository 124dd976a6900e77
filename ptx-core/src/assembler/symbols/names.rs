//! The names of a program, in one string.

use alloc::string::String;
use alloc::vec::Vec;
use core::hash::BuildHasher;
use core::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::machine::Label;
use crate::print::{Hooks, Printer, TokenKind};

/// A position in the entries. It keeps some of the hash, so that the table grows without them.
#[derive(Clone, Copy)]
struct Slot {
    entry: u32,
    hash: u32,
}

/// The table looks at the lowest and the highest bits.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

#[derive(Clone, Default)]
pub struct Names {
    text: String,
    /// In the order of their first mention.
    entries: Vec<(Range<usize>, Label)>,
    table: HashTable<Slot>,
    hasher: DefaultHashBuilder,
}

impl Names {
    pub fn get(&self, name: &str) -> Option<Label> {
        self.find(name, self.hasher.hash_one(name) as u32)
    }

    /// The label of `name`, which is `new` if it had none.
    pub fn get_or_insert(&mut self, name: &str, new: Label) -> Label {
        let hash = self.hasher.hash_one(name) as u32;
        self.find(name, hash).unwrap_or_else(|| {
            let (slot, start) = (Slot { entry: self.entries.len() as u32, hash }, self.text.len());
            self.text.push_str(name);
            self.entries.push((start..self.text.len(), new));
            self.table.insert_unique(widened(hash), slot, |slot| widened(slot.hash));
            new
        })
    }

    #[inline]
    fn find(&self, name: &str, hash: u32) -> Option<Label> {
        let entry = |slot: &Slot| &self.entries[slot.entry as usize];
        let is_it = |slot: &Slot| slot.hash == hash && self.text[entry(slot).0.clone()] == *name;
        self.table.find(widened(hash), is_it).map(|slot| entry(slot).1)
    }

    pub fn name_of(&self, label: Label) -> Option<&str> {
        // A name gets its label when it is first mentioned, so the labels are in order.
        let entry = self.entries.binary_search_by_key(&label.0, |(_, label)| label.0).ok()?;
        Some(&self.text[self.entries[entry].0.clone()])
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, Label)> {
        self.entries.iter().map(|(span, label)| (&self.text[span.clone()], *label))
    }
}

impl Hooks for Names {
    fn label(&self, label: Label, printer: &mut Printer<'_>) {
        match self.name_of(label) {
            Some(name) => printer.token(TokenKind::Symbol, name),
            None => printer.formatted(TokenKind::Symbol, format_args!("{label}")),
        };
    }
}
