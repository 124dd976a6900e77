use ptx_core::ptx_instr;

#[ptx_instr(wrap)]
enum Outer {
    Pair(u8, u8),
}

fn main() {}
