//! Tables of PTX statements, and the module that a statement is judged in.

use std::path::Path;
use std::sync::LazyLock;
use std::{fmt, fs};

use ptx_core::nvptx::isa::Inst;
use ptx_core::nvptx::module::{Finding, Module, Node, ParseErrors, Statement};
use ptx_core::nvptx::{NEWEST_VERSION, Target};
use ptx_core::print::Version;

/// Declares every name that the tables use. `@TARGET@` and `@BODY@` are to be replaced.
pub const PRELUDE: &str = include_str!("../data/ptx/prelude.ptx.in");

/// A statement, and the header of the module that it stands in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sample {
    /// The module's `.version`.
    pub version: Version,
    /// The module's `.target`.
    pub target: Target,
    /// The statement, with its guard and its `;`.
    pub text: String,
}

impl Sample {
    /// The prelude with this header. `@BODY@` is left in it.
    pub fn prelude(&self) -> String {
        let (_, rest) = PRELUDE.split_once("@TARGET@").expect("a target");
        format!(".version {}\n.target {}{rest}", self.version, self.target)
    }

    /// Reads the statement.
    ///
    /// # Errors
    /// If it does not parse.
    pub fn parse(&self) -> Result<Vec<Node<Statement>>, ParseErrors> {
        let mut module =
            Module::parse(format!(".version 1.0 .target sm_10 .entry k {{\n{}\n}}", self.text))?;
        Ok(module.functions_mut().flat_map(|kernel| kernel.body.drain(..)).collect())
    }

    /// The statement's instruction.
    ///
    /// # Panics
    /// If it is none.
    pub fn instruction(&self) -> Inst {
        let statements = self.parse().unwrap_or_else(|errors| panic!("{self}\n{errors}"));
        statements[0].as_instruction().expect("an instruction").instruction.clone()
    }

    /// What validation finds in the prelude with this statement.
    ///
    /// # Errors
    /// If the statement does not parse.
    pub fn findings(&self) -> Result<Vec<Finding>, ParseErrors> {
        // Reading the prelude takes far longer than all the rest.
        static EMPTY: LazyLock<Module> = LazyLock::new(|| {
            let text = PRELUDE.replace("@TARGET@", "sm_75").replace("@BODY@", "");
            Module::parse(text).expect("the prelude")
        });
        let statements = self.parse()?;
        let mut module = EMPTY.clone();
        (module.version.value, module.target.arch) = (self.version, self.target);
        module.functions_mut().last().expect("a kernel").body.extend(statements);
        Ok(module.validate())
    }

    /// Whether we take the statement for legal.
    ///
    /// # Errors
    /// The first reason why not.
    pub fn verdict(&self) -> Result<(), String> {
        let findings = self.findings().map_err(|errors| errors[0].to_string())?;
        findings.first().map_or(Ok(()), |finding| Err(finding.message().to_owned()))
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}\t{}", self.version, self.target, self.text)
    }
}

/// The rows of `tests/data/ptx/*.tsv`, which ptxas accepts.
pub fn legal() -> Vec<Sample> {
    own_tables(|name| name.ends_with(".tsv") && !name.ends_with(".illegal.tsv"))
}

/// The rows of `tests/data/ptx/*.illegal.tsv`, which ptxas refuses.
pub fn illegal() -> Vec<Sample> {
    own_tables(|name| name.ends_with(".illegal.tsv"))
}

/// The rows of the conformance suite's `forms.tsv`.
///
/// # Panics
/// If `../shared` is missing.
pub fn forms() -> Vec<Sample> {
    table(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/conformance/ptx/forms.tsv"))
}

fn own_tables(is_wanted: fn(&str) -> bool) -> Vec<Sample> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("data/ptx");
    let entries = fs::read_dir(folder).expect("the tables' folder");
    let mut paths: Vec<_> = entries.map(|entry| entry.expect("a table").path()).collect();
    paths.retain(|path| is_wanted(&path.to_string_lossy()));
    paths.sort();
    assert!(!paths.is_empty(), "there is no table");
    paths.iter().flat_map(|path| table(path)).collect()
}

/// Each row is a target, a tab and a statement. A version and a space may precede the target.
fn table(path: &Path) -> Vec<Sample> {
    let text = fs::read_to_string(path)
        .unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()));
    let row = |line: &str| {
        let (header, text) = line.split_once('\t')?;
        let (version, target) = match header.split_once(' ') {
            Some((version, target)) => {
                let (major, minor) = version.split_once('.')?;
                (Version::new(major.parse().ok()?, minor.parse().ok()?), target)
            }
            None => (NEWEST_VERSION, header),
        };
        Some(Sample { version, target: target.parse().ok()?, text: text.to_owned() })
    };
    let rows = text.lines().map(|line| {
        row(line).unwrap_or_else(|| panic!("{} has a broken row: {line}", path.display()))
    });
    rows.collect()
}

/// Holds that `fault` finds nothing in any of `samples`.
///
/// # Panics
/// With all that it finds, or if there is no sample.
#[track_caller]
pub fn assert_all(samples: &[Sample], mut fault: impl FnMut(&Sample) -> Option<String>) {
    let faults: Vec<_> = samples
        .iter()
        .filter_map(|sample| Some(format!("{sample}\n    {}", fault(sample)?)))
        .collect();
    assert!(!samples.is_empty());
    assert!(faults.is_empty(), "{} of {}:\n{}", faults.len(), samples.len(), faults.join("\n"));
}
