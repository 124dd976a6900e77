//! LLVM's description of each opcode as the judge of flags and implicit registers.

use std::collections::BTreeMap;
use std::process::Command;

use ptx_core::amdgpu::Reg;
use ptx_core::amdgpu::cdna::{Cpu, Family, Inst};
use ptx_core::prelude::*;

use crate::{CPUS, VECTORS, parse};

/// The standard output and the standard error.
fn run(tool: &str, cpu: Cpu, options: &[&str], input: &str) -> (String, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    let triple = if tool == "llvm-mc-22" { "-triple" } else { "-mtriple" };
    let done = Command::new(tool)
        .args([format!("{triple}=amdgcn-amd-amdhsa"), format!("-mcpu={cpu}")])
        .args(options)
        .env("LLVM_DISABLE_SYMBOLIZATION", "1")
        .stdin(file.reopen().unwrap())
        .output()
        .expect("LLVM 22 on the path");
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    (text(done.stdout), text(done.stderr))
}

fn program(cpu: Cpu) -> (Vec<Inst>, String) {
    let own = || VECTORS.iter().filter(|vector| vector.cpu == cpu);
    (own().map(|it| parse(it.text)).collect(), own().map(|it| format!("{}\n", it.text)).collect())
}

/// The registers that no field holds, as llc's machine IR writes them.
fn implicit(mut inst: Inst) -> Vec<String> {
    let (mut named, mut all) = (0, Vec::new());
    inst.for_each_register_mut(|_: &mut Reg, _| named += 1);
    inst.for_each_register(|register: &Reg, access| {
        let name = register.to_string().replace("src_", "").replace("flat_scratch", "flat_scr");
        all.push(format!("implicit{} ${name}", if access.writes() { "-def" } else { "" }));
    });
    all.split_off(named)
}

/// llc names the first implicit register that a line of machine IR lacks.
fn first_missing(cpu: Cpu, lines: &[String]) -> Option<String> {
    let body = lines.join("\n    ");
    let function = format!("---\nname: f\nbody: |\n  bb.0:\n    {body}\n...\n");
    let (_, errors) = run("llc-22", cpu, &["-x=mir", "-run-pass=none"], &function);
    let complaint = errors.lines().take(2).collect::<Vec<_>>().join(" ");
    let is_parse_error = complaint.starts_with("error: <stdin>");
    assert!(!is_parse_error || complaint.contains("missing implicit"), "{complaint}");
    is_parse_error.then_some(complaint)
}

#[test]
#[ignore = "needs llvm-mc and llc of LLVM 22"]
fn implicit_registers_are_those_of_llc() {
    let mut examples = BTreeMap::new();
    for cpu in CPUS {
        let (insts, text) = program(cpu);
        let shown = run("llvm-mc-22", cpu, &["-show-inst"], &text).0;
        let names =
            shown.split("<MCInst #").skip(1).map(|rest| rest.split([' ', '\n', '>']).nth(1));
        let names: Vec<_> = names.map(|name| name.unwrap().to_string()).collect();
        assert_eq!(names.len(), insts.len());
        let mut lines = Vec::new();
        for (inst, name) in insts.into_iter().zip(names) {
            // The float mode is no register here. LLVM shares DS with GCN, where `m0` bounds it,
            // and takes any comparison in `_sdwa` to write `vcc`.
            let spare = match inst.flags().family() {
                Family::Ds => ", implicit $m0",
                Family::Vopc if name.contains("sdwa") => ", implicit-def $vcc",
                _ => "",
            };
            // It forgets `flat_scratch` in a load from there to the data share.
            let is_forgetful = name.starts_with("SCRATCH") && name.contains("LDS");
            let line = move |own: &[String]| {
                let own: String = own.iter().map(|register| format!(", {register}")).collect();
                format!("{name} implicit $mode, implicit-def $mode{spare}{own}")
            };
            let own = implicit(inst);
            lines.push(line(&own));
            // llc checks no call. It also leaves out that the old forks and joins change `exec`.
            let mnemonic = inst.opcode().mnemonic();
            let is_judged = !inst.flags().is_call()
                && !mnemonic.ends_with("fork")
                && !mnemonic.ends_with("join");
            for (at, register) in
                own.iter().enumerate().filter(|_| is_judged && spare.is_empty() && !is_forgetful)
            {
                let fewer = line(&[&own[..at], &own[at + 1..]].concat());
                examples
                    .entry((inst.flags().family() as u8, own.clone(), register.clone()))
                    .or_insert((cpu, fewer));
            }
        }
        assert_eq!(first_missing(cpu, &lines), None);
    }
    // And none is too many: for each set in each family, llc misses each member.
    assert!(examples.len() > 40, "{}", examples.len());
    for ((.., register), (cpu, line)) in examples {
        let missing = first_missing(cpu, std::slice::from_ref(&line));
        assert!(missing.is_some_and(|missing| missing.contains(&register)), "{register} in {line}");
    }
}

/// llvm-mca prints LLVM's `mayLoad` and `mayStore` for each instruction.
#[test]
#[ignore = "needs llvm-mca of LLVM 22"]
fn what_loads_or_stores_in_llvm_does_here() {
    let mut differences = Vec::new();
    for cpu in CPUS {
        // A load of 16 bits from a buffer into half of a register crashes llvm-mca.
        let crashes = |name: &str| name.starts_with("buffer_load") && name.contains("_d16");
        let (mut insts, _) = program(cpu);
        insts.retain(|inst| !crashes(inst.opcode().mnemonic()));
        let text: String = insts.iter().map(|inst| format!("{inst}\n")).collect();
        let options = ["-iterations=1", "-all-views=false", "-instruction-info"];
        let (table, errors) = run("llvm-mca-22", cpu, &options, &text);
        let rows: Vec<_> =
            table.lines().skip_while(|row| !row.ends_with("Instructions:")).collect();
        assert_eq!(rows.len(), 1 + insts.len(), "{errors}");
        let [loads, stores] = ["[4]", "[5]"].map(|column| rows[0].find(column).unwrap());
        for (row, inst) in rows[1..].iter().zip(insts) {
            let llvm = [loads, stores].map(|column| row[column..column + 3].contains('*'));
            let ours = [inst.is_load(), inst.is_store()];
            // LLVM has no other way to say that an instruction orders memory.
            if ours != llvm && !inst.orders_memory() {
                differences.push(format!("{cpu}: {row}"));
            }
        }
    }
    assert!(differences.is_empty(), "{differences:#?}");
}
