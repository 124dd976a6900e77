//! PTX functions as blocks: splitting, the graph, and rewriting branches.

use petgraph::algo::dominators;
use petgraph::graph::NodeIndex;
use proptest::prelude::*;
use ptx_core::nvptx::isa::Inst;
use ptx_core::nvptx::module::{Guard, Module, Statement};
use ptx_core::nvptx::{Name, Ptx, Reg};
use ptx_core::passes::{Blocks, Branch, Graph, GraphErrorKind};
use ptx_core::ptx_instr;

use crate::{body_text, kernel};

fn graph(body: &str) -> Graph {
    Blocks::split(&kernel(body).body).graph().unwrap()
}

/// Each block's successors, and `x` if it can exit.
fn shape(body: &str) -> String {
    let graph = graph(body);
    let block = |block| {
        let successors: String = graph.successors(block).iter().map(usize::to_string).collect();
        successors + if graph.can_exit(block) { "x" } else { "" }
    };
    (0..graph.block_count()).map(block).collect::<Vec<_>>().join(" ")
}

fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

#[test]
fn every_way_out_of_a_block_has_its_edges() {
    for (body, expected) in [
        ("", "x"),
        ("call f; bar.sync 0;", "x"),
        ("@%p1 ret; @!%p1 exit; @%p2 trap; trap; ret;", "1x 2x 3x x x"),
        ("A: @%p1 bra A;", "0x"),
        ("@%p1 bra A; A: ret;", "1 x"),
        ("@%p1 bra B; bra.uni A; A: ret; B: exit;", "21 x x"),
        ("@%p1 bra B; @%p2 bra A; A: ret; B: exit;", "31 2 x x"),
        ("bra A; bra B; A: ret; B: ret;", "1 x x"),
        ("bra END; END:", "1 x"),
        ("T: .branchtargets B, A, B; brx.idx %r1, T; ret; A: ret; B: ret;", "32 x x x"),
        ("T: .branchtargets L<2>; @%p1 brx.idx %r1, T; ret; L0: ret; L1: ret;", "231 x x x"),
    ] {
        assert_eq!(shape(body), expected, "{body}");
    }
}

#[test]
fn a_label_means_that_of_the_innermost_scope() {
    assert_eq!(shape("{ W: @%p1 bra W; } { W: @%p1 bra W; } ret;"), "01 12 x");
    assert_eq!(shape("A: @%p1 ret; { @%p1 bra A; ret; A: @%p1 ret; } bra A;"), "1x 32 x 4x 0");
    assert_eq!(shape("A: @%p1 ret; T: .branchtargets A; { A: brx.idx %r1, T; }"), "1x 0");
}

#[test]
fn labels_that_no_branch_names_start_no_block() {
    assert_eq!(shape("$begin: membar.gl; $tmp: membar.gl; ret; $end:"), "x");
}

#[test]
fn a_bad_label_is_an_error_with_its_place() {
    for (body, kind, label, line) in [
        ("ret;\nbra A;", GraphErrorKind::Unknown, "A", 4),
        ("{ A: ret; }\n\nbra A;", GraphErrorKind::Unknown, "A", 5),
        ("A: ret;\nA: ret;", GraphErrorKind::Duplicate, "A", 4),
        ("L0: T: .branchtargets L<4000000000>;", GraphErrorKind::Unknown, "L1", 3),
    ] {
        let blocks = Blocks::split(kernel(body).body);
        let error = blocks.graph().unwrap_err();
        assert_eq!((error.kind(), error.label().as_str()), (kind, label), "{body}");
        let place = blocks[error.block()].steps[error.step()].place().to_string();
        assert!(place.starts_with(&format!("{line}:")), "{body}: {place}");
    }
    let mut blocks = Blocks::split(kernel("membar.gl; A: membar.gl;").body);
    blocks[0].insert_branch(Branch::Unconditional(name("A")));
    assert_eq!(blocks.graph().unwrap_err().kind(), GraphErrorKind::InsideBlock);
    assert_eq!(Blocks::split(blocks.join()).graph().unwrap().successors(1), [1]);
}

