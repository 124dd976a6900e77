//! NVPTX's modifiers and flags have the values of LLVM's back end.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use ptx_core::nvptx::{
    Address, BoolOp, CmpMode, Compare, CvtMode, CvtTypes, LdStCode, MemoryOrder, MemoryScope,
    MmaCode, NvptxFlags, Reg, Rounding, Sign, Space, SpecialReg, Type, VectorSize, Width,
};
use ptx_core::prelude::*;
use ptx_core::print::{Options, Printer, Version};

#[ptx_instr(flags = NvptxFlags)]
#[derive(Debug, PartialEq)]
enum Inst {
    #[ptx_instr("cvt<mode>.<ty> <dst>, <src>")]
    Cvt { mode: CvtMode, ty: CvtTypes, dst: Reg, src: Reg },
    #[ptx_instr("ld<code> <dst>, [<addr>]", flags(is_load))]
    Ld { code: LdStCode, dst: Reg, addr: Address },
    #[ptx_instr("wmma.load.sync<aligned>.row", flags(is_load, load_space = Space::Shared, suld = 3))]
    Wmma { aligned: MmaCode },
}

/// The text and number of each value, in the order of declaration.
fn numbering<T: Spelled + Modifier>() -> String {
    let values = T::ALL.iter().map(|value| format!("{}={}", value.spelling(), value.to_bits()));
    values.collect::<Vec<_>>().join(" ")
}

fn round_trips<T: Display + FromStr<Err: Debug> + Encode + Decode + Debug + PartialEq>(value: &T) {
    assert_eq!(&value.to_string().parse::<T>().unwrap(), value);
    assert_eq!(&T::from_bytes(&value.to_bytes()).unwrap(), value);
}

/// Every value of a packed modifier, which `bits` bits hold.
fn all<T: Modifier>(bits: u32) -> Vec<T> {
    let exact = |bits| T::from_bits(bits).inspect(|value| assert_eq!(value.to_bits(), bits));
    (0..1 << bits).filter_map(exact).collect()
}

#[test]
fn the_flags_have_llvms_masks() {
    let masks = [
        NvptxFlags::VEC_INST_TYPE_MASK,
        NvptxFlags::IS_SIMPLE_MOVE_MASK,
        NvptxFlags::IS_LOAD_MASK,
        NvptxFlags::IS_STORE_MASK,
        NvptxFlags::IS_TEX_MASK,
        NvptxFlags::SULD_MASK,
        NvptxFlags::IS_SUST_MASK,
        NvptxFlags::IS_SURF_TEX_QUERY_MASK,
        NvptxFlags::IS_TEX_MODE_UNIFIED_MASK,
    ];
    assert_eq!(masks, [0xF, 0x10, 0x20, 0x40, 0x80, 0x300, 0x400, 0x800, 0x1000]);
    const FLAGS: NvptxFlags = InstOpcode::Wmma.flags();
    assert_eq!(
        (FLAGS.bits() & 0x1FFF, FLAGS.load_space(), FLAGS.store_space()),
        (0x320, Space::Shared, Space::Generic)
    );
}

#[test]
fn the_cvt_mode_has_llvms_bits() {
    assert_eq!(
        numbering::<Rounding>(),
        "=0 .rni=1 .rzi=2 .rmi=3 .rpi=4 .rn=5 .rz=6 .rm=7 .rp=8 .rna=9 .rs=10"
    );
    let masks = [CvtMode::ROUNDING_MASK, CvtMode::FTZ_MASK, CvtMode::SAT_MASK, CvtMode::RELU_MASK];
    assert_eq!(masks, [0x0F, 0x10, 0x20, 0x40]);
    assert_eq!(CvtMode::from_bits(0x76).unwrap().to_string(), ".rz.ftz.sat.relu");
    assert_eq!(CvtMode::default().to_string(), "");
    let modes = all::<CvtMode>(9);
    assert_eq!(modes.len(), 11 * 8);
    modes.iter().for_each(round_trips);
}

