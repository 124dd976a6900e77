//! Queries, blocks, graphs, branches, and defs and uses: on a set of our own and on PTX.

mod blocks;
mod copies;
mod dead_code;
mod liveness;
mod llvm;
mod modules;
mod own_set;
mod queries;
mod registers;
mod roles;

use ptx_core::nvptx::module::{Function, Module};

/// A kernel with this body. Names with a `%` are registers without being declared.
fn kernel(body: &str) -> Function {
    function(&format!(".entry k() {{\n{body}\n}}"))
}

fn function(text: &str) -> Function {
    let module = Module::parse(format!(".version 9.0 .target sm_90\n{text}")).unwrap();
    module.functions().last().unwrap().clone()
}

/// The body on one line.
fn body_text(function: &Function) -> String {
    let text = function.to_string();
    let body = &text[text.find('{').unwrap() + 1..text.len() - 1];
    body.split_whitespace().collect::<Vec<_>>().join(" ")
}
