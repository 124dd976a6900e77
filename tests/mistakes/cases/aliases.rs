use ptx_core::ptx_instr;

#[ptx_instr]
enum Inst {
    #[ptx_instr("add <a>, <b>")]
    #[ptx_instr(alias("inc <a>"), alias("dup <c>" if b == a), alias("one <a>" if b == 1 || b == 2))]
    #[ptx_instr(alias("neg <a>, <by>", by: u8, read = negate))]
    Add { a: u8, b: u8 },
}

#[ptx_instr("<self> <0>", alias("zero" if 0 == 0))]
struct Format(u8);

#[ptx_instr(register)]
enum R {
    #[ptx_instr(reads("b"))]
    A,
    #[ptx_instr(alias("c"))]
    B,
}

fn main() {}
