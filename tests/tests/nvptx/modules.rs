//! Small modules as people write them by hand, each with one oddity or one fault.

use ptx_core::nvptx::module::Module;
use ptx_core::prelude::*;
use ptx_tests::samples::{assert_all, illegal_modules, legal_modules};

fn first_fault(text: &str) -> Option<String> {
    match Module::parse(text) {
        Ok(module) => module.validate().first().map(ToString::to_string),
        Err(errors) => Some(errors[0].to_string()),
    }
}

#[test]
fn the_legal_ones_are_accepted() {
    assert_all(&legal_modules(), |text| first_fault(text));
}

#[test]
fn the_illegal_ones_are_refused() {
    assert_all(&illegal_modules(), |text| first_fault(text).is_none().then(|| "accepted".into()));
}

#[test]
fn what_is_read_survives_text_and_bytes() {
    let texts = [legal_modules(), illegal_modules()].concat();
    let modules: Vec<_> = texts.iter().filter_map(|text| Module::parse(text).ok()).collect();
    assert_all(&modules, |module| {
        let (read, decoded) =
            (Module::parse(module.to_string()), Module::from_bytes(&module.to_bytes()));
        (read.as_ref() != Ok(module) || decoded.as_ref() != Ok(module)).then(|| "changed".into())
    });
}
