use ptx_core::ptx_instr;

#[ptx_instr(modifier)]
enum Round {
    Up,
    Down,
    Even,
}

#[ptx_instr(modifier)]
struct Mode {
    #[ptx_instr(bits(0))]
    round: Round,
}

fn main() {}
