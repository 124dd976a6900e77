use ptx_core::ptx_instr;

#[ptx_instr(modifier)]
enum Size {
    Byte,
    Word,
}

#[ptx_instr("add<sat?.sat>.<size>", rules(sat => size == Wrod))]
struct Add {
    sat: bool,
    size: Size,
}

fn main() {}
