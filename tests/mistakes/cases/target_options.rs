use ptx_core::machine::Target;
use ptx_core::ptx_instr;

#[ptx_instr("jump <0>", width = 16, fixed(15:8 = 1))]
struct Jump(#[ptx_instr(bits(7:0), relative = Begin)] Target);

#[ptx_instr("call <0>", width = 16, fixed(15:8 = 2))]
struct Call(#[ptx_instr(bits(7:0), modular)] Target);

fn main() {}
