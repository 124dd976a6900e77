//! Names in nested scopes, with ranges such as `%r<300>` left unexpanded.

use alloc::vec::Vec;
use core::mem::replace;

use hashbrown::HashMap;

use crate::nvptx::{Name, RegClass};

/// Maps each name to the `T` of its innermost declaration.
///
/// The declarations in force form a stack, so of two that match a name the later one counts.
#[derive(Clone, Debug)]
pub(crate) struct Table<T> {
    entries: Vec<Entry<T>>,
    /// Where each open scope but the outermost starts in `entries`.
    starts: Vec<usize>,
    /// The innermost entry for each key.
    names: HashMap<Name, usize>,
    ranges: HashMap<Name, usize>,
    numbered: HashMap<(RegClass, u32), usize>,
    class_ranges: [Option<usize>; RegClass::ALL.len()],
}

#[derive(Clone, Debug)]
struct Entry<T> {
    key: Key,
    /// How many names a range has.
    count: u32,
    /// The entry with the same key in an outer scope.
    hides: Option<usize>,
    value: T,
}

/// Numbered registers have keys of their own, so that finding one needs no text.
#[derive(Clone, Debug)]
enum Key {
    Name(Name),
    Range(Name),
    Numbered(RegClass, u32),
    ClassRange(RegClass),
}

/// The prefix and the number by which `name` can belong to a range: `%r` and 1 for `%r01`.
pub(crate) fn split_number(name: &str) -> Option<(&str, u32)> {
    let digits = name.bytes().rev().take_while(u8::is_ascii_digit).count();
    let (prefix, number) = name.split_at(name.len() - digits);
    Some((prefix, number.parse().ok()?))
}

fn class_with(prefix: &str) -> Option<RegClass> {
    prefix.strip_prefix('%')?;
    RegClass::ALL.iter().copied().find(|class| class.prefix() == prefix)
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            starts: Vec::new(),
            names: HashMap::new(),
            ranges: HashMap::new(),
            numbered: HashMap::new(),
            class_ranges: Default::default(),
        }
    }
}

impl<T> Table<T> {
    pub fn enter(&mut self) {
        self.starts.push(self.entries.len());
    }

    /// Closes the innermost scope, unless it is the outermost.
    pub fn leave(&mut self) {
        let Some(start) = self.starts.pop() else { return };
        while self.entries.len() > start
            && let Some(entry) = self.entries.pop()
        {
            self.point(entry.key, entry.hides);
        }
    }

    /// Makes `entry` the innermost one for `key`, and returns the one that was.
    fn point(&mut self, key: Key, entry: Option<usize>) -> Option<usize> {
        match (key, entry) {
            (Key::Name(name), Some(entry)) => self.names.insert(name, entry),
            (Key::Name(name), None) => self.names.remove(&name),
            (Key::Range(prefix), Some(entry)) => self.ranges.insert(prefix, entry),
            (Key::Range(prefix), None) => self.ranges.remove(&prefix),
            (Key::Numbered(class, number), Some(entry)) => {
                self.numbered.insert((class, number), entry)
            }
            (Key::Numbered(class, number), None) => self.numbered.remove(&(class, number)),
            (Key::ClassRange(class), _) => replace(&mut self.class_ranges[class.index()], entry),
        }
    }

    fn is_innermost(&self, entry: Option<usize>) -> bool {
        entry.is_some_and(|entry| entry >= self.starts.last().copied().unwrap_or(0))
    }

    fn push(&mut self, key: Key, count: u32, value: T) {
        let hides = self.point(key.clone(), Some(self.entries.len()));
        self.entries.push(Entry { key, count, hides, value });
    }

    /// Declares `name`, and says whether the innermost scope was still without it.
    pub fn insert(&mut self, name: &Name, value: T) -> bool {
        let is_new = !self.is_innermost(self.find(name));
        if is_new {
            let key = match RegClass::leading(name.as_bytes()) {
                Some((class, number, _)) => Key::Numbered(class, number),
                None => Key::Name(name.clone()),
            };
            self.push(key, 1, value);
        }
        is_new
    }

    /// Declares `prefix<count>`, and says whether the innermost scope was still without such a range.
    pub fn insert_range(&mut self, prefix: &Name, count: u32, value: T) -> bool {
        let is_new = !self.is_innermost(self.innermost_range(prefix));
        if is_new {
            let key =
                class_with(prefix).map_or_else(|| Key::Range(prefix.clone()), Key::ClassRange);
            self.push(key, count, value);
        }
        is_new
    }

    fn innermost_range(&self, prefix: &str) -> Option<usize> {
        match class_with(prefix) {
            Some(class) => self.class_ranges[class.index()],
            None => self.ranges.get(prefix).copied(),
        }
    }

    /// The first of `range` and those that it hides to reach `number`. Each scope adds one at most.
    #[inline]
    fn range_with(&self, range: Option<usize>, number: u32) -> Option<usize> {
        let mut at = range?;
        while number >= self.entries[at].count {
            at = self.entries[at].hides?;
        }
        Some(at)
    }

    #[inline]
    fn find_numbered(&self, class: RegClass, number: u32) -> Option<usize> {
        let range = self.range_with(self.class_ranges[class.index()], number);
        if self.numbered.is_empty() {
            range
        } else {
            range.max(self.numbered.get(&(class, number)).copied())
        }
    }

    fn find(&self, name: &str) -> Option<usize> {
        if let Some((class, number, len)) = RegClass::leading(name.as_bytes())
            && len == name.len()
        {
            return self.find_numbered(class, number);
        }
        let in_range = |(prefix, number)| self.range_with(self.innermost_range(prefix), number);
        split_number(name).and_then(in_range).max(self.names.get(name).copied())
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.find(name).map(|at| &self.entries[at].value)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut T> {
        self.find(name).map(|at| &mut self.entries[at].value)
    }

    #[inline]
    pub fn get_numbered(&self, class: RegClass, number: u32) -> Option<&T> {
        self.find_numbered(class, number).map(|at| &self.entries[at].value)
    }
}
