//! The example programs over modules.

use std::fs;

use ptx_core::nvptx::module::Module;
use ptx_tests::examples::command;
use ptx_tests::ptxas::{Section, assert_assembles};

const HEADER: &str = ".version 9.0 .target sm_90 .address_size 64\n";

/// Runs a program on files `0.ptx`, `1.ptx` and so on, and gives its output or its complaints.
fn run(program: &str, files: &[&str]) -> Result<String, String> {
    let (folder, mut words) = (tempfile::tempdir().unwrap(), program.split(' '));
    let mut command = command(words.next().unwrap());
    command.args(words);
    for (index, items) in files.iter().enumerate() {
        let path = folder.path().join(format!("{index}.ptx"));
        fs::write(&path, format!("{HEADER}{items}")).unwrap();
        command.arg(path);
    }
    let done = command.output().unwrap();
    match done.status.code() {
        Some(0) => Ok(String::from_utf8(done.stdout).unwrap()),
        Some(1) if done.stdout.is_empty() => Err(String::from_utf8(done.stderr).unwrap()),
        _ => panic!("{done:?}"),
    }
}

#[test]
#[ignore = "builds the examples"]
fn ptxcheck_prints_a_line_for_each_kernel() {
    let items = ".entry k(.param .u32 n, .param .align 64 .b8 t[128]) { .shared .u32 s[3]; } .entry bare() { }";
    assert_eq!(
        run("ptxcheck --layout", &[items]).unwrap(),
        "k params 0:4 48:128 shared 12\nbare params shared 0\n"
    );
}

#[test]
#[ignore = "builds the examples"]
fn ptxfmt_prints_one_kernel() {
    let items = ".entry first() { } .entry second() { }";
    let only = run("ptxfmt --only second", &[items]).unwrap();
    assert!(only.contains("second") && !only.contains("first"));
    assert!(
        run("ptxfmt --only third", &[items])
            .unwrap_err()
            .contains("0.ptx: there is no kernel `third`")
    );
}

#[test]
#[ignore = "builds the examples"]
fn ptxlink_names_both_files_of_a_conflict() {
    let (user, owner) = (".extern .func f(); .entry k() { call f; }", ".visible .func f() { }");
    assert!(!run("ptxlink", &[user, owner]).unwrap().contains(".extern"));
    let report = run("ptxlink", &[user, owner, &format!("\n{owner}")]).unwrap_err();
    assert!(report.contains("1.ptx:2:1") && report.contains("2.ptx:3:1"), "{report}");
    assert!(run("ptxlink", &[user, "frob"]).unwrap_err().contains("1.ptx:2:1"));
}

/// With constant arguments ptxas folds the inlined kernel to its one store, so equal code shows that
/// the right value is stored.
#[test]
#[ignore = "needs ptxas"]
fn an_inlined_kernel_computes_what_the_calls_did() {
    let kernel = |body: &str| {
        format!(
            ".visible .entry k(.param .u64 out) {{ .reg .b32 a, b; .reg .b64 p; .reg .pred q; {body} ld.param.u64 p, [out]; st.global.u32 [p], a; }}"
        )
    };
    let functions = "
        .func (.reg .b32 a) minus(.reg .b32 b, .reg .b32 c) { .reg .pred q; sub.s32 a, b, c; setp.gt.s32 q, a, 0; @q ret; mov.b32 a, 0; }
        .func (.param .b32 out) twice(.param .b32 x) { .reg .b32 a; ld.param.b32 a, [x]; add.s32 a, a, a; st.param.b32 [out], a; ret; }
        .func (.param .b32 out) five_times(.param .b32 in) {
            .reg .b32 a, b; ld.param.b32 a, [in];
            { .param .b32 x, y; st.param.b32 [x], a; call (y), twice, (x); ld.param.b32 b, [y]; st.param.b32 [x], b; call (y), twice, (x); ld.param.b32 b, [y]; }
            add.s32 a, a, b; st.param.b32 [out], a;
        }";
    let calls = "mov.b32 a, 10; mov.b32 b, 3; call (b), minus, (a, b);
        setp.eq.s32 q, b, 0; @q call (b), minus, (b, 1);
        { .param .b32 x, y; st.param.b32 [x], b; call (y), five_times, (x); ld.param.b32 a, [y]; }";
    let inlined = run("inline", &[&format!("{functions} {}", kernel(calls))]).unwrap();
    let inlined = Module::parse(inlined).unwrap().extract("k").unwrap();
    assert_eq!((inlined.functions().count(), inlined.validate()), (1, vec![]));
    let code =
        |text: &str| -> Section { assert_assembles(text).sections.remove(".text.k").unwrap() };
    let storing =
        |value: u32| code(&format!("{HEADER}{}", kernel(&format!("mov.b32 a, {value};"))));
    assert!(code(&inlined.to_string()) == storing(35) && storing(35) != storing(36));
}

/// The instructions of the kernel `k`, once `items` are inlined.
fn inlined_kernel(items: &str) -> String {
    let module = Module::parse(run("inline", &[items]).unwrap()).unwrap();
    assert_eq!(module.validate(), []);
    let kernel = module.functions().find(|it| it.head.name == "k").unwrap();
    kernel.instructions().map(|it| format!("{}; ", it.instruction)).collect()
}

#[test]
#[ignore = "builds the examples"]
fn inlining_leaves_each_name_its_meaning() {
    let code = inlined_kernel(
        ".global .u32 x; .func f() { { .reg .u32 x; mov.u32 x, 1; } st.u32 [x], 2; }
         .entry k() { .shared .u32 x; st.u32 [x], 3; call f; }",
    );
    assert_eq!(code, "st.u32 [x$0$], 3; mov.u32 x, 1; st.u32 [x], 2; ");
    let code = inlined_kernel(
        ".func (.param .u32 r) f() { st.param.u32 [r], 4; }
         .entry k(.param .u32 n) { .reg .u32 a; { .param .u32 n; call (n), f; } ld.param.u32 a, [n]; }",
    );
    assert!(code.starts_with("st.local") && code.ends_with("ld.param.u32 a, [n$0$]; "), "{code}");
}

#[test]
#[ignore = "builds the examples"]
fn a_call_stays_where_a_copy_would_do_something_else() {
    for callee in ["st.u32 [x1], 2;", ".reg .u64 a; alloca.u64 a, 1024;"] {
        let items = format!(
            ".global .u32 x1; .func f() {{ {callee} }} .entry k() {{ .reg .u64 x<3>; call f; }}"
        );
        assert_eq!(inlined_kernel(&items), "call f; ");
    }
    let functions = ".func f(.param .b32 a) { } .weak .func w(.param .b32 b) { }
        .func g(.param .b32 c) { .reg .b64 p; mov.u64 p, c; st.local.b32 [p], 1; }";
    for (declared, calls) in [
        ("v<2>", "call f, (v1); "),
        ("v", "call f, (v); call w, (v); "),
        ("v", "call g, (v); call g, (v); "),
    ] {
        let items = format!("{functions} .entry k() {{ .param .b32 {declared}; {calls} }}");
        assert_eq!(inlined_kernel(&items), calls);
    }
    let too_many = ".func f(.reg .b32 a) { } .entry k() { call f, (1, 2); }";
    assert!(run("inline", &[too_many]).is_err());
}
