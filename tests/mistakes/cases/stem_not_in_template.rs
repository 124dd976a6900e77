use ptx_core::ptx_instr;

#[ptx_instr("mul.lo.s32", stem = "mul.hi")]
struct Mul;

fn main() {}
