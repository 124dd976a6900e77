//! How the time for a line grows with the program, in the shapes that strain an assembler.

use std::hint::black_box;
use std::time::Instant;

use ptx_core::assembler::Assembler;

use crate::riscv::{Cpu, Inst};

const LINES: [usize; 3] = [10_000, 100_000, 1_000_000];
const ROUNDS: usize = 3;

/// A name, and the text of about so many lines.
type Shape = (&'static str, fn(usize) -> String);

const SHAPES: &[Shape] = &[
    ("forward", forward),
    ("backward", backward),
    ("nested", nested),
    ("aligned", aligned),
    ("local-labels", local_labels),
    ("constants", constants),
    ("chain-and-constants", chain_and_constants),
    ("errors", |lines| "j nowhere\nfrob a0\n".repeat(lines / 2)),
];

fn each(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

/// Each branch just fits until the next one grows, and the last does not fit.
fn forward(lines: usize) -> String {
    let count = lines / 2;
    each(count, |n| format!("a{n}: beqz a0, a{}\n.zero {}\n", n + 2, 124 + n % 2 * 2))
        + &format!("a{count}: .zero 300\na{}:", count + 1)
}

/// Each just fits until the one before grows.
fn backward(lines: usize) -> String {
    "a0: .zero 300\n".to_owned()
        + &each(lines / 2, |n| format!("a{}: beqz a0, a{n}\n.zero 254\n", n + 1))
}

/// Each jump passes over 512 others, and fits until all of them have grown.
fn nested(lines: usize) -> String {
    each(lines, |n| format!("a{n}: j a{}\n", lines.min(n + 513)))
        + &format!(".zero 3000\na{lines}:")
}

/// Each branch is pushed out of reach by the padding that the one before moves, from far away.
/// Every other one passes over more branches, and so is of another kind to the assembler.
fn aligned(lines: usize) -> String {
    let spacer = "beqz a1, 1f; 1:\n";
    let link = |n: usize| {
        let passed = n % 2 * 16;
        let (between, inside) = (spacer.repeat(41), spacer.repeat(passed));
        let gap = if n == 0 { 300 } else { 256 - 2 * passed };
        format!("{between}a{n}: {inside}.zero {gap}\n.p2align 2\nbeqz a0, a{n}\n")
    };
    each(lines / 52, link)
}

fn local_labels(lines: usize) -> String {
    each(lines, |n| format!("{0}: {1}: beqz a0, {0}b; j {0}f; {0}:\n", n % 3, n + 3))
}

/// Each is defined by way of the next, and the last by way of a label.
fn constants(lines: usize) -> String {
    let count = lines / 2;
    each(count, |n| format!(".equ c{n}, c{} + 1\n.word c{n}\n", n + 1)) + &format!("c{count}:")
}

/// Each link of a chain of branches asks for a constant that is a long chain of names.
fn chain_and_constants(lines: usize) -> String {
    let count = lines / 3;
    forward(2 * count).replace("\n.zero", " + c0\n.zero")
        + &each(count, |n| format!("\n.equ c{n}, c{}", n + 1))
        + &format!("\n.equ c{count}, 0")
}

/// Prints the best of a few builds of each shape that has `filter` in its name.
pub fn run(filter: &str) {
    for (name, shape) in SHAPES.iter().filter(|(name, _)| name.contains(filter)) {
        let each = LINES.map(|lines| {
            let text = shape(lines);
            let time = |_| {
                let start = Instant::now();
                let built = black_box(Assembler::<Inst>::new(Cpu::Gc).build(&text));
                assert_eq!(built.is_err(), *name == "errors", "{name}");
                start.elapsed()
            };
            let best = (0..ROUNDS).map(time).min().expect("a round");
            best.as_nanos() / text.lines().count() as u128
        });
        println!("growth  {name:<20} {each:>6?} ns for each of {LINES:?} lines");
    }
}
