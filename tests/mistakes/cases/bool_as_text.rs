use ptx_core::ptx_instr;

#[ptx_instr("add<sat> <list>")]
struct Add {
    sat: bool,
    list: Vec<u8>,
}

fn main() {}
