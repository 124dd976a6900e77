//! Which functions and variables refer to which.

use alloc::vec;
use alloc::vec::Vec;

use super::symbols::{Context, SymbolKind, SymbolTable};
use crate::nvptx::scope::walk::Declared;

/// A graph whose nodes are the positions of a [`SymbolTable`]'s symbols, and one node more.
///
/// That one stands for pointers. It leads to each function whose address is taken anywhere.
/// Whatever takes such an address or calls through one leads to it, as it does in ptxas.
pub(in crate::nvptx) struct References {
    edges: Vec<Vec<usize>>,
}

/// Whether to name a kernel, in order to launch it, is to refer to it.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::nvptx) enum Launches {
    Follow,
    /// The launched kernel runs with resources of its own.
    Ignore,
}

impl References {
    pub fn new(table: &SymbolTable<'_>, launches: Launches) -> Self {
        let pointers = table.all.len();
        let mut edges = vec![Vec::new(); pointers + 1];
        for mention in &table.mentions {
            let (Some(from), Some(to)) = (mention.from, mention.symbol) else { continue };
            let symbol = &table.all[to];
            match (symbol.kind(), mention.context) {
                (SymbolKind::Function, Context::Operand | Context::Initializer) => {
                    edges[from].extend([to, pointers]);
                    edges[pointers].push(to);
                    // Without the table that holds it, the address would be taken no more.
                    edges[pointers]
                        .extend((mention.context == Context::Initializer).then_some(from));
                }
                (SymbolKind::Kernel, _) if launches == Launches::Ignore => {}
                // A function's own head names it too.
                (_, Context::Directive) if from == to => {}
                (SymbolKind::Kernel | SymbolKind::Function | SymbolKind::Variable(_), _) => {
                    edges[from].push(to);
                }
                (_, Context::Call) if !matches!(symbol.binding.declared, Declared::Param(..)) => {
                    edges[from].push(pointers);
                }
                _ => {}
            }
        }
        edges.iter_mut().for_each(distinct);
        Self { edges }
    }

    /// For each node, whether one of `roots` leads to it.
    pub fn reached_from(&self, roots: impl IntoIterator<Item = usize>) -> Vec<bool> {
        spread(&self.edges, roots).iter().map(Option::is_some).collect()
    }

    /// For each node, one of `goals` that it is or leads to.
    pub fn leading_to(&self, goals: impl IntoIterator<Item = usize>) -> Vec<Option<usize>> {
        let mut reversed = vec![Vec::new(); self.edges.len()];
        for (from, edges) in self.edges.iter().enumerate() {
            edges.iter().for_each(|&to| reversed[to].push(from));
        }
        spread(&reversed, goals)
    }

    /// Prepares to list, for many kernels, the `goals` that each leads to.
    ///
    /// Nodes that lead to none are cut off, and a chain of calls becomes one edge. So a thousand
    /// kernels do not each walk all that they share.
    pub fn search_for(&self, goals: impl IntoIterator<Item = usize>) -> Search {
        let mut is_goal = vec![false; self.edges.len()];
        let leads = self.leading_to(goals.into_iter().inspect(|&goal| is_goal[goal] = true));
        let useful = |(from, edges): (usize, &Vec<usize>)| -> Vec<_> {
            edges.iter().copied().filter(|&to| to != from && leads[to].is_some()).collect()
        };
        let mut edges: Vec<_> = self.edges.iter().enumerate().map(useful).collect();
        for start in 0..edges.len() {
            // Such a chain cannot be a circle, which would lead to no goal.
            let (mut chain, mut end) = (Vec::new(), start);
            while let (&[only], false) = (&edges[end][..], is_goal[end]) {
                chain.push(end);
                end = only;
            }
            chain.into_iter().for_each(|link| edges[link][0] = end);
        }
        Search { seen_from: vec![None; edges.len()], edges, is_goal }
    }
}

fn distinct(nodes: &mut Vec<usize>) {
    nodes.sort_unstable();
    nodes.dedup();
}

/// For each node, a root that leads to it.
fn spread(edges: &[Vec<usize>], roots: impl IntoIterator<Item = usize>) -> Vec<Option<usize>> {
    let mut sources = vec![None; edges.len()];
    let mut stack: Vec<_> = roots.into_iter().map(|root| (root, root)).collect();
    while let Some((node, root)) = stack.pop() {
        if sources[node].is_none() {
            sources[node] = Some(root);
            stack.extend(edges[node].iter().map(|&next| (next, root)));
        }
    }
    sources
}

/// Made by [`References::search_for`].
pub(in crate::nvptx) struct Search {
    edges: Vec<Vec<usize>>,
    is_goal: Vec<bool>,
    seen_from: Vec<Option<usize>>,
}

impl Search {
    /// The goals that `root` leads to. Ask once for each root.
    pub fn goals_of(&mut self, root: usize) -> Vec<usize> {
        let (mut goals, mut stack) = (Vec::new(), vec![root]);
        while let Some(node) = stack.pop() {
            if self.seen_from[node].replace(root) != Some(root) {
                goals.extend(self.is_goal[node].then_some(node));
                stack.extend(&self.edges[node]);
            }
        }
        goals
    }
}
