use ptx_core::ptx_instr;

struct Label;

#[ptx_instr("jump <to>")]
struct Jump {
    to: Label,
}

fn main() {}
