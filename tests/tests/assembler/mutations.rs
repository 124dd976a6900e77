//! Any text builds, or is refused with a place.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use ptx_tests::assembling;
use ptx_tests::toy::Inst;

const SAMPLES: &[&str] = &[
    include_str!("../../data/mos6502/primes.s"),
    include_str!("../../data/mos6502/operands.s"),
    include_str!("../../data/mos6502/labels.s"),
    include_str!("../../data/riscv/local_labels.s"),
    "a: bz 1f; li n; .zero 250; .align 8; 1: j a + 2; .half a - ., n\nn = (1b - a) / 2",
    "1: li %rel_hi(b); li %rel_lo(1b); la b; .exact 1; .ascii \"a\\n\"; .org 8; .equ b, .",
    "a: ds_read_b32 v1, v[1+1] offset:b-a\n.p2align 4\nb: .long 1",
];

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "a", "b", "n", "1b", "1f", "1:", "a:", ".", "*", "0", "9", "-1", "<<63", "0x7fffffffffffffff", "$",
    "-", "+", "/", "%", "|", "<", "(", ")", ",", "=", ":", ";", "'", "\"", "\\", "/*", "*/", "#", " ",
    "\n", "\r", "\0", "\u{feff}", "\u{a0}", "\u{e9}", "%rel_hi ", "%rel_lo ",
];

const HEADS: &[&str] =
    &["li", "bz", "j", "s.j", "la", ".half", ".zero", ".align", ".org", ".exact", ".equ n,", "m ="];
const VALUES: &[&str] =
    &["a", "b", "1b", "1f", ".", "n", "m", "0", "2", "256", "4096", "%rel_hi(b)", "%rel_lo(1b)"];

/// A statement of the toy machine, which may depend on any other.
fn statement() -> impl Strategy<Value = String> {
    let operator = select(&["+", "-", "-", "-", "&", "/"][..]);
    (select(HEADS), select(VALUES), prop::option::of((operator, select(VALUES)))).prop_map(
        |(head, left, rest)| match rest {
            Some((operator, right)) => format!("{head} {left} {operator} {right}\n"),
            None => format!("{head} {left}\n"),
        },
    )
}

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn a_damaged_program(
        sample in select(SAMPLES),
        edits in prop::collection::vec((any::<Index>(), 0..4_usize, select(PIECES)), 1..4),
    ) {
        let mut text = sample.as_bytes().to_vec();
        for (at, cut, piece) in edits {
            let at = at.index(text.len());
            text.splice(at..text.len().min(at + cut), piece.bytes());
        }
        assembling::assemblies(&text);
    }

    #[test]
    fn statements_that_depend_on_each_other(
        parts in prop::array::uniform3(prop::collection::vec(statement(), 0..3)),
    ) {
        let [first, second, third] = parts.map(|part| part.concat());
        let text = format!("1: {first}a: {second}b: {third}1:");
        assembling::assembly::<Inst>((), text.as_bytes());
    }
}
