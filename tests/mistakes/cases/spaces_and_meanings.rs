use ptx_core::ptx_instr;

#[ptx_instr(modifier)]
enum Bank {
    Main,
    Scratch,
}

#[ptx_instr("ld<bank> <at>")]
struct Load {
    #[ptx_instr(space)]
    bank: Bank,
    at: u8,
}

#[ptx_instr("copy<to><from>")]
struct Transfer {
    #[ptx_instr(space)]
    to: Bank,
    #[ptx_instr(space)]
    from: Bank,
}

#[ptx_instr(flags)]
struct Traits {
    #[ptx_instr(means(Lod))]
    reads: bool,
}

fn main() {}
