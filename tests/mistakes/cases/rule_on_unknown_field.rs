use ptx_core::ptx_instr;

#[ptx_instr("add<sat?.sat><wrap?.wrap>", rules(sat => !warp))]
struct Add {
    sat: bool,
    wrap: bool,
}

fn main() {}
