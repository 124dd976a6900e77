use ptx_core::ptx_instr;

#[ptx_instr(width = 16, op_bits(15:12))]
enum Inst {
    #[ptx_instr("add <a>, <b>", op = 0, ensure(a != c), rules(a < 3))]
    Add {
        #[ptx_instr(bits(3:0))]
        a: u8,
        #[ptx_instr(bits(7:4))]
        b: u8,
    },
    #[ptx_instr("inc <a>", op = 1, short_for(Add { a }), short_for(Ad { a }), inside(Inc))]
    Inc {
        #[ptx_instr(bits(3:0))]
        a: u8,
    },
}

#[ptx_instr(width = 8, op_bits(7:4))]
enum Apart {
    #[ptx_instr("nop", op = 0)]
    Nop,
    #[ptx_instr("halt", op = 1, inside(Nop))]
    Halt,
}

fn main() {}
