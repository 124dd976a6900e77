use ptx_core::ptx_instr;

#[ptx_instr(flags)]
struct Layout {
    #[ptx_instr(bits(1:0))]
    unit: u8,
}

#[ptx_instr("ld", flags = Layout, flags(unit = true))]
struct Ld;

fn main() {}
