//! Constants, and what a refusal says.

use ptx_core::amdgpu::Reg;
use ptx_core::amdgpu::cdna::{Cpu, Inst, Literal, Sop1, Source, Waitcnt};
use ptx_core::prelude::*;

use crate::{build, disassemble, parse, unhex};

#[test]
fn a_constant_takes_the_bits_of_its_operand() {
    for (typed, printed) in [
        ("v_rcp_f32 v0, 0x3f800000", "v_rcp_f32_e32 v0, 1.0"),
        ("v_rcp_f32 v0, .5", "v_rcp_f32_e32 v0, 0.5"),
        ("v_rcp_f32 v0, 0.0", "v_rcp_f32_e32 v0, 0"),
        ("v_rcp_f32 v0, -0.0", "v_rcp_f32_e32 v0, 0x80000000"),
        ("v_rcp_f32 v0, lit(1.0)", "v_rcp_f32_e32 v0, lit(0x3f800000)"),
        ("v_rcp_f16 v0, 0xfffd", "v_rcp_f16_e32 v0, -3"),
        ("v_rcp_f16 v0, 65504.0", "v_rcp_f16_e32 v0, 0x7bff"),
        ("v_rcp_f16 v0, 2049.0", "v_rcp_f16_e32 v0, 0x6800"),
        ("v_rcp_f16 v0, 2051.0", "v_rcp_f16_e32 v0, 0x6802"),
        ("v_rcp_f16 v0, 5.9604644775390625e-8", "v_rcp_f16_e32 v0, 1"),
        ("v_cvt_f32_bf16 v0, 1.1", "v_cvt_f32_bf16_e32 v0, 0x3f8d"),
        ("v_cvt_f32_bf16 v0, 0.15915494", "v_cvt_f32_bf16_e32 v0, 0.15915494"),
        ("v_rcp_f64 v[0:1], 3.0", "v_rcp_f64_e32 v[0:1], 0x40080000"),
        ("v_rcp_f64 v[0:1], 0x3ff00000", "v_rcp_f64_e32 v[0:1], 1.0"),
        ("v_add_u16 v0, 0xfffd, v1", "v_add_u16_e32 v0, 0xfffd, v1"),
        ("v_add_u16 v0, -100, v1", "v_add_u16_e32 v0, -100, v1"),
        ("v_add_f32 v0, neg(1.0), v1", "v_add_f32_e64 v0, neg(1.0), v1"),
    ] {
        assert_eq!(parse(typed).to_string(), printed);
        assert_eq!(parse(typed), parse(printed));
    }
}

#[test]
fn bits_that_llvm_mc_leaves_out_of_its_text_are_kept() {
    for (code, text) in [
        ("ff02004c9cffffff", "v_add_u16_e32 v0, -100, v1"),
        ("ff02003e01bcffff", "v_add_f16_e32 v0, lit(0xffffbc01), v1"),
        ("f202004c", "v_add_u16_e32 v0, 1.0, v1"),
        ("ff4a007e0000f03f", "v_rcp_f64_e32 v[0:1], lit(0x3ff00000)"),
        ("ffff8cbf", "s_waitcnt 0xffff"),
        ("01c07ad801000000", "ds_swizzle_b32 v0, v1 offset:49153"),
    ] {
        assert_eq!(disassemble(&unhex(code), Cpu::Gfx942).as_deref(), Ok(text));
        assert_eq!(build(text, Cpu::Gfx942), Ok(unhex(code)));
    }
}

/// AMD's own assembler sets bits 13 and 14, and the second makes the first word a whole instruction.
#[test]
fn a_scaled_product_keeps_the_bits_of_its_third_source() {
    let product =
        "v_mfma_scale_f32_16x16x128_f8f6f4 v[64:67], a[0:3], v[192:195], v[64:67], v25, v23";
    for (start, lists) in [
        ("0000", "op_sel_hi:[0,0,0]"),
        ("0020", "op_sel:[0,0,1] op_sel_hi:[0,0,0]"),
        ("0040", "op_sel_hi:[0,0,1]"),
        ("0060", "op_sel:[0,0,1] op_sel_hi:[0,0,1]"),
    ] {
        let code = unhex(&format!("{start}acd3192f0200400cadd30081038d"));
        let text = format!("{product} {lists} cbsz:4 blgp:4");
        assert_eq!(disassemble(&code, Cpu::Gfx950).as_ref(), Ok(&text));
        assert_eq!(build(&text, Cpu::Gfx950), Ok(code));
    }
    // With no `abid:1` after it, it stands alone.
    let apart = unhex("0040acd3192f02004004add30081038d");
    let (alone, len) = Inst::disassemble_for(Cpu::Gfx950, &apart).unwrap();
    assert_eq!((alone.opcode().mnemonic(), len), ("v_mfma_ld_scale_b32", 8));
    assert!(disassemble(&unhex("0000acd3192f0200"), Cpu::Gfx950).is_err());
}

#[test]
fn a_renamed_product_is_one_opcode_on_all_processors() {
    let [old, new] = ["4x4x4bf16_1k", "4x4x4_16b_bf16"]
        .map(|name| parse(&format!("v_mfma_f32_{name} a[0:3], v[0:1], v[2:3], 0")));
    assert_eq!(old.opcode(), new.opcode());
    assert_eq!(old.assemble_for(Cpu::Gfx942).unwrap(), new.assemble_for(Cpu::Gfx942).unwrap());
    for (cpu, named) in [(Cpu::Gfx90a, old), (Cpu::Gfx942, new)] {
        assert_eq!(Inst::disassemble_for(cpu, &old.assemble_for(cpu).unwrap()), Ok((named, 8)));
    }
    assert!(new.assemble_for(Cpu::Gfx90a).unwrap_err().to_string().contains("only the old name"));
}

