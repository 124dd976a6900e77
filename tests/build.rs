//! Makes the README and each page of the manual a module's documentation, so their examples run.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    println!("cargo::rerun-if-changed=../docs");
    // The examples' shared front end has parts for PTX, which the programs here do not need.
    println!("cargo::rustc-check-cfg=cfg(feature, values(\"nvptx-isa\"))");
    let mut pages = vec![root.join("README.md")];
    for entry in fs::read_dir(root.join("docs"))? {
        pages.extend(Some(entry?.path()).filter(|path| path.extension() == Some("md".as_ref())));
    }
    let mut modules = String::new();
    for page in pages {
        let stem = page.file_stem().unwrap_or_default().to_string_lossy();
        let name = stem.to_lowercase().replace('-', "_");
        writeln!(modules, "#[doc = include_str!({page:?})] mod {name} {{}}")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("manual.rs"), modules)?)
}