#[test]
fn each_ending_is_analysed_and_counted() {
    for (body, expected, count) in [
        ("membar.gl;", "falls through", 0),
        ("bra A;", "to A", 1),
        ("bra A; bra B;", "to A", 2),
        ("@!%p1 bra A;", "@!%p1 to A", 1),
        ("@%p1 bra A; .loc 1 2 3 bra B;", "@%p1 to A or B", 2),
        ("@%p1 bra A; bra B; bra C;", "@%p1 to A or B", 3),
        ("ret;", "unknown", 0),
        ("@%p1 exit;", "unknown", 0),
        ("brx.idx %r1, T;", "unknown", 0),
    ] {
        let mut blocks = Blocks::split(kernel(body).body);
        let guard = |guard: Option<&Guard>| {
            let guard = guard.unwrap();
            format!("@{}{}", if guard.is_negated() { "!" } else { "" }, guard.predicate())
        };
        let found = match blocks[0].analyze_branch() {
            Some(Branch::FallThrough) => "falls through".into(),
            Some(Branch::Unconditional(to)) => format!("to {to}"),
            Some(Branch::Conditional(when, to)) => format!("{} to {to}", guard(when.guard())),
            Some(Branch::TwoWay(when, to, or)) => {
                format!("{} to {to} or {or}", guard(when.guard()))
            }
            None => "unknown".into(),
        };
        assert_eq!((found.as_str(), blocks[0].remove_branch()), (expected, count), "{body}");
    }
}

#[test]
fn a_dead_branch_leaves_its_comment() {
    let mut function = kernel("bra A; /* dead */ bra B;");
    function.edit_blocks(|blocks| blocks[0].analyze_branch_mut());
    assert_eq!(body_text(&function), "bra A; /* dead */");
}

#[test]
fn new_branches_keep_the_scope_comments_and_positions_of_the_old() {
    let mut function =
        kernel("{ .reg .pred p;\n@p bra.uni A; // one\n.loc 1 2 3\nbra B; // two\n}");
    function.edit_blocks(|blocks| {
        let Some(Branch::TwoWay(when, to, or)) = blocks[0].analyze_branch() else { panic!() };
        blocks[0].remove_branch();
        blocks[0].insert_branch(Branch::TwoWay(when.reverse_condition().unwrap(), or, to));
    });
    let expected = "{ .reg .pred p; @!p bra.uni B; // one .loc 1 2 3 bra.uni A; // two }";
    assert_eq!(body_text(&function), expected);
}

#[test]
fn a_guard_makes_a_condition() {
    let mut function = kernel("membar.gl;");
    let branch = Branch::Conditional(Guard::unless(Reg::p(3)).into(), name("A"));
    assert_eq!(function.edit_blocks(|blocks| blocks[0].insert_branch(branch)), 1);
    assert_eq!(body_text(&function), "membar.gl; @!%p3 bra A;");
}

