use ptx_core::ptx_instr;

#[ptx_instr("<self> <0>", width = 8, op_bits(3:0))]
struct Unary(#[ptx_instr(bits(7:4))] u8);

#[ptx_instr(wrap)]
enum Inst {
    #[ptx_instr(op = 16)]
    Push(Unary),
}

fn main() {}
