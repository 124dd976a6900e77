use ptx_core::ptx_instr;

#[ptx_instr("mov <dst>")]
struct Mov {
    dst: u8,
    src: u8,
    sat: bool,
}

fn main() {}
