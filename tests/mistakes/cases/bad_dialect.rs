use ptx_core::ptx_instr;

#[ptx_instr("@<0> trap", comment = "@")]
struct StartsAsComment(u8);

fn main() {}
