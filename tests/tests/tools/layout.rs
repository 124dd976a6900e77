//! The layout of a launch.

use ptx_core::nvptx::Target;
use ptx_core::nvptx::module::Module;
use ptx_tests::ptxas::assert_assembles;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{cubin, module, with_header};

fn offsets(params: &str, sm: u16) -> Vec<u64> {
    let layouts = module(&format!(".entry k({params}) {{ }}")).launch_layouts(Target::sm(sm));
    layouts[0].params.iter().map(|param| param.offset).collect()
}

#[test]
fn a_parameter_is_aligned_where_the_gpu_has_it() {
    let params = |len: u32| format!(".param .u32 n, .param .align 64 .b8 t[{len}], .param .u8 c");
    assert_eq!(
        [80, 90, 100].map(|sm| offsets(&params(128), sm)),
        [[0, 32, 160], [0, 48, 176], [0, 64, 192]]
    );
    // Before sm_90, over 4,352 bytes lie elsewhere.
    assert_eq!([4287, 4288].map(|len| offsets(&params(len), 80)[1]), [32, 64]);
}

#[test]
fn shared_memory_counts_through_callees_and_pointers() {
    let module = module(
        ".shared .b8 common[1000];
         .func leaf() { .shared .b8 own[100]; st.shared.u8 [common], 1; }
         .func middle() { call leaf; call middle; }
         .func pointed_at() { .shared .b8 own[10]; }
         .global .u64 table = pointed_at;
         .entry none() { }
         .entry direct() { .shared .b8 own[1]; call middle; call leaf; }
         .entry indirect() { .reg .b64 p; t: .callprototype _ (); call p, t; }
         .entry launcher() { .reg .b64 p; mov.u64 p, direct; }",
    );
    let sizes = module.launch_layouts(Target::sm(80)).into_iter().map(|kernel| kernel.shared_bytes);
    assert_eq!(sizes.collect::<Vec<_>>(), [0, 1101, 10, 0]);
}

/// Kernels and functions with random parameters and shared variables, which call earlier functions.
fn random_module(random: &mut SmallRng, target: &str, uses_all: bool) -> Module {
    let mut count = 0;
    let mut variable = |random: &mut SmallRng, space: &str, most_align: u32| {
        count += 1;
        let (align, ty) =
            (1 << random.random_range(0..=most_align), 8 << random.random_range(0..4));
        (
            format!("v{count}"),
            format!("{space} .align {align} .b{ty} v{count}[{}]", random.random_range(1..9)),
        )
    };
    let linkage = |random: &mut SmallRng| *["", "", ".visible", ".weak"].choose(random).unwrap();
    let (mut text, mut outer) = (String::new(), Vec::new());
    for function in 0..12 {
        let (name, declaration) = variable(random, ".shared", 6);
        text += &format!("{} {declaration};\n", linkage(random));
        outer.push(name);
        let (mut body, mut visible) = (String::new(), outer.clone());
        for _ in 0..random.random_range(0..4) {
            let (name, declaration) = variable(random, ".shared", 6);
            body += &format!("{declaration};\n");
            visible.push(name);
        }
        for name in
            visible.iter().filter(|it| uses_all && !outer.contains(it) || random.random_bool(0.4))
        {
            body += &format!("st.volatile.shared.u8 [{name}], 1;\n");
        }
        body.extend(
            (0..function.min(6))
                .filter(|_| random.random_bool(0.3))
                .map(|it| format!("call f{it};\n")),
        );
        let params: Vec<_> = (0..5).map(|_| variable(random, ".param", 9).1).collect();
        let head = match function {
            ..6 => format!(".func f{function}()"),
            _ => format!(".entry k{function}({})", params.join(", ")),
        };
        text += &format!("{} {head} {{\n{body}}}\n", linkage(random));
    }
    if random.random_bool(0.3) {
        text += ".extern .shared .align 32 .b8 dynamic[];";
    }
    with_header(&format!("9.0 .target {target}"), &text)
}

#[test]
#[ignore = "needs ptxas"]
fn random_kernels_have_the_layout_that_ptxas_gives_them() {
    let mut random = SmallRng::seed_from_u64(1);
    let targets = ["sm_75", "sm_89", "sm_90", "sm_100", "sm_120"].repeat(8);
    for (target, uses_all) in targets.into_iter().zip([true, false].into_iter().cycle()) {
        let module = random_module(&mut random, target, uses_all);
        let cubin = assert_assembles(&module.to_string());
        for kernel in module.launch_layouts(module.target.arch) {
            let params: Vec<_> = kernel.params.iter().map(|it| (it.offset, it.size)).collect();
            let shared =
                cubin::shared_bytes(&cubin, &kernel.name, module.target.arch >= Target::sm(90));
            assert_eq!(params, cubin::params(&cubin, &kernel.name), "{} in\n{module}", kernel.name);
            // The padding among unused variables is allowed for, and not known.
            let is_right =
                kernel.shared_bytes == shared || !uses_all && kernel.shared_bytes > shared;
            assert!(is_right, "{kernel:?} has {shared} in\n{module}");
        }
    }
}
