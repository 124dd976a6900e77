//! The parser has shortcuts for text as compilers print it. They must change no answer.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use ptx_core::dialect::{Case, Dialect};
use ptx_core::nvptx::isa::Inst;
use ptx_core::parse::{Parse, Parser};

/// The shortcut for heads is only taken where case is exact.
const WITHOUT_SHORTCUT: Dialect = Dialect::DEFAULT.with_case(Case::AnyInMnemonics);

fn read(text: &str, dialect: &'static Dialect) -> Option<Inst> {
    let mut parser = Parser::new(text);
    parser.set_dialect(dialect);
    parser.read(Inst::parse).ok()
}

/// Each legal sample as its mnemonic, its modifiers and its operands.
fn samples() -> Vec<(&'static str, Vec<&'static str>, &'static str)> {
    let tables = [
        include_str!("../../data/ptx/arithmetic.tsv"),
        include_str!("../../data/ptx/conversion.tsv"),
        include_str!("../../data/ptx/matrix.tsv"),
        include_str!("../../data/ptx/memory.tsv"),
        include_str!("../../data/ptx/synchronization.tsv"),
    ];
    let texts =
        tables.iter().flat_map(|table| table.lines()).filter_map(|row| row.split('\t').nth(1));
    let parts = |text: &'static str| {
        let (head, operands) = text.split_at(text.find([' ', ';'])?);
        let mut words = head.split('.');
        Some((words.next()?, words.collect(), operands))
    };
    texts.filter(|text| !text.starts_with('@')).filter_map(parts).collect()
}

#[test]
fn the_shortcuts_read_what_the_matcher_reads() {
    let samples = samples();
    let words: Vec<_> = samples.iter().flat_map(|(_, words, _)| words.clone()).collect();
    let config = Config {
        cases: 3000,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..Config::default()
    };
    let accepted = std::cell::Cell::new(0);
    proptest!(config, |(sample in select(samples), other in select(words), change in 0..6, at: Index)| {
        let (mnemonic, mut words, operands) = sample;
        let at = at.index(words.len() + 1);
        match change {
            0 => words.insert(at, other),
            1 if at < words.len() => words[at] = other,
            2 if at < words.len() => _ = words.remove(at),
            3 => words.rotate_left(at),
            _ => {}
        }
        let head: String = words.iter().flat_map(|word| [".", word]).collect();
        let quick = read(&format!("{mnemonic}{head}{operands}"), &Dialect::DEFAULT);
        // A comment after each comma and blank turns off the shortcuts between operands.
        let slow = format!("{mnemonic}{head}{}", operands.replace(' ', " /**/"));
        prop_assert_eq!(&quick, &read(&slow, &WITHOUT_SHORTCUT), "{}", slow);
        accepted.set(accepted.get() + u32::from(quick.is_some()));
    });
    assert!((1200..2400).contains(&accepted.get()), "{accepted:?} of 3,000 were accepted");
}
