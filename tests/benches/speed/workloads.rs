//! What is measured. A workload's name is its input and its work.

use std::hint::black_box;

use ptx_core::amdgpu::{self, cdna};
use ptx_core::bytes::Encoder;
use ptx_core::nvptx::isa::Inst;
use ptx_core::nvptx::module::Module;
use ptx_core::parse::value;
use ptx_core::prelude::*;
use ptx_core::print::Printer;
use ptx_tests::inputs;
use ptx_tests::mix::{Mix, print_statements};
use ptx_tests::ptxas::assert_assembles;

#[rustfmt::skip]
pub const NAMES: &[&str] = &[
    "mix/print-own-enum", "mix/print-shipped-set",
    "gfx8/encode", "gfx8/decode", "gfx8/print",
    "gfx942/encode", "gfx942/decode", "gfx942/print",
    "nvcc/parse", "nvcc/validate", "nvcc/print", "nvcc/encode", "nvcc/decode",
    "scan/parse",
    "gemm/build", "gemm/ptxas",
    "one-x1/parse", "one-x10/parse", "many-x1/parse", "many-x10/parse",
    "one-x1/validate", "one-x10/validate", "many-x1/validate", "many-x10/validate",
    "one-x1/graph", "one-x10/graph", "many-x1/graph", "many-x10/graph",
    "one-x1/liveness", "one-x10/liveness", "many-x1/liveness", "many-x10/liveness",
    "one-x1/extract", "one-x10/extract", "many-x1/extract", "many-x10/extract",
    "one-x1/link", "one-x10/link", "many-x1/link", "many-x10/link",
    "tables-x1/analyse", "tables-x10/analyse", "ranges-x1/analyse", "ranges-x10/analyse",
    "results-x1/analyse", "results-x10/analyse", "calls-x1/analyse", "calls-x10/analyse",
    "one-x1/print", "one-x10/print", "many-x1/print", "many-x10/print",
];

pub struct Workload {
    /// The instructions of one pass, or the bytes of its modules' text.
    pub units: usize,
    pub pass: Box<dyn FnMut()>,
}

impl Workload {
    pub fn named(name: &str) -> Self {
        match name.split_once('/').expect("INPUT/WORK") {
            ("mix", "print-own-enum") => print_mix::<Mix>(),
            ("mix", "print-shipped-set") => print_mix::<Inst>(),
            ("gemm", work) => on_gemm(work),
            ("gfx8", work) => on_vectors::<amdgpu::Inst>("gcn/gfx8", amdgpu::Cpu::Gfx8, work),
            ("gfx942", work) => on_vectors::<cdna::Inst>("cdna/gfx942", cdna::Cpu::Gfx942, work),
            ("nvcc", work) => on_modules(inputs::modules("nvcc-"), work),
            ("scan", work) => on_modules(inputs::modules("nvcc-cub-device-scan"), work),
            ("one-x1", work) => on_modules(vec![inputs::one_function(1)], work),
            ("one-x10", work) => on_modules(vec![inputs::one_function(10)], work),
            ("many-x1", work) => on_modules(vec![inputs::many_functions(1)], work),
            ("many-x10", work) => on_modules(vec![inputs::many_functions(10)], work),
            (input, work) => {
                let (shape, times) = input.split_once("-x").expect("SHAPE-xTIMES");
                on_modules(
                    vec![inputs::strained(shape, 400 * times.parse::<usize>().expect("a number"))],
                    work,
                )
            }
        }
    }

    /// A pass gives each of `inputs` to `work`.
    fn each<T: 'static>(units: usize, inputs: Vec<T>, mut work: impl FnMut(&T) + 'static) -> Self {
        Self { units, pass: Box::new(move || black_box(&inputs).iter().for_each(&mut work)) }
    }
}

fn print_mix<I: Instruction + Parse + 'static>() -> Workload {
    let (mix, mut text) = (inputs::mix::<I>(), String::new());
    Workload::each(mix.len(), vec![mix], move |mix| print_statements(mix, black_box(&mut text)))
}

