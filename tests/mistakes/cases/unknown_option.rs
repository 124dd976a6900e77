use ptx_core::ptx_instr;

#[ptx_instr("nop", no_prase, flags_of = 1, stem)]
struct Nop;

fn main() {}
