use ptx_core::ptx_instr;

#[ptx_instr("nop")]
struct Nop;

#[ptx_instr]
enum Outer {
    #[ptx_instr(nest)]
    Nop(Nop),
}

fn main() {}
