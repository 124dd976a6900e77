use ptx_core::ptx_instr;

#[ptx_instr("<self>")]
enum Inner {
    Nop,
}

#[ptx_instr(wrap)]
enum Outer {
    Inner(Inner),
}

fn main() {}
