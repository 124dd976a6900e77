use ptx_core::ptx_instr;

#[ptx_instr(flags)]
struct Layout {
    #[ptx_instr(bits(1:0))]
    unit: u8,
}

#[ptx_instr("<self>", flags = Layout)]
enum Inst {
    #[ptx_instr(flags(unit = 4))]
    Ld,
    #[ptx_instr(flags(unit = 5))]
    St,
}

fn main() {}
