//! LLVM as the judge of PTX's queries: what it assumes of an intrinsic, we must allow for in the
//! instruction that it compiles to.

use std::io::Write;
use std::process::Command;

use ptx_core::nvptx::isa::Inst;
use ptx_core::prelude::*;

/// A piece of the instruction's text, the intrinsic's result, and the call.
const INTRINSICS: &str = include_str!("../../data/ptx/intrinsics.txt");

const PARAMETERS: &str = "ptr %generic, ptr addrspace(1) %global, ptr addrspace(3) %shared, \
    ptr addrspace(6) %tensor, ptr addrspace(7) %cluster, i32 %word, i64 %wide";

fn run(tool: &str, arguments: &[&str], input: &str) -> String {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(input.as_bytes()).unwrap();
    let done = Command::new(tool).args(arguments).stdin(file.reopen().unwrap()).output();
    let done = done.unwrap_or_else(|error| panic!("{tool} on the path: {error}"));
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

#[test]
#[ignore = "needs opt and llc of LLVM 22"]
fn no_query_promises_more_than_llvm_does() {
    let rows: Vec<Vec<_>> = INTRINSICS.lines().map(|row| row.split('\t').collect()).collect();
    let function = |(number, row): (usize, &Vec<&str>)| {
        let (ty, call) = (row[1], row[2]);
        let (name, result) = if ty == "void" { ("", "") } else { ("%result =", "%result") };
        let body = format!("{name} call {ty} @llvm.nvvm.{call}\n ret {ty} {result}");
        format!("define {ty} @f{number}({PARAMETERS}) {{\n{body}\n}}\n")
    };
    let module: String = rows.iter().enumerate().map(function).collect();
    let declared = run("opt-22", &["-S"], &module);
    let compiled = run("llc-22", &["-mtriple=nvptx64", "-mcpu=sm_100a", "-mattr=+ptx88"], &module);
    let bodies: Vec<_> = compiled.split("\n{\n").skip(1).collect();
    assert_eq!(bodies.len(), rows.len());

    for (row, body) in rows.iter().zip(bodies) {
        let line = body.lines().find(|line| line.contains(row[0])).expect(body);
        let inst: Inst = line.trim().parse().expect(line);
        let name = format!("@llvm.nvvm.{}(", row[2].split('(').next().unwrap());
        let declaration =
            declared.lines().find(|it| it.starts_with("declare") && it.contains(&name));
        let group = declaration.expect(&name).rsplit(' ').next().unwrap();
        let group = format!("attributes {group} ");
        let attributes = declared.lines().find(|line| line.starts_with(&group)).unwrap();
        let memory = attributes.split_once("memory(").map(|(_, memory)| memory);
        let is_convergent = attributes.contains("convergent");

        assert!(!is_convergent || inst.is_convergent() && !inst.can_tail_merge(), "{inst}");
        match memory {
            Some(memory) if memory.starts_with("none") => {
                assert_eq!(inst.is_pure(), !is_convergent, "{inst}");
            }
            Some(memory) if !memory.contains("write") => assert!(inst.is_load(), "{inst}"),
            Some(memory) if !memory.contains("read") => assert!(inst.is_store(), "{inst}"),
            _ => assert!(inst.has_side_effects(), "{inst}"),
        }
    }
}
