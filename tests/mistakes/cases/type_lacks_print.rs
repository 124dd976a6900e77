use ptx_core::ptx_instr;

struct Label;

#[ptx_instr("jump <to>", no_parse, no_encode)]
struct Jump {
    to: Label,
}

fn main() {}
