use ptx_core::ptx_instr;

#[ptx_instr(family, opcode = Op)]
mod unused {
    use ptx_core::ptx_instr;

    #[ptx_instr(part)]
    struct Spare {}

    #[ptx_instr("nop")]
    struct Nop;
}

#[ptx_instr(family)]
mod misspelt {
    use ptx_core::ptx_instr;

    #[ptx_instr(part, requires = ())]
    struct Shared {}

    #[ptx_instr("nop", has = Shard)]
    struct Nop;
}

#[ptx_instr("nop", has = Shared)]
struct Outside;

#[ptx_instr("add<sat?.sat><ftz?.ftz>", conditions(sat = ftz), rules(sat))]
struct Hidden {
    sat: bool,
    ftz: bool,
}

fn main() {}
