use ptx_core::ptx_instr;

#[ptx_instr("<self> <0>")]
enum Inst {
    #[ptx_instr(jump)]
    Near(#[ptx_instr(target)] u8),
    #[ptx_instr(jump)]
    Far(#[ptx_instr(target)] u8),
    #[ptx_instr(opposite = NonZeor)]
    Zero(#[ptx_instr(target)] u8),
    NonZero(#[ptx_instr(target)] u8),
}

#[ptx_instr("goto <0>", jump)]
struct Goto(u8);

fn main() {}
