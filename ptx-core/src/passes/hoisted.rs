//! A branch can name a label that stands later in its scope. So a walk through code gathers all
//! labels first, and declares those of a scope when that scope opens.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::{self, Peekable};

/// The first walk, which notes each label with its scope. Scopes are numbered as they open.
pub(crate) struct Gathered<T> {
    labels: Vec<(usize, T)>,
    open: Vec<usize>,
    opened: usize,
}

impl<T> Gathered<T> {
    pub fn new() -> Self {
        Self { labels: Vec::new(), open: Vec::new(), opened: 0 }
    }

    pub fn open(&mut self) {
        self.opened += 1;
        self.open.push(self.opened);
    }

    pub fn close(&mut self) {
        self.open.pop();
    }

    pub fn add(&mut self, label: T) {
        self.labels.push((self.open.last().copied().unwrap_or(0), label));
    }

    pub fn hoist(mut self) -> Hoisted<T> {
        self.labels.sort_by_key(|&(scope, _)| scope);
        Hoisted { labels: self.labels.into_iter().peekable(), next_scope: 0 }
    }
}

/// The labels of the scopes that the second walk has not opened yet.
pub(crate) struct Hoisted<T> {
    labels: Peekable<vec::IntoIter<(usize, T)>>,
    next_scope: usize,
}

impl<T> Hoisted<T> {
    /// The labels of the scope that opens now. The first is the outermost.
    pub fn enter(&mut self) -> impl Iterator<Item = T> {
        let scope = self.next_scope;
        self.next_scope += 1;
        iter::from_fn(move || Some(self.labels.next_if(|&(its, _)| its == scope)?.1))
    }
}
