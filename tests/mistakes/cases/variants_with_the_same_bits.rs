use ptx_core::ptx_instr;

#[ptx_instr(width = 8)]
enum Inst {
    #[ptx_instr("push <0>", fixed(7:4 = 1))]
    Push(#[ptx_instr(bits(3:0))] u8),
    #[ptx_instr("halt", fixed(7:0 = 0x1F))]
    Halt,
}

fn main() {}
