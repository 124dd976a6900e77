//! What AArch64 needs of the attribute, on a few of its instructions.

use ptx_core::prelude::*;

use crate::judge::{assert_read_alike, refusals};
use set::*;

#[rustfmt::skip]
#[ptx_instr(family, derive(Clone, Copy, Debug, PartialEq))]
mod set {
    use ptx_core::ptx_instr;

    #[ptx_instr(register)]
    pub enum Reg { #[ptx_instr("x<0>")] General(u8), Sp, Nzcv }

    /// Code 31 is the zero register in some places, and the stack pointer in others.
    #[ptx_instr(register)]
    pub enum X {
        #[ptx_instr("x<0>", codes = 0..=30, view_of = Reg::General(number))] Numbered(u8),
        #[ptx_instr(code = 31)]                                              Xzr,
    }

    #[ptx_instr(register)]
    pub enum XOrSp {
        #[ptx_instr("x<0>", codes = 0..=30, view_of = Reg::General(number))] Numbered(u8),
        #[ptx_instr(code = 31, view_of = Reg::Sp)]                           Sp,
    }

    /// A register in either width, which is the bit above its number.
    #[ptx_instr(register)]
    pub enum AnyWidth {
        #[ptx_instr("w<0>", codes = 0..=30, view_of = Reg::General(number))]  W(u8),
        #[ptx_instr(code = 31)]                                               Wzr,
        #[ptx_instr("x<0>", codes = 32..=62, view_of = Reg::General(number))] X(u8),
        #[ptx_instr(code = 63)]                                               Xzr,
    }

    #[ptx_instr(register)]
    pub enum W {
        #[ptx_instr("w<0>", codes = 0..=30, view_of = Reg::General(number))] Numbered(u8),
        #[ptx_instr(code = 31)]                                              Wzr,
    }

    #[ptx_instr(operand)]
    pub enum Shift { Lsl, Lsr, Asr }

    #[ptx_instr(operand)]
    pub enum When { Eq, Ne, #[ptx_instr(reads("cs"))] Hs, #[ptx_instr(reads("cc"))] Lo }

