//! Times each workload with divan. `--count [FILTER]` counts machine instructions with callgrind.

#[path = "../../../ptx-core/examples/gemm/kernel.rs"]
mod gemm;
mod workloads;

use std::env;
use std::process::Command;
use std::time::Instant;

use divan::Bencher;
use divan::counter::ItemsCount;
use workloads::{NAMES, Workload};

#[divan::bench(args = NAMES)]
fn time(bencher: Bencher<'_, '_>, name: &str) {
    let Workload { units, mut pass } = Workload::named(name);
    bencher.counter(ItemsCount::new(units)).bench_local(&mut pass);
}

/// What this program executes for `passes` passes, and the units of one pass.
fn callgrind(name: &str, passes: u32) -> (u64, u64) {
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--callgrind-out-file=/dev/null"])
        .arg(env::current_exe().expect("this program's path"))
        .args(["--run", name, &passes.to_string()])
        .output()
        .expect("valgrind is installed");
    let report = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{report}");
    let count = report.lines().find_map(|line| line.split_once("Collected : ")?.1.parse().ok());
    let printed = String::from_utf8_lossy(&output.stdout);
    let units = printed.split_once(' ').and_then(|(units, _)| units.parse().ok());
    (count.expect("callgrind's total"), units.expect("the units"))
}

fn main() {
    let arguments: Vec<_> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--run", name, passes] => {
            let Workload { units, mut pass } = Workload::named(name);
            let timed = |_| {
                let start = Instant::now();
                pass();
                start.elapsed()
            };
            let best = (0..passes.parse::<u32>().expect("a number of passes")).map(timed).min();
            println!("{units} {:.1}", best.unwrap_or_default().as_nanos() as f64 / units as f64);
        }
        ["--count", filters @ ..] => {
            // ptxas is another process, which callgrind does not follow.
            let names = NAMES.iter().filter(|name| !name.ends_with("/ptxas"));
            for name in names.filter(|name| filters.iter().all(|part| name.contains(part))) {
                // The difference cancels the start-up.
                let ((few, units), (more, _)) = (callgrind(name, 1), callgrind(name, 3));
                println!("{name:<28} {:>8.1}", (more - few) as f64 / 2.0 / units as f64);
            }
        }
        _ => divan::main(),
    }
}