#[test]
fn the_cmp_mode_has_llvms_bits() {
    assert_eq!(
        numbering::<Compare>(),
        ".eq=0 .ne=1 .lt=2 .le=3 .gt=4 .ge=5 .lo=6 .ls=7 .hi=8 .hs=9 \
         .equ=10 .neu=11 .ltu=12 .leu=13 .gtu=14 .geu=15 .num=16 .nan=17"
    );
    assert_eq!([CmpMode::COMPARE_MASK, CmpMode::FTZ_MASK], [0xFF, 0x100]);
    assert_eq!(CmpMode::from_bits(0x10C).unwrap().to_string(), ".ltu.ftz");
    let modes = all::<CmpMode>(10);
    assert_eq!(modes.len(), 18 * 2);
    modes.iter().for_each(round_trips);
}

#[test]
fn the_ld_st_code_has_llvms_numbers() {
    assert!(numbering::<Space>().starts_with("=0 .global=1 .const=2 .shared=3 .param=4 .local=5 "));
    assert_eq!(numbering::<Sign>(), "u=0 s=1 f=2 b=3");
    assert_eq!(numbering::<VectorSize>(), "=1 .v2=2 .v4=4 .v8=8");
    assert_eq!(numbering::<Width>(), "8=8 16=16 32=32 64=64 128=128");
    let code = LdStCode {
        volatile: true,
        vector: VectorSize::V2,
        ..LdStCode::new(Space::Global, Sign::Float, Width::W32)
    };
    assert_eq!(
        (code.to_string().as_str(), code.to_bits()),
        (".volatile.global.v2.f32", 0x20_22_11)
    );
    assert_eq!(LdStCode::new(Space::Generic, Sign::Signed, Width::W8).to_string(), ".s8");
    for (&space, &vector) in Space::ALL.iter().zip(VectorSize::ALL.iter().cycle()) {
        for (&width, &sign) in
            Width::ALL.iter().flat_map(|width| Sign::ALL.iter().map(move |sign| (width, sign)))
        {
            round_trips(&LdStCode { volatile: sign == Sign::Signed, space, vector, sign, width });
        }
    }
}

#[test]
fn the_mma_code_follows_the_version() {
    let printed = |code: MmaCode, major, minor| {
        let mut text = String::new();
        let options = Options::new().with_version(Version::new(major, minor));
        Printer::new(&mut text).options(options).modifier(&code).finish().unwrap();
        text
    };
    assert_eq!(
        [printed(MmaCode::Aligned, 6, 2), printed(MmaCode::Aligned, 6, 3)],
        ["", ".aligned"]
    );
    assert_eq!([printed(MmaCode::Version, 6, 0), printed(MmaCode::Version, 7, 8)], ["60", "78"]);
    assert_eq!(Inst::Wmma { aligned: MmaCode::Aligned }.to_string(), "wmma.load.sync.aligned.row");
    for text in ["wmma.load.sync.row", "wmma.load.sync.aligned.row", "wmma.row.aligned.load.sync"] {
        assert_eq!(text.parse(), Ok(Inst::Wmma { aligned: MmaCode::Aligned }));
    }
    [MmaCode::Version, MmaCode::Aligned].iter().for_each(round_trips);
}

#[test]
fn packed_modifiers_are_read_in_any_order() {
    let orders = [
        ("cvt.f32.ftz.rn.s32 %f1, %r2", "cvt.rn.ftz.f32.s32 %f1, %r2"),
        ("ld.s16.shared.volatile %r1, [%rd1+4]", "ld.volatile.shared.s16 %r1, [%rd1+4]"),
    ];
    for (typed, usual) in orders {
        assert_eq!(typed.parse::<Inst>().unwrap().to_string(), usual);
    }
}

