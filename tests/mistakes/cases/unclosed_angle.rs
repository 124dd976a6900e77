use ptx_core::ptx_instr;

#[ptx_instr("mov <dst, <src>")]
struct Mov {
    dst: u8,
    src: u8,
}

fn main() {}
