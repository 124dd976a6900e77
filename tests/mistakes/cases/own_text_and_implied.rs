use ptx_core::print::{Print, Printer};
use ptx_core::ptx_instr;

#[ptx_instr(operand, own_text, "r<0>")]
struct Register(u8);

impl Print for Register {
    fn print(&self, _: &mut Printer<'_>) {}
}

#[ptx_instr("wait<is_long? long>", width = 8, fixed(7:0 = 1))]
struct Wait {
    #[ptx_instr(implied = true)]
    is_long: bool,
}

fn main() {}
