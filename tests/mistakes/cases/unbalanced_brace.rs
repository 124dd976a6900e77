use ptx_core::ptx_instr;

#[ptx_instr("pack {<0*>")]
struct Pack(Vec<u8>);

fn main() {}
