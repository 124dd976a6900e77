//! The fuzzer's properties on seeded mutations of the samples, and on each kind of fault it found.

use ptx_core::nvptx::isa::{ElectSync, Inst, Ld, Video, WordPart};
use ptx_core::nvptx::{Address, Component, Operand, Reg, SpecialReg, Type};
use ptx_core::prelude::*;
use ptx_tests::{samples, stability};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

/// Gives `hold` each of `inputs` with one byte replaced by another of its own, or by a small one.
///
/// A property of what is accepted says nothing if all is refused, so a tenth must be accepted. And a
/// tenth must be refused, or the damage would be none.
fn mutate(inputs: impl Iterator<Item = Vec<u8>>, hold: fn(&[u8]) -> bool) {
    let mut random = SmallRng::seed_from_u64(7);
    let (mut accepted, mut all) = (0, 0);
    for mut input in inputs {
        let (at, from) = (random.random_range(0..input.len()), random.random_range(0..input.len()));
        let byte = if random.random() { input[from] } else { random.random_range(0..0x60) };
        if std::mem::replace(&mut input[at], byte) != byte {
            (accepted, all) = (accepted + usize::from(hold(&input)), all + 1);
        }
    }
    println!("{accepted} of {all} are accepted");
    assert!(
        all > 0 && 10 * accepted.min(all - accepted) >= all,
        "{accepted} of {all} are accepted"
    );
}

#[test]
fn damaged_bytes_are_refused_or_stable() {
    let all: Vec<_> = samples::legal().iter().map(|row| row.instruction().to_bytes()).collect();
    mutate(all.iter().cycle().take(30_000).cloned(), stability::portable_bytes);
    let module = include_bytes!("../data/directives.bin").to_vec();
    mutate(std::iter::repeat_n(module, 300), stability::portable_bytes);
}

#[test]
fn damaged_text_is_refused_or_stable() {
    let text = include_bytes!("../data/directives.ptx").to_vec();
    mutate(std::iter::repeat_n(text, 300), stability::ptx_text);
}

#[test]
fn a_value_with_no_text_is_not_decoded() {
    let load = |base: Reg| Inst::from(Ld::new(Type::U32, Reg::r(1), Address::new(base, 4)));
    let add = |a: Operand| Video::new(Type::U32, Type::U32, Type::U32, Reg::r(1), a, Reg::r(2));
    for inst in [
        load(Reg::rd(1).with_component(Component::W)),
        load(SpecialReg::WarpSz.into()),
        Inst::from(ElectSync::new(2, Reg::p(1), -1)),
        Inst::Vadd(add(1.into()).with_asel(WordPart::B3)),
        Inst::Vadd(add(Operand::negated(SpecialReg::WarpSz))),
        Inst::Vadd(add(Vec::<Reg>::new().into())),
    ] {
        assert!(Inst::from_bytes(&inst.to_bytes()).is_err(), "{inst}");
    }
}
