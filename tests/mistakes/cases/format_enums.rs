use ptx_core::ptx_instr;

#[ptx_instr(format)]
enum Mode {
    #[ptx_instr("lda <0>")]
    Near(u8),
    #[ptx_instr("<self> #<0>", jump)]
    Constant(#[ptx_instr(target)] u8),
}

#[ptx_instr("halt")]
struct Halt;

#[ptx_instr]
enum Inst {
    #[ptx_instr(wrap, mnemonic = "stop")]
    Halt(Halt),
}

fn main() {}
