//! What the tables cannot say about the tensor-core instructions.

use ptx_core::nvptx::isa::*;
use ptx_core::nvptx::module::Module;
use ptx_core::nvptx::{Imm, Reg, Space, Type};
use ptx_core::prelude::*;
use ptx_core::registers::Access;

fn findings(version: &str, target: &str, body: &str) -> Vec<String> {
    let text = format!(
        ".version {version} .target {target} .address_size 64
        .entry k() {{ .reg .b32 %r<8>; .reg .b64 %rd<2>; {body} }}"
    );
    let module: Module = Module::parse(&text).unwrap();
    module.validate().iter().map(|finding| finding.message().to_owned()).collect()
}

fn wgmma() -> WgmmaMmaAsync {
    let (n, k, half, d) = (WgmmaN::N8, WgmmaK::K16, Type::F16, [Reg::r(1), Reg::r(2)]);
    WgmmaMmaAsync::new(n, k, half, half, half, d, Reg::rd(1), Reg::rd(2), 1)
        .with_signs(WgmmaSigns::new(Imm(1), Imm(-1)))
        .with_transpose(WgmmaTranspose::new(Imm(1)).with_a(Imm(0)))
}

#[test]
fn a_built_product_is_aligned() {
    let text = "wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 \
                {%r1, %r2}, %rd1, %rd2, 1, 1, -1, 0, 1";
    assert_eq!(wgmma().to_string(), text);
    assert_eq!(text.parse::<Inst>(), Ok(wgmma().into()));
}

#[test]
fn an_accumulator_in_place_is_read_and_written() {
    let mut accesses = Vec::new();
    wgmma().visit(Access::Use, &mut |_: &Reg, access| accesses.push(access));
    assert_eq!(accesses, [Access::DefUse, Access::DefUse, Access::Use, Access::Use]);
}

#[test]
fn layouts_keep_their_order_among_shuffled_modifiers() {
    let operands = "{%r0, %r1, %r2, %r3}, {%r4, %r5}, {%r6, %r7}, {%r0, %r1, %r2, %r3}";
    let text = format!("mma.col.sync.aligned.m8n8k4.row.f16.f16.f16.f16 {operands}");
    let mma: Mma = text.parse().unwrap();
    assert_eq!((mma.alayout, mma.blayout), (MatrixLayout::Col, MatrixLayout::Row));
}

#[test]
fn a_generic_ldmatrix_reads_shared_memory() {
    let load: Inst = "ldmatrix.sync.aligned.m8n8.x1.b16 {%r1}, [%rd1]".parse().unwrap();
    assert_eq!(load.load_space(), Some(Space::Shared));
}

#[test]
fn wmma_is_aligned_from_ptx_6_3_on_and_not_before() {
    let is_legal = |version, aligned| {
        let load =
            format!("wmma.load.c.sync{aligned}.row.m16n16k16.f16 {{%r0, %r1, %r2, %r3}}, [%rd1];");
        findings(version, "sm_70", &load).is_empty()
    };
    assert!(is_legal("6.2", "") && is_legal("6.3", ".aligned"));
    assert!(!is_legal("6.3", "") && !is_legal("6.2", ".aligned"));
}

#[test]
fn a_function_keeps_to_one_group_of_blocks() {
    let after_a_shift = |group| {
        let body = format!(
            "tcgen05.shift.cta_group::1.down [%r1];
            tcgen05.dealloc.cta_group::{group}.sync.aligned.b32 %r1, 32;"
        );
        findings("8.6", "sm_100a", &body)
    };
    assert_eq!(after_a_shift(1), [""; 0]);
    let found = after_a_shift(2);
    assert!(matches!(&found[..], [only] if only.contains("`.cta_group::1`")), "{found:?}");
}
