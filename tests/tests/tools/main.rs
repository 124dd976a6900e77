//! Tools over modules: symbols, extraction, linking, the layout of a launch, and inlining.

mod cubin;
mod extract;
mod layout;
mod link;
mod oracle;
mod programs;
mod symbols;

use ptx_core::nvptx::module::{Module, ParseOptions};

/// A legal module with these items, which start on line 2.
#[track_caller]
fn module(items: &str) -> Module {
    with_header("9.0 .target sm_80", items)
}

#[track_caller]
fn with_header(header: &str, items: &str) -> Module {
    let text = format!(".version {header} .address_size 64\n{items}");
    let module = <Module>::parse_with(text, ParseOptions::new().with_keep_unknown(true)).unwrap();
    assert_eq!(module.validate(), []);
    module
}

/// Holds that `found` is legal, and has the items `expected`.
#[track_caller]
fn assert_items(found: &Module, expected: &str) {
    assert_eq!(found.validate(), []);
    let mut with_expected = found.clone();
    with_expected.items = module(expected).items;
    assert_eq!(found.to_string(), with_expected.to_string());
}
