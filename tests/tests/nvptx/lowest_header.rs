//! The lowest header never changes what a module computes.

use ptx_core::nvptx::Target;
use ptx_core::nvptx::module::{Module, ParseOptions};

fn module(header: &str, items: &str, body: &str) -> Module {
    let (version, target) = header.split_once(' ').unwrap();
    let text = format!(
        ".version {version} .target {target} .address_size 64 {items}
         .entry k() {{ .reg .pred p; .reg .b32 r; .reg .f32 f; .reg .f64 d; .reg .b64 a; {body} }}"
    );
    Module::parse_with(text, ParseOptions::new().with_keep_unknown(true)).unwrap()
}

fn lowest(header: &str, items: &str, body: &str) -> String {
    let lowest = module(header, items, body).lowest_version_and_target();
    lowest.map_or("none".into(), |(version, target)| format!("{version} {target}"))
}

#[test]
fn instructions_keep_their_meaning() {
    for (body, expected) in [
        ("add.s32 r, r, 1; st.global.u32 [a], r; ret;", "2.3 sm_10"),
        ("add.f32 f, f, f;", "2.3 sm_20"),
        ("setp.lt.f32 p, f, f;", "2.3 sm_20"),
        ("rsqrt.approx.f64 d, d;", "4.0 sm_13"),
        ("L: atom.global.cas.b32 r, [a], 0, 1; setp.ne.u32 p, r, 0; @p bra L;", "5.1 sm_70"),
        ("L: ld.volatile.global.u32 r, [a]; setp.ne.u32 p, r, 0; @p bra L;", "5.1 sm_70"),
        ("st.volatile.shared.u32 [r], 1;", "5.1 sm_70"),
        ("red.global.add.u32 [a], 1;", "5.1 sm_70"),
        ("@p bar.sync 0;", "5.1 sm_70"),
        ("membar.gl;", "5.1 sm_70"),
        ("shfl.sync.up.b32 r, r, 1, 0, -1;", "6.0 sm_70"),
        ("activemask.b32 r;", "6.2 sm_70"),
        ("unknown.b32 r;", "9.0 sm_80"),
    ] {
        assert_eq!(lowest("9.0 sm_80", "", body), expected, "{body}");
    }
}

#[test]
fn an_old_module_keeps_its_old_meaning() {
    assert_eq!(lowest("2.3 sm_13", "", "add.f32 f, f, f;"), "2.3 sm_10");
    assert_eq!(lowest("5.0 sm_60", "", "atom.global.cas.b32 r, [a], 0, 1;"), "2.3 sm_11");
    assert_eq!(module("2.3 sm_13", "", "add.f32 f, f, f;").lowest_version(Target::sm(80)), None);
    assert_eq!(module("9.0 sm_80", "", "add.f32 f, f, f;").lowest_version(Target::sm(13)), None);
    // A header that is too low for the module is raised all the same.
    assert_eq!(lowest("2.3 sm_13", "", "add.f32 f, f, f; redux.sync.or.b32 r, r, 1;"), "7.0 sm_80");
}

#[test]
fn a_module_that_shares_names_can_be_linked() {
    for items in [
        ".extern .func g();",
        ".extern .global .u32 g;",
        ".visible .func g() { ret; }",
        ".visible .global .u32 g;",
        ".global .u32 g; .global .u64 to_g = g;",
    ] {
        assert_eq!(lowest("9.0 sm_80", items, ""), "3.1 sm_10", "{items}");
    }
    assert_eq!(lowest("2.3 sm_20", ".extern .func g();", ""), "3.1 sm_10");
    assert_eq!(lowest("2.3 sm_20", ".global .u32 g; .global .u64 to_g = g;", ""), "2.3 sm_10");
}

#[test]
fn pragmas_and_shared_memory_count() {
    for (body, expected) in [
        (r#".pragma "used_bytes_mask 0xf";"#, "8.3 sm_50"),
        (r#".pragma "enable_smem_spilling";"#, "8.7 sm_75"),
        (r#".pragma "frequency 32";"#, "9.0 sm_10"),
        (r#".pragma "mma_throughput";"#, "9.3 sm_10"),
        (".shared .b8 tile[49152];", "2.3 sm_10"),
        (".shared .b8 tile[49153];", "8.0 sm_90a"),
        (".shared .b8 tile[232449];", "none"),
    ] {
        assert_eq!(lowest("9.5 sm_90a", "", body), expected, "{body}");
    }
}

#[test]
fn the_stated_gpu_still_runs_it() {
    let body = "setmaxnreg.inc.sync.aligned.u32 64;";
    assert_eq!(lowest("9.0 sm_121a", "", body), "8.8 sm_120f");
    assert_eq!(lowest("9.0 sm_80", "", body), "8.0 sm_90a");
    assert_eq!(lowest("9.0 sm_90, sm_80", "", ""), "7.8 sm_10");
}
