//! A page of the manual as rustdoc, whose links lead to modules and not to files.

use std::path::Path;

/// The text of `docs/NAME.md` in the crate that is being documented.
pub fn page(name: &str) -> std::io::Result<String> {
    let folder = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    let text = std::fs::read_to_string(Path::new(&folder).join("docs").join(format!("{name}.md")))?;
    // Every second stretch between fences is code.
    let stretches = text.split("```").enumerate();
    let stretches =
        stretches.map(|(at, text)| if at % 2 == 0 { relinked(text) } else { text.into() });
    Ok(stretches.collect::<Vec<_>>().join("```"))
}

/// A link to another page leads to its module. One to any other file keeps only its text.
fn relinked(mut text: &str) -> String {
    let mut done = String::new();
    while let Some((before, rest)) = text.split_once("](")
        && let Some((target, rest)) = rest.split_once(')')
        && let Some((before, label)) = before.rsplit_once('[')
    {
        done += &match target.split_once(".md") {
            _ if target.starts_with('#') || target.contains("://") => {
                format!("{before}[{label}]({target})")
            }
            Some((page, anchor)) if !page.contains('/') => {
                format!("{before}[{label}](crate::manual::{}{anchor})", page.replace('-', "_"))
            }
            _ => format!("{}{label}", before.strip_suffix('!').unwrap_or(before)),
        };
        text = rest;
    }
    done + text
}

#[test]
fn links_lead_to_modules_and_never_to_files() {
    assert_eq!(
        relinked("[a](machine-code.md#errors), `[x]` [b](#c), [d](../e.rs) ![f](g.svg)."),
        "[a](crate::manual::machine_code#errors), `[x]` [b](#c), d f."
    );
}
