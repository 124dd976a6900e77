use ptx_core::ptx_instr;

#[ptx_instr(operand, "L<0>", no_encode)]
struct Label(u8);

#[ptx_instr("jump <to>")]
struct Jump {
    to: Label,
}

fn main() {}
