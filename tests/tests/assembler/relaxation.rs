//! Each branch grows only when it must.

use std::fmt::Write;

use proptest::prelude::*;
use ptx_tests::toy::COUNT;

use super::{build, program};

#[test]
fn a_branch_takes_the_shortest_of_its_three_forms() {
    let forward = |gap: usize| build(&format!("bz a; .zero {gap}; a:")).len() - gap;
    assert_eq!([252, 254, 4090, 4092].map(forward), [2, 4, 4, 6]);
    let backward = |gap: usize| build(&format!("a: .zero {gap}; bz a")).len() - gap;
    assert_eq!([256, 258, 4096, 4098].map(backward), [2, 4, 4, 6]);
    assert_eq!(build("bz a; .zero 5000; a:")[..6], build("bnz 6; j 5004"));
    assert_eq!(build("bz . + 5000"), build("bnz 6; j 4998"));
}

#[test]
fn two_branches_that_fit_only_together_stay_short() {
    assert_eq!(build("bz b; a: .zero 250; bz a - 2; b:").len(), 254);
}

/// A branch over `reach` others, and then `gap` bytes and an alignment.
#[derive(Clone, Copy, Debug)]
struct Piece {
    reach: isize,
    gap: usize,
    boundary: usize,
}

fn target(pieces: &[Piece], at: usize) -> usize {
    at.saturating_add_signed(pieces[at].reach).min(pieces.len())
}

fn text(pieces: &[Piece]) -> String {
    let mut text = String::new();
    for (at, Piece { gap, boundary, .. }) in pieces.iter().enumerate() {
        let to = target(pieces, at);
        writeln!(text, "p{at}: counted p{to}; .zero {gap}; .align {boundary}").unwrap();
    }
    text + &format!("p{}:", pieces.len())
}

/// The address of each piece, by the slow and plain method.
fn addresses(pieces: &[Piece]) -> Vec<u64> {
    let mut sizes = vec![2; pieces.len()];
    loop {
        let mut starts = vec![0];
        for (piece, size) in pieces.iter().zip(&sizes) {
            starts
                .push((starts.last().unwrap() + size + piece.gap).next_multiple_of(piece.boundary));
        }
        let needed = |at: usize| match starts[target(pieces, at)] as isize - starts[at] as isize {
            -256..256 => 2,
            -4096..4096 => 4,
            _ => 6,
        };
        let step = |at: usize| if needed(at) > sizes[at] { sizes[at] + 2 } else { sizes[at] };
        let grown: Vec<_> = (0..pieces.len()).map(step).collect();
        if grown == sizes {
            return starts.into_iter().map(|start| start as u64).collect();
        }
        sizes = grown;
    }
}

fn built_addresses(pieces: &[Piece]) -> Vec<u64> {
    let program = program(&text(pieces));
    (0..=pieces.len()).map(|at| program.symbol(&format!("p{at}")).unwrap()).collect()
}

/// Chains in which each branch just fits until the next one in the chain grows.
fn chains(len: usize) -> Vec<Vec<Piece>> {
    let piece = |reach, gap| Piece { reach, gap, boundary: 1 };
    let with = |mut pieces: Vec<Piece>, at: usize, gap| {
        pieces[at].gap += gap;
        pieces
    };
    let sparse =
        |reach| (0..len).map(|at| piece(reach, if at % 2 == 0 { 124 } else { 126 })).collect();
    let aligned = (0..len).map(|_| Piece { reach: -1, gap: 254, boundary: 2 }).collect();
    vec![
        with(sparse(2), len - 1, 300),
        with(vec![piece(-1, 254); len], 0, 300),
        with(aligned, 0, 300),
        // Each of these fits until all that it passes over have grown.
        with(vec![piece(65, 0); len], len - 1, 300),
        with(vec![piece(-65, 0); len], 0, 300),
    ]
}

#[test]
fn a_chain_of_branches_grows_to_its_end() {
    for pieces in chains(300) {
        let wanted = addresses(&pieces);
        assert_eq!(built_addresses(&pieces), wanted);
        let gaps: usize = pieces.iter().map(|piece| piece.gap).sum();
        assert!(wanted[300] as usize - gaps > 3 * 300, "most of {:?} grow", pieces[1]);
    }
}

#[test]
fn the_work_for_each_branch_of_a_chain_does_not_grow_with_its_length() {
    for len in [500, 3_000] {
        for pieces in chains(len) {
            COUNT.set(0);
            build(&text(&pieces));
            assert!(COUNT.get() < 25 * len, "{} for {len} of {:?}", COUNT.get(), pieces[1]);
        }
    }
}

#[test]
fn a_chain_goes_on_through_padding_that_is_far_away() {
    let spacer = "bz 1f; 1:";
    let link = |n: usize| {
        // Links that pass over different numbers of branches are followed apart.
        let (passed, to) = (n % 2 * 16, format!("a{n}"));
        let (between, inside) = (spacer.repeat(41), spacer.repeat(passed));
        let gap = if n == 0 { 300 } else { 256 - 2 * passed };
        format!("{between} {to}: {inside} .zero {gap}; .align 4; b{n}: bz {to}; c{n}:\n")
    };
    let program = program(&(0..120).map(link).collect::<String>());
    let size =
        |n| program.symbol(&format!("c{n}")).unwrap() - program.symbol(&format!("b{n}")).unwrap();
    assert!((0..120).all(|n| size(n) == 4));
}

#[test]
fn a_chain_goes_on_through_constants() {
    let link = |n: usize| {
        let spacers = "bz 1f; 1:".repeat(62);
        format!("t{n} = a{}; .half t{n} & 1; a{n}: bz t{n}; {spacers}\n", n + 2)
    };
    let program = program(&((0..200).map(link).collect::<String>() + "a200: .zero 300; a201:"));
    assert_eq!(program.code().len(), 200 * 130 + 300);
}

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn the_layout_is_the_least_in_which_all_reach(
        pieces in prop::collection::vec((-3..=3_isize, prop_oneof![40..44_usize, 61..65_usize, 125..128_usize, 1020..1024_usize]), 1..200)
    ) {
        let pieces: Vec<_> = pieces.into_iter().map(|(reach, half)| Piece { reach, gap: 2 * half, boundary: 1 }).collect();
        prop_assert_eq!(built_addresses(&pieces), addresses(&pieces));
    }

    #[test]
    fn alignments_move_as_the_branches_grow(
        pieces in prop::collection::vec((-3..=3_isize, 38..66_usize, 0..5_u32), 1..60)
    ) {
        let pieces: Vec<_> = pieces.into_iter().map(|(reach, half, bits)| Piece { reach, gap: 2 * half, boundary: 1 << bits }).collect();
        prop_assert_eq!(built_addresses(&pieces), addresses(&pieces));
    }
}
