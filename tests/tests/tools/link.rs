//! Making one module of several.

use ptx_core::nvptx::module::Module;

use crate::{assert_items, module, with_header};

fn link<const N: usize>(items: [&str; N]) -> Module {
    module(items[0]).link(items[1..].iter().map(|items| module(items))).unwrap()
}

#[test]
fn an_extern_name_gets_its_definition_in_either_order() {
    let user = ".extern .func f(.param .b32 x); .extern .global .align 16 .b8 g[]; .entry k() { call f, (1); st.u8 [g], 1; }";
    let owner =
        ".visible .global .u32 g[2] = {1}; .visible .func f(.param .u32 y) .local_maxnreg 32 { }";
    let (g, f) = (".visible .global .align 16 .u32 g[2] = {1};", ".visible .func f(.param .u32 y)");
    let k = ".entry k() { call f, (1); st.u8 [g], 1; }";
    assert_items(&link([user, owner]), &format!("{f}; {g} {k} {f} .local_maxnreg 32 {{ }}"));
    assert_items(&link([owner, user]), &format!("{g} {f} .local_maxnreg 32 {{ }} {k}"));
}

#[test]
fn variables_can_point_at_each_other() {
    let linked = link([
        ".extern .global .u64 b[]; .visible .global .u64 a = b;",
        ".extern .global .u64 a; .visible .global .u64 b[] = {a};",
    ]);
    assert_items(
        &linked,
        ".extern .global .u64 b[1]; .visible .global .u64 a = b; .visible .global .u64 b[] = {a};",
    );
}

#[test]
fn what_no_module_defines_is_declared_once() {
    let both = ".extern .func far(); .func vprintf(); .extern .shared .align 16 .b8 s[];";
    assert_items(&link([both, &both.replace("16", "128")]), &both.replace("16", "128"));
}

#[test]
fn the_strongest_definition_is_kept() {
    let (first, second) = (".weak .func f() { ret; }", ".weak .func f() { trap; }");
    assert_items(&link([first, second]), first);
    let strong = ".visible .func f() { exit; }";
    assert_items(&link([first, strong, second]), &format!(".visible .func f(); {strong}"));
    let common = |len: u32| format!(".common .global .u32 c[{len}];");
    assert_items(&link([&common(1), &common(3), &common(2)]), &common(3));
    assert_items(&link([&common(1), ".visible .global .u32 c[2];"]), ".visible .global .u32 c[2];");
}

#[test]
fn a_common_variable_takes_no_initial_value_away() {
    let bare = ".common .global .u32 x;";
    for valued in [".weak .global .u32 x = 5;", ".common .global .u32 x = 5;"] {
        assert_items(&link([bare, valued]), valued);
        assert_items(&link([valued, bare]), valued);
    }
    for other in [".common .global .u32 x = 6;", ".common .global .u64 x;"] {
        assert!(module(".common .global .u32 x = 5;").link([module(other)]).is_err(), "{other}");
    }
}

#[test]
fn private_names_are_kept_apart() {
    let own = |n: &str, k: &str| format!(".global .u32 {n}; .entry {k}() {{ st.u32 [{n}], 1; }}");
    assert_items(&link([&own("n", "a"), &own("n", "b")]), &(own("n", "a") + &own("n$1", "b")));
    // A public name stays, and a new name is one that no scope has.
    let public = ".visible .global .u32 n; .entry b() { .reg .b32 n$1; }";
    assert_items(&link([&own("n", "a"), public]), &(own("n$2", "a") + public));
    let labelled = |label: &str| format!(".entry b() {{ bra {label}; {label}: }}");
    assert_items(&link([&own("n", "a"), &labelled("n")]), &(own("n", "a") + &labelled("n$1")));
}

#[test]
fn line_information_stays_and_dwarf_goes() {
    let part = |kernel: &str, file: u32, label: &str, by_offset: &str, strings: &str| {
        format!(
            ".entry {kernel}() {{ .loc {file} 1 1
               .loc {file} 2 1, function_name {label}, inlined_at {file} 1 1
               .loc {file} 3 1, function_name {by_offset}+1, inlined_at {file} 1 1
             }} .file {file} \"{kernel}.cu\" .section .debug_str {{ {strings} {label}: .b8 65, 0 }}"
        )
    };
    let input = |kernel| {
        part(kernel, 7, "s", ".debug_str", "")
            + &format!(".section .debug_info {{ .b64 {kernel} }}")
    };
    let expected = part("a", 1, "s", ".debug_str", "")
        + &part("b", 2, "s$1", "$L__debug_str$1", "$L__debug_str$1:");
    assert_items(&link([&input("a"), &input("b")]), &expected);
}

#[test]
fn the_header_has_all_that_each_module_needs() {
    for (a, b, expected) in [
        ("7.0 .target sm_80", "8.0 .target sm_75", "8.0 sm_80"),
        ("8.0 .target sm_90a", "7.8 .target sm_90", "8.0 sm_90a"),
        ("8.8 .target sm_100f", "8.8 .target sm_103", "8.8 sm_103f"),
    ] {
        let linked = with_header(a, "").link([with_header(b, "")]).unwrap();
        assert_eq!(format!("{} {}", *linked.version, linked.target.arch), expected);
    }
}

#[test]
fn a_conflict_names_both_places() {
    for (a, b, expected) in [
        (".visible .func f() { }", ".visible .func f() { }", "`f` is defined twice"),
        (".visible .entry f() { }", ".visible .entry f() { }", "`f` is defined twice"),
        (".visible .global .u32 f;", ".visible .global .u32 f;", "`f` is defined twice"),
        (".extern .func f();", ".visible .global .u32 f;", "two kinds"),
        (".extern .const .u32 f;", ".visible .global .u32 f;", "two spaces"),
        (
            ".extern .func f(.param .b32 a);",
            ".visible .func f(.param .b64 a) { }",
            "other parameters",
        ),
        (".extern .func (.param .b32 a) f();", ".weak .func f() { }", "other results"),
        (".extern .global .u32 f[2];", ".visible .global .u32 f[3];", "two sizes"),
        (".common .global .u32 f[3];", ".visible .global .u32 f[2];", "two sizes"),
    ] {
        let error = module(a).link([module(&format!("\n{b}"))]).unwrap_err().to_string();
        assert!(error.starts_with("module 1, 3:1: ") && error.contains(expected), "{error}");
        assert!(error.ends_with("; the other is at module 0, 2:1"), "{error}");
    }
}

#[test]
fn modules_that_no_header_suits_are_refused() {
    let floats = ".entry k() { .reg .f32 x; add.f32 x, x, x; }";
    let lockstep = ".entry k() { .reg .b32 x; shfl.up.b32 x, x, 1, 0; }";
    for (header, items, expected) in [
        ("8.0 .target sm_90a", "", "no GPU runs the code for both sm_100 and sm_90a"),
        ("2.3 .target sm_13", floats, "no longer be flushed"),
        ("6.0 .target sm_60", lockstep, "module 0, 2:27: `shfl` needs"),
    ] {
        let error =
            with_header(header, items).link([with_header("9.0 .target sm_100", "")]).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn a_limit_that_only_the_whole_passes_is_a_conflict() {
    let half = ".const .b8 table[40000];";
    let error = module(half).link([module(half)]).unwrap_err().to_string();
    assert!(
        error.starts_with("module 1, 2:1: the module has 80000 bytes of constant memory"),
        "{error}"
    );
}
