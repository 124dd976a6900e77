use ptx_core::ptx_instr;

#[ptx_instr("ld<hint? <policy>>")]
struct Ld {
    hint: bool,
    policy: u8,
}

fn main() {}
