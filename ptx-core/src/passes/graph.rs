//! The control-flow graph of a function's blocks.

use alloc::vec;
use alloc::vec::Vec;

use super::labels::{GraphError, Labels, Named};
use super::{Blocks, Flow, Step, StepKind};

/// Which block can follow which, as they stood when it was made. Block 0 is the entry.
///
/// The methods that take a block panic if there is no such block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    successors: Lists,
    predecessors: Lists,
    ends: Vec<End>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct End {
    falls_through: bool,
    returns: bool,
}

/// A list of blocks for each block, in one allocation.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Lists {
    /// One more than there are lists.
    starts: Vec<usize>,
    items: Vec<usize>,
}

impl Lists {
    fn get(&self, block: usize) -> &[usize] {
        &self.items[self.starts[block]..self.starts[block + 1]]
    }

    /// For each block, those whose lists have it.
    fn transposed(&self) -> Self {
        let mut starts = vec![0; self.starts.len()];
        self.items.iter().for_each(|&to| starts[to + 1] += 1);
        (1..starts.len()).for_each(|block| starts[block] += starts[block - 1]);
        let (mut items, mut next) = (vec![0; self.items.len()], starts.clone());
        for from in 0..self.starts.len() - 1 {
            for &to in self.get(from) {
                items[next[to]] = from;
                next[to] += 1;
            }
        }
        Self { starts, items }
    }
}

impl Graph {
    /// The number of blocks.
    pub fn block_count(&self) -> usize {
        self.ends.len()
    }

    /// The blocks that can run next, each once: the targets of its branches in their order, and then
    /// the block that it falls through to.
    pub fn successors(&self, block: usize) -> &[usize] {
        self.successors.get(block)
    }

    /// The blocks that can run just before it, each once, in ascending order.
    pub fn predecessors(&self, block: usize) -> &[usize] {
        self.predecessors.get(block)
    }

    /// The next block, if control can run into it without a branch.
    pub fn fall_through(&self, block: usize) -> Option<usize> {
        Some(block + 1).filter(|&next| self.ends[block].falls_through && next < self.ends.len())
    }

    /// Whether control can leave the function from it: by a return, or off the function's end.
    pub fn can_exit(&self, block: usize) -> bool {
        let End { falls_through, returns } = self.ends[block];
        returns || falls_through && block + 1 == self.ends.len()
    }

    /// Every edge, as a block and one of its successors.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.block_count())
            .flat_map(|from| self.successors(from).iter().map(move |&to| (from, to)))
    }

    /// The same graph for petgraph's algorithms. Block `n` is `NodeIndex::new(n)`, and weighs `n`.
    #[cfg(feature = "petgraph")]
    pub fn to_petgraph(&self) -> petgraph::graph::DiGraph<usize, ()> {
        let edge_count = self.successors.items.len();
        let mut graph = petgraph::graph::DiGraph::with_capacity(self.block_count(), edge_count);
        let nodes: Vec<_> = (0..self.block_count()).map(|block| graph.add_node(block)).collect();
        self.edges().for_each(|(from, to)| _ = graph.add_edge(nodes[from], nodes[to], ()));
        graph
    }
}

impl<S: Step> Blocks<S> {
    /// The control-flow graph, in a time linear in the steps and the edges.
    ///
    /// # Errors
    /// If a branch names no label in scope or one in the middle of a block, or a scope has a label
    /// twice.
    pub fn graph(&self) -> Result<Graph, GraphError<S::Label>> {
        let mut labels = Labels::new(self)?;
        // What each block's branches name. A table can come after its branch, so it is read later.
        let (mut named, mut ends) = (Vec::new(), Vec::with_capacity(self.len()));
        for (block, steps) in self.iter().enumerate() {
            let mut end = End { falls_through: true, returns: false };
            for (position, step) in steps.steps.iter().enumerate() {
                let at = (block, position);
                match step.kind() {
                    StepKind::Instruction(Flow::Next) => {}
                    StepKind::Instruction(flow) if end.falls_through => {
                        end.falls_through = flow.falls_through();
                        if let Flow::Return { .. } = flow {
                            end.returns = true;
                            continue;
                        }
                        let before = named.len();
                        for label in step.targets() {
                            named.push((block, labels.find(label, at)?));
                        }
                        named.extend((named.len() == before).then_some((block, Named::AnyLabel)));
                    }
                    StepKind::Table(_) => labels.read_table(step, at)?,
                    StepKind::Open => labels.enter()?,
                    StepKind::Close => labels.leave(),
                    _ => {}
                }
            }
            ends.push(end);
        }
        let successors = successors(&named, &ends, &labels);
        Ok(Graph { predecessors: successors.transposed(), successors, ends })
    }
}

fn successors<L>(named: &[(usize, Named)], ends: &[End], labels: &Labels<'_, L>) -> Lists {
    let mut lists = Lists { starts: vec![0], items: Vec::new() };
    let (mut named, mut last_added_by) = (named.iter().peekable(), vec![None; ends.len()]);
    for (block, end) in ends.iter().enumerate() {
        let mut add = |to: usize| {
            if last_added_by[to].replace(block) != Some(block) {
                lists.items.push(to);
            }
        };
        while let Some((_, named)) = named.next_if(|(from, _)| *from == block) {
            labels.blocks(named).iter().copied().for_each(&mut add);
        }
        if end.falls_through && block + 1 < ends.len() {
            add(block + 1);
        }
        lists.starts.push(lists.items.len());
    }
    lists
}
