//! Names in nested scopes, with ranges such as `%r<300>` left unexpanded.

use alloc::collections::BTreeSet;
use alloc::format;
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
    /// For each prefix, what [`first_unfit`](Self::first_unfit) has found so far.
    runs: HashMap<Name, Run>,
}

/// The names from `prefix0` up to `checked` were fit, but those in `changed` have to be seen again.
#[derive(Clone, Debug, Default)]
struct Run {
    checked: u32,
    changed: BTreeSet<u32>,
}

#[derive(Clone, Debug)]
struct Entry<T> {
    key: Key,
    /// How many names a range has.
    count: u32,
    /// The entry with the same key in an outer scope.
    hides: Option<usize>,
    wider: Option<Wider>,
    value: T,
}

/// The ranges around a range that reach further, as a list in which each is wider than the last.
///
/// `%r9` can lie under thousands of narrower ranges, so the list has shortcuts, laid out as in
/// Myers's random-access stack. A search takes logarithmic time.
#[derive(Clone, Copy, Debug)]
struct Wider {
    next: usize,
    shortcut: usize,
    len: usize,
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
            runs: HashMap::new(),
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
        if !self.runs.is_empty() {
            self.note_change(&key);
        }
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
        let wider = self.range_with(hides, count).map(|next| self.list_from(next));
        self.entries.push(Entry { key, count, hides, wider, value });
    }

    /// The list of wider ranges that starts with `next`. Two equal shortcuts in a row make one.
    fn list_from(&self, next: usize) -> Wider {
        let rest =
            |at: usize| self.entries[at].wider.unwrap_or(Wider { next: at, shortcut: at, len: 0 });
        let near = rest(next);
        let far = rest(near.shortcut);
        let are_equal = near.len - far.len == far.len - rest(far.shortcut).len;
        Wider { next, shortcut: if are_equal { far.shortcut } else { next }, len: near.len + 1 }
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

    /// The first of `range` and those that it hides to reach `number`.
    #[inline]
    fn range_with(&self, range: Option<usize>, number: u32) -> Option<usize> {
        let mut at = range?;
        while number >= self.entries[at].count {
            let Wider { next, shortcut, .. } = self.entries[at].wider?;
            at = if number >= self.entries[shortcut].count { shortcut } else { next };
        }
        Some(at)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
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
        let may_be_in_range = !self.ranges.is_empty() || name.starts_with('%');
        let range = may_be_in_range.then(|| split_number(name).and_then(in_range)).flatten();
        range.max(self.names.get(name).copied())
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.find(name).map(|at| &self.entries[at].value)
    }

    pub fn get_range(&self, prefix: &str) -> Option<&T> {
        self.innermost_range(prefix).map(|at| &self.entries[at].value)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut T> {
        self.find(name).map(|at| &mut self.entries[at].value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn get_numbered(&self, class: RegClass, number: u32) -> Option<&T> {
        self.find_numbered(class, number).map(|at| &self.entries[at].value)
    }

    /// The number of the first name in `prefix<count>` that is missing or not `is_fit`.
    ///
    /// A name is looked up again only after it has changed, so `is_fit` must always be the same.
    pub fn first_unfit(
        &mut self,
        prefix: &Name,
        count: u32,
        is_fit: fn(&T) -> bool,
    ) -> Option<u32> {
        let stem = prefix.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_unfit =
            |table: &Self, number| !table.get(&format!("{prefix}{number}")).is_some_and(is_fit);
        // A range changes many names at once, which no run keeps track of.
        if self.innermost_range(stem).is_some() {
            return (0..count).find(|&number| is_unfit(self, number));
        }
        let mut run = self.runs.remove(prefix).unwrap_or_default();
        let unfit = loop {
            let number = run.changed.first().copied().unwrap_or(run.checked);
            if number >= count || is_unfit(self, number) {
                break Some(number).filter(|&number| number < count);
            }
            if run.changed.pop_first().is_none() {
                run.checked += 1;
            }
        };
        self.runs.insert(prefix.clone(), run);
        unfit
    }

    #[cold]
    fn note_change(&mut self, key: &Key) {
        let name = match key {
            Key::Name(name) => name.as_str().into(),
            Key::Numbered(class, number) => format!("{}{number}", class.prefix()),
            Key::Range(_) | Key::ClassRange(_) => return,
        };
        // `L12` is in the runs of both `L` and `L1`.
        let digits =
            name.bytes().rev().take(u32::MAX.ilog10() as usize + 1).take_while(u8::is_ascii_digit);
        for digits in 1..=digits.count() {
            let (prefix, number) = name.split_at(name.len() - digits);
            if let (Some(run), Ok(number)) = (self.runs.get_mut(prefix), number.parse::<u32>()) {
                run.changed.extend((number < run.checked).then_some(number));
            }
        }
    }
}
