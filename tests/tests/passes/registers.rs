//! Defs and uses of PTX statements.

use ptx_core::nvptx::isa::Inst;
use ptx_core::nvptx::module::{Function, Module, ParseOptions, Statement};
use ptx_core::nvptx::passes::{LocationId, Origin};
use ptx_core::nvptx::{Name, Reg};
use ptx_core::passes::Blocks;
use ptx_core::registers::Access;

use crate::{body_text, function, kernel};

/// The accesses of the last statement: `=` is a def, `?` a partial one and `+` a def and a use.
fn accesses(function: &Function) -> String {
    let found = function.defs_and_uses();
    let show = |&(id, access): &(LocationId, Access)| {
        let mark = match access {
            Access::Def => "=",
            Access::PartialDef => "?",
            Access::DefUse => "+",
            _ => "",
        };
        format!("{mark}{}", found[id].reg.as_ref().map_or("carry".into(), Reg::to_string))
    };
    found.of(function.body.len() - 1).iter().map(show).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_shape_of_operand_is_seen_through() {
    for (text, expected) in [
        ("ld.v2.u32 {%r1, _}, [%rd1+4]", "=%r1 %rd1"),
        ("st.v2.u32 [%rd1], {%r1, %r2}", "%rd1 %r1 %r2"),
        ("setp.lt.and.s32 %p1|%p2, %r1, 0, !%p3", "%p3 =%p1 =%p2 %r1"),
        ("@!%p1 add.s32 %r1, %r1, %r2", "%p1 ?%r1 %r1 %r2"),
        ("mov.b32 %v.x, %v.y", "?%v %v"),
        ("mov.u64 %rd1, table[%r1]", "=%rd1 %r1"),
        ("call (%r1), %rd1, (%r2, 3), proto", "=%r1 %rd1 %r2 =carry"),
        (
            "wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {%r1, %r2}, %rd1, %rd2, %p1, 1, 1, 0, 0",
            "+%r1 +%r2 %rd1 %rd2 %p1",
        ),
        ("add.cc.u32 %r1, %r2, 1", "=%r1 %r2 =carry"),
        ("@%p1 add.cc.u32 %r1, %r2, 1", "%p1 ?%r1 %r2 ?carry"),
        ("addc.cc.u32 %r1, %r2, 1", "=%r1 %r2 +carry"),
        ("addc.u32 %r1, %r2, 1", "=%r1 %r2 carry"),
    ] {
        assert_eq!(accesses(&kernel(&format!("{text};"))), expected, "{text}");
    }
}

#[test]
fn a_name_means_its_innermost_declaration() {
    let function = kernel(
        ".reg .b32 %r<9>, t; add.s32 %r1, %r05, t;
         { .reg .b32 %r<2>; add.s32 %r1, %r5, t; .reg .b32 t; add.s32 %r1, %r5, t; }
         add.s32 %r1, %r5, t;",
    );
    let found = function.defs_and_uses();
    let ids = |statement| found.of(statement).iter().map(|(id, _)| id.index()).collect::<Vec<_>>();
    assert_eq!([1, 4, 6, 8].map(ids), [[1, 2, 3], [4, 2, 3], [4, 2, 5], [1, 2, 3]]);
    let origins: Vec<_> = found.locations()[1..].iter().map(|location| location.origin).collect();
    assert_eq!(origins, [0, 0, 0, 3, 5].map(Origin::Statement));
}

#[test]
fn results_outlive_the_function() {
    let function = function(
        ".func (.reg .b32 out) f(.reg .b32 in) { mov.b32 in, 1; mov.b32 out, in; mov.b32 %g, 1; ret; }",
    );
    assert_eq!(accesses(&function), "out");
    let found = function.defs_and_uses();
    assert_eq!([0, 1, 2, 3].map(|at| found.is_removable(at)), [true, false, false, false]);
}

#[test]
fn the_results_are_kept_once_for_all_returns() {
    let module = Module::parse(ptx_tests::inputs::strained("results", 1000)).unwrap();
    let function = module.functions().next().unwrap();
    assert!(allocation_counter::measure(|| drop(function.defs_and_uses())).bytes_max < 1 << 20);
    assert_eq!(function.defs_and_uses().uses(999).count(), 1001);
}

#[test]
fn a_call_sees_the_registers_of_the_module() {
    let found = kernel("mov.b32 %g, 1; call f;").defs_and_uses();
    let outside = found.defs(0).next().unwrap();
    assert!(found.uses(1).any(|id| id == outside) && found.defs(1).any(|id| id == outside));
}

#[test]
fn a_register_is_found_and_rewritten_wherever_it_is_named() {
    let text = ".version 9.0 .target sm_90 .entry k { .reg .v2 .b32 x; future.x x.y, [y]; }";
    let module = <Module>::parse_with(text, ParseOptions::new().with_keep_unknown(true)).unwrap();
    let mut function = module.functions().next().unwrap().clone();
    // With no declaration in sight, this `x` is read as a symbol.
    function.push(Statement::instruction("mov.b64 %rd1, x".parse::<Inst>().unwrap()));
    assert_eq!(accesses(&function), "=%rd1 x");
    function.rewrite_registers(|reg, location, _| {
        if location.origin == Origin::Statement(0) {
            *reg = Name::new("other").unwrap().into();
        }
    });
    assert_eq!(
        body_text(&function),
        ".reg .v2 .b32 x; future.x other.y, [y]; mov.b64 %rd1, other;"
    );
}

#[test]
fn an_opaque_instruction_touches_all_that_it_names() {
    let text = ".version 9.0 .target sm_90
        .entry k { .reg .b32 x, future, u32; @%p1 future.u32 {x.y, %r1}, [table+4], %tid.x; }";
    let module = <Module>::parse_with(text, ParseOptions::new().with_keep_unknown(true)).unwrap();
    let function = module.functions().next().unwrap();
    assert_eq!(accesses(function), "%p1 +x +%r1 %tid +carry");
    assert!(!function.defs_and_uses().is_removable(1));
}

#[test]
fn an_unknown_form_of_a_branch_or_a_return_is_one() {
    let text = ".version 9.0 .target sm_90
        .entry k { top: ret.future; bra.future top; future top; exit; }";
    let module = <Module>::parse_with(text, ParseOptions::new().with_keep_unknown(true)).unwrap();
    let graph = Blocks::split(&module.functions().next().unwrap().body).graph().unwrap();
    assert!(graph.can_exit(0));
    assert_eq!(graph.edges().collect::<Vec<_>>(), [(0, 1), (1, 0), (1, 2)]);
}

#[test]
fn rewriting_respects_scopes_and_keeps_components() {
    let mut function =
        kernel(".reg .v2 .b32 v; mov.b32 v.x, %tid.y; { .reg .v2 .b32 v; mov.b32 v.y, v.x; }");
    function.rewrite_registers(|reg, location, _| {
        if location.origin == Origin::Statement(0) {
            *reg = Name::new("outer").unwrap().into();
        }
    });
    let expected =
        ".reg .v2 .b32 v; mov.b32 outer.x, %tid.y; { .reg .v2 .b32 v; mov.b32 v.y, v.x; }";
    assert_eq!(body_text(&function), expected);
}
