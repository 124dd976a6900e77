//! The fuzzer's properties on seeded damage to the vectors.

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use crate::{VECTORS, Vector};

/// A property of what is accepted says nothing if all is refused, so a twentieth must be accepted.
fn damage(input: fn(&Vector) -> &[u8], hold: fn(&[u8]) -> bool) {
    let (mut random, mut accepted) = (SmallRng::seed_from_u64(13), 0);
    for vector in &*VECTORS {
        let mut input = input(vector).to_vec();
        let at = random.random_range(0..input.len());
        input[at] ^= 1 << random.random_range(0..8);
        accepted += usize::from(hold(&input));
    }
    assert!(20 * accepted.min(VECTORS.len() - accepted) > VECTORS.len(), "{accepted}");
}

#[test]
fn damaged_text_is_refused_or_stable() {
    damage(|vector| vector.text.as_bytes(), ptx_tests::cdna::text);
}

#[test]
fn damaged_machine_code_is_refused_or_stable() {
    damage(|vector| &vector.code, ptx_tests::cdna::machine_code);
}