#[test]
fn a_type_knows_its_width_and_kind() {
    for &ty in Type::ALL {
        round_trips(&ty);
        let (letter, digits) = ty.spelling()[1..].split_at(1);
        let Ok(bits) = digits.parse() else { continue };
        assert_eq!(ty.bits(), bits);
        let kinds = [ty.is_untyped(), ty.is_signed(), ty.is_unsigned(), ty.is_float()];
        assert_eq!(kinds, ["b", "s", "u", "f"].map(|kind| kind == letter), "{ty}");
    }
    assert_eq!([Type::E2m1x2.bits(), Type::E4m3x2.bits(), Type::Bf16x2.bits()], [8, 16, 32]);
}

/// Bytes hold a value's position, so a new value goes at the end of its list.
#[test]
fn values_keep_their_positions() {
    fn spellings<T: Spelled>() -> String {
        T::ALL.iter().map(T::spelling).collect()
    }
    assert_eq!(
        spellings::<Type>(),
        ".b32.s32.u32.f32.b64.s64.u64.f64.pred.b16.u16.s16.b8.u8.s8.f16.f16x2.bf16.bf16x2.tf32\
         .b128.f32x2.u16x2.s16x2.u8x4.s8x4.e4m3.e5m2.e2m3.e3m2.e2m1.e4m3x2.e5m2x2.e2m3x2.e3m2x2\
         .e2m1x2.e4m3x4.e5m2x4.e2m3x4.e3m2x4.e2m1x4.e2m1p4x4.ue4m3.ue8m0.ue8m0x2.ue8m0x4\
         .ue5m3x2.s2f6x2.b1.b2.b4.u2.s2.u4.s4.b8x16.b4x16_p64.b6x16_p32.texref.samplerref\
         .surfref"
    );
    assert_eq!(
        spellings::<Space>(),
        ".global.const.shared.param.local.shared::cta.shared::cluster.param::entry.param::func"
    );
    assert_eq!(spellings::<MemoryOrder>(), ".weak.volatile.relaxed.acquire.release.acq_rel.sc");
    assert_eq!(
        spellings::<MemoryScope>() + &spellings::<BoolOp>(),
        ".cta.cluster.gpu.sys.and.or.xor"
    );
    assert_eq!(
        spellings::<SpecialReg>(),
        "%tid%ntid%ctaid%nctaid%laneidWARP_SZ%warpid%nwarpid%smid%nsmid%gridid%lanemask_eq\
         %lanemask_le%lanemask_lt%lanemask_ge%lanemask_gt%clock%clock_hi%clock64%globaltimer\
         %globaltimer_lo%globaltimer_hi%clusterid%nclusterid%cluster_ctaid%cluster_nctaid\
         %cluster_ctarank%cluster_nctarank%is_explicit_cluster%total_smem_size\
         %dynamic_smem_size%aggr_smem_size%reserved_smem_offset_begin%reserved_smem_offset_end\
         %reserved_smem_offset_cap%reserved_smem_offset_0%reserved_smem_offset_1\
         %current_graph_exec%locality_domain_id%locality_domain_supplemental_sm\
         %perctamemoryoffset%perctamemorysize%stackend%stackinit_entry%pm0%pm1%pm2%pm3%pm4%pm5\
         %pm6%pm7%pm0_64%pm1_64%pm2_64%pm3_64%pm4_64%pm5_64%pm6_64%pm7_64%envreg0%envreg1\
         %envreg2%envreg3%envreg4%envreg5%envreg6%envreg7%envreg8%envreg9%envreg10%envreg11\
         %envreg12%envreg13%envreg14%envreg15%envreg16%envreg17%envreg18%envreg19%envreg20\
         %envreg21%envreg22%envreg23%envreg24%envreg25%envreg26%envreg27%envreg28%envreg29\
         %envreg30%envreg31"
    );
    assert_eq!([Type::F32.to_bytes(), VectorSize::V4.to_bytes()], [[3], [2]]);
}
