//! Text as people type it, and what they are told about their mistakes.

use ptx_core::amdgpu::{Cpu, Inst};
use ptx_core::parse::lines;

use crate::{assemble, disassemble, parse};

const LOAD: &str = "buffer_load_dword v1, off, s[4:7], s1 offset:16 glc slc";

#[test]
fn other_spellings_are_the_same_instruction() {
    for typed in [
        "buffer_load_dword v1, off, s[4:7], s1 offset:0x10 slc glc",
        "buffer_load_dword v[1:1], off, s[4:7], s[1] glc offset:020 slc",
        "\t buffer_load_dword\tv[ 1 ] ,off,  s [4 : 7] , s1  offset : 16 glc  slc ",
        "buffer_load_dword v/* a */[1], off, s /**/ [4:7], s1 offset:16 glc slc",
        "buffer_load_dword v1, off, s[4:7], s1 offset:16 glc slc; tfe",
        "buffer_load_dword v1, off, s[4:7], s1 offset:16 glc slc // é",
    ] {
        assert_eq!(parse(typed).to_string(), LOAD);
    }
    for (typed, printed) in [
        ("ds_gws_init v1 gds offset:4", "ds_gws_init v1 offset:4 gds"),
        ("ds_read_b32 v1, v2 offset:0", "ds_read_b32 v1, v2"),
        (
            "ds_read2_b32 v[1:2], v3 offset1:1 offset0:2",
            "ds_read2_b32 v[1:2], v3 offset0:2 offset1:1",
        ),
        (
            "buffer_load_dword off, s[4:7], vccz lds glc",
            "buffer_load_dword off, s[4:7], src_vccz glc lds",
        ),
        (
            "image_load v[1:2], v3, s[4:11] da dmask:10",
            "image_load v[1:2], v3, s[4:11] dmask:0xa da",
        ),
        (
            "tbuffer_load_format_x v1, off, s[4:7], 0x40 glc format:116",
            "tbuffer_load_format_x v1, off, s[4:7], 64 format:[BUF_DATA_FORMAT_32,BUF_NUM_FORMAT_FLOAT] glc",
        ),
    ] {
        assert_eq!(parse(typed).to_string(), printed);
    }
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let saved = b"\xEF\xBB\xBF; caf\xE9\r\n\r\n\tds_nop\t; na\xEFve\r\n \t\r\nds_append\tv1\tgds";
    let read: Result<Vec<Inst>, _> = lines(saved).collect();
    assert_eq!(read, Ok(vec![parse("ds_nop"), parse("ds_append v1 gds")]));
}

#[test]
fn a_mistake_gets_its_cause() {
    let table = "
        buffer_load_dwrod v1, off, s[4:7], 0 | did you mean `buffer_load_dword`?
        buffer_load_dword v1, off, s[4:7], 0 offset:4096 | `offset` is 4096, but must be from 0 to 4095
        buffer_load_dword v1, off, s[4:7], 0 glc glc | 1:42: `glc` is repeated
        buffer_load_dword v1, off, s[4:7], 0 tfe | `vdata` must be 2 vector registers here, not `v1`
        buffer_load_dword s1, off, s[4:7], 0 | `vdata` must be 1 vector register here, not `s1`
        buffer_load_dword v1, v2, s[4:7], 0 | `vaddr` is `v2`, which needs `idxen`, `offen` or `addr64`
        buffer_load_dword v1, off, s[4:7], 0 idxen | `vaddr` cannot be `off`
        buffer_load_dword v1, v[2:3], s[4:7], 0 addr64 | gfx8 has no `addr64`
        buffer_load_dword v1, v[2:3], s[4:7], 0 addr64 offen | `addr64` excludes `idxen` and `offen`
        buffer_load_dword v1, off, s[5:8], 0 | 1:28: expected 4 scalar registers that start at a multiple of 4
        buffer_load_dword v1, off, s[100:103], 0 | `srsrc`: gfx8 has no `s[100:103]`
        buffer_load_dword v1, off, s[4:7], 65 | 1:36: expected 1 scalar register or an integer from -16 to 64
        buffer_load_dword v1, off, s[4:7], ttmp12 | `soffset`: gfx8 has no `ttmp12`
        buffer_load_dword v1, off, s[4:7], vcc_l0 | did you mean `vcc_lo`?
        ds_read_b32 v256, v1 | 1:14: this number must be from 0 to 255
        ds_read_b64 v[2:1], v1 | 1:13: a run starts with its lowest register
        ds_read_b32 v1, x | 1:17: expected a register, found `x`
        ds_read_b32 v1, v2 offset:65536 | must be from 0 to 65535
        ds_gws_init v1 | `gds`
        ds_swizzle_b32 v1, v2 offset:swizzle(SWAP,3) | 1:30: `SWAP` takes 1, 2, 4, 8 or 16
        ds_swizzle_b32 v1, v2 offset:swizzle(BROADCAST,4,4) | a group of 4 has the lanes 0 to 3
        ds_swizzle_b32 v1, v2 offset:swizzle(BITMASK_PERM,\"0p1\") | a mask is five of
        tbuffer_load_format_x v1, off, s[4:7], 0 format:[BUF_NUM_FORMAT_SNORM_OGL] | gfx8 has no `BUF_NUM_FORMAT_SNORM_OGL`
        tbuffer_load_format_x v1, off, s[4:7], 0 format:[BUF_DATA_FORMAT_8,BUF_DATA_FORMAT_16] | already has `BUF_DATA_FORMAT_8`
        tbuffer_load_format_x v1, off, s[4:7], 0 format:128 | from 0 to 127
        image_load v1, v2, s[4:11] dmask:16 | `dmask` is 16, but must be from 0 to 15
        image_gather4 v[0:3], v4, s[4:11], s[0:3] dmask:3 | 1, 2, 4 or 8 in a gather
        image_load_pck v1, v2, s[4:11] dmask:1 d16 | takes no `d16`
        image_sample_b_cl v1, v[2:7], s[4:11], s[0:3] | 2 to 5 vector registers, or 8, here
    ";
    let wrong: Vec<_> = (table.trim().lines().map(|row| row.trim().split_once(" | ").unwrap()))
        .map(|(text, cause)| (text, cause, assemble(text, Cpu::Gfx8)))
        .filter(|(_, cause, answer)| !answer.as_ref().is_err_and(|error| error.contains(cause)))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_bad_word_gets_its_cause() {
    let (_, load) = assemble(LOAD, Cpu::Gfx8).unwrap();
    let (_, read) = assemble("ds_read_b128 v[252:255], v0", Cpu::Gfx8).unwrap();
    for (word, cause) in [
        (0, "unknown opcode"),
        (load | 1 << 25, "`buffer_load_dword` has no field for the bits 0x2000000"),
        (load | 1 << 15, "`buffer_load_dword` has no field for the bits 0x8000"),
        (load | 5 << 32, "`vaddr` is `v5`, which needs `idxen`, `offen` or `addr64`"),
        (load | 0xFF << 56, "the value 255 is reserved in `soffset`"),
        (load | 25 << 48, "the value 100 is reserved in `srsrc`"),
        (read | 1 << 56, "`vdst` is `v[253:256]`, but the vector registers end at `v255`"),
    ] {
        assert_eq!(disassemble(word, Cpu::Gfx8), Err(cause.into()));
    }
}
