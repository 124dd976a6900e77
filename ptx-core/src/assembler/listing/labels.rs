//! The labels of a listing, and their names.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use hashbrown::HashMap;

use crate::assembler::Language;
use crate::machine::Label;
use crate::print::{Hooks, Printer, TokenKind};

#[derive(Clone, Debug, Default)]
pub struct Labels {
    /// The offset in the code and the name of each, in the order of the code. A label is a
    /// position here.
    all: Vec<(usize, String)>,
    /// Each name in use, and how many have been made from it.
    taken: HashMap<String, usize>,
}

impl Labels {
    pub fn of_symbols<I: Language>(symbols: &[(String, u64)], origin: u64, len: usize) -> Self {
        let mut labels = Self::default();
        labels.taken.insert(I::SYNTAX.here.into(), 0);
        for (name, address) in symbols {
            if let Some(offset) =
                usize::try_from(address.wrapping_sub(origin)).ok().filter(|&at| at <= len)
            {
                labels.add(offset, readable::<I>(name));
            }
        }
        labels.all.sort_by_key(|label| label.0);
        labels
    }

    /// Gives a label to each of `targets` that is one of `starts` and has none.
    pub fn add_targets(&mut self, mut targets: Vec<u64>, starts: &[usize], origin: u64) {
        targets.sort_unstable();
        targets.dedup();
        let offsets =
            targets.iter().filter_map(|address| usize::try_from(address.wrapping_sub(origin)).ok());
        let is_new = |&offset: &usize| {
            starts.binary_search(&offset).is_ok() && self.at(offset).next().is_none()
        };
        for offset in offsets.filter(is_new).collect::<Vec<_>>() {
            self.add(offset, format!("L{:04X}", origin.wrapping_add(offset as u64)));
        }
        self.all.sort_by_key(|label| label.0);
        self.taken = HashMap::new();
    }

    fn add(&mut self, offset: usize, wanted: String) {
        let mut name = wanted.clone();
        while self.taken.contains_key(&name) {
            let count = self.taken.entry_ref(&wanted).or_default();
            *count += 1;
            name = format!("{wanted}_{count}");
        }
        self.taken.insert(name.clone(), 0);
        self.all.push((offset, name));
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &str)> {
        self.all.iter().map(|(offset, name)| (*offset, name.as_str()))
    }

    pub fn offsets(&self) -> impl Iterator<Item = usize> {
        self.all.iter().map(|label| label.0)
    }

    pub fn at(&self, offset: usize) -> impl Iterator<Item = Label> {
        let first = self.all.partition_point(|label| label.0 < offset);
        let count =
            self.all[first..].iter().map_while(move |label| (label.0 == offset).then_some(()));
        count.zip(first..).map(|((), at)| Label(at as u32))
    }

    pub fn name(&self, label: Label) -> Option<&str> {
        self.all.get(label.0 as usize).map(|(_, name)| name.as_str())
    }
}

impl Hooks for Labels {
    fn label(&self, label: Label, printer: &mut Printer<'_>) {
        printer.token(TokenKind::Symbol, self.name(label).unwrap_or_default());
    }
}

/// `name`, with `_` for what the language would not take as part of it.
fn readable<I: Language>(name: &str) -> String {
    let dialect = I::DIALECT;
    let is_name = |text: &str| {
        dialect.leading_name(text.as_bytes()) == Some(text)
            && dialect.blanks_len(text.as_bytes()) == 0
            && !I::SYNTAX.is_local(text)
            && I::SYNTAX.operator_at(text.as_bytes()).is_none()
    };
    if is_name(name) && name.is_ascii() {
        return name.into();
    }
    let continues = |c: char| {
        c.is_ascii() && dialect.leading_name(&[b'_', c as u8]).is_some_and(|name| name.len() == 2)
    };
    let changed: String = name.chars().map(|c| if continues(c) { c } else { '_' }).collect();
    if is_name(&changed) { changed } else { format!("_{changed}") }
}
