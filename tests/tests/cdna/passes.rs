//! What a pass is told.

use ptx_core::amdgpu::cdna::{Cpu, Inst};
use ptx_core::amdgpu::{Reg, Space};
use ptx_core::assembler::Disassembler;
use ptx_core::passes::{Blocks, Branch};
use ptx_core::prelude::*;

use crate::{build, parse};

#[test]
fn defs_and_uses_have_the_registers_that_the_text_lacks() {
    let names =
        |all: Vec<Reg>| all.iter().map(ToString::to_string).collect::<Vec<String>>().join(" ");
    for (text, defs, uses) in [
        ("s_addc_u32 s0, s1, 4", "s0 src_scc", "s1 src_scc"),
        ("s_and_saveexec_b64 s[0:1], vcc", "s[0:1] exec src_scc", "vcc exec"),
        ("s_cmov_b32 s0, s1", "s0", "s0 s1 src_scc"),
        ("v_fmac_f32 v0, -v1, s2", "v0", "v0 v1 s2 exec"),
        ("v_cmpx_eq_u32 vcc, v0, v1", "vcc exec", "v0 v1 exec"),
        ("v_cmp_eq_u32 s[2:3], v0, v1", "s[2:3]", "v0 v1 exec"),
        ("v_addc_co_u32 v0, vcc, v1, v2, vcc", "v0 vcc", "v1 v2 exec vcc"),
        ("v_readlane_b32 s0, v1, 3", "s0", "v1"),
        ("global_load_lds_dword v[0:1], off", "", "v[0:1] exec m0"),
        ("global_atomic_add v0, v1, s[0:1]", "", "v1 v0 s[0:1] exec"),
        ("buffer_atomic_add v1, off, s[0:3], 0 sc0", "v1", "v1 s[0:3] exec"),
    ] {
        let inst = parse(text);
        assert_eq!((&*names(inst.defs()), &*names(inst.uses())), (defs, uses), "{text}");
    }
}

#[test]
fn flags_answer_the_queries() {
    assert!(parse("v_mov_b32 v0, v1").is_move() && parse("s_mov_b32 s0, s1").is_move());
    assert!(!parse("v_mov_b32 v0, v1 row_shl:1").is_move());
    assert!(parse("v_mov_b32 v0, v1 row_shl:1").is_convergent());
    assert!(parse("s_barrier").orders_memory() && parse("s_waitcnt 0").has_side_effects());
    let load = parse("buffer_load_dword off, s[0:3], 0 lds");
    assert_eq!((load.load_space(), load.store_space()), (Some(Space::Global), Some(Space::Lds)));
    assert_eq!(parse("scratch_load_dword v0, v1, off").load_space(), Some(Space::Scratch));
}

#[test]
fn a_kernel_has_blocks_whose_branches_can_be_reversed() {
    let kernel = "top: s_add_u32 s0, s0, 1\n s_cbranch_scc0 top\n s_cbranch_execz end\n\
                  v_mov_b32 v0, 0\n s_branch top\n end: s_endpgm";
    let code = build(kernel, Cpu::Gfx942).unwrap();
    let mut blocks = Blocks::split(Disassembler::<Inst>::new(Cpu::Gfx942).list(&code).code());
    let graph = blocks.graph().unwrap();
    let edges: Vec<_> = (0..blocks.len()).map(|block| graph.successors(block).len()).collect();
    assert_eq!(edges, [2, 2, 1, 0]);

    let Some(Branch::Conditional(test, to)) = blocks[0].analyze_branch() else { panic!() };
    blocks[0].remove_branch();
    blocks[0].insert_branch(Branch::Conditional(test.reverse_condition().unwrap(), to));
    assert!(format!("{:?}", blocks[0]).contains("SCbranchScc1"));
    blocks[2].remove_branch();
    blocks[2].insert_branch(Branch::Unconditional(to));
    assert!(format!("{:?}", blocks[2]).contains("SBranch"));
}
