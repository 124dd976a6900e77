//! What PTX's instructions answer.

use ptx_core::nvptx::isa::Inst;
use ptx_core::nvptx::module::Guarded;
use ptx_core::nvptx::{Address, LdStCode, NvptxFlags, Reg, Space, SpecialReg};
use ptx_core::prelude::*;
use ptx_core::reflect::{FieldInfo, Role};
use ptx_tests::samples::{assert_all, legal};

use crate::kernel;

fn guarded(text: &str) -> Guarded {
    kernel(&format!("{text};")).instructions().next().unwrap().clone()
}

fn inst(text: &str) -> Inst {
    guarded(text).instruction
}

#[track_caller]
fn assert_splits(query: fn(&Guarded) -> bool, yes: &[&str], no: &[&str]) {
    yes.iter().for_each(|text| assert!(query(&guarded(text)), "{text}"));
    no.iter().for_each(|text| assert!(!query(&guarded(text)), "{text}"));
}

#[test]
fn only_a_plain_copy_is_a_move() {
    let mov = guarded("mov.b32 %f1, %r2");
    assert_eq!(mov.as_move().map(|copy| (copy.dst, copy.src)), Some((&Reg::f(1), &Reg::r(2))));
    assert_splits(
        Guarded::is_move,
        &["mov.pred %p1, %p2", "mov.u64 %SP, %rd1", "mov.v2.b32 %v, %w"],
        &[
            "@%p1 mov.b32 %r1, %r2",
            "mov.b32 %r1, 7",
            "mov.b64 %rd1, {%r1, %r2}",
            "mov.b64 %rd1, {%r1, 0}",
            "mov.b64 {%r1, _}, %rd1",
            "mov.pred %p1, !%p2",
            "mov.u64 %rd1, table",
            "mov.u64 %rd1, table[%r1]",
            "mov.u32 %r1, %clock",
            "mov.b32 %v.x, %r1",
            "not.b32 %r1, %r2",
        ],
    );
}

#[test]
fn loads_and_stores_have_their_spaces() {
    use Space::{Generic, Global, Param, Shared, SharedCluster};
    for (text, load, store) in [
        ("ld.param.u32 %r1, [a]", Some(Param), None),
        ("ld.u32 %r1, [%rd1]", Some(Generic), None),
        ("ld.global.nc.u32 %r1, [%rd1]", Some(Global), None),
        ("st.shared::cluster.u32 [%r1], 1", None, Some(SharedCluster)),
        ("atom.shared.add.u32 %r1, [%r2], 1", Some(Shared), Some(Shared)),
        ("red.global.add.u32 [%rd1], 1", Some(Global), Some(Global)),
        ("cp.async.ca.shared.global [%r1], [%rd1], 4", Some(Global), Some(Shared)),
        ("cvta.to.global.u64 %rd1, %rd2", None, None),
    ] {
        let inst = inst(text);
        assert_eq!((inst.load_space(), inst.store_space()), (load, store), "{text}");
        assert_eq!((inst.is_load(), inst.is_store()), (load.is_some(), store.is_some()), "{text}");
    }
}

#[test]
fn the_space_is_found_inside_a_packed_modifier() {
    #[ptx_instr("ld<code> <dst>, [<addr>]", flags = NvptxFlags, flags(is_load))]
    struct Ld {
        #[ptx_instr(space)]
        code: LdStCode,
        dst: Reg,
        addr: Address,
    }

    let ld: Ld = "ld.volatile.shared.u32 %r1, [%r2]".parse().unwrap();
    assert_eq!((ld.load_space(), ld.can_tail_merge()), (Some(Space::Shared), false));
}

#[test]
fn every_special_register_is_seen() {
    for &special in SpecialReg::ALL {
        let reg = if special.is_vector() { special.y() } else { special.into() };
        assert!(inst(&format!("mov{} %r1, {reg}", special.ty())).reads_special_reg(), "{reg}");
    }
    assert_splits(
        Guarded::reads_special_reg,
        &[
            "cvt.u64.u32 %rd1, %ctaid.x",
            "mov.b64 %rd1, {%r1, %laneid}",
            "@%is_explicit_cluster ret",
        ],
        &["mov.u32 %r1, %tidy", "mov.u64 %rd1, %SP"],
    );
}

