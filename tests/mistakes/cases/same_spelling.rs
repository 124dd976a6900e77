use ptx_core::ptx_instr;

#[ptx_instr(modifier)]
enum Round {
    Rn,
    #[ptx_instr(".rn")]
    Nearest,
}

fn main() {}
