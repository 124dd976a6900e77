//! Pointers and their spaces, variables, and vectors.

use ptx_core::nvptx::builder::{Body, Builder, F16, Hints, Ptr, ReduceOp, Var};
use ptx_core::nvptx::isa::{self, CacheOp, CopySpace, L1Eviction, PrefetchSize};
use ptx_core::nvptx::module::{Declarator, FindingKind, Storage, Variables};
use ptx_core::nvptx::{Imm, Space, Type};
use ptx_tests::ptxas::{Section, assert_assembles};

use crate::{Built, assert_code, assert_finds, input, kernel, name};

fn shared<T: ptx_core::nvptx::builder::Stored>(k: &Body) -> Ptr<T> {
    Ptr::within(Space::Shared, input(k))
}

#[test]
fn an_index_is_scaled_and_keeps_its_sign() {
    let built = kernel(|k| {
        let table = shared::<f64>(k).offset(1);
        k.index(table, input::<u32>(k));
        k.index(table, input::<i64>(k));
        k.generic(table.cast::<u16>() + input::<i16>(k));
        k.ld(table - input::<u32>(k) - 3);
        k.index(Ptr::<u16>::new(Space::Global, input(k)), -1_i64);
    });
    let expected = [
        "mad.wide.u32 %rd1, %r0, 8, %rd0",
        "mad.lo.s64 %rd3, %rd2, 8, %rd0",
        "mov.b16 %rs1, %rs0",
        "cvt.s32.s16 %r1, %rs1",
        "mad.wide.s32 %rd4, %r1, 2, %rd0",
        "add.u64 %rd5, %rd4, 8",
        "cvta.shared.u64 %rd6, %rd5",
        "mul.wide.u32 %rd7, %r2, 8",
        "sub.u64 %rd8, %rd0, %rd7",
        "ld.shared.f64 %fd0, [%rd8+-16]",
        "shl.b64 %rd10, -1, 1",
        "add.u64 %rd11, %rd9, %rd10",
    ];
    assert_code(built, &expected);
}

#[test]
fn a_generic_address_comes_back_to_its_space() {
    let built = kernel(|k| {
        let p = shared::<u32>(k);
        k.ld(Ptr::<u32>::new(p.space(), k.generic(p) + 4).offset(1));
    });
    let expected = [
        "cvta.shared.u64 %rd1, %rd0",
        "add.u64 %rd2, %rd1, 4",
        "cvta.to.shared.u64 %rd3, %rd2",
        "ld.shared.u32 %r0, [%rd3+4]",
    ];
    assert_code(built, &expected);
}

#[test]
#[rustfmt::skip]
fn a_pointer_keeps_its_space_in_any_instruction() {
    let kind = FindingKind::Operand;
    let load = |k: &Body, from: Ptr<u32>, space| isa::Ld::new(Type::U32, k.var::<u32>(), from).with_space(space);
    assert_finds(kernel(|k| k.push(load(k, shared(k), Space::Generic))), line!(), kind, "is a .shared address; expected a generic address");
    assert_finds(kernel(|k| k.push(load(k, k.local("l", 1), Space::Shared))), line!(), kind, "is a .local address; expected a .shared address");
    assert_finds(kernel(|k| k.push(load(k, Ptr::new(Space::Shared, input(k)), Space::Shared))), line!(), kind, "is a generic address");
    assert_finds(kernel(|k| k.push(isa::St::new(Type::U32, k.generic(shared::<u32>(k)), 1).with_space(Space::Shared))), line!(), kind, "is a generic address");
    let mut builder = Builder::new();
    builder.function("f", |f, p: Var<Ptr<u32>>| f.push(isa::St::new(Type::U32, p, 1).with_space(Space::Shared)));
    assert_finds(builder.finish(), line!() - 1, kind, "is a generic address");
    assert_finds(kernel(|k| k.asm("red.global.add.u32 [%0+4], 1", &[&shared::<u32>(k)])), line!(), kind, "is a .shared address");
    assert_finds(kernel(|k| k.cp_async(shared::<u32>(k), shared(k), 1)), line!(), kind, "expected a .global address");
    assert_finds(kernel(|k| k.assign(k.mov(shared::<u32>(k)), k.pointer("p"))), line!(), kind, "is a .global address");

    let copy = |to: Ptr<u32>, from: Ptr<u32>| isa::CpAsync::new(CacheOp::Ca, CopySpace::Shared, to, from, Imm(4));
    let error = kernel(|k| k.push(copy(k.pointer("p"), shared(k)))).unwrap_err();
    assert_eq!(error.findings().iter().map(|found| found.field()).collect::<Vec<_>>(), [Some("dst"), Some("src")]);
    let legal = kernel(|k| {
        let (global, shared) = (k.pointer("p"), shared(k));
        k.push(copy(shared, global));
        k.push(load(k, global, Space::Generic));
        k.push(load(k, shared, Space::SharedCluster));
        k.asm("mbarrier.init.b64 [%0], 1; mbarrier.inval.shared.b64 [%1]", &[&k.to_space(shared, Space::Generic), &shared]);
    });
    legal.unwrap();
}

