use ptx_core::ptx_instr;

#[ptx_instr(width = 16, op_bits(3:0))]
enum Inst {
    #[ptx_instr("li <0>", op = 1)]
    Li(u8),
}

fn main() {}
