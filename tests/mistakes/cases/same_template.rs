use ptx_core::ptx_instr;

#[ptx_instr]
enum Inst {
    #[ptx_instr("inc <a>")]
    Inc { a: u8 },
    #[ptx_instr("inc  <0>")]
    Other(u8),
}

fn main() {}
