use ptx_core::ptx_instr;

#[ptx_instr(register)]
enum Overlapping {
    #[ptx_instr("x<0>", codes = 0..=31)]
    X(u8),
    #[ptx_instr(code = 31)]
    Sp,
}

#[ptx_instr(operand)]
enum Unclear {
    #[ptx_instr("<0>:<1>", codes = 0..=3)]
    Pair(u8, u8),
    #[ptx_instr(codes = 4..=5)]
    Off,
    #[ptx_instr("#<0>", code = 6, trailing)]
    Wide(Overlapping),
    #[ptx_instr("@<0>", code = 7)]
    Shared(#[ptx_instr(shared, none = 0)] u8),
}

#[ptx_instr(register)]
enum Unnumbered {
    #[ptx_instr("x<0>", codes = 1..=30)]
    X(u8),
    #[ptx_instr(number = 31)]
    Sp,
}

#[ptx_instr(operand)]
enum Apart {
    #[ptx_instr(code = 0)]
    Off,
    #[ptx_instr(otherwise, codes = 1..=3)]
    Level(u8),
}

fn main() {}
