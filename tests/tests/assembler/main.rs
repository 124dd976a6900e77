//! Whole programs: from text, from Rust, and back to listings.

mod distances;
mod errors;
mod from_rust;
mod listings;
mod mutations;
mod programs;
mod relaxation;
mod stride;
mod text;
mod z80;

use proptest::test_runner::{Config as ProptestConfig, RngSeed};
use ptx_core::assembler::{Assembler, Program};
use ptx_tests::toy::Inst;

#[track_caller]
fn program(text: &str) -> Program {
    Assembler::<Inst>::new(()).build(text).unwrap_or_else(|errors| panic!("{errors}"))
}

#[track_caller]
fn build(text: &str) -> Vec<u8> {
    program(text).into_code()
}

/// `PROPTEST_CASES` asks for a longer run.
fn seeded() -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(100, |cases| cases.parse().unwrap());
    let rng_seed = RngSeed::Fixed(12);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
