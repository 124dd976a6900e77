use ptx_core::ptx_instr;

#[ptx_instr("shift <0> >> 2")]
struct Shift(u8);

fn main() {}
