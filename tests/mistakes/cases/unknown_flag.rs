use ptx_core::ptx_instr;

#[ptx_instr(flags)]
struct Layout {
    is_load: bool,
}

#[ptx_instr("ld", flags = Layout, flags(is_laod))]
struct Ld;

fn main() {}