#[test]
#[rustfmt::skip]
fn an_offset_never_wraps_around() {
    let (kind, part) = (FindingKind::Operand, "an offset of more than 64 bits");
    let far = |k: &Body| k.pointer::<u64>("p").offset(1 << 61);
    assert_finds(kernel(|k| k.st(far(k), 1)), line!(), kind, part);
    assert_finds(kernel(|k| _ = k.generic(far(k).offset(-1))), line!(), kind, part);
    assert_finds(kernel(|k| k.push(isa::St::new(Type::U64, far(k), 1))), line!(), kind, part);
    assert_finds(kernel(|k| k.st(shared::<u8>(k) + i64::MAX + 1, 1)), line!(), kind, part);
    assert_finds(kernel(|k| k.st(shared::<u8>(k) - i64::MIN, 1)), line!(), kind, part);
}

#[test]
fn a_pointer_can_be_assigned_without_moving_those_made_from_it() {
    let built = kernel(|k| {
        let start = shared::<u32>(k);
        let cursor = k.mov(start.offset(1));
        let next = cursor + 1;
        k.assign(cursor, k.to_space(start, Space::Generic));
        _ = (k.ld(cursor), k.ld(next), k.ld(k.swizzle(next, |address| address ^ 16)));
    });
    let expected = [
        "add.u64 %rd2, %rd0, 4",
        "mov.b64 %rd1, %rd2",
        "mov.b64 %rd3, %rd1",
        "cvta.shared.u64 %rd4, %rd0",
        "mov.b64 %rd5, %rd4",
        "cvta.to.shared.u64 %rd6, %rd5",
        "mov.b64 %rd1, %rd6",
        "ld.shared.u32 %r0, [%rd1]",
        "ld.shared.u32 %r1, [%rd3+4]",
        "add.u64 %rd7, %rd3, 4",
        "mov.b64 %rd8, %rd7",
        "xor.b64 %rd9, %rd8, 16",
        "ld.shared.u32 %r2, [%rd9]",
    ];
    assert_code(built, &expected);
}

/// A kernel that uses the module's `tile`, of 400 bytes, beside an unused one of its own.
fn hidden_variable() -> Built {
    let mut builder = Builder::new();
    builder.item(Variables::new(Storage::Shared, Type::U32, Declarator::array(name("tile"), 100)));
    builder.kernel("k", |k| {
        k.shared::<u32>("tile", 4);
        let tile = k.address_of::<u32>(Space::Shared, &name("tile"));
        k.red(ReduceOp::Add, tile + input::<u32>(k), 1);
    });
    builder.finish()
}

