//! The tools on the modules that real compilers wrote, judged by ptxas.

use std::collections::BTreeSet;
use std::fs;
use std::sync::{LazyLock, OnceLock};

use ptx_core::nvptx::isa::Inst;
use ptx_core::nvptx::module::{Function, Linkage, Module};
use ptx_core::nvptx::passes::Symbols;
use ptx_core::nvptx::{Name, Target};
use ptx_tests::examples::command;
use ptx_tests::inputs::modules;
use ptx_tests::nvcc::compile;
use ptx_tests::ptxas::{Cubin, assemble_with, assert_assembles, needs_linking};

use crate::cubin;

struct Original {
    text: String,
    module: Module,
    cubin: OnceLock<Cubin>,
}

/// The smallest come first.
static ORIGINALS: LazyLock<Vec<Original>> = LazyLock::new(|| {
    let original = |text: String| Original {
        module: Module::parse(&text).unwrap(),
        text,
        cubin: OnceLock::new(),
    };
    let all: Vec<_> = modules("").into_iter().rev().map(original).collect();
    assert!(all.len() > 40);
    all
});

impl Original {
    fn cubin(&self) -> &Cubin {
        self.cubin.get_or_init(|| assert_assembles(&self.text))
    }

    fn kernels(&self) -> impl Iterator<Item = &Name> {
        self.module.functions().filter(|it| it.head.is_kernel()).map(|it| &it.head.name)
    }
}

/// Holds that both we and ptxas accept a module. Optimising would only take longer.
#[track_caller]
fn assert_legal(module: &Module) {
    let text = module.to_string();
    assert_eq!(Module::parse(&text).unwrap().validate(), []);
    let options = if needs_linking(&text) { &["-O0", "-c"][..] } else { &["-O0"] };
    assemble_with(&text, options).unwrap_or_else(|refusal| panic!("{refusal}\n{text}"));
}

#[test]
#[ignore = "needs ptxas and ../shared"]
fn the_layout_is_that_of_the_cubin() {
    let mut with_shared = 0;
    for original in &*ORIGINALS {
        let (target, is_whole) = (original.module.target.arch, !needs_linking(&original.text));
        for kernel in original.module.launch_layouts(target) {
            let params: Vec<_> = kernel.params.iter().map(|it| (it.offset, it.size)).collect();
            assert_eq!(params, cubin::params(original.cubin(), &kernel.name), "{}", kernel.name);
            let shared = cubin::shared_bytes(
                original.cubin(),
                &kernel.name,
                is_whole && target >= Target::sm(90),
            );
            assert!(
                kernel.shared_bytes == shared || !is_whole && kernel.shared_bytes > shared,
                "{kernel:?}: {shared}"
            );
            with_shared += usize::from(shared > 0);
        }
    }
    assert!(with_shared > 10, "{with_shared}");
}

#[test]
#[ignore = "needs ptxas and ../shared"]
fn each_extracted_kernel_has_code_of_the_same_size() {
    for original in &*ORIGINALS {
        for kernel in original.kernels() {
            let extracted = original.module.extract(kernel).unwrap();
            assert_eq!(extracted.validate(), []);
            assert_eq!(extracted.launch_layouts(extracted.target.arch).len(), 1, "{kernel}");
            if extracted != original.module {
                let options = if needs_linking(&original.text) { &["-c"][..] } else { &[] };
                let cubin = assemble_with(&extracted.to_string(), options).unwrap();
                assert_eq!(
                    cubin::code_size(&cubin, kernel),
                    cubin::code_size(original.cubin(), kernel),
                    "{kernel}"
                );
            }
        }
    }
}

fn visible_names(module: &Module) -> BTreeSet<Name> {
    let symbols = module.symbols();
    symbols
        .iter()
        .filter(|it| it.linkage() == Some(Linkage::Visible))
        .map(|it| it.name().clone())
        .collect()
}

/// Every pair is linked and validated. ptxas gets each module once, with the next of its target.
#[test]
#[ignore = "needs ptxas and ../shared"]
fn modules_of_one_target_link_in_pairs() {
    let (mut assembled, mut conflicts) = (BTreeSet::new(), 0);
    for (first, a) in ORIGINALS.iter().enumerate() {
        // A module that is alone on its target is linked with a copy of itself.
        let pairs = ORIGINALS.iter().enumerate().skip(first + 1).chain([(first, a)]);
        for (second, b) in pairs.filter(|(_, b)| b.module.target.arch == a.module.target.arch) {
            let (own, mut other) = (visible_names(&a.module), b.module.clone());
            let common: BTreeSet<_> = own.intersection(&visible_names(&other)).cloned().collect();
            if !common.is_empty() {
                let error = a.module.clone().link([other.clone()]).unwrap_err();
                assert_eq!(error.conflicts().len(), common.len(), "{error}");
                other
                    .rename_symbols(|it| {
                        common
                            .contains(it.name())
                            .then(|| Name::new(&format!("{}_too", it.name())).unwrap())
                    })
                    .unwrap();
                conflicts += 1;
            }
            let linked = a.module.clone().link([other]).unwrap();
            assert_eq!(
                linked.launch_layouts(linked.target.arch).len(),
                a.kernels().count() + b.kernels().count()
            );
            if assembled.insert(first) {
                assembled.insert(second);
                assert_legal(&linked);
            }
        }
    }
    assert!(assembled.len() == ORIGINALS.len() && conflicts > ORIGINALS.len());
}

