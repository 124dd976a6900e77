use ptx_core::ptx_instr;

#[ptx_instr("<self>", width = 12, op_bits(3:0))]
enum Inst {
    #[ptx_instr(op = 1)]
    Nop,
}

fn main() {}
