use ptx_core::ptx_instr;

#[ptx_instr(width = 16, op_bits(15:12))]
enum Inst {
    #[ptx_instr("mov <0>, <1>", op = 1)]
    Mov(#[ptx_instr(bits(7:4))] u8, #[ptx_instr(bits(4:0))] u8),
}

fn main() {}
