//! The kernel builder: what it writes, what it refuses, and that ptxas and nvlink take the result.

mod asm;
mod calls;
mod control;
mod every_form;
mod matrices;
mod memory;
mod module;
mod numbers;

use std::sync::atomic::{AtomicUsize, Ordering};

use ptx_core::nvptx::builder::{Body, BuildError, Builder, Stored, Var};
use ptx_core::nvptx::module::{FindingKind, Module, Place};
use ptx_core::nvptx::{Name, Target};

type Built = Result<Module, BuildError>;

fn kernel(build: impl FnOnce(&Body)) -> Built {
    let mut builder = Builder::new();
    builder.kernel("k", build);
    builder.finish()
}

fn kernel_for(sm: u16, build: impl FnOnce(&Body)) -> Built {
    let mut builder = Builder::new().with_target(Target::sm(sm));
    builder.kernel("k", build);
    builder.finish()
}

/// A register with a value that ptxas cannot know.
fn input<T: Stored>(k: &Body) -> Var<T> {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    k.param(&format!("input{}", COUNT.fetch_add(1, Ordering::Relaxed)))
}

fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

/// Holds the labels and instructions of a kernel, but for its [`input`]s and its last `ret`.
#[track_caller]
fn assert_code(built: Built, expected: &[&str]) {
    let text = built.unwrap_or_else(|error| panic!("{error}")).to_string();
    let lines = text.lines().map(str::trim).filter(|line| line.ends_with([';', ':']));
    let lines = lines.filter(|line| !line.starts_with('.') && !line.contains("[input"));
    let mut lines: Vec<_> = lines.map(|line| line.trim_end_matches(';')).collect();
    assert_eq!(lines.pop(), Some("ret"));
    assert_eq!(lines, expected);
}

/// Holds that there is one finding, at this line of the caller's file.
#[track_caller]
fn assert_finds<T>(result: Result<T, BuildError>, line: u32, kind: FindingKind, part: &str) {
    let (error, file) = (result.err().expect("a finding"), std::panic::Location::caller().file());
    let [finding] = error.findings() else { panic!("{error}") };
    let Place::Rust(place) = finding.place() else { panic!("{error}") };
    assert_eq!((place.file(), place.line(), finding.kind()), (file, line, kind), "{error}");
    assert!(finding.message().contains(part), "{error}");
    assert_eq!(error.to_string(), format!("{place}: {}", finding.message()));
}
