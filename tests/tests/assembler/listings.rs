//! From bytes to a text that builds to them.

use proptest::prelude::*;
use ptx_core::assembler::{Content, Disassembler};
use ptx_core::passes::Blocks;
use ptx_tests::assembling;
use ptx_tests::toy::Inst;

use super::build;

fn disassembler() -> Disassembler<Inst> {
    Disassembler::new(())
}

/// The lines of the listing of `text`, with `|` between them.
#[track_caller]
fn listed(disassembler: &Disassembler<Inst>, text: &str) -> String {
    let code = build(text);
    let listing = disassembler.list(&code).to_string();
    assert_eq!(build(&listing), code, "{listing}");
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    listing.lines().map(words).collect::<Vec<_>>().join("|")
}

#[test]
fn a_target_gets_a_label_if_a_line_starts_there() {
    assert_eq!(
        listed(&disassembler(), "a: li 999; bz a; bz a + 2; j end; j 100; end:"),
        "L0000:|li 999|s.bz L0000|s.bz -4|s.j L000C|s.j 100|L000C:"
    );
}

#[test]
fn a_symbol_that_reads_as_an_operator_is_renamed() {
    assert_eq!(listed(&disassembler().with_symbols([("%hi", 0)]), "a: j a"), "_%hi:|s.j _%hi");
}

#[test]
fn a_branch_out_of_the_code_leaves_the_graph() {
    let code = build("bz 100; j -100");
    let graph = Blocks::split(disassembler().list(&code).code()).graph().unwrap();
    assert!(graph.edges().eq([(0, 1)]), "{graph:?}");
    assert!(graph.can_exit(graph.block_count() - 1) && !graph.can_exit(0));
}

#[test]
fn what_does_not_decode_is_data() {
    assert_eq!(
        listed(&disassembler(), ".zero 10; nop; .byte 2, 0, 1"),
        ".byte 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00|.byte 0x00, 0x00|s.nop|.byte 0x02, 0x00, 0x01"
    );
}

#[test]
fn what_is_said_to_be_data_is_not_decoded() {
    assert_eq!(
        listed(
            &disassembler().with_data([4..5, 2..4, 3..3, 9..99]),
            "nop; nop; .byte 2; nop; nop; nop"
        ),
        "s.nop|.byte 0x11, 0x00, 0x02|s.nop|s.nop|.byte 0x11, 0x00"
    );
}

#[test]
fn an_instruction_that_would_shrink_is_kept_exact() {
    assert_eq!(listed(&disassembler(), "li 999; .exact 1; li 1; nop"), "li 999|.exact 1|li 1|nop");
    // Each is too far for its twin, but only as long as the other is long.
    let listing = listed(&disassembler(), ".exact 1; a: bz b; .zero 250; bz a - 0; .zero 0; b:");
    assert!(listing.starts_with("L0000:|.exact 1|bz L0102|"), "{listing}");
    assert!(!listed(&disassembler(), "bz b; .zero 300; b:").contains("exact"));
}

#[test]
fn symbols_become_labels_that_the_language_can_read() {
    let names = [
        ("main", 0),
        ("main", 2),
        ("a b\n#", 2),
        ("9", 4),
        (".", 4),
        ("", 4),
        ("L000A", 6),
        ("out", 99),
    ];
    assert_eq!(
        listed(&disassembler().with_symbols(names), "j 2; j -2; li 999; j 2; nop"),
        "main:|s.j main_1|main_1:|a_b__:|s.j main|_9:|._1:|_:|.byte 0x02, 0x00|L000A:|.byte 0xe7, 0x03|\
         s.j L000A_1|L000A_1:|s.nop"
    );
}

#[test]
fn addresses_and_bytes_are_comments() {
    let disassembler = disassembler().with_origin(0x8000).with_addresses(true);
    assert_eq!(
        listed(&disassembler, "a: j a; .byte 0xff"),
        ".org 32768|L8000:|s.j L8000 # 8000: 13 00|.byte 0xff # 8002: ff"
    );
}

#[test]
fn a_listing_has_typed_lines_and_a_graph() {
    let code = build("top: li 1; bz end; li 2; j top; end: nop");
    let listing = disassembler().list(&code);
    let line = &listing.lines()[1];
    assert_eq!((line.address, line.bytes), (0, &code[..2]));
    assert_eq!(line.content, Content::Instruction(Inst::ShortLi { value: 1 }));

    let graph = Blocks::split(listing.code()).graph().unwrap();
    let successors: Vec<_> = (0..3).map(|block| graph.successors(block)).collect();
    assert_eq!(successors, [&[2, 1][..], &[0], &[]]);
}

/// Mostly instructions of the toy machine, with branches near the end of their twins' reach.
fn toy_code() -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![
        (0x11..=0x15_u8, any::<u8>()).prop_map(|(op, field)| vec![op, field]),
        (3..=5_u8, prop_oneof![120..136_i32, -136..-120]).prop_map(|(op, by)| {
            let mask = if op == 3 { 0xF_FFFF } else { 0xFFF };
            (i32::from(op) | (by & mask) << 8).to_le_bytes().to_vec()
        }),
        prop::collection::vec(any::<u8>(), 2),
    ];
    prop::collection::vec(piece, 0..300).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn any_bytes_list_and_build_back(toy in toy_code(), bytes in prop::collection::vec(any::<u8>(), 0..200)) {
        assembling::listing::<Inst>((), &toy);
        assembling::listings(&bytes);
    }
}
