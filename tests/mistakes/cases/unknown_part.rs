use ptx_core::ptx_instr;

#[ptx_instr(modifier)]
struct Mode {
    ftz: bool,
}

#[ptx_instr("cvt<mode.ftz?.ftz><mode.fzt?.sat>")]
struct Cvt {
    mode: Mode,
}

fn main() {}
