use ptx_core::ptx_instr;

#[ptx_instr("<self>", width = 16, fixed(15 = 0), op_bits(3:0))]
struct Bare;

#[ptx_instr(width = 32)]
enum Wide {
    #[ptx_instr(wrap, op = 0)]
    Nop(Bare),
}

#[ptx_instr(fixed(15 = 1))]
enum Marked {
    #[ptx_instr(wrap, op = 0)]
    Nop(Bare),
}

#[ptx_instr("<self> <0>")]
struct Byte(#[ptx_instr(bits(7:0))] u8);

#[ptx_instr(op_bits(15:12, 9:8))]
enum Unsized {
    #[ptx_instr(wrap, op = (1, 2))]
    Push(Byte),
}

fn main() {}