#[test]
#[ignore = "needs nvcc and ptxas"]
fn a_pair_that_nvcc_compiled_separately_becomes_a_whole_program() {
    for mode in ["-lineinfo", "-G"] {
        let [user, library] = ["linked_user.cu", "linked_library.cu"].map(|file| {
            Module::parse(compile(file, &["-arch", "sm_80", "-rdc=true", mode])).unwrap()
        });
        for linked in [user.clone().link([library.clone()]), library.link([user])] {
            let linked = linked.unwrap();
            assert!(linked.symbols().iter().all(|it| it.linkage() != Some(Linkage::Extern)));
            assert!(
                cubin::code_size(&assemble_with(&linked.to_string(), &[]).unwrap(), "apply") > 0
            );
        }
    }
}

#[test]
#[ignore = "needs ptxas and ../shared"]
fn renaming_every_private_symbol_leaves_no_old_name() {
    for original in &*ORIGINALS {
        let (mut module, mut old) = (original.module.clone(), BTreeSet::new());
        let mut numbers = 0..;
        let renamed = module.rename_symbols(|symbol| {
            old.extend(symbol.is_private().then(|| symbol.name().to_string()));
            symbol
                .is_private()
                .then(|| Name::new(&format!("renamed{}_", numbers.next().unwrap())).unwrap())
        });
        renamed.unwrap();
        let text = module.to_string();
        let code = text
            .lines()
            .map(|line| line.split("//").next().unwrap())
            .filter(|line| !line.contains(".file"));
        let words = code.flat_map(|line| {
            line.split(|c: char| !c.is_ascii_alphanumeric() && !"_$%.".contains(c))
        });
        let left: Vec<_> = words.filter(|word| old.contains(*word)).collect();
        assert!(left.is_empty() && !old.is_empty(), "{left:?}");
        assert_eq!(Module::parse(&text).unwrap().validate(), []);
        // The largest have nothing that these lack, and take ptxas the longest.
        if original.text.len() < 20_000 {
            assert_legal(&module);
        }
    }
}

/// The calls of functions that can be inlined: defined here, not `.weak`, and not calling themselves.
fn needless_calls(module: &Module) -> usize {
    let callees = |function: &Function| -> Vec<Name> {
        let calls = function.instructions().filter_map(|it| match &it.instruction {
            Inst::Call(call) => Some(call.callee.symbol_names()),
            _ => None,
        });
        calls.flatten().collect()
    };
    let plain = module.functions().filter(|it| {
        it.head.linkage != Some(Linkage::Weak) && !callees(it).contains(&it.head.name)
    });
    let plain: BTreeSet<_> = plain.map(|it| &it.head.name).collect();
    module.functions().flat_map(callees).filter(|callee| plain.contains(callee)).count()
}

#[test]
#[ignore = "needs ptxas and ../shared"]
fn inlined_modules_assemble() {
    let folder = tempfile::tempdir().unwrap();
    let paths: Vec<_> =
        (0..ORIGINALS.len()).map(|index| folder.path().join(format!("{index}.ptx"))).collect();
    paths.iter().zip(&*ORIGINALS).for_each(|(path, it)| fs::write(path, &it.text).unwrap());
    let done = command("inline").args(&paths).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    let output = String::from_utf8(done.stdout).unwrap();
    let texts: Vec<_> = output.split("\n.version").skip(1).collect();
    assert_eq!(texts.len(), ORIGINALS.len());
    let mut calls = 0;
    for (text, original) in texts.iter().zip(&*ORIGINALS) {
        let inlined = Module::parse(format!(".version{text}")).unwrap();
        calls += needless_calls(&original.module);
        assert_eq!(needless_calls(&inlined), 0);
        if inlined.functions().ne(original.module.functions()) {
            assert_legal(&inlined);
        }
    }
    assert!(calls > 10, "{calls}");
}

/// On the same GPU, the code is the same as under the header that the compiler wrote.
#[test]
#[ignore = "needs ptxas and ../shared"]
fn the_lowest_header_gives_the_same_code() {
    for original in ORIGINALS.iter().filter(|it| it.text.len() < 20_000) {
        let mut module = original.module.clone();
        let gpu = module.target.arch.max(Target::sm(75)).to_string();
        (module.version.value, module.target.arch) = module.lowest_version_and_target().unwrap();
        let options = ["-arch", &gpu, "-c"];
        let cubin = assemble_with(
            &module.to_string(),
            &options[..2 + usize::from(needs_linking(&original.text))],
        )
        .unwrap();
        for name in original.kernels().map(|kernel| format!(".text.{kernel}")) {
            assert!(
                cubin.sections[&name] == original.cubin().sections[&name],
                "{name} under {}",
                *module.target
            );
        }
    }
}
