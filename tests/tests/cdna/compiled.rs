//! Assembly as compilers write it.

use ptx_core::amdgpu::cdna::{Cpu, Inst};

use crate::{build, unhex};

const KERNEL: &str = r#"
	.amdgcn_target "amdgcn-amd-amdhsa--gfx942:xnack-"
	.section	.text.f,"axG",@progbits,f,comdat
	.globl	f                               ; -- Begin function f
	.type	f,@function
f:
	.file	1 "a;b" "c.py"
	.loc	1 7 0 prologue_end
	.cfi_startproc
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel f
		.amdhsa_next_free_vgpr max(totalnumvgprs(f.num_agpr, f.num_vgpr), 1, 0)
	.end_amdhsa_kernel
v_table: .long 7
	.text
.Lend:
	.size	f, .Lend-f
	.set f.num_vgpr, max(4, .Lg.num_vgpr)
	.set four, 4
	.p2alignl 3, 3212836865
	.fill 2, 2, four
	.amdgpu_metadata
---
amdhsa.target:   'amdgcn-amd-amdhsa--gfx942'
...
	.end_amdgpu_metadata
	s_nop 2
	.section	".note.GNU-stack","",@progbits
	.addrsig
"#;

#[test]
fn what_is_for_an_object_file_gives_no_bytes() {
    for line_end in ["\n", "\r\n", "\r"] {
        let code = build(&KERNEL.replace('\n', line_end), Cpu::Gfx942);
        assert_eq!(code, Ok(unhex("000081bf010080bf04000400020080bf")));
    }
}

#[test]
fn a_call_holds_the_distance_from_each_literal() {
    let call = "s_add_u32 s0, s0, f@rel32@lo+4\n s_addc_u32 s1, s1, f@rel32@hi+12\n";
    let built = |text: String| build(&text, Cpu::Gfx942).unwrap();
    assert_eq!(built(format!("{call} f:")), unhex("00ff00801000000001ff018200000000"));
    assert_eq!(
        built(format!("f: s_nop 0\n{call}"))[4..],
        unhex("00ff0080fcffffff01ff0182ffffffff")
    );
    let alone = "s_add_u32 s0, s0, 8@rel32@lo".parse::<Inst>().unwrap_err();
    assert!(alone.message().contains("use an assembler"), "{alone}");
}

/// These are the bytes of llvm-mc.
#[test]
fn a_label_makes_a_literal_and_an_address_counts_from_that() {
    for (text, hex) in [
        ("a: s_nop 0\n s_mov_b32 s0, a", "000080bfff0080bef8ffffff"),
        ("a: s_nop 0\n b: s_mov_b32 s0, b-a", "000080bfff0080be04000000"),
        ("a: s_nop 0\n b: s_mov_b32 s0, (a-b)>>32", "000080bfff0080beffffffff"),
        (".equ i, 3\n s_mov_b32 s0, i+1", "840080be"),
    ] {
        assert_eq!(build(text, Cpu::Gfx942), Ok(unhex(hex)), "{text}");
    }
}

#[test]
fn an_alignment_is_a_power_or_a_count_of_bytes() {
    for (padding, hex) in
        [(".balign 8", "000080bf"), (".align 8", "000080bf"), (".p2align 3, 7", "07070707")]
    {
        let code = build(&format!("s_nop 1\n{padding}"), Cpu::Gfx942).unwrap();
        assert_eq!(code[4..], unhex(hex), "{padding}");
    }
}

#[test]
fn nothing_that_the_code_needs_is_passed_over() {
    for (text, expected) in [
        (".amdgcn_target \"amdgcn-amd-amdhsa--gfx950\"", "this text is for gfx950, not gfx942"),
        (".section .rodata\n s_endpgm", "put `.text` before them"),
        (".amdhsa_kernel f\n s_endpgm", "this has no `.end_amdhsa_kernel`"),
        (".data\n table: .long 1\n .text\n s_add_u32 s0, s0, table@rel32@lo+4", "`table`"),
        ("f: s_add_u32 s0, s0, f@gotpcrel32@lo+4", "needs a linker"),
        (".macro twice", "`.macro`"),
    ] {
        let refusal = build(text, Cpu::Gfx942).expect_err(text);
        assert!(refusal.contains(expected), "{text}: {refusal}");
    }
}
