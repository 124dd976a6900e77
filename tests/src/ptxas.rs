//! NVIDIA's assembler as the judge of a module.
//!
//! It is the program that `$PTXAS` names, or else `ptxas` on the path. Without it these functions
//! panic, so a test that calls them is `#[ignore]`d and can never pass by skipping.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;
use std::time::Duration;
use std::{env, fmt, fs};

use object::{Object, ObjectSection};
use wait_timeout::ChildExt;

/// The oldest target that ptxas 13 writes code for. It still reads modules for earlier ones.
const OLDEST_TARGET: u32 = 75;
/// Far longer than any module takes.
const PATIENCE: Duration = Duration::from_secs(300);

/// What ptxas made of a module.
#[derive(Debug)]
pub struct Cubin {
    /// The ELF sections by name, without those that hold the PTX text or its line numbers.
    pub sections: BTreeMap<String, Section>,
    /// The warnings, without their places.
    pub warnings: BTreeSet<String>,
}

impl Cubin {
    /// The registers that a thread of its first function takes.
    ///
    /// # Panics
    /// If it has no function.
    pub fn registers(&self) -> u32 {
        // An entry of 8 bytes, for this attribute: the function's symbol, and then the count.
        const REGISTER_COUNT: [u8; 4] = [4, 0x2F, 8, 0];
        let Section::Bytes(info) = &self.sections[".nv.info"] else { panic!("no attributes") };
        let words = info.as_chunks::<4>().0;
        let entry = words.iter().position(|word| *word == REGISTER_COUNT).expect("a count");
        u32::from_le_bytes(words[entry + 2])
    }
}

/// The content of an ELF section.
#[derive(Debug, PartialEq, Eq)]
pub enum Section {
    /// Code or data.
    Bytes(Vec<u8>),
    /// This many bytes of memory that the file does not hold.
    Reserved(u64),
}

/// Why ptxas refused a module. It displays as all that ptxas wrote.
#[derive(Debug)]
pub struct Refusal {
    /// The errors in the order of the report.
    pub errors: Vec<Error>,
    report: String,
}

/// One error of ptxas.
#[derive(Debug)]
pub struct Error {
    /// The line of the module, counted from 1, if ptxas names one.
    pub line: Option<usize>,
    /// Whether ptxas stopped here, so that it says nothing about later lines.
    pub is_fatal: bool,
    /// What is wrong.
    pub message: String,
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.report)
    }
}

impl std::error::Error for Refusal {}

/// Assembles a module for its own `.target`, as relocatable code if it uses external symbols.
///
/// # Errors
/// If ptxas refuses it.
///
/// # Panics
/// If ptxas cannot be run, or the module has no `.target`.
pub fn assemble(module: &str) -> Result<Cubin, Refusal> {
    assemble_within(module, PATIENCE)
}

/// Whether a module uses external symbols, so that [`assemble`] passes `-c`.
pub fn needs_linking(module: &str) -> bool {
    after(module, ".extern")
        .any(|rest| !rest.starts_with(".shared") && !rest.starts_with(".const["))
}

/// As [`assemble`], with these options of ptxas in place of any `-c`.
///
/// # Errors
/// If ptxas refuses it.
///
/// # Panics
/// As [`assemble`].
pub fn assemble_with(module: &str, options: &[&str]) -> Result<Cubin, Refusal> {
    run(module, options, PATIENCE)
}

/// As [`assemble`]. Some faults send ptxas into an endless loop, which after `limit` is a refusal.
///
/// # Errors
/// If ptxas refuses it, crashes or does not finish.
///
/// # Panics
/// As [`assemble`].
pub fn assemble_within(module: &str, limit: Duration) -> Result<Cubin, Refusal> {
    run(module, if needs_linking(module) { &["-c"] } else { &[] }, limit)
}

fn run(module: &str, options: &[&str], limit: Duration) -> Result<Cubin, Refusal> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (input, output) = (folder.path().join("m.ptx"), folder.path().join("m.cubin"));
    fs::write(&input, module).expect("the module is written");
    let program = env::var_os("PTXAS").unwrap_or_else(|| "ptxas".into());
    let log = folder.path().join("m.log");
    let mut child = Command::new(&program)
        .args(["-arch", &architecture(module)])
        .args(options)
        .args([input.as_os_str(), "-o".as_ref(), output.as_os_str()])
        .stderr(fs::File::create(&log).expect("a log"))
        .spawn()
        .unwrap_or_else(|error| {
            panic!("cannot run {}: {error}; set PTXAS to its path", program.display())
        });
    if child.wait_timeout(limit).expect("ptxas runs").is_none() {
        child.kill().expect("ptxas stops");
    }
    let status = child.wait().expect("ptxas ends");
    let report = String::from_utf8_lossy(&fs::read(log).expect("the log")).into_owned();
    if !status.success() {
        return Err(Refusal { errors: report.lines().filter_map(error).collect(), report });
    }
    let warnings = report.lines().filter_map(|line| Some(message(line, "warning")?.to_owned()));
    Ok(Cubin {
        sections: sections(&fs::read(output).expect("a cubin")),
        warnings: warnings.collect(),
    })
}

