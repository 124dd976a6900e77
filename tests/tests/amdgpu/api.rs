//! Building instructions, and asking about them.

use ptx_core::amdgpu::*;
use ptx_core::prelude::*;
use ptx_core::print::{Options, Printer};

use crate::generate::{Generator, OPCODES};
use crate::parse;

#[test]
fn instructions_are_built_by_hand() {
    let (buffer, image) = (Reg::Trap { first: 8, count: 4 }, Reg::Scalar { first: 8, count: 8 });
    let format = ElementFormat { data: DataFormat::B32, number: NumFormat::Unorm };
    let store = TbufferStore::new(Reg::v(1), buffer, -4).with_format(format);
    let sample = ImageSample::new(Reg::Vector { first: 0, count: 2 }, Reg::v(9), image, buffer);
    let swizzle = DsSwizzle::new(Reg::v(1), Reg::v(2)).with_offset(Swizzle(0x041F));
    let built: [(Inst, _); 4] = [
        (
            Mtbuf::TbufferStoreFormatX(store.with_vaddr(Reg::v(2)).with_idxen(true)).into(),
            "tbuffer_store_format_x v1, v2, ttmp[8:11], -4 format:[BUF_DATA_FORMAT_32] idxen",
        ),
        (
            Mimg::ImageSampleLz(sample.with_dmask(0b1100)).into(),
            "image_sample_lz v[0:1], v9, s[8:15], ttmp[8:11] dmask:0xc",
        ),
        (Ds::DsSwizzleB32(swizzle).into(), "ds_swizzle_b32 v1, v2 offset:swizzle(SWAP,1)"),
        (Mubuf::BufferWbinvl1(CacheControl::new()).into(), "buffer_wbinvl1"),
    ];
    for (inst, text) in built {
        assert_eq!((inst.to_string().as_str(), inst), (text, parse(text)));
    }
    assert!(size_of::<Inst>() <= 32);
}

#[test]
fn a_wrong_operand_built_by_hand_is_refused() {
    let refusal = |inst: Mubuf| inst.assemble_for(Cpu::Gfx7).unwrap_err().to_string();
    let buffer = Reg::Scalar { first: 4, count: 4 };
    let store =
        |vdata, srsrc, soffset| BufferStore::new(vdata, srsrc, ScalarOffset::Integer(soffset));
    assert_eq!(
        refusal(Mubuf::BufferStoreDwordx2(store(Reg::v(1), buffer, 0))),
        "`vdata` must be 2 vector registers here, not `v1`"
    );
    assert_eq!(
        refusal(Mubuf::BufferStoreDword(store(Reg::v(1), Reg::s(4), 0))),
        "`srsrc`: expected 4 scalar registers that start at a multiple of 4, found `s4`"
    );
    assert_eq!(
        refusal(Mubuf::BufferStoreDword(store(Reg::v(1), buffer, -17))),
        "`soffset`: expected 1 scalar register or an integer from -16 to 64, found `-17`"
    );
}

#[test]
fn flags_follow_the_mnemonic() {
    let generator = &mut Generator::new(0);
    for opcode in OPCODES.iter() {
        let (inst, name) = (parse(&generator.text(opcode)), opcode.mnemonic);
        let has = |words: &str| words.split(' ').any(|word| name.contains(word));
        let expected = match () {
            () if has("nop wbinv swizzle permute _get_") => (false, false, false),
            () if has("gws write_src2") || inst.to_string().contains(" lds") => (true, true, false),
            () if has("_load ds_read sample gather") => (true, false, false),
            () if has("_store ds_write") => (false, true, false),
            () => (true, true, true),
        };
        let flags = inst.flags();
        assert_eq!((flags.is_load(), flags.is_store(), flags.is_atomic()), expected, "{inst}");
        assert_eq!(flags.family().to_string(), opcode.family);
        // `glc` makes a load volatile, and `gds` changes the space.
        if !inst.to_string().contains(" g") {
            assert_eq!(flags, inst.opcode().flags());
        }
    }
}

