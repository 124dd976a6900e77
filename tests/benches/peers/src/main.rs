//! Times RISC-V work beside its peers. docs/performance.md has the method and the figures.
//!
//! With no argument it runs every race. `decode`, `print`, `emit`, `build` and `growth` name one,
//! and `RACE RUNNER PASSES` only repeats a runner of the first three, for a profiler.

mod build;
mod decode;
mod emit;
mod growth;
#[allow(dead_code, unused_imports)]
#[path = "../../../src/riscv/mod.rs"]
mod riscv;

use std::time::{Duration, Instant};
use std::{env, fs};

use object::{Object, ObjectSection};

/// Where Debian's `libc6-riscv64-cross` puts it.
const LIBC: &str = "/usr/riscv64-linux-gnu/lib/libc.so.6";
const ROUNDS: usize = 40;

/// A name, and one pass over the input. That gives how many instructions it has handled.
type Runner<'a> = (&'static str, Box<dyn FnMut() -> usize + 'a>);

/// The code of the ELF file `$RISCV_ELF`, or else of the C library.
fn real_code() -> Vec<u8> {
    let path = env::var("RISCV_ELF").unwrap_or(LIBC.into());
    let file = fs::read(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    let file = object::File::parse(&*file).expect("an ELF file");
    file.section_by_name(".text").expect("a .text").data().expect("its bytes").to_vec()
}

/// Prints the best pass of each runner. They take turns, so a busy machine slows all alike.
fn race(name: &str, mut runners: Vec<Runner<'_>>) {
    let mut best = vec![(Duration::MAX, 0); runners.len()];
    for _ in 0..ROUNDS {
        for ((_, pass), best) in runners.iter_mut().zip(&mut best) {
            let start = Instant::now();
            let count = pass();
            *best = (start.elapsed().min(best.0), count);
        }
    }
    for ((runner, _), (time, count)) in runners.iter().zip(best) {
        let each = time.as_secs_f64() * 1e9 / count as f64;
        println!("{name:<7} {runner:<16} {each:>7.2} ns for each of {count}");
    }
}

fn main() {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let code = real_code();
    for name in ["decode", "print", "emit", "build", "growth"] {
        let runners = match name {
            _ if arguments.first().is_some_and(|wanted| wanted != name) => continue,
            "decode" => decode::alone(&code),
            "print" => decode::and_print(&code),
            "emit" => emit::runners(),
            "build" => {
                build::race(&code);
                continue;
            }
            _ => return growth::run(arguments.get(1).map_or("", String::as_str)),
        };
        let [_, wanted, passes] = &arguments[..] else {
            race(name, runners);
            continue;
        };
        let mut runner =
            runners.into_iter().find(|(runner, _)| runner == wanted).expect("a runner");
        (0..passes.parse().expect("a number of passes")).for_each(|_: u32| _ = (runner.1)());
    }
}
