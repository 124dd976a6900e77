//! Passes over the modules that real compilers wrote, judged by ptxas and Graphviz.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, OnceLock};
use std::{fs, mem};

use ptx_core::nvptx::module::{Function, Module, Node, Statement, Storage};
use ptx_core::nvptx::passes::Origin;
use ptx_core::nvptx::{Name, Reg};
use ptx_core::passes::Blocks;
use ptx_tests::ptxas::{Cubin, assert_assembles};

use crate::dead_code::remove_dead_code;
use crate::kernel;

struct Original {
    path: PathBuf,
    module: Module,
    cubin: OnceLock<Cubin>,
}

static ORIGINALS: LazyLock<Vec<Original>> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/conformance/ptx/modules");
    let original = |path: PathBuf| {
        let module = Module::parse(fs::read(&path).unwrap());
        let module = module.unwrap_or_else(|errors| panic!("{}: {errors}", path.display()));
        Original { path, module, cubin: OnceLock::new() }
    };
    let all: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| original(entry.unwrap().path())).collect();
    assert!(!all.is_empty());
    all
});

impl Original {
    fn changed(&self, pass: impl FnMut(&mut Function)) -> Module {
        let mut module = self.module.clone();
        module.functions_mut().for_each(pass);
        module
    }

    /// Whether DWARF describes its registers and instructions.
    fn is_debug(&self) -> bool {
        self.path.file_name().unwrap().to_string_lossy().contains("-debug-")
    }

    /// The sections in which the machine code of `changed` is not that of the original.
    fn differences(&self, changed: &Module) -> Vec<String> {
        let (before, after) = (self.module.to_string(), changed.to_string());
        if before == after {
            return Vec::new();
        }
        let old = &self.cubin.get_or_init(|| assert_assembles(&before)).sections;
        let new = &assert_assembles(&after).sections;
        let names: BTreeSet<_> = old.keys().chain(new.keys()).collect();
        names.into_iter().filter(|&name| old.get(name) != new.get(name)).cloned().collect()
    }
}

