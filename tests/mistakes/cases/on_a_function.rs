use ptx_core::ptx_instr;

#[ptx_instr("nop")]
fn nop() {}

fn main() {
    nop();
}
