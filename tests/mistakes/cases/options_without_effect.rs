use ptx_core::ptx_instr;

#[ptx_instr("add <0>", mnemonic = "plus")]
struct Add(#[ptx_instr(default)] u8);

#[ptx_instr(modifier, no_bits)]
struct Mode {
    #[ptx_instr(bits(0))]
    sat: bool,
}

#[ptx_instr(operand)]
struct Label(#[ptx_instr(target)] u8);

#[ptx_instr(width = 8)]
struct Byte {
    #[ptx_instr(def, bits(3:0))]
    to: u8,
}

#[ptx_instr(flags)]
struct Traits {
    is_pure: bool,
}

#[ptx_instr(flags = Traits)]
enum Inner {
    #[ptx_instr("nop")]
    Nop,
}

#[ptx_instr(flags = Traits, flags(is_pure))]
enum Outer {
    #[ptx_instr(nest)]
    Inner(Inner),
    #[ptx_instr("jz<0?.not>", opposite = Jnz)]
    Jz(#[ptx_instr(condition)] bool),
    #[ptx_instr("jnz<0?.not>", opposite = Jz)]
    Jnz(bool),
}

#[ptx_instr("nop", complete = fill)]
struct Nop;

fn main() {}