    /// The mode sets bits of the opcode.
    #[ptx_instr(operand)]
    pub enum Address {
        #[ptx_instr("[<base><offset?, #<offset>>]", fixed(24 = 1))]
        Offset { #[ptx_instr(bits(9:5))] base: XOrSp, #[ptx_instr(bits(21:10), scale = 8)] offset: u16 },
        #[ptx_instr("[<base>, #<by>]!", fixed(24 = 0, 11:10 = 0b11))]
        Before { #[ptx_instr(bits(9:5), def_use)] base: XOrSp, #[ptx_instr(bits(20:12), signed)] by: i16 },
        #[ptx_instr("[<base>], #<by>", fixed(24 = 0, 11:10 = 0b01))]
        After { #[ptx_instr(bits(9:5), def_use)] base: XOrSp, #[ptx_instr(bits(20:12), signed)] by: i16 },
    }

    #[ptx_instr("<self> <rd>, <rn>, #<imm>", reads("<self> <rd>, <rn>, <imm>"), op_bits(31:22))]
    pub struct Immediate<D> {
        #[ptx_instr(bits(4:0), def)]             pub rd: D,
        #[ptx_instr(bits(9:5))]                  pub rn: XOrSp,
        #[ptx_instr(bits(21:10), range(..4096))] pub imm: u16,
    }

    #[ptx_instr("<self> <rd>, <rn>, <rm>, <shift> #<by>", op_bits(31:24), fixed(21 = 0))]
    #[ptx_instr(alias("<self> <rd>, <rn>, <rm>" if shift == Lsl && by == 0))]
    pub struct Shifted<R> {
        #[ptx_instr(bits(4:0), def)] pub rd: R,
        #[ptx_instr(bits(9:5))]      pub rn: R,
        #[ptx_instr(bits(20:16))]    pub rm: R,
        #[ptx_instr(bits(23:22))]    pub shift: Shift,
        #[ptx_instr(bits(15:10))]    pub by: u8,
    }

    #[ptx_instr(width = 32, register = Reg)]
    pub enum Inst {
        #[ptx_instr(wrap, op = 0b10010_00100, alias("mov <rd>, <rn>" if imm == 0 && rd == XOrSp::Sp))]
        #[ptx_instr(reads("sub <rd>, <rn>, #<by>", by: i16, read = super::add_negated))]
        Add(Immediate<XOrSp>),
        #[ptx_instr(wrap, op = 0b11010_00100)]
        #[ptx_instr(reads("add <rd>, <rn>, #<by>", by: i16, read = super::subtract_negated))]
        Sub(Immediate<XOrSp>),
        #[ptx_instr(wrap, op = 0b11110_00100, defs(Reg::Nzcv))]
        #[ptx_instr(alias("cmp <rn>, #<imm>" if rd == X::Xzr))]
        Subs(Immediate<X>),
        #[ptx_instr(wrap, op = 0b1000_1011, mnemonic = "add")]
        AddX(Shifted<X>),
        #[ptx_instr(wrap, op = 0b0000_1011, mnemonic = "add", ensure(by < 32))]
        AddW(Shifted<W>),
        #[ptx_instr("ubfm <rd>, <rn>, #<immr>, #<imms>", fixed(31:22 = 0b11010_01101))]
        #[ptx_instr(alias("lsr <rd>, <rn>, #<immr>" if imms == 63))]
        #[ptx_instr(alias("lsl <rd>, <rn>, #<by>", by: u8, read = super::lsl, print = super::as_lsl))]
        Ubfm {
            #[ptx_instr(bits(4:0), def)] rd: X,
            #[ptx_instr(bits(9:5))]      rn: X,
            #[ptx_instr(bits(21:16))]    immr: u8,
            #[ptx_instr(bits(15:10))]    imms: u8,
        },
        #[ptx_instr("csel <rd>, <rn>, <rm>, <when>", fixed(31:21 = 0b100_1101_0100), uses(Reg::Nzcv))]
        Csel {
            #[ptx_instr(bits(4:0), def)] rd: X,
            #[ptx_instr(bits(9:5))]      rn: X,
            #[ptx_instr(bits(20:16))]    rm: X,
            #[ptx_instr(bits(15:12))]    when: When,
        },
        #[ptx_instr("cbz <0>, #<1>", fixed(30:24 = 0b011_0100))]
        Cbz(#[ptx_instr(bits(31, 4:0))] AnyWidth, #[ptx_instr(bits(23:5), signed, scale = 4)] i32),
        #[ptx_instr("ldr <0>, <1>", fixed(31:25 = 0b111_1100, 23:22 = 0b01))]
        Ldr(#[ptx_instr(bits(4:0), def)] X, Address),
        #[ptx_instr("ldar <0>, [<1>]", fixed(31:21 = 0b110_0100_0110, 15 = 1))]
        #[ptx_instr(ignored(20:16 = 31, 14:10 = 31))]
        Ldar(#[ptx_instr(bits(4:0), def)] X, #[ptx_instr(bits(9:5))] XOrSp),
        #[ptx_instr("ret <rn>", alias("ret" if rn == X::Numbered(30)), fixed(31:10 = 0x35_97C0))]
        Ret { #[ptx_instr(bits(9:5))] rn: X },
    }
}

fn negated(rd: XOrSp, rn: XOrSp, by: i16) -> Result<Immediate<XOrSp>, String> {
    let is_negative = (-4095..0).contains(&by);
    is_negative
        .then_some(Immediate { rd, rn, imm: by.unsigned_abs() })
        .ok_or("expected 12 bits".into())
}

fn add_negated(rd: XOrSp, rn: XOrSp, by: i16) -> Result<Inst, String> {
    negated(rd, rn, by).map(Inst::Add)
}

fn subtract_negated(rd: XOrSp, rn: XOrSp, by: i16) -> Result<Inst, String> {
    negated(rd, rn, by).map(Inst::Sub)
}

fn lsl(rd: X, rn: X, by: u8) -> Result<Inst, String> {
    let imms = 63_u8.checked_sub(by).ok_or("expected a shift under 64")?;
    Ok(Inst::Ubfm { rd, rn, immr: (imms + 1) % 64, imms })
}

fn as_lsl(inst: &Inst) -> Option<(X, X, u8)> {
    let &Inst::Ubfm { rd, rn, immr, imms } = inst else { return None };
    (imms < 63 && immr == imms + 1).then(|| (rd, rn, 63 - imms))
}

#[test]
#[ignore = "needs llvm-mc"]
fn lines_give_the_bytes_and_the_text_of_llvm_mc() {
    let legal = "
        add sp, x30, #4095; add x0, sp, 5; add x0, xzr, x1; add sp, x1, #0; mov sp, x2
        add x0, x1, #-1; sub sp, sp, #-16; subs x0, sp, #3; subs xzr, x1, #3; cmp sp, #0
        add x0, x1, x2, asr #63; add w0, wzr, w2, lsr #31; add w0, w1, w2, lsl #0
        lsl x0, x1, #3; lsl x0, xzr, #63; lsl x0, x1, #0; ubfm x0, x1, #61, #60; lsr x0, x1, #7
        ldr x0, [sp]; ldr x0, [x1, #0]; ldr xzr, [x1, #32760]; ldr x0, [x1, #-8]!; ldr x0, [sp], #255
        csel x0, x1, xzr, cs; csel x0, x1, x2, lo; cbz w3, #-8; cbz xzr, #8; ldar x0, [sp]
        ret; ret x30; ret x1";
    assert_eq!(refusals::<Inst>("aarch64", legal), 0);
    let illegal = "
        add xzr, x1, #1; subs sp, x1, #1; ldr x0, [xzr]; add x0, x1, #4097; add x0, x1, #-4097
        add w0, w1, w2, lsl #32; add w0, x1, w2; add x0, x1, x2, ror #1; lsl x0, x1, #64
        ldr x0, [x1, #256]!; ldr x0, [x1, #32768]; cbz w3, #2";
    assert_eq!(refusals::<Inst>("aarch64", illegal), 12);
}

#[test]
#[ignore = "needs llvm-mc"]
fn ignored_bits_are_read_and_reserved_values_are_not() {
    let (ldar, shift_of_32, fourth_shift) = (0xC8C0_8020, 0x0B02_8020, 0x8BC2_0420);
    assert_read_alike::<Inst>("aarch64", &[ldar, shift_of_32, fourth_shift].map(u32::to_le_bytes));
}

#[test]
fn both_widths_are_views_of_one_file_and_the_flags_are_implicit() {
    use Reg::{General, Nzcv, Sp};
    for (text, defs, uses) in [
        ("add w0, wzr, w2", vec![General(0)], vec![General(2)]),
        ("add x0, xzr, x2", vec![General(0)], vec![General(2)]),
        ("cmp sp, #1", vec![Nzcv], vec![Sp]),
        ("csel x0, x1, xzr, eq", vec![General(0)], vec![General(1), Nzcv]),
        ("ldr x0, [sp], #8", vec![General(0), Sp], vec![Sp]),
    ] {
        let inst: Inst = text.parse().unwrap();
        assert_eq!((inst.defs(), inst.uses()), (defs, uses), "{text}");
    }
}
