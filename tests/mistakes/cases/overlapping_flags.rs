use ptx_core::ptx_instr;

#[ptx_instr(flags)]
struct Layout {
    #[ptx_instr(bits(3:0))]
    unit: u8,
    #[ptx_instr(bits(3))]
    is_load: bool,
}

#[ptx_instr("ld", flags = Layout, flags(is_load, unit = 9))]
struct Ld;

fn main() {}
