//! What PTX's instructions answer.

use ptx_core::nvptx::isa::Inst;
use ptx_core::nvptx::module::Guarded;
use ptx_core::nvptx::{Address, LdStCode, NvptxFlags, OtherSpace, Reg, Space, SpecialReg};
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
        &["mov.pred %p1, %p2", "mov.u64 %SP, %rd1"],
        &[
            "@%p1 mov.b32 %r1, %r2",
            "mov.b32 %r1, 7",
            "mov.b64 %rd1, {%r1, %r2}",
            "mov.b64 %rd1, {%r1, 0}",
            "mov.b64 {%r1, _}, %rd1",
            "mov.v2.b32 %v, %r1",
            "mov.v4.b32 %v, %w",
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
        ("call f", Some(Generic), Some(Generic)),
        ("bar.sync 0", Some(Generic), Some(Generic)),
        ("fence.sc.gpu", Some(Generic), Some(Generic)),
        ("cvta.to.global.u64 %rd1, %rd2", None, None),
    ] {
        let inst = inst(text);
        assert_eq!((inst.load_space(), inst.store_space()), (load, store), "{text}");
        assert_eq!((inst.is_load(), inst.is_store()), (load.is_some(), store.is_some()), "{text}");
    }
}

#[test]
fn what_touches_two_spaces_names_both() {
    use Space::{Generic, Global, Shared};
    const REPORT: &str = "shared::cta.mbarrier::complete_tx::16B.mbarrier::report::fabric";
    let reduce = "cp.reduce.async.bulk.global.shared::cta.bulk_group.add.u32 [%rd1], [%r1], 16";
    let tensor = "cp.reduce.async.bulk.tensor.1d.global.shared::cta.add.bulk_group \
        [%rd1, {%r1}], [%r2]";
    let atom = format!(
        "fabric.try_atom.async.{REPORT}.relaxed.sys.add.u32 [%r1, %rd1], [%r2], [%r3], [%r4]"
    );
    let put = format!("fabric.try_put.async.{REPORT}.b128 [%r1, %rd1], [%r2], 16, [%r3]");
    for (text, loads, stores) in [
        (reduce, &[Shared, Global][..], &[Global][..]),
        (&format!("multimem.{reduce}"), &[Shared, Global], &[Global]),
        (tensor, &[Shared, Global], &[Global]),
        (&atom, &[Shared, Global], &[Global, Shared]),
        (&put, &[Shared], &[Global, Shared]),
    ] {
        let inst = guarded(text);
        assert_eq!((&*inst.load_spaces(), &*inst.store_spaces()), (loads, stores), "{text}");
        let one = |spaces: &[Space]| Some(if let [only] = spaces { *only } else { Generic });
        assert_eq!((inst.load_space(), inst.store_space()), (one(loads), one(stores)), "{text}");
    }
}

#[test]
fn tensor_memory_is_no_state_space() {
    let (tensor, shared) = (Some(OtherSpace::Tensor), Some(Space::Shared));
    let ld = inst("tcgen05.ld.sync.aligned.32x32b.x1.b32 {%r1}, [%r2]");
    assert_eq!((ld.is_load(), ld.load_space::<Space>(), ld.load_space()), (true, None, tensor));
    let cp = inst("tcgen05.cp.cta_group::1.128x256b [%r1], %rd1");
    assert_eq!(
        (cp.load_space(), cp.store_space::<Space>(), cp.store_space()),
        (shared, None, tensor)
    );
    let mma = inst("tcgen05.mma.cta_group::1.kind::f16 [%r1], %rd1, %rd2, %r2, %p1");
    assert_eq!((mma.load_space::<Space>(), mma.load_space::<OtherSpace>()), (None, None));
    assert_eq!(mma.load_spaces::<Space>(), [Space::Shared]);
    assert_eq!(mma.load_spaces::<OtherSpace>(), [OtherSpace::Tensor]);
}

#[test]
fn a_call_can_do_anything() {
    let call = guarded("call (%r1), f, (%r2)");
    assert!(call.is_load() && call.is_store() && call.writes_carry());
    assert!(call.orders_memory() && call.is_volatile() && call.is_convergent());
}