/// Assembles a module that must be legal.
///
/// # Panics
/// With ptxas's report and the lines that it blames, if it refuses the module.
#[track_caller]
pub fn assert_assembles(module: &str) -> Cubin {
    assemble(module).unwrap_or_else(|refusal| {
        let blamed = refusal.errors.iter().filter_map(|error| module.lines().nth(error.line? - 1));
        panic!("ptxas refused the module:\n{refusal}\n{}", blamed.collect::<Vec<_>>().join("\n"))
    })
}

/// Holds that two modules assemble to the same machine code, the second with no new warning.
///
/// # Panics
/// If they do not.
#[track_caller]
pub fn assert_same_code(before: &str, after: &str) {
    let (old, new) = (assert_assembles(before), assert_assembles(after));
    let names = old.sections.keys().chain(new.sections.keys());
    let changed: BTreeSet<_> =
        names.filter(|&name| old.sections.get(name) != new.sections.get(name)).collect();
    assert!(changed.is_empty(), "the machine code differs in {changed:?}");
    assert!(new.warnings.is_subset(&old.warnings), "ptxas has new warnings: {:?}", new.warnings);
}

/// What follows each `directive` in `module`.
fn after<'a>(module: &'a str, directive: &'a str) -> impl Iterator<Item = &'a str> {
    module.match_indices(directive).map(move |(at, _)| module[at + directive.len()..].trim_start())
}

fn architecture(module: &str) -> String {
    let stated = after(module, ".target").find_map(|rest| rest.strip_prefix("sm_"));
    let target = stated.or_else(|| after(module, "sm_").next()).expect("a `.target`");
    let target = target.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
    match target.parse::<u32>() {
        Ok(number) => format!("sm_{}", number.max(OLDEST_TARGET)),
        Err(_) => format!("sm_{target}"),
    }
}

/// The message of a line such as `ptxas m.ptx, line 7; error   : message`.
fn message<'a>(line: &'a str, severity: &str) -> Option<&'a str> {
    let (head, message) = line.split_once(": ")?;
    head.trim_end().ends_with(severity).then_some(message)
}

fn error(line: &str) -> Option<Error> {
    let fatal = message(line, "fatal");
    let number =
        line.split_once(", line ").and_then(|(_, rest)| rest.split_once(';')?.0.parse().ok());
    Some(Error {
        line: number,
        is_fatal: fatal.is_some(),
        message: fatal.or(message(line, "error"))?.to_owned(),
    })
}

fn sections(cubin: &[u8]) -> BTreeMap<String, Section> {
    // In debug code a section's name ends in a hash of the text, whose length moves other names.
    const NAME_OFFSETS: [&str; 2] = [".nv.callgraph", ".nv.prototype"];
    const TEXTUAL: [&str; 4] = ["nv_debug_ptx_txt", "nv_debug_line_sass", "symtab", "strtab"];
    let elf = object::File::parse(cubin).expect("an ELF file");
    let named = || {
        elf.sections().map(|section| (section.name().expect("a section name").to_owned(), section))
    };
    let is_debug = named().any(|(name, _)| name.contains("nv_debug_ptx_txt"));
    named()
        .filter(|(name, _)| !(is_debug && NAME_OFFSETS.iter().any(|end| name.ends_with(end))))
        .filter(|(name, _)| !TEXTUAL.iter().any(|part| name.contains(part)))
        .map(|(name, section)| {
            // These have a size, and an offset that points at other sections' bytes.
            let is_memory = name.contains(".nv.shared")
                || name.contains(".nv.local")
                || name.ends_with(".nv.global");
            let content = match section.file_range() {
                Some(_) if !is_memory => {
                    Section::Bytes(section.data().expect("a section").to_vec())
                }
                _ => Section::Reserved(section.size()),
            };
            (name, content)
        })
        .collect()
}
