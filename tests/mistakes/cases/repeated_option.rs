use ptx_core::ptx_instr;

#[ptx_instr("inc <0>", "dec <0>")]
struct Inc(#[ptx_instr(def, def_use)] u8);

fn main() {}