#[test]
fn counters_timers_and_places_are_volatile() {
    for &special in SpecialReg::ALL {
        let reg = if special.is_vector() { special.y() } else { special.into() };
        let changes = ["%clock", "%globaltimer", "%pm", "%warpid", "%smid", "%locality"];
        let changes = changes.iter().any(|start| reg.to_string().starts_with(start));
        for text in [
            format!("mov{} %r1, {reg}", special.ty()),
            format!("cvt.u64.u32 %rd1, {reg}"),
            format!("mov.b64 %rd1, {{%r1, {reg}}}"),
        ] {
            let read = inst(&text);
            let answers = (read.is_volatile(), read.has_side_effects(), !read.is_pure());
            assert_eq!(answers, (changes, changes, changes), "{text}");
        }
    }
    assert_splits(
        Guarded::is_volatile,
        &["activemask.b32 %r1", "ld.relaxed.gpu.u32 %r1, [%rd1]", "alloca.u64 %rd1, 8"],
        &["ld.global.u32 %r1, [%rd1]"],
    );
}

#[test]
fn a_volatile_register_is_seen_through_a_set_that_nests_ours() {
    #[ptx_instr]
    enum Extended {
        #[ptx_instr(nest)]
        Ptx(Inst),
        #[ptx_instr("nop")]
        Nop,
    }

    assert!(Extended::from(inst("mov.u32 %r1, %clock")).is_volatile());
    assert!(!Extended::Nop.is_volatile());
}

#[test]
fn barriers_fences_waits_acquires_and_releases_order_memory() {
    assert_splits(
        Guarded::orders_memory,
        &[
            "bar.warp.sync -1",
            "membar.cta",
            "fence.proxy.async",
            "cp.async.wait_all",
            "griddepcontrol.wait",
            "mbarrier.try_wait.shared.b64 %p1, [%r1], %rd1",
            "ld.acquire.gpu.u32 %r1, [%rd1]",
            "st.release.gpu.u32 [%rd1], 1",
            "atom.acq_rel.gpu.cas.b32 %r1, [%rd1], 0, 1",
        ],
        &[
            "ld.volatile.u32 %r1, [%rd1]",
            "atom.add.u32 %r1, [%rd1], 1",
            "shfl.sync.down.b32 %r1, %r2, 1, 31, -1",
        ],
    );
    assert_splits(
        Guarded::orders_registers,
        &[
            "wgmma.fence.sync.aligned",
            "wgmma.wait_group.sync.aligned 0",
            "tcgen05.wait::ld.sync.aligned",
        ],
        &["bar.sync 0"],
    );
}

#[test]
fn only_arithmetic_with_no_guard_is_pure() {
    assert_splits(
        Guarded::is_pure,
        &["add.s32 %r1, %r2, 1", "mov.u32 %r1, %tid.x", "cvta.shared.u64 %rd1, %rd2"],
        &[
            "@%p1 add.s32 %r1, %r2, 1",
            "addc.u32 %r1, %r2, 1",
            "ld.global.u32 %r1, [%rd1]",
            "movmatrix.sync.aligned.m8n8.trans.b16 %r1, %r2",
        ],
    );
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
            "st.u32 [%rd1], 1",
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
    const ORDERING: &[&str] =
        &["bar", "barrier", "membar", "arrive", "commit_group", "acquire", "release", "acq_rel"];
    assert_all(&legal(), |sample| {
        let inst = sample.instruction();
        let text = inst.to_string();
        let head: Vec<_> = text.split(' ').next().unwrap().split('.').collect();
        let has = |words: &[&str]| head.iter().any(|word| words.contains(word));
        let is_copy = head[0] == "cp" && !has(&["commit_group", "wait_group", "wait_all"]);
        let is_shared = head.iter().any(|word| word.starts_with("shared"));
        let is_wait = head.iter().any(|word| word.contains("wait") || word.starts_with("fence"));
        let in_tensor_memory = head[0] == "tcgen05" && !is_wait;
        let moves_data = inst.is_load() || inst.is_store();
        [
            (LOADS.contains(&head[0]) && !inst.is_load(), "is no load"),
            (STORES.contains(&head[0]) && !inst.is_store(), "is no store"),
            (is_copy && !inst.has_side_effects(), "copies with no side effect"),
            (has(&["sync", "aligned"]) && inst.can_tail_merge(), "is not convergent"),
            (moves_data && is_shared && inst.can_tail_merge(), "hides its shared memory"),
            (has(&["volatile", "acquire", "mmio"]) && !inst.has_side_effects(), "can be dropped"),
            (has(ORDERING) && !inst.orders_memory(), "orders nothing"),
            (is_wait && !(inst.orders_memory() && inst.is_store()), "hides what it waits for"),
            (
                in_tensor_memory && inst.load_spaces::<Space>().contains(&Space::Generic),
                "is generic",
            ),
            (has(&["cc", "call"]) != inst.flags().writes_carry(), "is wrong about the carry"),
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