/// One pass builds, validates and drops the example's module, or has ptxas assemble it.
fn on_gemm(work: &str) -> Workload {
    let build = || crate::gemm::module().expect("a legal module");
    match work {
        "build" => Workload { units: 1, pass: Box::new(move || drop(black_box(build()))) },
        "ptxas" => {
            Workload::each(1, vec![build().to_string()], |text| drop(assert_assembles(text)))
        }
        _ => panic!("no work is called {work}"),
    }
}

fn on_vectors<I>(table: &str, cpu: I::Cpu, work: &str) -> Workload
where
    I: MachineCode + Instruction + Parse + 'static,
{
    let table = inputs::shared_text(&format!("conformance/{table}.tsv"));
    let texts = table.lines().filter_map(|row| row.split('\t').next());
    let all: Vec<I> = texts.map(|text| value(text).expect("a vector parses")).collect();
    let assemble = move |all: &[I], code: &mut Vec<u8>| {
        code.clear();
        all.iter().for_each(|inst| inst.assemble_for(cpu).expect("legal").append_to(code));
    };
    let (units, mut code, mut text) = (all.len(), Vec::new(), String::new());
    assemble(&all, &mut code);
    match work {
        "encode" => {
            Workload::each(units, vec![all], move |all| assemble(all, black_box(&mut code)))
        }
        "decode" => Workload::each(units, vec![code], move |code| {
            let mut rest = &code[..];
            while !rest.is_empty() {
                let (inst, len) = I::disassemble_for(cpu, rest).expect("legal");
                black_box(&inst);
                rest = &rest[len..];
            }
        }),
        "print" => Workload::each(units, vec![all], move |all| {
            text.clear();
            let mut printer = Printer::new(black_box(&mut text));
            all.iter().for_each(|inst| _ = printer.instruction(inst).text("\n"));
        }),
        _ => panic!("no work is called {work}"),
    }
}

fn on_modules(texts: Vec<String>, work: &str) -> Workload {
    let units = texts.iter().map(String::len).sum();
    let parse = |text: &String| Module::parse(text).expect("the module parses");
    let mut modules: Vec<_> = texts.iter().map(parse).collect();
    let (mut text, mut bytes) = (String::new(), Vec::new());
    match work {
        "parse" => Workload::each(units, texts, move |text| drop(black_box(parse(text)))),
        "validate" => Workload::each(units, modules, |module| assert_eq!(module.validate(), [])),
        "graph" => {
            let pass = move || {
                for function in modules.iter_mut().flat_map(Module::functions_mut) {
                    black_box(function.edit_blocks(|blocks| blocks.graph()).expect("a graph"));
                }
            };
            Workload { units, pass: Box::new(pass) }
        }
        "liveness" => Workload::each(units, modules, |module| {
            for function in module.functions() {
                black_box(function.liveness(&function.defs_and_uses()).expect("a graph").peak());
            }
        }),
        "extract" => Workload::each(units, modules, |module| {
            let kernel =
                module.functions().filter(|it| it.head.is_kernel()).last().expect("a kernel");
            black_box(module.extract(&kernel.head.name).expect("the kernel"));
        }),
        "link" => {
            // With no linkage, each name clashes with that in the copy.
            modules
                .iter_mut()
                .flat_map(Module::functions_mut)
                .for_each(|it| it.head.linkage = None);
            Workload::each(units, modules, |it| {
                drop(black_box(it.clone().link([it.clone()]).expect("no conflict")))
            })
        }
        "analyse" => Workload::each(units, texts, move |text| {
            let module = parse(text);
            assert_eq!(module.validate(), []);
            black_box(module.launch_layouts(module.target.arch));
            for function in module.functions() {
                black_box(function.liveness(&function.defs_and_uses()).expect("a graph").peak());
            }
        }),
        "print" => Workload::each(units, modules, move |module| {
            text.clear();
            module.print(&mut Printer::new(black_box(&mut text)));
        }),
        "encode" => Workload::each(units, modules, move |module| {
            bytes.clear();
            module.encode(&mut Encoder::new(black_box(&mut bytes)));
        }),
        "decode" => {
            Workload::each(units, modules.iter().map(Encode::to_bytes).collect(), |bytes| {
                black_box(<Module>::from_bytes(bytes).expect("the module decodes"));
            })
        }
        _ => panic!("no work is called {work}"),
    }
}
