use ptx_core::ptx_instr;

#[ptx_instr(width = 16, op_bits(3:0))]
enum Inst {
    #[ptx_instr("li <0>", op = 1)]
    Li(#[ptx_instr(bits(19:4))] u16),
}

fn main() {}
