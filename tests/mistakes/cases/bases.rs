use ptx_core::ptx_instr;

#[ptx_instr(family, base)]
mod with_a_member {
    #[ptx_instr("nop")]
    struct Nop;
}

#[ptx_instr(family = with_a_member)]
mod first {}

#[ptx_instr(family, base, derive(Copy if flags))]
mod common {
    use ptx_core::ptx_instr;

    #[ptx_instr(part, has = Later)]
    struct Early {}
}

#[ptx_instr(family = common)]
mod second {
    #[ptx_instr("nop", has(.., Early, ..))]
    struct Nop;
}

#[ptx_instr(family = missing)]
mod third {}

fn main() {}
