#!/usr/bin/env python3
"""Measures build times in CPU seconds, beside those of serde and ptx-syntax.

usage: build_time.py FOLDER [check] [build] [growth]
"""
import os
import resource
import subprocess
import sys
from pathlib import Path

CORE = Path(__file__).resolve().parents[2] / "ptx-core"
folder, parts = Path(sys.argv[1]), sys.argv[2:] or ["check", "build", "growth"]
DERIVE = "#[derive(Clone, Copy, Debug, PartialEq)]"


def crate(name, dependency, source=""):
    path = folder / name
    (path / "src").mkdir(parents=True, exist_ok=True)
    (path / "Cargo.toml").write_text(
        f'[package]\nname = "{name}"\nedition = "2024"\n[workspace]\n[dependencies]\n{dependency}\n'
    )
    (path / "src/lib.rs").write_text(source)
    return path


def cargo(path, *arguments):
    """The CPU time of one command."""
    used = lambda: sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    before, environment = used(), os.environ | {"CARGO_INCREMENTAL": "0"}
    subprocess.run(["cargo", "-q", *arguments], cwd=path, env=environment, check=True)
    return used() - before


def check(path):
    """The best of five checks of the crate alone."""
    cargo(path, "check")
    return min((path / "src/lib.rs").touch() or cargo(path, "check") for _ in range(5))


def clean_build(path):
    cargo(path, "fetch")
    cargo(path, "clean")
    return cargo(path, "build")


def enum(types, attribute, variant_attribute):
    fields = "{ sat: bool, ty: Ty, d: R, a: R, b: i32 }"
    variants = "".join(f"{variant_attribute(n)} V{n} {fields},\n" for n in range(300))
    return f"""{types[0]} pub enum Ty {{ S32, U32, F32 }}
{types[1]} pub struct R(u32);
{attribute} pub enum Inst {{\n{variants}}}"""


def machine(opcodes):
    """A set as a GPU has it: a few formats, and a line for each opcode."""
    fields = ["d: R, a: R", "d: R, a: R, b: R", "d: R, a: R, imm: i16"]
    operands = ["<d>, <a>", "<d>, <a>, <b>", "<d>, <a>, <imm>"]
    formats = "".join(
        f'#[ptx_instr("<self> {operands[n % 3]}<f{n}? f{n}>", like = Word)] {DERIVE}\n'
        f"pub struct F{n} {{ #[ptx_instr(bits(0))] f{n}: bool, #[ptx_instr(def)] {fields[n % 3]} }}\n"
        for n in range(12)
    )
    variants = "".join(f"#[ptx_instr(op = {n})] Op{n}(F{n % 12}),\n" for n in range(opcodes))
    return f"""use ptx_core::prelude::*;
#[ptx_instr(register, "r<0>")] {DERIVE} pub struct R(u8);
#[ptx_instr(width = 64, op_bits(63:48))] pub struct Word {{
    #[ptx_instr(bits(15:8))] d: R, #[ptx_instr(bits(23:16))] a: R,
    #[ptx_instr(bits(31:24))] b: R, #[ptx_instr(bits(47:32), signed)] imm: i16,
}}
{formats}#[ptx_instr(wrap, width = 64, register = R)] #[derive(Clone, Copy)] pub enum Inst {{\n{variants}}}
/// Uses all that is derived, so that all of it is compiled.
pub fn tools(text: &str) -> Option<(String, Vec<R>)> {{
    let word = text.parse::<Inst>().ok()?.assemble().ok()?;
    let inst = Inst::from_bytes(&Inst::disassemble(&word).ok()?.0.to_bytes()).ok()?;
    Some((inst.to_string(), inst.defs()))
}}"""


def optimised(opcodes):
    """One optimised build of the crate alone."""
    path = crate("machine", f'ptx-core = {{ path = "{CORE}", default-features = false }}')
    cargo(path, "build", "--release")
    (path / "src/lib.rs").write_text(machine(opcodes))
    return cargo(path, "build", "--release")


def report(work, ours, peer, theirs):
    print(f"{work}: {ours:.2f} s; {peer}: {theirs:.2f} s; ratio {ours / theirs:.2f}")


if "check" in parts:
    ours = enum(
        ["use ptx_core::ptx_instr; #[ptx_instr(modifier)]", '#[ptx_instr(register, "r<0>")]'],
        "#[ptx_instr(register = R)]",
        lambda n: f'#[ptx_instr("op{n}<sat?.sat>.<ty> <d>, <a>, <b>")]',
    )
    derive = "#[derive(serde::Serialize, serde::Deserialize)]"
    theirs = enum([derive, derive], derive, lambda n: "")
    report(
        "check of 300 variants",
        check(crate("ours", f'ptx-core = {{ path = "{CORE}" }}', ours)),
        "serde",
        check(crate("theirs", 'serde = { version = "1", features = ["derive"] }', theirs)),
    )

if "build" in parts:
    peer = clean_build(crate("peer", 'ptx-syntax = "=0.5.0"'))
    for feature in ["nvptx-isa", "amdgpu-cdna"]:
        only = f'default-features = false, features = ["std", "{feature}"]'
        ours = clean_build(crate("set", f'ptx-core = {{ path = "{CORE}", {only} }}'))
        report(f"clean debug build with {feature}", ours, "ptx-syntax", peer)

if "growth" in parts:
    report("optimised build of 3,000 opcodes", optimised(3000), "of 1,500", optimised(1500))
