use ptx_core::ptx_instr;

#[ptx_instr("<self>")]
enum Inst {
    #[ptx_instr(number = 4)]
    Add,
    Sub,
    #[ptx_instr(number = 5)]
    Mul,
}

fn main() {}
