use ptx_core::ptx_instr;

#[ptx_instr("add <0>", width = 8, fixed(7:4 = 1))]
struct Add(#[ptx_instr(bits(3:0))] i8);

#[ptx_instr("sub <0>", width = 8, fixed(7:4 = 2))]
struct Sub(#[ptx_instr(bits(3:0), signed)] u8);

#[ptx_instr(modifier)]
enum Five {
    A,
    B,
    C,
    D,
    E,
}

#[ptx_instr("pick<0>", width = 8, fixed(7:2 = 3))]
struct Pick(#[ptx_instr(bits(1:0))] Five);

#[ptx_instr("ret<0? <0>>", width = 8, fixed(7:4 = 4))]
struct Ret(#[ptx_instr(bits(3:0))] Option<u8>);

#[ptx_instr("jump <0>", width = 8, fixed(7:4 = 5))]
struct Jump(#[ptx_instr(bits(3:0), relative = Start)] u8);

#[ptx_instr("li <0>", width = 16, fixed(15:8 = 6))]
struct Li(#[ptx_instr(bits(7:0), either_sign)] u8);

fn main() {}
