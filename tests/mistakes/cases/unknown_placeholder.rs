use ptx_core::ptx_instr;

#[ptx_instr("mov <dst>, <scr>")]
struct Mov {
    dst: u8,
    #[ptx_instr(def)]
    src: u8,
}

fn main() {
    println!("{}", Mov { dst: 1, src: 2 });
}
