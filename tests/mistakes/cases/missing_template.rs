use ptx_core::ptx_instr;

#[ptx_instr]
enum Inst {
    Nop,
    Other(u8),
}

fn main() {}
