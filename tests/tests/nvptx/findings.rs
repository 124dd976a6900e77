//! What findings say. `data/ptx/modules.*.txt` hold the verdicts, which ptxas checks.

use ptx_core::nvptx::isa::Inst;
use ptx_core::nvptx::module::{Finding, FindingKind, Module, ParseOptions};

fn findings(target: &str, items: &str) -> Vec<Finding> {
    Module::parse(format!(".version 9.0 .target {target} .address_size 64\n{items}"))
        .unwrap()
        .validate()
}

#[track_caller]
fn assert_says(target: &str, items: &str, expected: &str) {
    let found = findings(target, items);
    assert!(matches!(&found[..], [only] if only.to_string().contains(expected)), "{found:#?}");
}

#[test]
fn a_limit_is_named_with_what_passes_it() {
    let tiles = ".func f() { .shared .b8 a[1]; st.shared.u8 [a], 1; }\n\
                 .entry k() { .shared .align 16 .b8 b[49137]; st.shared.u8 [b], 1; call f; }";
    assert_says("sm_80", tiles, "3:1: `k` has 49153 bytes of static shared memory");
    assert_says("sm_80", tiles, "the most on sm_80 is 49152");
    assert_eq!(findings("sm_80", tiles)[0].kind(), FindingKind::Limit);
    assert_says(
        "sm_120a",
        ".entry k() { .shared .b8 a[101377]; }",
        "the most on sm_120a is 101376",
    );
    assert_says("sm_80", ".const .b8 a[65535];\n.const .u16 b;", "3:1: the module has 65538 bytes");
}

#[test]
fn each_kind_of_handle_has_a_limit() {
    for (ty, most) in [(".texref", 256), (".samplerref", 32), (".surfref", 32)] {
        let module = |used: usize| {
            let declared: String = (0..300).map(|n| format!(".global {ty} t{n};")).collect();
            let body: String = (0..used).map(|n| format!("mov.u64 a, t{n};")).collect();
            format!("{declared} .func f() {{ .reg .b64 a; {body} }} .entry k() {{ call f; }}")
        };
        assert_eq!(findings("sm_80, texmode_independent", &module(most)), []);
        assert_says(
            "sm_80, texmode_independent",
            &module(most + 1),
            &format!("the most is {most}"),
        );
    }
}

#[test]
fn a_message_names_the_cause() {
    let group = |n| format!("tcgen05.relinquish_alloc_permit.cta_group::{n}.sync.aligned;");
    for (items, expected) in [
        (
            &*format!(".func f() {{ {} }} .entry k() {{ {} call f; }}", group(2), group(1)),
            "`f` has `.cta_group::2`",
        ),
        (
            ".global .u32 %laneid;",
            "`%laneid` is already declared in this scope: it is a predefined name",
        ),
        (".global .b8 none[0];", "a length of at least 1"),
        (
            ".func f(.reg .b32 a) { } .func g() { } .entry k() { .reg .b64 p; t: .calltargets f, g; call p, (1), t; }",
            "`g` has 0",
        ),
        (
            ".entry k() { .reg .f32 f<4>; .reg .b64 p; ld.f32 {f0, f1, f2, f3}, [p]; }",
            "needs `.v4`",
        ),
        (".entry k() { .reg .f32 f<4>; .reg .b64 p; st.v4.f32 [p], {f0, f1}; }", "needs `.v2`"),
        (".entry k() { .reg .v4 .f32 v; .reg .b64 p; ld.f32 v, [p]; }", "needs `.v4`"),
        (
            ".entry k() { .reg .f32 f<2>; .reg .b64 p; red.global.add.f32 [p], {f0, f1}; }",
            "needs `.v2`",
        ),
        (".func f(.param .u16 a) { } .entry k() { call f, (1); }", "the `.u16` of `f`"),
        (r#".entry k() { .pragma "mma_throughput"; }"#, "needs PTX 9.3"),
    ] {
        assert_says("sm_100a", items, expected);
    }
    let old =
        Module::parse(".version 2.1 .target sm_20 .entry k { .reg .u32 a; st.global.u32 [a], a; }");
    assert!(old.unwrap().validate()[0].message().contains("with no `.address_size`"));
}

#[test]
fn a_space_that_an_instruction_lacks_is_no_typo() {
    let error = "atom.local.add.u32 %r1, [%rd1], 1".parse::<Inst>().unwrap_err();
    assert!(error.message().contains("expected `.global`, `.shared`"), "{error}");
    assert_eq!(error.suggestion(), None);
}

#[test]
fn a_call_with_a_syntax_error_leaves_the_load_of_its_result_in_doubt() {
    let text = ".version 9.0 .target sm_80 .func (.param .b32 r) f() { }
        .entry k() { .reg .b32 r; .param .b32 x; call.unii (x), f; ld.param.b32 r, [x]; }";
    let reading = <Module>::read(text, ParseOptions::new());
    let found = reading.module.as_ref().unwrap().validate();
    assert!(matches!(&found[..], [load] if reading.is_in_doubt(load.place())), "{found:?}");
}

/// The answers for a range of labels are remembered, and must follow the scopes.
#[test]
fn a_range_of_labels_is_judged_where_it_stands() {
    let table = "{ t: .branchtargets L<3>; }";
    let body = format!("L0: L2: {{ L1: {table}\n{{ .reg .b32 L2;\n{table} }}\n{table} }}\n{table}");
    let found = findings("sm_80", &format!(".entry k() {{ {body} }}"));
    let found: Vec<_> = found.iter().map(|it| it.to_string()[..9].to_owned()).collect();
    assert_eq!(found, ["4:3: `L2`", "6:3: `L1`"]);
}

/// The benchmark holds their growth. Here, work for each pair would be 16 million steps.
#[test]
fn few_bytes_that_stand_for_much_are_legal() {
    for shape in ["tables", "ranges", "results", "calls"] {
        let module = Module::parse(ptx_tests::inputs::strained(shape, 4000)).unwrap();
        assert_eq!(module.validate(), [], "{shape}");
    }
}

/// Under ranges of every width in a shuffled order, a register is that of the innermost wide enough.
#[test]
fn a_register_is_found_under_many_ranges() {
    let widths: Vec<u32> = (0..200).map(|depth| 210 - depth + depth * 37 % 11).collect();
    let ranges: String = widths.iter().map(|width| format!("{{ .reg .b32 %r<{width}>;")).collect();
    let uses: String = (0..210).map(|number| format!("mov.b32 %r{number}, 0;")).collect();
    let text =
        format!(".version 9.0 .target sm_80 .entry k() {{ {ranges} {uses} {} }}", "}".repeat(200));
    let module = Module::parse(text).unwrap();
    let found = module.functions().next().unwrap().defs_and_uses();
    for number in 0..210 {
        let depth = widths.iter().rposition(|&width| width > number).unwrap();
        let id = found.defs(400 + number as usize).next().unwrap();
        assert_eq!(found[id].origin, ptx_core::nvptx::passes::Origin::Statement(2 * depth + 1));
    }
}
