#!/usr/bin/env python3
"""Measures gfx942 beside LLVM 22. Needs llvm-22-dev, valgrind and ../shared.

usage: run.py FOLDER SPEED GCN, where the last two are the optimised benchmark and example
"""
import os
import re
import resource
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
VECTORS = HERE.parents[3] / "shared/conformance/cdna"
folder, speed, gcn = Path(sys.argv[1]), sys.argv[2], sys.argv[3]
ROUNDS, PASSES, LINES = 5, 20, 300_000


def run(command):
    return subprocess.run(command, shell=True, check=True, text=True, capture_output=True)


def count(command):
    report = run(f"valgrind --tool=callgrind --callgrind-out-file=/dev/null {command}").stderr
    return int(re.search(r"Collected : (\d+)", report)[1])


def cpu_time(command):
    used = lambda: sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    before = used()
    run(f"exec {command}")
    return used() - before


def in_turn(measure, commands):
    """The best figure of each command. Taking turns spreads a busy spell over both."""
    return [min(own) for own in zip(*([measure(it) for it in commands] for _ in range(ROUNDS)))]


def report(work, times, counts):
    both = lambda ours, llvm: f"{ours:7.0f} {llvm:7.0f} {llvm / ours:5.1f}"
    print(f"{work:16} {both(*times)}   {both(*counts)}", flush=True)


def program(text, lines):
    """A file with copies of `text`, each with labels of its own, and how many instructions it has."""
    each = len(re.findall(r"(?m)^\s*[a-z]\w*(?:\s|$)", text))
    copies, path = max(1, lines // each), folder / f"{lines}.s"
    path.write_text("".join(text.replace("\0", str(copy)) for copy in range(copies)))
    return path, copies * each


def builds(path):
    llvm = f"llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx942 -filetype=obj {path} -o {os.devnull}"
    return [f"{gcn} build --cpu gfx942 {path} >{os.devnull}", llvm]


def marked(path):
    """The text of a kernel, with a NUL after each label's name."""
    text = path.read_text()
    labels = "|".join(map(re.escape, re.findall(r"(?m)^\s*([\w.]+):", text)))
    tag = re.sub(r"\W", "_", path.stem)
    return re.sub(rf"(?<![\w.])({labels})(?![\w.])", lambda it: f"{it[0]}_{tag}\0", text)


folder.mkdir(parents=True, exist_ok=True)
libraries = "$(llvm-config-22 --link-static --ldflags --libs amdgpudesc amdgpudisassembler amdgpuinfo)"
if not (folder / "mc").exists():
    flags = "-O2 $(llvm-config-22 --cxxflags) -fno-rtti -DNDEBUG -Wl,--gc-sections"
    run(f"g++ {flags} {HERE}/mc.cpp -o {folder}/mc {libraries} -lz -l:libzstd.so.1")

print("for each instruction: ns of ours and of LLVM, and their ratio; the same for counts")
table = VECTORS / "gfx942.tsv"
rows = table.read_text().splitlines()
for work in ["encode", "decode", "print"]:
    both = [f"{speed} --run gfx942/{work}", f"{folder}/mc gfx942 {table} {work}"]
    times = in_turn(lambda it: float(run(f"{it} {PASSES}").stdout.split()[1]), both)
    report(work, times, [(count(f"{it} 3") - count(f"{it} 1")) / 2 / len(rows) for it in both])

texts = {
    "build kernels": "".join(map(marked, sorted(VECTORS.glob("programs/*.gfx942.s")))),
    "build vectors": "".join(row.split("\t")[0] + "\n" for row in rows),
}
for work, text in texts.items():
    (long, many), (short, few) = program(text, LINES), program(text, LINES // 10)
    times = [time * 1e9 / many for time in in_turn(cpu_time, builds(long))]
    report(work, times, [count(it) / few for it in builds(short)])