#[test]
fn a_set_that_includes_ours_adds_a_branch_of_its_own() {
    #[ptx_instr(isa = Ptx)]
    #[derive(Clone, Debug, PartialEq)]
    enum Extended {
        #[ptx_instr("bra.zero <0>, <1>", flags(is_branch, is_conditional))]
        IfZero(Reg, #[ptx_instr(target)] Name),
        #[ptx_instr(nest)]
        Shipped(Inst),
    }

    let text = ".version 9.0 .target sm_90 .entry k { A: bra.zero %r1, B; bra.uni A; B: ret; }";
    let mut module: Module<Extended> = text.parse().unwrap();
    let before = module.clone();
    module.functions_mut().next().unwrap().edit_blocks(|blocks| {
        assert_eq!(blocks.graph().unwrap().successors(0), [1, 0]);
        let branch = blocks[0].analyze_branch().unwrap();
        assert!(matches!(&branch, Branch::TwoWay(when, ..) if when.reverse_condition().is_none()));
        assert_eq!((blocks[0].remove_branch(), blocks[0].insert_branch(branch)), (2, 2));
    });
    assert_eq!(module, before);
}

#[test]
fn petgraph_finds_the_dominators() {
    let graph = graph("@%p1 bra B; membar.gl; bra C; B: membar.gl; C: ret;").to_petgraph();
    let dominators = dominators::simple_fast(&graph, NodeIndex::new(0));
    assert_eq!(graph.edge_count(), 4);
    assert_eq!(dominators.immediate_dominator(NodeIndex::new(3)), Some(NodeIndex::new(0)));
}

#[test]
fn unbalanced_scopes_do_no_harm() {
    let mut function = kernel("A: @%p1 ret; bra A;");
    function
        .body
        .splice(2..2, [Statement::Close, Statement::Close, Statement::Open].map(Into::into));
    assert_eq!(Blocks::split(&function.body).graph().unwrap().successors(1), [0]);
    assert_eq!(function.defs_and_uses().uses(1).count(), 1);
}

/// Bodies in which the labels `L0` to `L3` each stand once, in any order among other statements.
fn bodies() -> impl Strategy<Value = String> {
    let statement = (0..8, 0..4_usize).prop_map(|(kind, label)| match kind {
        0 => format!("bra.uni L{label};"),
        1 => format!("@%p1 bra L{label};"),
        2 => format!("{{ .reg .pred q; @!q bra L{label}; }}"),
        3 => ["ret;", "@%p1 ret;", "{ ret; }", "{ }"][label].into(),
        4 => format!(".loc 1 {label} 0"),
        5 => "// note\nmembar.gl;".into(),
        _ => "membar.gl;".into(),
    });
    let with_labels = |mut statements: Vec<String>| {
        statements.extend((0..4).map(|label| format!("L{label}:")));
        statements
    };
    let statements = prop::collection::vec(statement, 0..16).prop_map(with_labels);
    statements.prop_shuffle().prop_map(|statements| statements.join("\n"))
}

/// The pairs of statements that can run one after the other, found without any blocks.
fn statement_edges(body: &[ptx_core::nvptx::module::Node<Statement>]) -> Vec<(usize, usize)> {
    let next = |from: usize| (from..body.len()).find(|&at| body[at].as_instruction().is_some());
    let mut edges = Vec::new();
    for (at, statement) in body.iter().enumerate() {
        let Some(guarded) = statement.as_instruction() else { continue };
        if let Inst::Bra(bra) = &guarded.instruction {
            let label = body.iter().position(|s| s.value == Statement::Label(bra.target.clone()));
            edges.extend(next(label.unwrap()).map(|to| (at, to)));
        }
        if guarded.guard.is_some() || !matches!(guarded.instruction, Inst::Bra(_) | Inst::Ret(_)) {
            edges.extend(next(at + 1).map(|to| (at, to)));
        }
    }
    edges
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(6), ..ProptestConfig::default() })]

    #[test]
    fn blocks_join_to_the_same_body_and_their_graph_is_that_of_the_statements(body in bodies()) {
        let body = kernel(&body).body;
        let blocks = Blocks::split(body.clone());
        let (graph, ranges) = (blocks.graph().unwrap(), blocks.ranges().collect::<Vec<_>>());
        let block_of = |at| ranges.iter().position(|range| range.contains(&at)).unwrap();
        let head = |block: usize| ranges[block].start + blocks[block].head();
        let all = statement_edges(&body);
        let is_live = |at| at == head(block_of(at)) || all.iter().any(|&(from, to)| to == at && from < at);
        let mut expected = Vec::new();
        for &(from, to) in &all {
            if to == head(block_of(to)) {
                expected.extend(is_live(from).then(|| (block_of(from), block_of(to))));
            } else {
                prop_assert!(block_of(from) == block_of(to) && from < to, "a way into a block");
            }
        }
        let mut edges: Vec<_> = graph.edges().filter(|&(_, to)| head(to) < ranges[to].end).collect();
        expected.sort_unstable();
        expected.dedup();
        edges.sort_unstable();
        prop_assert_eq!(edges, expected);
        for block in 0..blocks.len() {
            let sources = graph.edges().filter(|edge| edge.1 == block).map(|edge| edge.0);
            prop_assert_eq!(graph.predecessors(block), sources.collect::<Vec<_>>());
        }
        prop_assert_eq!(blocks.join(), body);
    }

    #[test]
    fn reinserting_every_branch_keeps_the_graph(body in bodies()) {
        let mut blocks = Blocks::split(kernel(&body).body);
        let before = blocks.graph().unwrap();
        for block in blocks.iter_mut() {
            let Some(branch) = block.analyze_branch_mut() else { continue };
            prop_assert_eq!(block.remove_branch(), block.insert_branch(branch.clone()));
            prop_assert_eq!(block.analyze_branch(), Some(branch));
        }
        prop_assert_eq!(blocks.graph().unwrap(), before);
    }
}
