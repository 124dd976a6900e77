use ptx_core::ptx_instr;

#[ptx_instr("<self>", width = 8, op_bits(3:0))]
enum Inst {
    #[ptx_instr(op = 16)]
    Nop,
}

fn main() {}
