use ptx_core::ptx_instr;

#[ptx_instr("li <0:e>")]
struct Li(u8);

fn main() {}
