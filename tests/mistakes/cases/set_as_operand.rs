use ptx_core::ptx_instr;

#[ptx_instr]
enum Source {
    #[ptx_instr("r<0>")]
    Register(u8),
    #[ptx_instr("#<0>")]
    Constant(u8),
}

#[ptx_instr("add <0>, <1>")]
struct Add(Source, Source);

fn main() {}