/// What is read at once and what is read as an expression must agree.
#[test]
fn a_register_is_the_same_however_it_is_written() {
    for (first, file) in (0..300).flat_map(|first| ["v", "s", "a"].map(|file| (first, file))) {
        let read = |text: String| text.parse::<Reg>().ok();
        assert_eq!(read(format!("{file}{first}")), read(format!("{file}[ {first} ]")));
        for last in [0, first, first + 3, 255, 256] {
            let plain = read(format!("{file}[{first}:{last}]"));
            assert_eq!(plain, read(format!("{file}[ {first} : {last} ]")));
            assert_eq!(plain.is_some(), first <= last && last < 256 && last - first < 255);
        }
    }
    assert!("v1x".parse::<Reg>().is_err());
}

#[test]
fn a_refusal_says_what_would_be_legal() {
    let mut wrong = Vec::new();
    for (text, expected) in [
        ("v_fma_f32 v0, s1, s2, v3", "it reads `s1` and `s2`, but the constant bus carries one"),
        ("v_add_f32 v0, s1, s2", "the constant bus carries one"),
        ("v_div_fmas_f32 v0, s1, v2, v3", "it reads `s1` and `vcc`"),
        ("s_add_u32 s0, 100, 200", "has the literals `0x64` and `0xc8`, but room for one"),
        ("s_mov_b64 s[1:2], 0", "`sdst` is `s[1:2]`, but must start at a multiple of 2"),
        ("s_mov_b32 s102, 0", "those registers end at `s101`"),
        ("ds_read_b64 v0, v1", "must be 2 vector registers or 2 accumulators here, not `v0`"),
        ("ds_write2_b32 v0, v1, a2", "must both be vector registers, or both accumulators"),
        ("v_fma_f32 v0, 1.5, v1, v2", "or an inline constant (-16 to 64"),
        ("v_or3_b32 v0, -v1, v2, v3", "`src0` is `-v1`, but takes no modifier here"),
        ("v_rcp_f16 v0, 1e10", "too large or too small"),
        ("v_rcp_f64 v[0:1], 0.1", "its low 32 bits must be zero"),
        ("v_mov_b64_dpp v[0:1], v[2:3] row_shl:1", "must be `row_newbcast`"),
        ("v_mfma_f32_32x32x2_f32 v[0:15], v0, v1, v[2:17]", "the same registers, or share none"),
        ("flat_load_dword v0, v[0:1] glc", "gfx942 has no `glc`: it calls that bit `sc0`"),
        ("flat_atomic_add v0, v[0:1], v2", "has a result if it has `glc` or `sc0`"),
        ("v_mac_f32 v0, v1, v2", "gfx942 has no `v_mac_f32`"),
        ("buffer_load_dword v0, off, s[0:3], 0 offset:4096", "4095"),
        ("v_mov_b32_dpp v0, v1 row_shl:1 row_mask:16", "15"),
        ("s_nop 0x10000", "65535"),
        ("v_mov_b32 v0, v1 row_shl:16", "16 is out of range: it must be from 1 to 15"),
        ("v_add_f32_e32 v0, -v1, v2", "takes no modifier in this form"),
        ("v_pk_add_f16 v0, |v1|, v2", "takes no modifier in this form"),
        ("s_waitcnt vscnt(0)", "expected `vmcnt`, `expcnt` or `lgkmcnt`"),
        // Another form would take a part of each of these, and complain of something else.
        ("global_load_dword v0, v[0:1]", "`,`"),
        ("v_cmp_eq_u32 s1, v0, v1", "`sdst` must be 2 scalar registers here"),
        ("v_add_f32 v0, 1.5, s2", "`src1` must be 1 vector register here"),
        ("s_atc_probe 128, s[0:1], 0", "127"),
    ] {
        let refusal = build(text, Cpu::Gfx942).expect_err(text);
        wrong.extend((!refusal.contains(expected)).then(|| format!("{text}: {refusal}")));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn an_error_points_at_its_operand() {
    let text = "v_fma_f64 v[0:1], v[2:3], v4, v[6:7]";
    assert_eq!(&text[text.parse::<Inst>().unwrap_err().span()], "v4");
}

#[test]
fn a_value_built_by_hand_is_held_to_the_same_rules() {
    let refusal = |source: Source| {
        let inst = Inst::SMovB32(Sop1::new(Reg::s(0), source));
        assert!(Inst::from_bytes(&inst.to_bytes()).is_err(), "{inst}");
        inst.assemble_for(Cpu::Gfx942).unwrap_err().to_string()
    };
    assert!(refusal(Reg::v(1).into()).starts_with("`src0` must be 1 scalar register or"));
    assert!(refusal(Source::Literal(Literal::Plain(1))).contains("written `lit(0x1)`"));
    assert!(refusal(Source::Integer(65)).contains("64"));

    let counters = Waitcnt { vmcnt: 64, ..Waitcnt::default() };
    assert!(
        Inst::from(ptx_core::amdgpu::cdna::Wait::new(counters)).assemble_for(Cpu::Gfx942).is_err()
    );
}
