use ptx_core::ptx_instr;

#[ptx_instr("ld <0>], [<1>)")]
struct Ld(u8, u8);

fn main() {}
