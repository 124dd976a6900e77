use ptx_core::ptx_instr;

#[ptx_instr("ld", flags(is_load))]
struct Ld;

fn main() {}
