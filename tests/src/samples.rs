//! Tables of PTX statements and small modules, and the prelude that a statement is judged in.

use std::path::Path;
use std::sync::LazyLock;
use std::{fmt, fs};

use ptx_core::nvptx::isa::Inst;
use ptx_core::nvptx::module::{Module, Node, ParseErrors, Statement};
use ptx_core::nvptx::{NEWEST_VERSION, Target};
use ptx_core::print::Version;

/// Declares every name that the tables use. `@TARGET@` and `@BODY@` are to be replaced.
const PRELUDE: &str = include_str!("../data/ptx/prelude.ptx.in");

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

    /// The statement, after a declaration of the 128-bit registers if it uses them.
    ///
    /// Those came in PTX 8.3. All of the prelude is older than the oldest target of ptxas.
    pub fn body(&self) -> String {
        if self.text.contains("%rq") {
            format!("{{ .reg .b128 %rq<16>; {} }}", self.text)
        } else {
            self.text.clone()
        }
    }

    /// The statement's instruction.
    ///
    /// # Panics
    /// If it is none.
    pub fn instruction(&self) -> Inst {
        let statements = parse(&self.text).unwrap_or_else(|errors| panic!("{self}\n{errors}"));
        statements[0].as_instruction().expect("an instruction").instruction.clone()
    }

    /// The prelude with this statement.
    ///
    /// # Errors
    /// If the statement does not parse.
    pub fn module(&self) -> Result<Module, ParseErrors> {
        // Reading the prelude takes far longer than all the rest.
        static EMPTY: LazyLock<Module> = LazyLock::new(|| {
            let text = PRELUDE.replace("@TARGET@", "sm_75").replace("@BODY@", "");
            Module::parse(text).expect("the prelude")
        });
        let statements = parse(&self.body())?;
        let mut module = EMPTY.clone();
        (module.version.value, module.target.arch) = (self.version, self.target);
        module.functions_mut().last().expect("a kernel").body.extend(statements);
        Ok(module)
    }

    /// Whether we take the statement for legal.
    ///
    /// # Errors
    /// The first reason why not.
    pub fn verdict(&self) -> Result<(), String> {
        let findings = self.module().map_err(|errors| errors[0].to_string())?.validate();
        findings.first().map_or(Ok(()), |finding| Err(finding.message().to_owned()))
    }
}

fn parse(body: &str) -> Result<Vec<Node<Statement>>, ParseErrors> {
    let mut module = Module::parse(format!(".version 1.0 .target sm_10 .entry k {{\n{body}\n}}"))?;
    Ok(module.functions_mut().flat_map(|kernel| kernel.body.drain(..)).collect())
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

/// The modules of `tests/data/ptx/modules.legal.txt`, which ptxas accepts.
pub fn legal_modules() -> Vec<String> {
    include_str!("../data/ptx/modules.legal.txt").lines().map(module).collect()
}

/// The modules of `tests/data/ptx/modules.illegal.txt`, which ptxas refuses.
pub fn illegal_modules() -> Vec<String> {
    include_str!("../data/ptx/modules.illegal.txt").lines().map(module).collect()
}

/// A line is a whole module, what follows a header, or a kernel's body. `\n` breaks it.
fn module(line: &str) -> String {
    const HEADER: &str = ".version 9.0\n.target sm_90\n.address_size 64\n";
    const KERNEL: &str = "\
.entry k(.param .u64 p0) {
.reg .pred %p<4>; .reg .b32 %r<4>; .reg .b64 %rd<4>; .reg .f32 %f<4>; .reg .f64 %fd<4>;
ld.param.u64 %rd1, [p0];
";
    let text = line.replace(r"\n", "\n");
    match text.strip_prefix('{') {
        Some(body) => format!("{HEADER}{KERNEL}{body}\n"),
        None if text.starts_with(".version") => text,
        None => format!("{HEADER}{text}\n"),
    }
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

/// Each row is a target, a statement and, if it is not the newest, a version, with tabs between.
fn table(path: &Path) -> Vec<Sample> {
    let text = fs::read_to_string(path)
        .unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()));
    let row = |line: &str| {
        let mut cells = line.split('\t');
        let (target, text) = (cells.next()?.parse().ok()?, cells.next()?.to_owned());
        let version = match cells.next() {
            Some(version) => {
                let (major, minor) = version.split_once('.')?;
                Version::new(major.parse().ok()?, minor.parse().ok()?)
            }
            None => NEWEST_VERSION,
        };
        Some(Sample { version, target, text })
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
pub fn assert_all<T: fmt::Display>(samples: &[T], mut fault: impl FnMut(&T) -> Option<String>) {
    let faults: Vec<_> = samples
        .iter()
        .filter_map(|sample| Some(format!("{sample}\n    {}", fault(sample)?)))
        .collect();
    assert!(!samples.is_empty());
    assert!(faults.is_empty(), "{} of {}:\n{}", faults.len(), samples.len(), faults.join("\n"));
}
