use ptx_core::ptx_instr;

#[ptx_instr(flags)]
struct Layout {
    #[ptx_instr(means(Lode))]
    is_load: bool,
}

fn main() {}
