//! The names of a program, in one string.

use alloc::string::String;
use alloc::vec::Vec;
use core::hash::BuildHasher;
use core::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::machine::Label;

#[derive(Clone, Default)]
pub struct Names {
    text: String,
    /// In the order of their first mention.
    entries: Vec<(Range<usize>, Label)>,
    /// Positions in `entries`.
    table: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Names {
    pub fn get(&self, name: &str) -> Option<Label> {
        let is_it = |&entry: &u32| self.text[self.entries[entry as usize].0.clone()] == *name;
        let entry = self.table.find(self.hasher.hash_one(name), is_it)?;
        Some(self.entries[*entry as usize].1)
    }

    /// `name` must be new.
    pub fn insert(&mut self, name: &str, label: Label) {
        let Self { text, entries, table, hasher } = self;
        let (entry, start) = (entries.len() as u32, text.len());
        text.push_str(name);
        entries.push((start..text.len(), label));
        let hash_of = |&entry: &u32| hasher.hash_one(&text[entries[entry as usize].0.clone()]);
        table.insert_unique(hasher.hash_one(name), entry, hash_of);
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