/// Holds that `fault` finds nothing in any module.
#[track_caller]
fn assert_all(mut fault: impl FnMut(&Original) -> Vec<String>) {
    let faults = ORIGINALS.iter().map(|original| (original.path.file_name(), fault(original)));
    let faults: Vec<_> = faults.filter(|(_, faults)| !faults.is_empty()).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

fn stdout(command: &mut Command) -> String {
    let done = command.output().unwrap();
    assert!(done.status.success(), "{command:?}: {}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

/// What an example prints for all modules.
fn run_example(example: &str) -> String {
    stdout(
        ptx_tests::examples::command(example).args(ORIGINALS.iter().map(|original| &original.path)),
    )
}

#[test]
#[ignore = "needs ptxas and ../shared"]
fn shared_modules_assemble_with_a_counter_in_each_block() {
    let printed = run_example("instrument");
    let mut texts = printed.split("\n.version ").skip(1);
    assert_all(|original| {
        let text = format!(".version {}", texts.next().unwrap());
        assert!(assert_assembles(&text).sections.keys().any(|name| name.starts_with(".nv.global")));
        let (module, mut faults, mut count) = (Module::parse(&text).unwrap(), Vec::new(), 0);
        for function in module.functions() {
            for block in Blocks::split(&function.body).iter() {
                let offset = if count == 0 { String::new() } else { format!("+{}", 8 * count) };
                let first = block.steps[block.head()].value.to_string();
                if first != format!("red.global.add.u64 [block_counts{offset}], 1;") {
                    faults.push(first);
                }
                count += 1;
            }
        }
        let size = |module: &Module| module.functions().flat_map(Function::instructions).count();
        assert_eq!(size(&module), size(&original.module) + count);
        assert!(text.contains(&format!(".global .u64 block_counts[{count}];")));
        faults
    });
}

#[test]
#[ignore = "needs Graphviz and ../shared"]
fn shared_modules_have_graphs_that_graphviz_lays_out() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, run_example("cfg")).unwrap();
    let layout = stdout(Command::new("dot").arg("-Tplain").arg(file.path()));
    let count = |word| layout.lines().filter(|line| line.starts_with(word)).count();

    let functions = ORIGINALS.iter().flat_map(|original| original.module.functions());
    let (mut graphs, mut blocks, mut edges, mut instructions) = (0, 0, 0, 0);
    for function in functions {
        let graph = Blocks::split(&function.body).graph().unwrap();
        (graphs, blocks) = (graphs + 1, blocks + graph.block_count());
        edges += graph.edges().count();
        instructions += function.instructions().count();
    }
    println!("{graphs} functions, {blocks} blocks, {edges} edges, {instructions} instructions");
    assert_eq!([count("graph "), count("node "), count("edge ")], [graphs, blocks, edges]);
    assert_eq!(layout.matches(';').count(), instructions);
}

#[test]
#[ignore = "needs ptxas and ../shared"]
fn shared_modules_keep_their_code_when_all_branches_are_inserted_anew() {
    let mut rewritten = 0;
    assert_all(|original| {
        original.differences(&original.changed(|function| {
            function.edit_blocks(|blocks| {
                for block in blocks.iter_mut() {
                    let Some(branch) = block.analyze_branch_mut() else { continue };
                    let removed = block.remove_branch();
                    assert_eq!(block.insert_branch(branch), removed);
                    rewritten += removed;
                }
            });
        }))
    });
    let is_bra = |line: &&str| {
        line.split_whitespace().take(2).any(|word| ["bra", "bra.uni"].contains(&word))
    };
    let texts = ORIGINALS.iter().map(|original| original.module.to_string());
    assert_eq!(rewritten, texts.map(|text| text.lines().filter(is_bra).count()).sum());
}

/// Gives each declaration of registers a name of its own, so that a mistaken scope cannot assemble.
fn rename_registers(function: &mut Function) {
    let renamed = |name: &Name, origin| {
        let place = match origin {
            Origin::Statement(position) => position.to_string(),
            _ => "head".into(),
        };
        Name::new(&format!("$new_{place}_{}", name.trim_start_matches('%'))).unwrap()
    };
    function.rewrite_registers(|reg, location, _| {
        if location.origin != Origin::Hardware {
            *reg = Reg::named(renamed(&reg.name(), location.origin));
        }
    });
    let head = &mut function.head;
    for param in
        head.params.iter_mut().chain(&mut head.results).filter(|p| p.storage == Storage::Reg)
    {
        param.name = param.name.as_ref().map(|name| renamed(name, Origin::Param));
    }
    for (position, statement) in function.body.iter_mut().enumerate() {
        if let Statement::Variables(variables) = &mut statement.value
            && variables.storage == Storage::Reg
        {
            for declarator in &mut variables.declarators {
                declarator.name = renamed(&declarator.name, Origin::Statement(position));
            }
        }
    }
}

/// The registers of `before` that the text of `after` still names.
fn old_names(before: &Function, after: &Function) -> Vec<String> {
    let found = before.defs_and_uses();
    let declared = found.locations().iter().filter(|location| location.origin != Origin::Hardware);
    let names: BTreeSet<_> =
        declared.filter_map(|location| Some(location.reg.as_ref()?.to_string())).collect();
    let texts: Vec<_> = after.instructions().map(ToString::to_string).collect();
    let words = texts.iter().flat_map(|text| text.split(|c| " ,;[]{}()|!@+-".contains(c)));
    let is_old = |word: &&str| {
        let name = word.split('.').next().unwrap_or_default();
        names.contains(name)
            || name.starts_with('%') && name.parse::<Reg>().unwrap().special().is_none()
    };
    words.filter(is_old).map(str::to_owned).collect()
}

#[test]
#[ignore = "needs ptxas and ../shared"]
fn shared_modules_keep_their_code_when_every_register_is_renamed() {
    assert_all(|original| {
        let renamed = original.changed(rename_registers);
        let functions = original.module.functions().zip(renamed.functions());
        let mut faults: Vec<_> = functions.flat_map(|(old, new)| old_names(old, new)).collect();
        let differences = original.differences(&renamed);
        faults.extend(differences.into_iter().filter(|_| !original.is_debug()));
        faults
    });
}

/// Puts dead instructions at the head of each block: a chain through registers and the carry flag, a
/// load, a guarded write, and a value that only feeds itself from block to block.
fn plant(function: &mut Function) {
    let declarations = kernel(".reg .b32 %dead<4>; .reg .b64 %dead_at; .reg .pred %dead_if;").body;
    let planted = kernel(
        "mov.u32 %dead0, %tid.x; add.s32 %dead1, %dead1, %dead0; setp.eq.s32 %dead_if, %dead1, 3;
         mov.b64 %dead_at, {%dead0, %dead1}; @%dead_if ld.global.v2.u32 {%dead2, %dead3}, [%dead_at];",
    );
    let found = function.defs_and_uses();
    let (mut body, mut position) = (mem::take(&mut function.body), 0..);
    // A copy before an instruction that only overwrites its registers is dead too.
    let is_overwritten = |at: usize| {
        let kills = |&(id, access): &(_, ptx_core::registers::Access)| {
            !access.writes() || access.kills() && found.uses(at).all(|used| used != id)
        };
        found.is_removable(at) && found.of(at).iter().all(kills)
    };
    for statement in body.drain(..) {
        if position.next().is_some_and(is_overwritten) {
            function.body.push(Node::new(statement.value.clone()));
        }
        function.body.push(statement);
    }
    function.edit_blocks(|blocks| {
        for block in blocks.iter_mut() {
            let head = block.head();
            block.steps.splice(head..head, planted.body.iter().cloned());
        }
    });
    function.body.splice(0..0, declarations);
}

/// Whether the text alone says that an instruction must stay.
fn has_effect(text: &str) -> bool {
    const MNEMONICS: &[&str] = &[
        "st", "stmatrix", "sust", "atom", "red", "bar", "barrier", "mbarrier", "membar", "fence",
        "cp", "call", "bra", "brx", "ret", "exit", "trap",
    ];
    let mut head = text.split(' ').find(|word| !word.starts_with('@')).unwrap().split(['.', ';']);
    MNEMONICS.contains(&head.next().unwrap())
        || head.any(|word| ["volatile", "store"].contains(&word))
}

#[test]
#[ignore = "needs ptxas and ../shared"]
fn shared_modules_lose_planted_dead_code_and_nothing_live() {
    let texts = |module: &Module| -> Vec<_> {
        module.functions().flat_map(Function::instructions).map(ToString::to_string).collect()
    };
    let (mut planted_count, mut found_count) = (0, 0);
    assert_all(|original| {
        let mut module = original.changed(plant);
        let (before, planted) = (texts(&original.module), texts(&module));
        module.functions_mut().for_each(remove_dead_code);
        let (after, cleaned) = (texts(&module), original.changed(remove_dead_code));
        assert!(after == texts(&cleaned), "{} keeps planted code", original.path.display());
        planted_count += planted.len() - before.len();
        found_count += before.len() - after.len();

        let effects = |texts: &[String]| texts.iter().filter(|text| has_effect(text)).count();
        assert_eq!(effects(&after), effects(&before), "{}", original.path.display());
        // ptxas drops dead code itself, so the machine code changes only if a live value is gone.
        original.differences(&cleaned)
    });
    println!(
        "{planted_count} planted instructions removed, and {found_count} of the compilers' own"
    );
    assert!(planted_count > 0);
}
