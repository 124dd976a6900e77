use ptx_core::ptx_instr;

#[ptx_instr]
enum Inst {
    #[ptx_instr("j <0>", jump)]
    J(u32),
    #[ptx_instr("jf <0>", jump)]
    Far(#[ptx_instr(target)] u32),
    #[ptx_instr("bz <0>", opposite = Bnzz)]
    Bz(#[ptx_instr(target)] u32),
    #[ptx_instr("bnz <0>", opposite = Bz)]
    Bnz(#[ptx_instr(target)] u32),
    #[ptx_instr("blt <a>, <to>", opposite = Bge)]
    Blt { a: u8, #[ptx_instr(target)] to: u32 },
    #[ptx_instr("bge <b>, <to>", opposite = Blt)]
    Bge { b: u8, #[ptx_instr(target)] to: u32 },
    #[ptx_instr("b <0>", opposite = B)]
    B(#[ptx_instr(target)] u32),
}

fn main() {}