#[test]
fn what_threads_do_together_is_not_merged() {
    assert_splits(
        |guarded| guarded.instruction.can_tail_merge(),
        &["add.s32 %r1, %r2, 1", "ld.global.u32 %r1, [%rd1]", "cvta.shared.u64 %rd1, %rd2"],
        &[
            "bar.sync 0",
            "barrier.cluster.wait",
            "ld.shared.u32 %r1, [%r2]",
            "st.shared::cta.u32 [%r2], 1",
            "atom.shared.add.u32 %r1, [%r2], 1",
            "shfl.sync.down.b32 %r1, %r2, 1, 31, -1",
            "vote.sync.any.pred %p1, %p2, -1",
            "match.any.sync.b32 %r1, %r2, -1",
            "activemask.b32 %r1",
            "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%fd1, %fd2}, {%fd3}, {%fd4}, {%fd5, %fd6}",
        ],
    );
}

#[test]
fn side_effects_are_what_defs_do_not_show() {
    assert_splits(
        |guarded| guarded.instruction.has_side_effects(),
        &[
            "st.local.u32 [%rd1], 1",
            "atom.global.add.u32 %r1, [%rd1], 1",
            "ld.volatile.global.u32 %r1, [%rd1]",
            "ld.acquire.gpu.global.u32 %r1, [%rd1]",
            "add.cc.u32 %r1, %r2, %r3",
            "bar.sync 0",
            "membar.gl",
            "call f",
            "bra done",
            "exit",
        ],
        &["ld.global.u32 %r1, [%rd1]", "addc.u32 %r1, %r2, %r3", "setp.eq.s32 %p1, %r1, 0"],
    );
}

/// PTX's own spelling tells what the flags must say, so a forgotten one shows.
#[test]
fn the_flags_of_every_sample_agree_with_its_text() {
    const LOADS: &[&str] =
        &["ld", "ldu", "ldmatrix", "atom", "red", "tex", "tld4", "suld", "sured"];
    const STORES: &[&str] = &["st", "stmatrix", "atom", "red", "sust", "sured"];
    assert_all(&legal(), |sample| {
        let inst = sample.instruction();
        let text = inst.to_string();
        let head: Vec<_> = text.split(' ').next().unwrap().split('.').collect();
        let has = |words: &[&str]| head.iter().any(|word| words.contains(word));
        let is_copy = head[0] == "cp" && !has(&["commit_group", "wait_group", "wait_all"]);
        let is_shared = head.iter().any(|word| word.starts_with("shared"));
        let moves_data = inst.is_load() || inst.is_store();
        [
            (LOADS.contains(&head[0]) && !inst.is_load(), "is no load"),
            (STORES.contains(&head[0]) && !inst.is_store(), "is no store"),
            (is_copy && !inst.has_side_effects(), "copies with no side effect"),
            (has(&["sync", "aligned"]) && inst.can_tail_merge(), "is not convergent"),
            (moves_data && is_shared && inst.can_tail_merge(), "hides its shared memory"),
            (has(&["volatile", "acquire", "mmio"]) && !inst.has_side_effects(), "can be dropped"),
            (has(&["cc"]) != inst.flags().writes_carry(), "is wrong about the carry"),
            (has(&["addc", "subc", "madc"]) != inst.flags().reads_carry(), "misreads the carry"),
            (
                inst.info().fields().iter().all(|field| !writes(field)) && !inst.has_side_effects(),
                "does nothing",
            ),
        ]
        .iter()
        .find_map(|&(is_wrong, fault)| is_wrong.then(|| fault.to_owned()))
    });
}

fn writes(field: &FieldInfo) -> bool {
    matches!(field.role(), Role::Def | Role::DefUse)
}
