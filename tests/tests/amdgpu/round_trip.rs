//! Seeded properties: each form of an instruction reads back, and no input panics.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use ptx_core::amdgpu::{Cpu, Ds, Inst, Swizzle};
use ptx_core::prelude::*;

use crate::generate::{Generator, OPCODES};
use crate::parse;

fn instruction() -> impl Strategy<Value = (Cpu, Inst)> {
    (select(&OPCODES[..]), any::<u64>())
        .prop_map(|(opcode, seed)| (opcode.cpu, parse(&Generator::new(seed).text(&opcode))))
}

fn any_cpu() -> impl Strategy<Value = Cpu> {
    select(Cpu::ALL)
}

/// Random bits under a family's fixed ones, thinned so that many have no stray bit.
fn likely_word() -> impl Strategy<Value = Vec<u8>> {
    (select(&[0x36_u64, 0x38, 0x3a, 0x3c][..]), any::<[u64; 3]>()).prop_map(
        |(family, [a, b, c])| {
            (a & b & (c | 0xFFFF_FFFF) & !(0x3F << 26) | family << 26).to_le_bytes().to_vec()
        },
    )
}

fn assert_text_reads_back(inst: Inst) {
    let again = parse(&inst.to_string());
    if matches!(inst, Inst::Ds(Ds::DsSwizzleB32(_))) {
        assert_eq!(parse(&again.to_string()), again);
    } else {
        assert_eq!(again, inst);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn text((_, inst) in instruction()) {
        assert_text_reads_back(inst);
    }

    #[test]
    fn machine_code((cpu, inst) in instruction()) {
        let word = inst.assemble_for(cpu).unwrap();
        let (again, len) = Inst::disassemble_for(cpu, &word).unwrap();
        prop_assert_eq!((again.assemble_for(cpu), len), (Ok(word), 8));
        // The word lacks the count of an image's address registers, which are its second operand.
        let rest = |inst: Inst| {
            let text = inst.to_string();
            let mut operands: Vec<_> = text.split(", ").map(String::from).collect();
            operands.remove(1);
            operands
        };
        match inst {
            Inst::Mimg(_) => prop_assert_eq!(rest(again), rest(inst)),
            _ => prop_assert_eq!(again, inst),
        }
    }

    #[test]
    fn portable_bytes((_, inst) in instruction()) {
        let bytes = inst.to_bytes();
        prop_assert_eq!(Inst::from_bytes(&bytes), Ok(inst));
        prop_assert!(Inst::from_bytes(&bytes[..bytes.len() - 1]).is_err());
    }

    #[test]
    fn what_disassembles_assembles_to_the_same_bytes(
        cpu in any_cpu(),
        bytes in prop_oneof![4 => likely_word(), 1 => vec(any::<u8>(), 0..20)],
    ) {
        if let Ok((inst, len)) = Inst::disassemble_for(cpu, &bytes) {
            prop_assert_eq!(&inst.assemble_for(cpu).unwrap()[..], &bytes[..len]);
            assert_text_reads_back(inst);
        }
    }

    /// Portable bytes can hold any value of the types, such as a run of no registers.
    #[test]
    fn any_value_prints_and_is_assembled_exactly_or_refused(
        (cpu, inst) in instruction(),
        changes in vec((any::<usize>(), any::<u8>()), 1..3),
    ) {
        let mut bytes = inst.to_bytes();
        let len = bytes.len();
        changes.iter().for_each(|&(at, byte)| bytes[at % len] = byte);
        if let Ok(inst) = Inst::from_bytes(&bytes) {
            prop_assert_eq!(Inst::from_bytes(&inst.to_bytes()), Ok(inst));
            prop_assert!(inst.to_string().starts_with(inst.info().mnemonic()));
            if let Ok(word) = inst.assemble_for(cpu) {
                let (again, _) = Inst::disassemble_for(cpu, &word).unwrap();
                prop_assert!(again == inst || matches!(inst, Inst::Mimg(_)));
                assert_text_reads_back(inst);
            }
        }
    }
}

#[test]
fn half_of_all_swizzles_are_their_own_text_and_the_rest_settle_at_once() {
    let reread = |swizzle: Swizzle| swizzle.to_string().parse::<Swizzle>().unwrap();
    let mut exact = 0;
    for swizzle in (0..=u16::MAX).map(Swizzle) {
        match reread(swizzle) {
            again if again == swizzle => exact += 1,
            again => assert_eq!(reread(again), again),
        }
    }
    assert_eq!(exact, 33_792);
}
