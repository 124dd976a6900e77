use ptx_core::ptx_instr;

#[ptx_instr("call <0>", width = 16, fixed(7:0 = 1))]
struct Call(#[ptx_instr(bits(15:8))] String);

fn main() {}
