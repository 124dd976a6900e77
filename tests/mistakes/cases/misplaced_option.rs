use ptx_core::ptx_instr;

#[ptx_instr("inc <0>", def)]
struct Inc(#[ptx_instr(number = 1)] u8);

fn main() {}
