//! The inputs of the benchmarks, which lie in `../shared`.

use std::fs;
use std::path::PathBuf;

use ptx_core::nvptx::Name;
use ptx_core::nvptx::module::{Item, Module, Node, Statement, Storage};
use ptx_core::prelude::*;

fn shared(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../shared", path].iter().collect()
}

/// The text of a file in `../shared`.
///
/// # Panics
/// If it is not there. So do the other functions.
pub fn shared_text(path: &str) -> String {
    fs::read_to_string(shared(path)).unwrap_or_else(|error| panic!("../shared/{path}: {error}"))
}

/// 4,096 PTX statements as LLVM prints them.
pub fn mix_text() -> String {
    shared_text("baselines/ptx_mix.expected")
}

/// Those statements as values of a set.
pub fn mix<I: Instruction + Parse>() -> Vec<I> {
    ptx_core::parse::lines(&mix_text()).collect::<Result<_, _>>().expect("the mix parses")
}

/// The texts of the modules whose file names start with `prefix`, the largest first.
pub fn modules(prefix: &str) -> Vec<String> {
    let folder = fs::read_dir(shared("conformance/ptx/modules")).expect("../shared");
    let files = folder.map(|entry| entry.expect("a file"));
    let mut texts: Vec<_> = files
        .filter(|file| file.file_name().to_string_lossy().starts_with(prefix))
        .map(|file| fs::read_to_string(file.path()).expect("a module"))
        .collect();
    texts.sort_by_key(|text| std::cmp::Reverse(text.len()));
    texts
}

/// The largest module with its functions `times` over.
pub fn many_functions(times: usize) -> String {
    let mut module = Module::parse(&modules("")[0]).expect("the module parses");
    let functions: Vec<_> = module.functions().cloned().collect();
    for (copy, mut function) in
        (1..times).flat_map(|copy| std::iter::repeat(copy).zip(functions.clone()))
    {
        function.head.name = Name::new(&format!("{}_{copy}", function.head.name)).expect("a name");
        module.push(function);
    }
    module.to_string()
}

/// A module of `times` the largest one's size, in which one function repeats its longest body.
pub fn one_function(times: usize) -> String {
    let text = modules("").swap_remove(0);
    let mut module = Module::parse(&text).expect("the module parses");
    let longest = module.functions().max_by_key(|function| function.body.len());
    let mut function = longest.expect("a function").clone();
    module.items.retain(|item| !matches!(item.value, Item::Function(_)));
    // Shared memory is declared once, since copies of it would pass the target's limit.
    let is_shared = |node: &Node<Statement>| matches!(&node.value, Statement::Variables(variables) if variables.storage == Storage::Shared);
    let (shared, repeated) = function.body.into_iter().partition(is_shared);
    let scope = [vec![Node::new(Statement::Open)], repeated, vec![Node::new(Statement::Close)]];
    function.body = shared;
    module.push(function);
    while module.to_string().len() < times * text.len() {
        module.functions_mut().for_each(|function| function.body.extend(scope.concat()));
    }
    module.to_string()
}

/// A legal module in which each of `count` things refers to `count` others, in a few bytes.
///
/// # Panics
/// If there is no such `shape`.
pub fn strained(shape: &str, count: usize) -> String {
    let each = |text: fn(usize) -> String| (0..count).map(text).collect::<String>();
    let items = match shape {
        "tables" => {
            let table = format!("{{ t: .branchtargets L<{count}>; }}\n");
            format!(".entry k() {{ {} {} }}", each(|n| format!("L{n}:\n")), table.repeat(count))
        }
        "ranges" => {
            let ranges: String =
                (0..count).rev().map(|n| format!("{{ .reg .b32 %r<{}>;\n", n + 1)).collect();
            let uses = format!("mov.b32 %r{}, 0;\n", count - 1).repeat(count);
            format!(".entry k() {{ {ranges} {uses} {} }}", "}".repeat(count))
        }
        "results" => {
            let results = each(|n| format!(", .reg .b32 r{n}"));
            format!(".func (.reg .pred p {results}) f() {{ {} }}", "ret;\n".repeat(count))
        }
        "calls" => {
            let chain = each(|n| format!(".func f{}() {{ call f{n}; }}\n", n + 1));
            let kernels = each(|n| format!(".entry k{n}() {{ .shared .b8 own[8]; call f{n}; }}\n"));
            format!(".func f0() {{ .shared .b8 tile[49144]; }} {chain} {kernels}")
        }
        _ => panic!("no shape is called {shape}"),
    };
    format!(".version 9.0 .target sm_80 .address_size 64 {items}")
}