#[test]
fn address_of_passes_over_the_kernels_own_array() {
    let text = hidden_variable().unwrap().to_string();
    assert!(text.find("cvta.shared.u64 %rd1, tile;").unwrap() < text.find("tile[4]").unwrap());
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_resolves_that_address_to_the_modules_variable() {
    let cubin = assert_assembles(&hidden_variable().unwrap().to_string());
    assert!(matches!(cubin.sections[".nv.shared.k"], Section::Reserved(400..)));
}

#[test]
fn address_of_sees_what_the_body_declares() {
    let built = kernel(|k| {
        k.statement(Variables::new(Storage::Local, Type::U32, name("slot")));
        k.st(k.address_of::<u32>(Space::Local, &name("slot")), 1);
    });
    let expected =
        ["cvta.local.u64 %rd0, slot", "cvta.to.local.u64 %rd1, %rd0", "st.local.u32 [%rd1], 1"];
    assert_code(built, &expected);
}

#[test]
fn variables_and_parameters_have_the_size_and_alignment_asked_for() {
    let mut builder = Builder::new();
    for kernel in ["first", "second"] {
        builder.kernel(kernel, |k| {
            _ = (k.dynamic_shared::<F16>(128), k.shared_aligned::<u8>("tile", 64, 1024));
            _ = (k.local_aligned::<f64>("spill", 2, 1), k.array_param::<F16>("weights", 3));
            k.generic(k.struct_param("map", 128, 64));
        });
    }
    let text = builder.finish().unwrap().to_string();
    assert_eq!(text.matches(".extern .shared .align 128 .b8 $dynamic_shared[];").count(), 1);
    for part in [
        ".shared .align 1024 .u8 tile[64];",
        ".local .align 8 .f64 spill[2];",
        ".param .b16 weights[3],",
        ".param .align 64 .b8 map[128]",
        "cvta.param.u64",
    ] {
        assert!(text.contains(part), "{part} is not in\n{text}");
    }
    let built = kernel(|k| k.st(k.array_param("weights", 3), 1.0_f32));
    assert_finds(built, line!() - 1, FindingKind::Operand, "can only be read");
    let built = kernel(|k| _ = k.shared_aligned::<u64>("odd", 1, 3));
    assert_finds(built, line!() - 1, FindingKind::Directive, "power of");
}

#[test]
fn a_vector_is_one_access_with_its_hints() {
    let built = kernel(|k| {
        let data = Ptr::<F16>::new(Space::Global, input(k));
        let hints = Hints::READ_ONLY.with_l1(L1Eviction::NoAllocate);
        let [first, .., last] =
            k.ld_vector::<_, 8>(data, hints.with_prefetch(PrefetchSize::Bytes128));
        k.st_vector(data, [last, first], Hints::NONE.with_cache(CacheOp::Cs));
    });
    let expected = [
        "ld.global.nc.L1::no_allocate.L2::128B.v4.u32 {%r0, %r1, %r2, %r3}, [%rd0]",
        "mov.b32 {%h0, %h1}, %r0",
        "mov.b32 {%h2, %h3}, %r1",
        "mov.b32 {%h4, %h5}, %r2",
        "mov.b32 {%h6, %h7}, %r3",
        "st.global.cs.v2.b16 [%rd0], {%h7, %h0}",
    ];
    assert_code(built, &expected);

    let built = kernel(|k| k.st_vector(k.pointer("p"), [input::<f32>(k)], Hints::READ_ONLY));
    assert_finds(built, line!() - 1, FindingKind::Modifier, "only a load");
    let built = kernel(|k| _ = k.ld_vector::<f32, 2>(shared(k), Hints::READ_ONLY));
    assert_finds(built, line!() - 1, FindingKind::Modifier, ".nc");
}

#[test]
fn the_bytes_of_a_vector_keep_their_order_and_their_signs() {
    let built = kernel(|k| {
        let data = shared::<i8>(k);
        k.st_vector(data, k.ld_vector::<_, 8>(data, Hints::NONE), Hints::NONE);
    });
    let text = built.unwrap().to_string();
    for part in [
        "mov.b32 {%rs8, %rs9}, %r0;\n\tcvt.s16.s8 %rs0, %rs8;\n\tshr.s16 %rs1, %rs8, 8;\n\tcvt.s16.s8 %rs2, %rs9;",
        "and.b16 %rs12, %rs0, 255;\n\tshl.b16 %rs13, %rs1, 8;\n\tor.b16 %rs14, %rs12, %rs13;",
        "mov.b32 %r2, {%rs14, %rs17};",
        "st.shared.v2.u32 [%rd0], {%r2, %r3};",
    ] {
        assert!(text.contains(part), "{part} is not in\n{text}");
    }
}

/// ptxas would start two variables at two addresses.
#[test]
fn all_dynamic_shared_memory_is_one_variable() {
    let built = kernel(|k| _ = [16, 1024, 32].map(|align| k.dynamic_shared::<u8>(align)));
    let text = built.unwrap().to_string();
    assert_eq!(text.matches(".extern").count(), 1);
    assert!(text.contains(".extern .shared .align 1024 .b8 $dynamic_shared[];"), "{text}");
}
