//! We hold arguments and results to the callee's signature as ptxas does.

use std::collections::BTreeSet;

use ptx_core::nvptx::module::{Module, Place};
use ptx_tests::ptxas::assemble;

const FORMALS: [&str; 13] = [
    ".reg .b32 x",
    ".reg .u32 x",
    ".reg .f32 x",
    ".reg .pred x",
    ".reg .b64 x",
    ".reg .v2 .b32 x",
    ".param .b16 x",
    ".param .s32 x",
    ".param .f64 x",
    ".param .align 8 .b32 x",
    ".param .b8 x[8]",
    ".param .align 8 .b32 x[2]",
    ".param .align 8 .b8 x[]",
];

/// Each with `@` for its name.
const DECLARED: [&str; 16] = [
    ".reg .pred @",
    ".reg .b16 @",
    ".reg .b32 @",
    ".reg .s32 @",
    ".reg .f32 @",
    ".reg .b64 @",
    ".reg .v2 .b32 @",
    ".param .b32 @",
    ".param .f32 @",
    ".param .u64 @",
    ".param .align 8 .b32 @",
    ".param .b8 @[8]",
    ".param .align 8 .b8 @[8]",
    ".param .align 8 .b8 @[16]",
    ".param .align 16 .b8 @[8]",
    ".local .b32 @",
];

/// A module with a call on each line: each operand, for each parameter and each result.
fn calls() -> String {
    let mut text = String::from(".version 9.0\n.target sm_75\n.address_size 64\n");
    let mut body = String::new();
    let names: Vec<_> = (0..DECLARED.len()).map(|index| format!("v{index}")).collect();
    for (declaration, name) in DECLARED.iter().zip(&names) {
        body += &format!("{};\n", declaration.replace('@', name));
    }
    for (index, formal) in FORMALS.iter().enumerate() {
        let operands = || names.iter().map(String::as_str).chain(["own", "%clock", "_"]);
        text += &format!(".func takes{index}({formal}) {{ ret; }}\n");
        for operand in operands().chain(["1", "1.0", "", "v2, v2"]) {
            body += &format!("call takes{index}, ({operand});\n");
        }
        if !formal.ends_with("[]") {
            text += &format!(".func ({formal}) gives{index}() {{ ret; }}\n");
            body.extend(operands().map(|operand| format!("call ({operand}), gives{index};\n")));
        }
    }
    text + ".entry k(.param .b32 own) {\n" + &body + "}\n"
}

#[test]
#[ignore = "needs ptxas"]
fn we_refuse_the_calls_that_ptxas_refuses() {
    let text = calls();
    let lines: Vec<_> = text.lines().collect();
    let refusal = assemble(&text).expect_err("most calls are illegal");
    let theirs: BTreeSet<_> =
        refusal.errors.iter().filter_map(|error| Some(lines[error.line? - 1])).collect();
    let findings = Module::parse(&text).unwrap().validate();
    let line = |place| match place {
        Place::Text { line, .. } => lines[line as usize - 1],
        _ => unreachable!("the module was parsed"),
    };
    let ours: BTreeSet<_> = findings.iter().map(|finding| line(finding.place())).collect();
    let disputed: Vec<_> = ours.symmetric_difference(&theirs).collect();
    assert!(disputed.is_empty(), "{disputed:#?}");
    let calls = lines.iter().filter(|line| line.starts_with("call")).count();
    assert!(calls - ours.len() > 50, "{} of {calls} are refused", ours.len());
}
