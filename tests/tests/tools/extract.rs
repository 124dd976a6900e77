//! Cutting a module down to one kernel.

use crate::{assert_items, module, with_header};

#[test]
fn a_kernel_keeps_what_it_refers_to_at_any_depth() {
    let whole = module(
        ".pragma \"nounroll\"; .global .u32 a, unused, n; .global .u64 to_a = a;
         .func f(); .func twin(); .func f() { .reg .b64 p; ld.u64 p, [to_a]; call f; } .alias twin, f;
         .entry other() { .extern .func late(); st.u32 [unused], 1; }
         .entry k() { .shared .u32 n; st.u32 [n], 1; call twin; call late; }",
    );
    assert_items(
        &whole.extract("k").unwrap(),
        ".pragma \"nounroll\"; .global .u32 a; .global .u64 to_a = a;
         .func f(); .func twin(); .func f() { .reg .b64 p; ld.u64 p, [to_a]; call f; } .alias twin, f;
         .extern .func late();
         .entry k() { .shared .u32 n; st.u32 [n], 1; call twin; call late; }",
    );
}

#[test]
fn a_call_through_a_pointer_keeps_every_function_that_has_an_address() {
    let callee = ".func f() { } .global .u64 table = f;";
    let caller = ".entry k() { .reg .b64 p; t: .callprototype _ (); call p, t; }";
    let whole = module(&format!("{callee} .func g() {{ }} {caller} .entry plain() {{ call g; }}"));
    assert_items(&whole.extract("k").unwrap(), &format!("{callee} {caller}"));
    assert_items(&whole.extract("plain").unwrap(), ".func g() { } .entry plain() { call g; }");
}

#[test]
fn an_opaque_instruction_and_a_launch_refer_too() {
    let kept = ".global .u32 a; .entry child() { } .entry k() { .reg .b64 p; mov.u64 p, child; unknown [a]; }";
    assert_items(&module(&format!(".global .u32 b; {kept}")).extract("k").unwrap(), kept);
}

#[test]
fn dwarf_stays_only_if_all_that_it_names_does() {
    let (strings, info) =
        (".section .debug_str { s: .b8 0 }", ".section .debug_info { .b64 start .b32 s }");
    let whole = with_header(
        "9.0 .target sm_80, debug",
        &format!(".entry a() {{ start: }} .entry b() {{ }} {strings} {info}"),
    );
    assert_items(
        &whole.extract("a").unwrap(),
        &format!(".entry a() {{ start: }} {strings} {info}"),
    );
    let b = whole.extract("b").unwrap();
    assert!(b.target.debug);
    assert_items(
        &b,
        &format!(
            ".entry b() {{ }} {strings} .section .debug_abbrev {{ }} .section .debug_info {{ }}"
        ),
    );
}

#[test]
fn a_name_that_is_no_kernel_gets_the_kernels() {
    let whole = module(".func f() { } .extern .entry far(); .entry a() { } .entry _Z4gemmPf() { }");
    let error = |name| whole.extract(name).unwrap_err().to_string();
    assert_eq!(error("gemm"), "there is no kernel `gemm`; the module has `_Z4gemmPf`, `a`");
    assert!(["f", "far"].map(error).iter().all(|it| it.starts_with("there is no kernel")));
}
