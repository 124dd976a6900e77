use ptx_core::ptx_instr;

#[ptx_instr(modifier)]
struct Mode {
    ftz: bool,
    sat: bool,
}

#[ptx_instr("cvt<mode.ftz?.ftz>")]
struct Cvt {
    mode: Mode,
}

fn main() {}