#[test]
fn registers_have_their_roles() {
    let names = |all: Vec<Reg>| all.iter().map(Reg::to_string).collect::<Vec<_>>().join(" ");
    for (text, defs, uses) in [
        ("buffer_load_dwordx2 v[0:1], v2, s[4:7], m0 offen", "v[0:1]", "v2 s[4:7] m0 exec"),
        ("buffer_store_dword v0, off, s[4:7], 1.0", "", "v0 s[4:7] exec"),
        ("buffer_atomic_add v0, off, s[4:7], s1 glc", "v0", "v0 s[4:7] s1 exec"),
        ("tbuffer_load_format_x v0, off, s[4:7], 0", "v0", "s[4:7] exec"),
        ("ds_cmpst_rtn_b32 v0, v1, v2, v3", "v0", "v1 v2 v3 exec m0"),
        ("ds_append v0", "v0", "exec m0"),
        ("ds_gws_init v0 gds", "", "v0 exec m0"),
        ("image_sample v0, v1, s[0:7], s[8:11]", "v0", "v1 s[0:7] s[8:11] exec"),
        ("image_atomic_or v0, v1, s[0:7] dmask:1", "v0", "v0 v1 s[0:7] exec"),
    ] {
        let inst = parse(text);
        assert_eq!((names(inst.defs()), names(inst.uses())), (defs.into(), uses.into()), "{text}");
    }
}

#[test]
fn registers_are_rewritten_in_place() {
    let mut inst = parse("buffer_load_dwordx2 v[0:1], v2, s[4:7], s0 offen");
    inst.for_each_register_mut(|register, _| {
        if let Reg::Vector { first, .. } | Reg::Scalar { first, .. } = register {
            *first += 8;
        }
    });
    assert_eq!(inst, parse("buffer_load_dwordx2 v[8:9], v10, s[12:15], s8 offen"));
}

#[test]
fn runs_overlap_within_one_file() {
    let overlap = |a: &str, b: &str| a.parse::<Reg>().unwrap().overlaps(b.parse().unwrap());
    assert!(overlap("v[4:7]", "v7") && overlap("v255", "v[250:255]") && overlap("m0", "m0"));
    assert!(!overlap("v[4:7]", "v8") && !overlap("v4", "s4") && !overlap("vcc_lo", "vcc_hi"));
}

#[test]
fn a_run_is_one_register_token() {
    let mut text = String::new();
    let inst = parse("buffer_load_dwordx2 v[0:1], off, s[4:7], m0 offset:16");
    let options = Options::new().with_markup(true).with_hex_immediates(true);
    Printer::new(&mut text).options(options).instruction(&inst).finish().unwrap();
    assert_eq!(
        text,
        "buffer_load_dwordx2 <reg:v[0:1]>, off, <reg:s[4:7]>, <reg:m0> offset:<imm:0x10>"
    );
}

/// A shorter instruction beside the shipped ones.
#[ptx_instr(cpu = Cpu)]
#[derive(Debug, PartialEq)]
enum Extended {
    #[ptx_instr(nest)]
    Memory(Inst),
    #[ptx_instr("s_waitcnt <0:#x>", width = 32, fixed(31:16 = 0xBF8C))]
    Wait(#[ptx_instr(bits(15:0))] u16),
}

#[test]
fn a_downstream_set_adds_instructions() {
    let program = ["ds_read_b32 v1, v2", "s_waitcnt 0x7f", "buffer_wbinvl1"];
    let program = program.map(|text| text.parse::<Extended>().unwrap());
    let mut code = Vec::new();
    program.iter().for_each(|inst| inst.assemble_for(Cpu::Gfx8).unwrap().append_to(&mut code));
    assert_eq!(code[8..12], [0x7F, 0x00, 0x8C, 0xBF]);
    let mut rest = &code[..];
    for inst in program {
        let (read, len) = Extended::disassemble_for(Cpu::Gfx8, rest).unwrap();
        assert_eq!(read, inst);
        rest = &rest[len..];
    }
    assert!(rest.is_empty());
}
