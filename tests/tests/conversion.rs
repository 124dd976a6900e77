//! Conversions, video instructions, textures and surfaces: what their text alone does not show.

#[allow(dead_code)]
#[path = "oracle_ptx/batch.rs"]
mod batch;

use ptx_core::nvptx::isa::*;
use ptx_core::nvptx::module::Module;
use ptx_core::nvptx::{NEWEST_VERSION, Operand, Reg, Rounding, Space, Target, Type};
use ptx_core::prelude::*;
use ptx_tests::ptxas;
use ptx_tests::samples::Sample;

fn sample(text: &str) -> Sample {
    Sample { version: NEWEST_VERSION, target: Target::arch(107), text: format!("{text};") }
}

fn inst(text: &str) -> Inst {
    text.parse().unwrap()
}

#[test]
fn a_wrong_rounding_is_told_the_right_ones() {
    for (text, advice) in [
        ("cvt.f32.s32 %f1, %r1", "needs `.rn`, `.rz`, `.rm` or `.rp`"),
        ("cvt.f32.f64 %f1, %fd1", "needs `.rn`, `.rz`, `.rm` or `.rp`"),
        ("cvt.rz.s32.f32 %r1, %f1", "needs `.rni`, `.rzi`, `.rmi` or `.rpi`"),
        ("cvt.rn.f64.f32 %fd1, %f1", "is exact, so it takes no rounding"),
        ("cvt.rn.u16.u32 %rs1, %r1", "between integers, so it takes no rounding"),
        ("cvt.tf32.f32 %r1, %f1", "needs `.rna`, `.rn` or `.rz`"),
        ("cvt.rn.ue8m0x2.f32 %rs1, %f1, %f2", "needs `.rz` or `.rp`"),
        ("cvt.f16x2.f32 %r1, %f1, %f2", "needs `.rn`, `.rz` or `.rs`"),
    ] {
        let message = sample(text).verdict().unwrap_err();
        assert!(message.contains(advice), "{text}: {message}");
    }
}

