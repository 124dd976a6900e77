use ptx_core::ptx_instr;

#[ptx_instr(width = 16, op_bits(15:12))]
struct Short;

#[ptx_instr(like = Short)]
enum Inst {
    #[ptx_instr("li <0>", op = 1)]
    Li(#[ptx_instr(bits(12:0))] u16),
}

fn main() {}
