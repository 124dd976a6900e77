use ptx_core::ptx_instr;

#[ptx_instr("neg<!.<0>> <?>")]
struct Neg(u8);

#[ptx_instr(operand)]
enum Source {
    #[ptx_instr("r<0>", codes(0..=3, 8..=9))]
    Register(u8),
    #[ptx_instr(codes = 4..=8)]
    Small(u8),
}

#[ptx_instr]
enum Inst {
    #[ptx_instr("not <0>", mnemonics("invert"), def_use)]
    Not(u8),
}

#[ptx_instr(operand)]
struct Count(#[ptx_instr(fits = ())] u8);

fn main() {}