/// Every pair of scalar types with every rounding: alone, with each flag, and from an `.f32` to a
/// shorter float with each set of flags.
fn scalar_conversions() -> Vec<Sample> {
    use Type::{Bf16, F16, F32, F64, S8, S16, S32, S64, Tf32, U8, U16, U32, U64};
    let sources = [U8, U16, U32, U64, S8, S16, S32, S64, F16, Bf16, F32, F64];
    let register = |ty: Type| match ty.bits() {
        64 => Reg::rd(1),
        32 => Reg::r(1),
        _ => Reg::rs(1),
    };
    let mut samples = Vec::new();
    for dtype in sources.into_iter().chain([Tf32]) {
        for (atype, &rnd) in
            sources.into_iter().flat_map(|ty| Rounding::ALL.iter().map(move |rnd| (ty, rnd)))
        {
            let takes_all = atype == F32 && [F16, Bf16, Tf32].contains(&dtype);
            for flags in (0..32_u8).filter(|flags| takes_all || flags.count_ones() <= 1) {
                let mut cvt =
                    Cvt::new(dtype, atype, register(dtype), register(atype)).with_rnd(rnd);
                [cvt.ftz, cvt.sat, cvt.relu, cvt.satfinite, cvt.pzo] =
                    [1, 2, 4, 8, 16].map(|bit| flags & bit != 0);
                samples.push(sample(&cvt.to_string()));
            }
        }
    }
    samples
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_agrees_on_every_scalar_conversion() {
    let (legal, illegal): (Vec<_>, Vec<_>) =
        scalar_conversions().into_iter().partition(|sample| sample.verdict().is_ok());
    assert!(legal.len() > 700, "{}", legal.len());
    batch::assert_judged(&legal, true);
    batch::assert_judged(&illegal, false);
}

#[test]
fn a_minus_sign_belongs_to_a_number_but_negates_a_register() {
    let Inst::Vmad(vmad) = inst("vmad.s32.s32.s32 %r1, -1+3, -%r2.h1, %r3") else { panic!() };
    assert_eq!(vmad.a, VmadSource::Plain(Operand::Int(2)));
    assert_eq!((vmad.b, vmad.bsel), (VmadSource::Negated(Reg::r(2)), Some(WordPart::H1)));
}

#[test]
fn selectors_name_the_highest_lane_first() {
    use VideoLane::{L0, L2, L5, L7};
    let video =
        Video4::new(Type::U32, Type::U32, Type::S32, Reg::r(1), Reg::r(2), Reg::r(3), Reg::r(4))
            .with_mask(ByteMask::B31)
            .with_asel(ByteLanes { byte3: L7, byte2: L0, byte1: L5, byte0: L2 });
    assert_eq!(
        Inst::Vmin4(Box::new(video)),
        inst("vmin4.u32.u32.s32 %r1.b31, %r2.b7052, %r3, %r4")
    );
}

#[test]
fn an_offset_is_told_from_a_depth() {
    let extras = |tail: &str| {
        let text = format!("tex.2d.v4.f32.f32 {{%f1, _, _, _}}, [%rd1, {{%f2, %f3}}], {tail}");
        let Inst::Tex(tex) = inst(&text) else { panic!() };
        (tex.offset, tex.depth)
    };
    let (offset, depth) = (Some(TexOffset::from([1, -1])), Some(Operand::from(Reg::f(4))));
    assert_eq!(extras("{1, -1}"), (offset.clone(), None));
    assert_eq!(extras("%f4"), (None, depth.clone()));
    assert_eq!(extras("{1, -1}, %f4"), (offset, depth));
}

#[test]
fn registers_are_found_in_every_composite_operand() {
    let roles = |text| (inst(text).defs(), inst(text).uses());
    assert_eq!(
        roles("tex.1d.v2.f16x2.f32 {%r1, %r2}|%p1, [%rd1, %rd2, {%f1}], {%r3}, %f2"),
        (
            vec![Reg::r(1), Reg::r(2), Reg::p(1)],
            vec![Reg::rd(1), Reg::rd(2), Reg::f(1), Reg::r(3), Reg::f(2)]
        )
    );
    assert_eq!(
        roles("vmad.s32.s32.s32 %r1, -%r2.b0, %r3, 5"),
        (vec![Reg::r(1)], vec![Reg::r(2), Reg::r(3)])
    );
    assert_eq!(
        roles("cvt.rn.scaled::n2::ue8m0.bf16x2.e4m3x2 %r1, %rs1, %rs2"),
        (vec![Reg::r(1)], vec![Reg::rs(1), Reg::rs(2)])
    );
}

#[test]
fn flags_follow_the_vector_and_the_sampler() {
    let suld =
        |vec, d| inst(&format!("suld.b.1d{vec}.b8.trap {d}, [%rd1, {{%r1}}]")).flags().suld();
    assert_eq!([suld("", "%r1"), suld(".v2", "%v2"), suld(".v4", "%v4")], [1, 2, 3]);

    let tex = |handles| inst(&format!("tex.1d.v4.f32.f32 %v4, [{handles}, {{%f1}}]")).flags();
    assert!(tex("%rd1").is_tex_mode_unified() && !tex("%rd1, %rd2").is_tex_mode_unified());

    let sust = inst("sust.b.1d.b32.trap [%rd1, {%r1}], %r2").flags();
    assert!(sust.is_sust() && sust.has_side_effects() && sust.store_space() == Space::Global);
}

/// Modules with `texmode_independent`, and whether each is legal.
fn independent_modules() -> impl Iterator<Item = (String, bool)> {
    [
        ("tex.1d.v4.f32.f32 %v, [image, sampler, {%f}]", true),
        ("tex.1d.v4.f32.f32 %v, [image, {%f}]", false),
        ("tex.1d.v4.f32.f32 %v, [image, image, {%f}]", false),
        ("txq.filter_mode.b32 %f, [sampler]", true),
        ("txq.filter_mode.b32 %f, [image]", false),
        ("txq.width.b32 %f, [sampler]", false),
    ]
    .into_iter()
    .map(|(statement, is_legal)| {
        let module = format!(
            ".version 8.0\n.target sm_75, texmode_independent\n.address_size 64\n\
             .global .texref image;\n.global .samplerref sampler;\n\
             .entry k() {{ .reg .f32 %f; .reg .v4 .f32 %v; {statement}; }}"
        );
        (module, is_legal)
    })
}

#[test]
fn independent_textures_need_a_sampler() {
    for (text, is_legal) in independent_modules() {
        let module: Module = Module::parse(&text).unwrap();
        assert_eq!(module.validate().is_empty(), is_legal, "{text}");
    }
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_agrees_on_independent_textures() {
    for (text, is_legal) in independent_modules() {
        assert_eq!(ptxas::assemble(&text).is_ok(), is_legal, "{text}");
    }
}
