use ptx_core::ptx_instr;

#[ptx_instr(modifier)]
enum Round {
    Rn,
    #[ptx_instr("rz")]
    Rz,
}

fn main() {}
