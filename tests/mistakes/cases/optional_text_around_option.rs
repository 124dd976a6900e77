use ptx_core::ptx_instr;

#[ptx_instr("wait <0><?, <1>>")]
struct Wait(u8, Option<u8>);

fn main() {}
